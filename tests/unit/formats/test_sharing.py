"""Keeping equal values once."""

from appwrapper.formats.sharing import shared, shared_mapping


def test_equal_short_values_are_kept_once_and_long_ones_are_not_kept():
    for length, is_shared in ((10, True), (5000, False)):
        first, second = ("x" * length for _ in range(2))
        assert (shared(first) is shared(second)) is is_shared
        assert (shared_mapping({"k": first}) is shared_mapping({"k": second})) is is_shared
