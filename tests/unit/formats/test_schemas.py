"""Reading settings by a schema."""

import copy

from appwrapper.formats.schemas import PERIOD, TEXT, compile_schema, whole_number

FIELDS = {
    "name": TEXT,
    "wait": PERIOD,
    "counts": {"type": "array", "items": whole_number(0, 9)},
    "free": {"type": "object"},
}
SCHEMA = compile_schema({"type": "object", "properties": FIELDS, "additionalProperties": False})


def test_what_is_right_is_kept_beside_what_is_wrong():
    given = {"name": 5, "wait": "1m", "counts": [10, 1]}
    before = copy.deepcopy(given)
    values, problems, warnings = SCHEMA.parse(given, "spec")
    assert (values, warnings, given) == ({"wait": 60, "counts": [None, 1]}, [], before)
    assert [str(each) for each in problems] == [
        "spec.name: must be a string, not 5; put it in quotes",
        "spec.counts[0]: must be a whole number from 0 to 9, not 10",
    ]


def test_null_is_absent_only_where_the_schema_looks():
    free = {"remove": None}
    values, problems, _ = SCHEMA.parse({"name": None, "free": free})
    assert (list(values), values["free"] is free, problems) == (["free"], True, [])
