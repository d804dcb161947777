import re
from datetime import date, datetime
from pathlib import Path

import pytest

from sbtui.agent.undone import undo_notices
from sbtui.core.errors import SbError
from sbtui.notes.privacy import is_private
from sbtui.store import changes as journal
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session
from sbtui.tools.vault.layout import daily_note
from tests.support.chats import turn
from tests.support.files import snapshot
from tests.support.model_server import Reply


def edit(path, old, new):
    return "edit_file", {"path": path, "old": old, "new": new}


async def test_undo_goes_back_a_turn_at_a_time_and_spares_the_users_changes(agent, vault):
    notes = vault({"a.md": "a1\n", "b.md": "b1\n"})
    model = agent()
    await model.steps(edit("a.md", "a1", "a2"))
    await model.steps(edit("a.md", "a2", "a3"), edit("a.md", "a3", "a4"), edit("b.md", "b1", "b2"))
    assert (await model.command("/diff")).startswith(
        "notes/a.md  edited +1 −1\n@@ -1,1 +1,1 @@\n-a2\n+a4\n\nnotes/b.md"
    )
    (notes / "b.md").write_text("mine\n")
    assert await model.command("/undo") == "Restored notes/a.md\n⚠ Left notes/b.md as it is: it has been changed since."
    await model.command("/undo")
    assert snapshot(notes) == {"a.md": b"a1\n", "b.md": b"mine\n"}
    assert await model.command("/undo") == "There are no file changes to undo."
    for expected in (1, 0):
        await model.steps()
        notices = undo_notices(model.chat.session, model.events.of("turn.start")[0].id)
        assert len([line for line in notices if "as they were before: notes/a.md." in line]) == expected


async def test_a_change_between_two_edits_of_a_turn_is_not_lost(agent):
    file = Path("a.py")
    file.write_text("a b c\n")

    def approve(_):
        if file.read_text() == "A b c\n":
            file.write_text("A mine c\n")
        return True

    model = agent(permission_mode="ask")
    await model.steps(edit("a.py", "a", "A"), edit("a.py", "c", "C"), approve=approve)
    assert "Left a.py" in await model.command("/undo")
    assert file.read_text() == "A mine C\n"


async def test_a_write_that_was_journalled_but_never_made_does_not_block_undo(agent):
    Path("a.py").write_text("1")
    model = agent()
    await model.steps(edit("a.py", "1", "2"))
    started = model.events.of("turn.start")[0].id
    journal.record([journal.Change(Path("a.py").resolve(), b"2", b"3")], model.chat.session.id, started, "")
    await model.command("/undo")
    assert Path("a.py").read_text() == "1"


async def test_diff_and_undo_name_the_commands_that_they_do_not_cover(agent):
    model = agent(permission_mode="bypass", approval_mode="full")
    await model.steps(("shell_exec", {"command": "touch made"}))
    for command, verb in (("/diff", "shown"), ("/undo", "undone")):
        assert f"1 command ran. What commands change is not {verb}:\n  touch made" in await model.command(command)


async def test_a_sub_agents_changes_are_its_parents_and_go_with_the_session(agent):
    parent = agent()
    await parent.steps()
    child = agent(session=Session(origin="child", parent_id=parent.chat.session.id))
    await child.call("write_file", path="a.py", content="x")
    assert await parent.command("/undo") == "Removed a.py"
    runtime.rows("DELETE FROM chat_sessions WHERE id = ?", parent.chat.session.id)
    assert runtime.rows("SELECT * FROM file_changes") == []


@pytest.mark.parametrize("mark", ["", "#private"])
async def test_save_links_its_citations_and_inherits_privacy(agent, vault, model_server, mark):
    notes = vault(
        {"Inbox/Price.md": "taken", "x/plan.md": f"# Plan\n\n## The price\n\nIt is $5. {mark}\n", "plan.md": ""}
    )
    model = agent(on_device=True)
    read = Reply(calls=[("read_file", {"path": "notes/x/plan.md", "line": 5})])

    def answer(body):
        number = re.findall(r"(\d+)\D{1,20}notes/x/plan", str(body["messages"][-1]))[0]
        return Reply(f"It is $5 [{number}][{number}]. Use `a[1]`.")

    model_server.script(read, answer)
    await turn(model.chat, "zzz")
    assert "Saved notes/Inbox/Price 2.md" in await model.command("/save Price?")
    saved = notes / "Inbox/Price 2.md"
    assert saved.read_text().endswith("---\n# Price?\n\nIt is $5 [[x/plan#The price]]. Use `a[1]`.\n")
    assert is_private(saved) == bool(mark)
    await model.command("/undo")
    assert not saved.exists()


async def test_capture_adds_to_todays_note(agent, vault):
    note = vault({f"daily/{date.today()}.md": b"# Today\r\nprose"}) / f"daily/{date.today()}.md"
    model = agent()
    await model.command("/capture one\ntwo")
    await model.command("/capture - [ ] three")
    assert note.read_bytes() == b"# Today\r\nprose\r\n\r\n- one\r\n  two\r\n- [ ] three\r\n"
    await model.command("/undo")
    assert note.read_bytes().endswith(b"two\r\n")


@pytest.mark.parametrize(
    ("files", "path", "opening"),
    [
        ({"a.md": ""}, "daily/2026-05-03.md", "# 2026-05-03\n\n"),
        ({"Journal/2025/12/20251230.md": "", "calls/2025-01-01.md": ""}, "Journal/2026/05/20260503.md", None),
        ({"logseq/config.edn": ';; :journals-directory "x"\n{}'}, "journals/2026_05_03.md", ""),
        (
            {
                ".obsidian/daily-notes.json": '{"folder": "d/", "format": "YYYY/[W]ww/ddd Do MMM", "template": "t"}',
                "t.md": "# {{title}} {{date:D.M.YY}}\n",
            },
            "d/2026/W19/Sun 3rd May.md",
            "# Sun 3rd May 3.5.26\n",
        ),
    ],
)
def test_the_daily_note_is_where_the_vault_keeps_them(vault, files, path, opening):
    notes = vault(files)
    file, text = daily_note(notes, datetime(2026, 5, 3))
    assert file == notes / path and opening in (None, text)


async def test_nothing_is_written_when_read_only_or_outside_the_vault(agent, vault):
    notes = vault({".obsidian/daily-notes.json": '{"folder": "../out"}'})
    before = snapshot(notes.parent / "notes")
    for line in ("/save", "/capture x", "/undo"):
        with pytest.raises(SbError, match="read-only"):
            await agent(approval_mode="read_only").command(line)
    with pytest.raises(SbError, match="leads out of the notes"):
        await agent().command("/capture x")
    assert snapshot(notes) == before and not (notes.parent / "out").exists()
