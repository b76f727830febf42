"""Go's durations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appwrapper.formats.durations import format_duration, parse_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("0", 0), ("0s", 0), ("90s", 90), ("1h30m", 5400), ("1.5h", 5400), (".5m", 30), ("250ms", 0.25), ("-1m", -60)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "30", "1d", "30 minutes!", "1h 30m", "s", "1s\n", "1e3s", "\u0661s", "9999999h"])
def test_not_durations(text):
    with pytest.raises(ValueError, match="duration"):
        parse_duration(text)


@given(st.integers(0, 10**9))
def test_a_formatted_duration_reads_back(milliseconds):
    assert parse_duration(format_duration(milliseconds / 1000)) == pytest.approx(milliseconds / 1000)
