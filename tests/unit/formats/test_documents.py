"""Files as people save them."""

import codecs
import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from appwrapper.formats import composer
from appwrapper.formats.documents import load_documents
from appwrapper.formats.dumping import to_yaml
from appwrapper.formats.places import place_of
from appwrapper.formats.problems import InvalidError
from appwrapper.tools.manifests import SHIPPED
from tests.commands import lines, run
from tests.corpus import CORPUS
from tests.manifests import appwrapper, pod

FILES = sorted([*SHIPPED.glob("samples/**/*.yaml"), *CORPUS.glob("v1beta*/*.yaml")])


def load(text):
    return load_documents(text.encode(), "file")


WAYS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "empty documents": lambda text: f"---\n# nothing\n---\n{text}\n---\n\n---\nnull\n".encode(),
    "joined, with BOMs": lambda text: f"\ufeff# nothing\n---\n\ufeff{text}".encode(),
    "JSON in a row": lambda text: "\n".join(json.dumps(each, indent="\t") for each in load(text)).encode(),
    "JSON List": lambda text: json.dumps({"apiVersion": "v1", "kind": "List", "items": load(text)}).encode("utf-16"),
    "by us": lambda text: to_yaml(load(text)).encode(),
}


@pytest.mark.parametrize("way", WAYS)
def test_however_it_is_saved_it_says_the_same(way):
    for path in FILES:
        text = path.read_text()
        assert load_documents(WAYS[way](text), "file") == [
            each for each in yaml.load_all(text, yaml.CSafeLoader) if each
        ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("y", True), ("Off", False), ("yES", "yES"), ("~", None), ("'no'", "no"), ("=", "=")],
        *[("1e3", 1000), ("1.10", 1.1), ("0o17", 15), ("0644", 420), ("08", 8), ("1_000", 1000), ("0x1F", 31)],
        *[("1:30", "1:30"), ("2024-01-02", "2024-01-02"), ("1.2.3", "1.2.3"), ("!!str 5", "5"), ("500m", "500m")],
    ],
)
def test_scalars(text, value):
    [found] = load(f"key: {text}")
    assert (found["key"], type(found["key"])) == (value, type(value))


@settings(max_examples=200)
@given(st.text() | st.text("0123456789+-._eExXoOb:ynYN~ \n#"))
def test_text_survives_being_written_and_read(text):
    document = {"value": text, "nested": {text: [text]}}
    written = to_yaml([document])
    assert load(written) == [document] == [yaml.safe_load(written)]


def test_aliases_merges_and_places():
    [found] = load("base: &base {a: 1, b: 2}\nother:\n  <<: *base\n  b: 3\n  x.y/z:\n  - 1\n  - 2\n")
    assert found["other"] == {"a": 1, "b": 3, "x.y/z": [1, 2]}
    assert [place_of(found, each).line for each in ("other.b", "other[x.y/z][1]", "other.absent")] == [4, 7, 2]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (BOMB.encode(), "aliases that expand past"),
        (b"a: &a [*a]", "has no anchor that ends before it"),
        (b"[" * 5000, "nests deeper than the limit of 100"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, "nests deeper than the limit of 100"),
        (b"#" * (2**20 + 1), "larger than the limit of 1 MiB"),
        ("a: 1\nb: caf\u00e9".encode("latin-1"), "file:2: is not UTF-8"),
        ("a: 1".encode("utf-16-le"), "has NUL bytes"),
        (b"a: .inf", "not a finite number"),
        (b"name: {{ .Values.name }}", "render it first"),
        (b"a:\n\tb: 1", "file:2: is not YAML"),
        (b"a:\n\tb: 1", "the line has a tab"),
        ("a: 1\nkind:\u00a0Job\nb: 2".encode(), "line 2 has a no-break space"),
        ("a:\n  b: 1\n\u00a0\u00a0c\nd: 2".encode(), "line 3 has a no-break space"),
        (b"```yaml\na: 1", "Markdown fence"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, words):
    with pytest.raises(InvalidError, match=re.escape(words)):
        load_documents(content, "file")


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("metadata:\n  name:\u00a0a", ["file:2"]),
        ("spec:\n\u00a0\u00a0suspend: true", ["file:2"]),
        ("args:\n  -\u00a0train", ["file:2"]),
        ("note: 10\u00a0km", []),
        ("note: 'Attention:\u00a0chaud'", []),
        ("script: |\n  echo a:\u00a0b", []),
    ],
)
def test_a_no_break_space_in_place_of_syntax_is_named(text, warned):
    warnings = []
    load_documents(text.encode(), "file", warn=warnings.append)
    assert [each.field for each in warnings if "no-break space" in each.message] == warned


@pytest.mark.parametrize("text", ["[{}, {}, {}]", "[1, 2, 3]", '{"a": 1, "b": 2, "c": 3}', "1\n--- 2\n--- 3\n--- 4"])
def test_the_limit_on_values(text, monkeypatch):
    monkeypatch.setattr(composer, "MAX_VALUES", 4)
    load(text)
    monkeypatch.setattr(composer, "MAX_VALUES", 3)
    with pytest.raises(InvalidError, match="file: has more than the limit of 3 values; split it"):
        load(text)


def test_files_folders_and_input(tmp_path):
    (tmp_path / "deeper").mkdir()
    for name in ("b.yml", "a.json", "deeper/c.yaml", "notes.txt"):
        (tmp_path / name).write_text(json.dumps(appwrapper(pod(), name=name[:-4].strip(".").rpartition("/")[2])))

    def found(*arguments):
        result = run("validate", "-o", "json", *arguments, stdin=json.dumps(appwrapper(pod(), name="piped")))
        return [each["name"] for each in json.loads(result.stdout)["items"]], lines(result, "error")

    assert found("-f", tmp_path, "-f", "-") == (["a", "b", "piped"], [])
    assert found("-Rf", tmp_path) == (["a", "b", "c"], [])
    assert found("-f", tmp_path / "absent", "-f", "-") == (
        ["piped"],
        [f"{tmp_path}/absent: cannot be read: No such file or directory"],
    )
    assert found("-f", "/dev/zero") == ([], ["/dev/zero: is larger than the limit of 16 MiB; split it"])


def test_an_alias_is_a_copy():
    [tree] = load_documents(b"a: &a {b: [1]}\nc: *a\nd: {<<: *a}", "file")
    tree["a"]["b"].append(2)
    assert tree == {"a": {"b": [1, 2]}, "c": {"b": [1]}, "d": {"b": [1]}}
