"""Which Kueue a sandbox runs."""

import sys
from pathlib import Path

import pytest

from appwrapper.formats.problems import SetupError
from appwrapper.tools.sandbox import catalog
from appwrapper.tools.sandbox.cluster import Shape
from appwrapper.tools.sandbox.install import Toolbox
from appwrapper.tools.sandbox.kueue_choice import choose_kueue

VARIABLE = "APPWRAPPER_SANDBOX_KUEUE"


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    monkeypatch.setenv("APPWRAPPER_CACHE_DIR", str(tmp_path))
    for suffix in ("", "_VERSION", "_MANIFESTS"):
        monkeypatch.delenv(VARIABLE + suffix, raising=False)


def test_a_flag_goes_before_the_variable_and_that_before_the_pinned_version(monkeypatch):
    assert Shape().kueue == catalog.KUEUE
    monkeypatch.setenv(f"{VARIABLE}_VERSION", "v0.17.0")
    assert (Shape().kueue.version, choose_kueue("0.18.0-rc.1").version) == ("0.17.0", "0.18.0-rc.1")


def test_each_version_has_its_own_place_in_the_cache(tmp_path):
    tools, kueue = Toolbox(print), choose_kueue("0.18.1")
    assert tools.program(kueue) == tmp_path / "tools/kueue-0.18.1/bin/kueue"
    assert tools.manifests(kueue) == tmp_path / "tools/kueue-0.18.1.yaml"


def test_a_program_with_its_manifests_needs_no_install(monkeypatch, tmp_path):
    by_flags = choose_kueue(program=sys.executable, manifests=__file__)
    monkeypatch.setenv(VARIABLE, sys.executable)
    monkeypatch.setenv(f"{VARIABLE}_MANIFESTS", __file__)
    assert Shape().kueue == by_flags
    tools = Toolbox(print)
    tools.install([by_flags])
    assert (tools.program(by_flags), tools.manifests(by_flags)) == (Path(sys.executable), Path(__file__))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"version": "0.19"}, "--kueue-version .* write a whole release"),
        ({"version": "latest"}, "write a whole release"),
        ({"version": "0.17.8/../x"}, "write a whole release"),
        ({"version": "0.14.9"}, "0.15.0 or later"),
        ({"manifests": __file__}, "add --kueue-program"),
        ({"program": __file__}, "--kueue-program .* not an executable"),
        ({"program": sys.executable, "manifests": "absent.yaml"}, "--kueue-manifests .* does not exist"),
        ({"program": sys.executable, "manifests": __file__, "version": "0.19.2"}, "remove one"),
    ],
)
def test_what_cannot_be_used_is_named(given, words):
    with pytest.raises(SetupError, match=words):
        choose_kueue(**given)
