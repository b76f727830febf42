"""Our own parsers either answer or raise ValueError, whatever they are given."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appwrapper.formats.decoding import decode, pruned
from appwrapper.formats.durations import parse_duration
from appwrapper.formats.paths import steps_of
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.trees import nests_too_deeply


@pytest.mark.parametrize(
    ("parse", "pieces"),
    [
        (parse_duration, [*"0159.-+hmsnu ", "\u00b5", "9" * 30]),
        (parse_quantity, [*"0159.-+eEikKMGm ", "9" * 30]),
        (steps_of, ["template", *".[]01a-\n", "9" * 30]),
    ],
)
@settings(max_examples=300)
@given(data=st.data())
def test_an_error_quotes_the_input_in_printable_text(parse, pieces, data):
    text = data.draw(st.lists(st.sampled_from(pieces), max_size=8).map("".join) | st.text())
    message = ""
    try:
        parse(text)
    except ValueError as error:
        message = str(error)
    assert message == "" or (message.startswith('"') and message.isprintable())


@pytest.mark.parametrize(
    ("text", "amount"), [("500m", 0.5), ("1Ki", 1024), ("1E", 10**18), ("1e3", 1000), (".5", 0.5), (2, 2), ("0Gi", 0)]
)
def test_quantities(text, amount):
    assert parse_quantity(text) == amount


TREES = st.recursive(
    st.none() | st.text('[]{}"\\a'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('[{"\\'), inner, max_size=3),
)


@given(TREES, st.sampled_from([0, 5000]))
def test_pruning_cuts_only_what_is_too_deep(tree, depth):
    text = f'[{json.dumps(tree)}, "{"[" * 200}", {"[" * depth}1{"]" * depth}, {json.dumps(tree)}]'.encode()
    before, _, middle, after = json.loads(pruned(text))
    assert (before, after, nests_too_deeply(middle)) == (tree, tree, bool(depth))


@given(st.binary() | st.text('[]{}"\\,').map(lambda text: (text * 500).encode()))
def test_decoding_agrees_with_json_or_refuses(text):
    with suppress(ValueError):
        value = decode(text)
        assert nests_too_deeply(value) or json.dumps(value) == json.dumps(json.loads(text))
