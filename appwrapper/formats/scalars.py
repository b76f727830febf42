"""This module gives an unquoted YAML scalar the meaning that it has to kubectl.

PyYAML differs on `y`, `1e3`, `0o17`, `08`, `1:30` and dates.
"""

import math
import re

Scalar = str | int | float | bool | None


def _spellings(*words: str) -> list[str]:
    return [form for word in words for form in (word, word.capitalize(), word.upper())]


_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(_spellings("y", "yes", "true", "on"), True),
    **dict.fromkeys(_spellings("n", "no", "false", "off"), False),
    **dict.fromkeys(["", "~", *_spellings("null")], None),
    **dict.fromkeys([".nan", ".NaN", ".NAN"], math.nan),
    **{f"{sign}.{word}": math.inf for sign in ("", "+", "-") for word in _spellings("inf")},
}
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(?P<octal>0[0-7]*)|[1-9][0-9]{0,19})")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_LONE_UNDERSCORE = re.compile(r"(?<![0-9])_|_(?![0-9])")


def resolve(text: str) -> Scalar:
    """Returns the boolean, null or number that an unquoted scalar stands for, or else its text."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "+-.0123456789" or (text[0] == "." and _LONE_UNDERSCORE.search(text)):
        return text
    digits = text.replace("_", "")
    if match := _INTEGER.fullmatch(digits):
        number = int(digits, 8 if match["octal"] else 0)
        limit = 2**63 if digits[0] == "+" else 2**64  # Go tries an int64, and then a uint64, which takes no sign.
        if -(2**63) <= number < limit:
            return number
    if _FLOAT.fullmatch(digits):
        real = float(digits)
        if math.isfinite(real):
            return real
    return text


def as_value(scalar: Scalar) -> Scalar:
    """Returns the scalar as it comes out of JSON, which kubectl converts it to. Raises ValueError if it cannot."""
    if not isinstance(scalar, float):
        return scalar
    if not math.isfinite(scalar):
        raise ValueError("is not a finite number; put it in quotes")
    return int(scalar) if scalar.is_integer() and abs(scalar) < 2**53 else scalar


def as_key(scalar: Scalar) -> str:
    """Returns the text that the scalar becomes as a key in JSON. Raises ValueError if it cannot be one."""
    if scalar is None:
        raise ValueError("cannot be a key; put it in quotes")
    if isinstance(scalar, bool):
        return str(scalar).lower()
    return str(as_value(scalar))
