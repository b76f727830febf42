"""What earlier releases left in a cluster. format-1/README.md says how it was recorded."""

from pathlib import Path

import yaml

FORMAT_1 = Path(__file__).parent / "format-1"

# All that the Go controller's CRD has in a status. It also has no `uid` in an entry of componentStatus.
GO_STATUS_FIELDS = ("phase", "resettingCount", "conditions", "componentStatus")


def load(name):
    """Returns a fresh copy of one file of format 1."""
    return yaml.load((FORMAT_1 / f"{name}.yaml").read_text(), yaml.CSafeLoader)
