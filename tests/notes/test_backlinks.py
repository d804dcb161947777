import pytest

from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER, Scope
from sbtui.notes.backlinks import backlinks
from sbtui.notes.catalog import resolve_link
from sbtui.notes.ingest import ingest

HOSTED = Scope(private=False)
NOTES = {
    "work/My Plan.md": "---\naliases: [Roadmap]\n---\n# The big one\n[[My Plan]]",
    "work/my-plan.md": "",
    "work/a.md": "# A\n[[my plan|it]] and [again](My%20Plan.md)\n\n[[Roadmap]]\n\n[[my-plan]]",
    "home/old/My Plan.md": "",
    "home/old/b.md": "[[My Plan]]\n[up](../../work/My%20Plan.md#x)\n[[work/My Plan]]",
    "secret.md": "#private [[Roadmap]]",
    "C# 🚀.md": "",
    "pages/team___people.md": "- [[Jan 2nd, 2026]]",
    "journals/2026_01_02.md": "- [[team/people]]",
}


@pytest.fixture
def folder(write_notes):
    ingest([folder := write_notes(NOTES)], embed=False)
    return folder


def test_each_line_that_means_the_note_is_listed_once(folder):
    result = backlinks("Roadmap", OWNER)
    assert [(link.anchor, link.line) for link in result.backlinks] == [
        ("notes/home/old/b.md", 2),
        ("notes/home/old/b.md", 3),
        ("notes/secret.md", 1),
        ("notes/work/a.md#a", 2),
        ("notes/work/a.md#a", 4),
    ]
    assert [link.line for link in backlinks("old/My Plan", OWNER).backlinks] == [1]


def test_ways_to_name_a_note(folder):
    for name in (
        *["My Plan", "notes/work/My Plan.md", "work/my plan", "the big one", "[[My Plan#Top|it]]", "@Roadmap"],
        "My\xa0Plan",
        *["notes/work/My Plan.md#the-big-one", str(folder / "work/My Plan.md")],
    ):
        assert resolve_link(name, OWNER).path == "notes/work/My Plan.md", name
    assert resolve_link("My Plan", OWNER, "notes/home/old/b.md").path == "notes/home/old/My Plan.md"
    assert resolve_link("notes/C# 🚀.md#top", OWNER).path == "notes/C# 🚀.md"
    assert [resolve_link(name, OWNER) for name in ("", "people", "Plan", "\0", "x" * 5000, "\udcff")] == [None] * 6


def test_logseq_namespaces_and_journals(folder):
    assert [link.path for link in backlinks("team/people", OWNER).backlinks] == ["notes/journals/2026_01_02.md"]
    assert [link.path for link in backlinks("2026-01-02", OWNER).backlinks] == ["notes/pages/team___people.md"]


def test_a_private_note_neither_links_nor_exists_for_a_hosted_model(folder):
    result = backlinks("Roadmap", HOSTED)
    assert (result.count, result.withheld) == (4, 1)
    assert "secret" not in result.model_dump_json()
    assert resolve_link("secret", HOSTED) is None
    with pytest.raises(SbError, match="Did you mean secret"):
        backlinks("secrat", OWNER)
    with pytest.raises(SbError, match="Give its path"):
        backlinks("secrat", HOSTED)
