import re
import time

import pytest

from sbtui.commands.table import run_command
from sbtui.context.memory import list_memories
from sbtui.core.errors import SbError
from sbtui.core.home import bundled
from sbtui.store import workforces as store
from sbtui.store.automations import all_automations
from sbtui.tools.files.undo import undo_set
from sbtui.work.automations import fire_due
from sbtui.work.runner import run_here
from sbtui.work.workforce import authoring, deploying, review
from sbtui.work.workforce import upkeep as upkeeping
from sbtui.work.workforce.dashboard import dashboard
from tests.support.chats import MARKER, open_chat, turn
from tests.support.proposals import finding, found_by
from tests.support.workforces import SCOUT, about, overlay, run, skill, titles

pytestmark = pytest.mark.usefixtures("late_notes")


async def test_a_promoted_lesson_is_a_memory_as_private_as_its_note(late_notes, model_server):
    skill("learn", "project_lessons")
    overlay(SCOUT | {"skills": ["learn"]})
    await run()
    lesson = review.promote(about("shelves").id)
    assert lesson.status == review.promote(lesson.id).status == review.judge(lesson.id, "reviewed").status == "promoted"
    [memory] = list_memories("approved").memories

    async def is_recalled():
        model_server.script("Noted.")
        return memory.text in (await turn(open_chat(), "How do I fit out a depot?")).of("turn.context")[0].memories

    assert await is_recalled()
    beta = late_notes / "projects/beta.md"
    beta.write_text(f"---\nprivate: true\n---\n{beta.read_text()}")
    assert not await is_recalled()
    review.judge(lesson.id, "rejected")
    assert not list_memories().memories


async def test_a_proposal_opens_a_chat_and_becomes_a_task_without_leaking(late_notes):
    overlay()
    await run()
    public, private = about("vendor"), about(MARKER)
    opening = review.chat_opening(public.id)
    context = (await turn(open_chat(provider="local"), opening.message)).of("turn.context")[0]
    assert public.evidence[0].file in context.notes
    assert not opening.private and review.chat_opening(private.id).private
    before = set(late_notes.rglob("*.md"))
    review.add_as_task(private.id)
    changes = review.add_as_task(public.id)
    [daily] = set(late_notes.rglob("*.md")) - before
    assert re.search(r"- \[ \] .*vendor contract.*\[\[alpha\]\]", daily.read_text())
    assert private.id in daily.read_text() and MARKER not in daily.read_text()
    assert len(titles("reviewed")) == 2
    undo_set(changes.id)
    assert "vendor" not in daily.read_text()
    with pytest.raises(SbError, match="no lesson"):
        review.promote(public.id)


async def test_a_chat_about_a_private_proposal_stays_private_when_the_provider_changes(late_notes, model_server):
    overlay()
    await run()
    # As a model's judgement does, it draws on a private note that is not among its evidence.
    item, private = about("vendor"), late_notes / "people/quokka.md"
    store.reword(item.model_copy(update={"detail": MARKER, "notes": [str(private)]}))
    opening, chat = review.chat_opening(item.id), open_chat()
    model_server.script("Hello.")
    assert (await turn(chat, opening.message, on_device=opening.private)).end.provider == "ollama"
    assert (await turn(chat, "And now?")).end.provider == "openai"
    assert [MARKER in request.raw for request in model_server.requests] == [True, False]
    private.unlink()
    with pytest.raises(SbError, match="is gone"):
        review.chat_opening(item.id)


async def test_one_cause_that_two_workforces_find_is_reviewed_once():
    overlay()
    overlay(name="second")
    await run()
    review.judge(about("vendor").id, "rejected")
    assert (await run("second")).awaiting == 2
    assert review.list_items("proposal", status="proposed").count == 2
    review.judge(about("warehouse").id, "reviewed")
    assert dashboard().counts["proposals"] == {"proposed": 1, "reviewed": 1, "rejected": 1}
    assert [each.proposals for each in dashboard().projects] == [1, 0]
    board = dashboard("second")
    assert board.counts["proposals"] == {"proposed": 1, "reviewed": 1, "rejected": 1}
    assert [item.key for item in board.pending_proposals] == [about(MARKER).key]
    assert [(each.name, each.overdue) for each in board.projects] == [("Alpha", 2), ("Beta", 1)]


