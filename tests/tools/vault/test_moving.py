import errno
import os

import pytest

from sbtui.tools.vault.relinking import Move
from tests.support.files import snapshot

FILES = ["work/Old Plan.md", "work/other.md", "index.md", "img/a.png", "misc/taken.md"]


@pytest.mark.parametrize(
    ("origin", "before", "after"),
    [
        ("index.md", "[[Old Plan]] ![[old plan#Goals|the plan]]", "[[New Plan]] ![[New Plan#Goals|the plan]]"),
        ("index.md", "| [[work/Old Plan.md\\|x]] |", "| [[done/2026/New Plan.md\\|x]] |"),
        ("index.md", '[x](work/Old%20Plan.md#goals "t")', '[x](done/2026/New%20Plan.md#goals "t")'),
        ("index.md", "[x](/work/Old%20Plan.md)", "[x](/done/2026/New%20Plan.md)"),
        ("index.md", "[ref]: ./work/Old%20Plan.md", "[ref]: ./done/2026/New%20Plan.md"),
        ("index.md", '---\nup: "[[Old Plan]]"\n---\n', '---\nup: "[[New Plan]]"\n---\n'),
        ("work/other.md", "[x](<Old Plan.md>)", "[x](<../done/2026/New Plan.md>)"),
        ("index.md", "```\n[[Old Plan]]\n```\n`[[Old Plan]]` [[Old Plans]] [x](https://a.b/Old%20Plan.md)", None),
        ("index.md", "```\ncode\n```\n[[Old Plan]]", "```\ncode\n```\n[[New Plan]]"),
        (
            "work/Old Plan.md",
            "![](../img/a.png) [o](other.md) [[other]]",
            "![](../../img/a.png) [o](../../work/other.md) [[other]]",
        ),
        ("work/Old Plan.md", "[[#Goals]] [g](#goals) [gone](nowhere.md)", None),
        ("map.canvas", '{"file":"work/Old Plan.md"}', '{"file":"done/2026/New Plan.md"}'),
    ],
)
def test_links_keep_their_style(origin, before, after):
    move = Move("work/Old Plan.md", "done/2026/New Plan.md", FILES)
    assert move.relinked(before, origin)[0] == (after or before)
    assert move.may_touch(before) or not after or origin == "work/Old Plan.md"


def test_a_name_that_is_taken_gets_a_path_and_captures_no_link():
    move = Move("work/Old Plan.md", "taken.md", FILES)
    assert move.relinked("[[Old Plan]] [[taken]]", "work/other.md")[0] == "[[taken]] [[misc/taken]]"


def test_a_name_alone_still_leads_to_a_note_in_another_folder():
    assert Move("work/Old Plan.md", "done/Old Plan.md", FILES).relinked("[[Old Plan]]", "work/other.md")[1] == 0


def test_a_logseq_namespace_is_one_name():
    move = Move("pages/a___b.md", "pages/a___c.md", ["pages/a___b.md", "pages/b.md"])
    assert move.relinked("- [[a/b]] [[b]]", "pages/x.md")[0] == "- [[a/c]] [[b]]"


async def test_links_in_private_notes_are_mended_without_the_model_knowing(agent, vault, model_server):
    notes = vault({"a.md": "A\n", "b.md": b"[[a]]\r\n", "MARKER.md": "#private [[a]]\n"})
    before, written = snapshot(notes), (notes / "a.md").stat().st_mtime_ns
    model = agent()
    result = await model.call("move_note", path="notes/a.md", to="archive/c")
    assert result.content == "Moved notes/a.md to notes/archive/c.md. Updated 1 link in 1 note."
    assert (notes / "MARKER.md").read_text() == "#private [[c]]\n" and (notes / "b.md").read_bytes() == b"[[c]]\r\n"
    assert (notes / "archive/c.md").stat().st_mtime_ns == written
    assert "notes/a.md → notes/archive/c.md  moved" in await model.command("/diff")
    await model.command("/undo")
    assert snapshot(notes) == before
    await model.steps()
    assert "Moved notes/a.md" in str(model_server.bodies[-1])
    assert "MARKER" not in str(model_server.everything_received) + result.model_dump_json()


async def test_two_moves_in_a_step_see_each_other(agent, vault):
    notes = vault({"a.md": "[b](b.md)", "b.md": "[a](a.md)"})
    await agent().steps([("move_note", {"path": "a.md", "to": "x/"}), ("move_note", {"path": "b.md", "to": "y/c.md"})])
    assert snapshot(notes) == {"x": False, "x/a.md": b"[b](../y/c.md)", "y": False, "y/c.md": b"[a](../x/a.md)"}


async def test_a_move_never_overwrites_or_leaves_the_vault(agent, vault):
    notes = vault({"a.md": "a", "b.md": "b"})
    calls = [("move_note", {"path": "notes/a.md", "to": to}) for to in ("b", "../a.md", "a.pdf", "x/../../a.md", "..")]
    assert {result.status for result in await agent().steps(calls)} == {"error"}
    assert snapshot(notes) == {"a.md": b"a", "b.md": b"b"}


async def test_a_move_that_fails_half_way_is_taken_back(agent, vault, monkeypatch):
    notes = vault({"a.md": "a", "b.md": "[[a]]", "c.md": "[[a]]"})
    before, outcomes = snapshot(notes), [None, OSError(errno.ENOSPC, "No space left on device"), None]

    def fsync(_):
        if failure := outcomes.pop(0):
            raise failure

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in (await agent().call("move_note", path="a.md", to="new/z")).content
    assert snapshot(notes) == before


async def test_a_move_is_undone_whole_or_not_at_all(agent, vault):
    notes = vault({"a.md": "a", "b.md": "[[a]]"})
    model = agent()
    await model.call("move_note", path="a.md", to="c")
    (notes / "c.md").write_text("more")
    assert "Left notes/c.md" in await model.command("/undo")
    assert snapshot(notes) == {"c.md": b"more", "b.md": b"[[c]]"}
