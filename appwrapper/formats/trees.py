"""Reading JSON trees whose shape nobody has checked."""

from typing import Any

Json = dict[str, Any]

MAX_NESTING = 100


def dig(tree: object, *keys: str) -> Any:
    """The value under the keys, or None where the way ends early."""
    for key in keys:
        if not isinstance(tree, dict):
            return None
        tree = tree.get(key)
    return tree


def mapping_at(tree: object, *keys: str) -> Json:
    value = dig(tree, *keys)
    return value if isinstance(value, dict) else {}


def mappings_at(tree: object, *keys: str) -> list[Json]:
    value = dig(tree, *keys)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_at(tree: object, *keys: str) -> str:
    value = dig(tree, *keys)
    return value if isinstance(value, str) else ""


def is_integer(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def number_at(tree: object, *keys: str) -> int:
    value = dig(tree, *keys)
    return value if is_integer(value) else 0


def nests_too_deeply(tree: object) -> bool:
    level = [tree]
    for _ in range(MAX_NESTING + 1):
        branches = [node for node in level if isinstance(node, dict | list)]
        if not branches:
            return False
        level = [child for node in branches for child in (node.values() if isinstance(node, dict) else node)]
    return True