async def test_a_deployed_workforce_runs_on_its_schedule():
    overlay(schedule="interval:1h")
    deploying.deploy("team")
    fire_due(time.time() + 3700)
    await run_here()
    assert [each.status for each in store.latest_runs("team", 5)] == ["completed"] and len(titles()) == 3


async def test_the_slash_command_asks_first_and_plan_mode_blocks_it():
    overlay()
    planning, chat = open_chat(provider="local", permission_mode="plan"), open_chat(provider="local")
    for line in ("/workforce run team --yes", "/workforce continue run_1 --yes"):
        with pytest.raises(SbError, match="Plan mode"):
            await run_command(planning, line)
    for line in ("", "show team", "dashboard --workforce team", "run team --dry-run"):
        assert (await run_command(planning, f"/workforce {line}")).view
    with pytest.raises(SbError, match="--projct"):
        await run_command(chat, "/workforce run team --projct Beta")
    asked = await run_command(chat, "/workforce run team --project 'Beta' --no-detach")
    assert not store.latest_runs(None, 1)
    await run_command(chat, asked.offer.command)
    assert titles() == [about("warehouse").title]


async def test_the_guides_example_runs(write_notes, home):
    guide = (bundled("ops").parent / "docs/workforces.md").read_text()
    files = dict(re.findall(r"`([\w/.~-]+)`:\n\n```\w+\n(.*?)```", guide, re.DOTALL))
    write_notes({"SKILL.md": files.pop("~/.secondbrain/skills/friday-review/SKILL.md")}, "home/skills/friday-review")
    state = await run(authoring.create_workforce(files.pop("friday.yaml")).id)
    assert state.status == "completed" and [role.wave for role in state.roles] == [1, 1, 2]
    assert {item.category for item in state.top} == {"proposal", "lesson"}
    assert "sign the vendor contract" in (home / "state/workforce/friday_review/findings.md").read_text()


async def test_the_worker_follows_a_spec_that_was_edited_or_deleted_by_hand(monkeypatch):
    def schedules():
        upkeep.look()
        return [(each.schedule, each.next_run_at) for each in all_automations()]

    monkeypatch.setattr(upkeeping, "SETTLE_S", 0)
    upkeep, file = upkeeping.Upkeep(), overlay(schedule="interval:1h")
    due = deploying.deploy("team").automation.next_run_at
    overlay(schedule="interval:1h", version=2)
    assert schedules() == [("interval:1h", due)]
    file.write_text("roles: [")
    assert schedules() == [("interval:1h", due)]
    overlay(schedule="interval:2d")
    assert schedules() == [("interval:2d", pytest.approx(time.time() + 2 * 86_400, abs=60))]
    overlay()
    await run_here()
    assert not all_automations()
    overlay(schedule="interval:1h")
    deploying.deploy("team")
    file.unlink()
    monkeypatch.setattr(upkeeping, "SETTLE_S", 60)
    assert schedules(), "an editor may be in the middle of saving it"
    monkeypatch.setattr(upkeeping, "SETTLE_S", 0)
    assert not schedules()


def test_a_cause_that_two_workforces_find_is_listed_as_the_weightier_has_it():
    found_by("briefing", [finding("Send the offer", rank=70)])
    found_by("customers", [finding("Send the offer", rank=95)])
    assert [item.workforce_id for item in review.list_items("proposal").items] == ["customers"]


async def test_the_dashboard_says_when_a_source_is_missing(late_notes):
    assert dashboard().notices == []
    late_notes.rename(late_notes.with_name("moved"))
    assert "its notes are left out" in dashboard().notices[0]
