"""This module reads the addresses at which servers listen."""

import re
from typing import NamedTuple, Self

from appwrapper.formats.text import quoted


class Address(NamedTuple):
    """An Address is where a server listens."""

    host: str  # Empty for every interface.
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Returns the address written as `host:port`, or raises ValueError with the fix."""
        match = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([-\w.]*)):([0-9]{1,5})", text)
        if not match or int(match[3]) > 65535:
            raise ValueError(f'{quoted(text)} is not an address; write it like ":8081" or "127.0.0.1:8081"')
        return cls(match[1] or match[2], int(match[3]))
