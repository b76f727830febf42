"""This module writes YAML that kubectl, and any other reader, takes as it was meant."""

from collections.abc import Iterable

import yaml

from appwrapper.formats.scalars import resolve


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, _: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = None
    if not isinstance(resolve(text), str) or not text.replace("\n", "").isprintable():
        style = '"'
    elif "\n" in text:
        style = "|" if text.strip() and not text.endswith("\n\n") else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_multi_representer(str, _represent_text)
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)
_Dumper.add_multi_representer(list, _Dumper.represent_list)


def to_yaml(documents: Iterable[object]) -> str:
    """Returns the documents as one YAML stream, with keys in their given order, no aliases and no folded lines."""
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)
