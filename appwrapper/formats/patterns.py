"""This module matches users' regular expressions against logs.

It uses RE2, which never backtracks. A search takes at most the text's length times the pattern's size.
"""

from dataclasses import dataclass, field
from typing import Any, Self

import re2

from appwrapper.formats.text import printable, quoted

LARGEST_PATTERN = 500  # In RE2's instructions. Plain text takes one for each byte.
_LONGEST_TEXT = 500
_MOST_MEMORY = 2**18  # For each compiled pattern.


@dataclass(frozen=True, slots=True)
class Pattern:
    """A Pattern is a compiled regular expression. `^` and `$` match at each line's ends."""

    text: str
    size: int = field(compare=False)
    _compiled: Any = field(compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Compiles a pattern, or raises ValueError with the fix."""
        if len(text) > _LONGEST_TEXT:
            raise ValueError(f"{quoted(text)} is too long a pattern; use at most {_LONGEST_TEXT} characters")
        options = re2.Options()
        options.log_errors = False
        options.never_capture = True
        options.max_mem = _MOST_MEMORY
        try:
            compiled = re2.compile(f"(?m){text}".encode(), options)
        except re2.error as error:
            cause = printable(error.args[0].decode(errors="replace").replace("(?m)", ""), 100)
            fix = "write RE2's syntax, and put a backslash before a literal ( or [ or *"
            raise ValueError(f"{quoted(text)} is not a regular expression ({cause}); {fix}") from error
        if compiled.programsize > LARGEST_PATTERN:
            raise ValueError(f"{quoted(text)} is too complex a pattern; write * or + in place of a counted repeat")
        return cls(text, compiled.programsize, compiled)

    def is_in(self, text: str) -> bool:
        """Says whether the pattern matches anywhere in the text."""
        return self._compiled.search(text.encode(errors="replace")) is not None
