"""Every relative link in the manual leads to a file, and every anchor to a heading."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.S | re.M)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link, with the file and the anchor that it names."""
    for link in re.findall(r"\]\(([^)]*)\)", prose_of(page)):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = link.partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        link
        for link, target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("## The `config.yaml`, again\n\n```sh\n# A comment\n```\n")
    sound = ["other.md", "other.md#the-configyaml-again", "#top", "https://example.com/a.md#b"]
    broken = ["gone.md", "other.md#top", "other.md#a-comment", "#bottom"]
    (page := tmp_path / "page.md").write_text("# Top\n" + "".join(f"[a\nlink]({each}) " for each in sound + broken))
    assert broken_links(page) == broken


def test_the_readme_lists_every_page():
    listed = {target for _, target, _ in links_of(ROOT / "README.md")}
    assert {page.resolve() for page in (ROOT / "docs").rglob("*.md")} - listed == set()
