from datetime import date

import pytest

from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER
from sbtui.notes.loops import open_loops
from sbtui.tools.files.undo import undo_set
from sbtui.tools.vault.recurrence import next_by_tasks
from sbtui.tools.vault.task_lines import completed, rescheduled
from sbtui.tools.vault.tasks import complete, reschedule

TODAY = date(2026, 5, 14)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("> 1. [/] call", "> 1. [x] call"),
        ("- [ ] call 📅 2026-05-01 ^id", "- [x] call 📅 2026-05-01 ✅ 2026-05-14 ^id"),
        ("- [ ] call [due:: 2026-05-01]", "- [x] call [due:: 2026-05-01]  [completion:: 2026-05-14]"),
        (
            "- [ ] pay 🔁 every month ⏳ 2026-01-29 📅 2026-01-31 ^id",
            "- [ ] pay 🔁 every month ⏳ 2026-02-26 📅 2026-02-28\n"
            "- [x] pay 🔁 every month ⏳ 2026-01-29 📅 2026-01-31 ✅ 2026-05-14 ^id",
        ),
        (
            "- [ ] water 🔁 every 3 days when done 📅 2026-01-01",
            "- [ ] water 🔁 every 3 days when done 📅 2026-05-17\n"
            "- [x] water 🔁 every 3 days when done 📅 2026-01-01 ✅ 2026-05-14",
        ),
        ("\t- LATER [#A] call", "\t- DONE [#A] call"),
        (
            "- DOING run\n  SCHEDULED: <2026-05-01 Fri 10:00 ++1w>",
            "- TODO run\n  SCHEDULED: <2026-05-15 Fri 10:00 ++1w>",
        ),
        ("- TODO run\n  DEADLINE: <2026-05-01 Fri .+1d>", "- TODO run\n  DEADLINE: <2026-05-15 Fri .+1d>"),
        ("**TODO:** todo list", "**DONE:** todo list"),
    ],
)
def test_completing_keeps_the_notation(before, after):
    assert "\n".join(completed(before.split("\n"), 0, TODAY, uses_tasks=False)) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [ ] call", "- [ ] call 📅 2026-05-14"),
        ("- [ ] call ⏳ 2026-01-01 📅 2026-01-02", "- [ ] call ⏳ 2026-01-01 📅 2026-05-14"),
        ("- [ ] call (scheduled:: 2026-01-01)", "- [ ] call (scheduled:: 2026-05-14)"),
        ("TODO: call, due 2026-01-01", "TODO: call, due 2026-05-14"),
        ("\t- TODO call", "\t- TODO call\n\t  DEADLINE: <2026-05-14 Thu>"),
        ("- TODO call\n  SCHEDULED: <2026-01-02 Fri +1w>", "- TODO call\n  SCHEDULED: <2026-05-14 Thu +1w>"),
    ],
)
def test_rescheduling_keeps_the_notation(before, after):
    assert "\n".join(rescheduled(before.split("\n"), 0, TODAY)) == after


@pytest.mark.parametrize(
    ("rule", "following"),
    [
        ("every weekday", "2026-05-15"),
        ("every Sunday", "2026-05-17"),
        ("every 2 weeks on Monday, Tuesday", "2026-05-25"),
        ("every month on the 1st", "2026-06-01"),
        ("every month on the last", "2026-05-31"),
        ("every month on the 2nd last Friday", "2026-05-22"),
        ("every 3 months on the 2nd Wednesday", "2026-08-12"),
        ("every April and December on the 1st and 24th", "2026-12-01"),
        ("every year", "2027-05-14"),
    ],
)
def test_recurrence(rule, following):
    assert next_by_tasks(rule, TODAY).isoformat() == following


@pytest.mark.parametrize("rule", ["every full moon", "every February on the 30th", "often", "every"])
def test_a_rule_that_is_not_understood_is_refused(rule):
    with pytest.raises(SbError, match="cannot work out"):
        next_by_tasks(rule, TODAY)


def test_the_pane_finds_its_task_after_the_lines_have_moved_and_can_undo(vault):
    note = vault({"a.md": b"- [ ] call\r\n- [ ] call Ines\r\n"}) / "a.md"
    task = next(loop for loop in open_loops(OWNER).open_loops if loop.line == 2)
    note.write_bytes(moved := b"# New\r\n" + note.read_bytes())
    later = reschedule(note, task.line, task.text, TODAY)
    assert note.read_bytes().decode() == "# New\r\n- [ ] call\r\n- [ ] call Ines 📅 2026-05-14\r\n"
    undo_set(later.id)
    assert note.read_bytes() == moved
    complete(note, 3, "call")
    assert note.read_bytes() == b"# New\r\n- [x] call\r\n- [ ] call Ines\r\n"
    with pytest.raises(SbError, match="already done"):
        complete(note, 2, "call")


async def test_a_model_completes_the_task_that_it_names(agent, vault):
    files = {"a.md": "- [ ] call Ines\n- [ ] call Jo\n```\n- [ ] code\n```\n"}
    notes = vault(files | {".obsidian/plugins/obsidian-tasks-plugin/main.js": ""})
    calls = [{"path": "a.md", "text": "call"}, {"path": "a.md:4"}, {"path": "a.md:2"}]
    several, code, done = await agent().steps([("complete_task", call) for call in calls])
    assert "at lines 1, 2" in several.content and "no task at line 4" in code.content and done.status == "ok"
    assert (notes / "a.md").read_text() == files["a.md"].replace("[ ] call Jo", f"[x] call Jo ✅ {date.today()}")
