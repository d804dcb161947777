import json
import os
import time
from datetime import date, timedelta

import pytest

from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.notes.ingest import ingest
from sbtui.notes.loops import open_loops

HOSTED = Scope(private=False)


def day(offset):
    return date.today() + timedelta(offset)


@pytest.fixture
def vault(write_notes):
    def make(files, name="notes"):
        ingest([folder := write_notes(files, name)], embed=False)
        return folder

    return make


def texts(*arguments, **options):
    return [loop.text for loop in open_loops(*arguments or [OWNER], **options).open_loops]


def test_loops_rank_by_urgency_and_say_why(vault):
    tasks = [
        "- [ ] plain",
        f"- [ ] later 🛫 {day(2)}",
        f"- [ ] today 📅 {day(0)}",
        f"- [ ] late ⏫ 📅 {day(-3)}",
        "- [/] started",
        f"- [ ] planned ⏳ {day(-1)}",
    ]
    vault({"a.md": "\n".join(tasks)})
    assert [(loop.text, loop.urgency, loop.reasons) for loop in open_loops(OWNER).open_loops] == [
        ("late", 16.17, ["overdue 3 days", "high priority"]),
        ("today", 10.75, ["due today"]),
        ("planned", 6.95, ["scheduled yesterday"]),
        ("started", 1.95, ["in progress"]),
        ("plain", 1.95, []),
        ("later", -1.05, ["starts in 2 days"]),
    ]


def test_dead_tasks_come_last_and_closed_ones_after_them(vault):
    folder = vault(
        {
            "new.md": f"- [x] done 🔺\n- [ ] dead 🔺 📅 {day(-61)}\n- [ ] late 📅 {day(-60)}\n- [ ] idle ⏬",
            "old.md": f"- [ ] forgotten\n- [ ] coming 📅 {day(30)}\n- [ ] missed ⏳ {day(-200)}",
        }
    )
    os.utime(folder / "old.md", (time.time() - 92 * 86400,) * 2)
    assert [(loop.text, loop.stale) for loop in open_loops(OWNER, include_closed=True).open_loops] == [
        *[(text, False) for text in ("late", "coming", "idle")],
        *[(text, True) for text in ("dead", "missed", "forgotten")],
        ("done", False),
    ]


def test_due_and_filters_narrow_the_list(vault):
    vault({"a.md": f"#work\n- [ ] soon 📅 {day(1)}\n- [ ] undated", "b.md": f"- [ ] far 📅 {day(2)}"})
    assert texts(due=day(1)) == ["soon"]
    assert texts(OWNER, Filters(tags=["work"])) == ["soon", "undated"]


def test_templates_exclusions_and_the_global_filter(vault, monkeypatch):
    monkeypatch.setenv("SB_LOOPS__EXCLUDE", '["notes/archive/", "packing.md"]')
    left_out = ["90 Templates/a.md", "forms/a.md", "archive/a.md", "trips/packing.md"]
    vault(
        {
            ".obsidian/templates.json": '{"folder": "forms"}',
            ".obsidian/plugins/templater-obsidian/data.json": "{broken",
            ".obsidian/plugins/obsidian-tasks-plugin/data.json": json.dumps(
                {"globalFilter": "#task", "removeGlobalFilter": True}
            ),
            "a.md": "- [ ] #task real\n- [ ] milk\n\nTODO: no checkbox",
        }
        | dict.fromkeys(left_out, "- [ ] #task no")
    )
    assert texts() == ["real", "no checkbox"]


def test_loops_follow_edits_and_privacy_with_no_new_ingest(vault):
    folder = vault({"a.md": "- [ ] one", "b.md": "- [ ] two\n- [ ] three"})
    (folder / "a.md").write_text("- [x] one\n- [ ] four")
    (folder / "b.md").write_text("#private\n- [ ] two\n- [ ] three")
    result = open_loops(HOSTED)
    assert (texts(HOSTED), result.count, result.withheld) == (["four"], 1, 1)
    assert texts() == ["four", "two", "three"]


def test_the_text_form_names_the_source_only_if_there_are_several(vault):
    vault({"p/a.md": "# A\n- [ ] one"})
    (loop,) = open_loops(OWNER).open_loops
    assert (loop.as_text(), loop.path, loop.anchor) == ("[p/a.md:2] one", "notes/p/a.md", "notes/p/a.md#a")
    vault({"b.md": "text"}, "more")
    assert open_loops(OWNER).open_loops[0].as_text() == "[notes/p/a.md:2] one"
