"""This module finds and writes the sandbox's own files."""

from pathlib import Path

STAGES = Path(__file__).with_name("stages.yaml")


def write_private(path: Path, content: str | bytes) -> Path:
    """Writes a file that only its owner can read, in place of any that is there, and returns its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
