"""The manifests and samples that ship with the package."""

from pathlib import Path

import yaml

from appwrapper.api.trees import Json

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "_files" if (_PACKAGE / "_files").is_dir() else _PACKAGE.parent
STAGES = _PACKAGE / "sandbox" / "stages.yaml"


def parse_objects(text: str) -> list[Json]:
    return [each for each in yaml.load_all(text, yaml.CSafeLoader) if each]


def write_private(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
