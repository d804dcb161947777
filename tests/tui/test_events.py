"""What each event of a turn puts on the screen."""

import sys
from typing import get_args

import pytest

from sbtui.context.projects.operations import create_project
from sbtui.core import events as ev
from sbtui.core.action import Action
from sbtui.core.health import Reading
from sbtui.core.usage import Usage
from sbtui.store.sessions import get_session
from sbtui.tui.actions import Keymap
from sbtui.tui.chat.messages import Reply as Drawn
from tests.support.model_server import Reply
from tests.support.screen import HOSTED, User, make_app, using
from tests.support.sessions import stored, texts_of
from tests.tui.acting import PLAN, acting_app

MODEL = {"provider": "p", "model": "m"}
CALL = {"call_id": "c", "name": "grep"}
SAMPLES = [
    ev.ReasoningStart(strategy="look-up"),
    ev.ReasoningStep(thought="so"),
    ev.ReasoningResult(strategy="look-up", steps=1, confidence=1),
    ev.LlmCall(**MODEL, step=1, on_device=True),
    ev.LlmDelta(text="so"),
    ev.LlmResult(**MODEL, step=1, text="so", usage=Usage(), duration_ms=1),
    ev.ToolCall(**CALL, arguments={}),
    ev.ToolRetry(call_id="c"),
    ev.ToolLog(**CALL, text="so"),
    ev.ToolConfirm(approval_id="a", call_id="c", tool="t", arguments={}, actions={"c": Action(effect="edit")}),
    ev.ToolDecision(approval_id="a", approved=True),
    ev.ToolResult(**CALL, status="ok"),
    ev.PlanArtifact(plan_id="p", steps=["so"]),
    ev.PlanProgress(plan_id="p", steps=[{"title": "so"}]),
    ev.AgentEvent(call_id="c", agent_id="a", agent="A", event=ev.Error(stage="turn", text="so")),
    ev.Compaction(summary="so", kept_from=1, provider="p"),
    ev.HealthGate(risks=[Reading(signal="cost_usd", value=2, limit=1)], fingerprint="f", turn=1),
    ev.HealthDecision(decision="approve", fingerprint="f", approval_id="a"),
    ev.Notice(text="so"),
    ev.Error(stage="turn", text="so"),
    ev.TurnEnd(**MODEL, status="done", text="", usage=Usage(), session_usage=Usage(), duration_ms=1),
]
# The first is the user's own message, and the second is for the model.
NOT_OF_A_REPLY = {ev.TurnStart, ev.TurnContext}


@pytest.mark.parametrize("kind", [each for each in get_args(get_args(ev.Event)[0]) if each not in NOT_OF_A_REPLY])
def test_every_event_is_drawn(kind):
    [event] = [sample for sample in SAMPLES if type(sample) is kind]
    reply = Drawn(ev.TurnStart(text="?"), Keymap({}))
    reply.live = True
    reply.unfold()
    before = len(reply.rows(80))
    reply.add(event)
    assert len(reply.rows(80)) > before


async def test_a_stopped_command_keeps_what_it_printed(notes, model_server):
    model_server.script(Reply(calls=[("shell_exec", {"command": "echo $((6*7)) lines; sleep 600"})]))
    async with using(acting_app(permission_mode="bypass", approval_mode="full")) as user:
        await user.say("Run it", rest=False)
        await user.until("│ 42 lines")
        await user.press("escape")
        assert "│ 42 lines" in user.sees and "Stopped." in user.sees
        assert "stopped ·" not in user.sees
        session = user.app.chat.session
    async with using(make_app(get_session(session.id))) as user:
        assert "■ shell_exec echo" in user.sees and "may be partly done" in user.sees


async def test_a_flood_of_output_shows_its_end_and_leaves_the_keys_free(notes, model_server):
    command = "echo $((6*7)) lines; until [ -e go ]; do sleep .05; done; "
    command += "until [ -e enough ]; do yes flood | head -c 6M; done; echo $((7*7)) end"
    model_server.script(Reply(calls=[("shell_exec", {"command": command})]), "Ran.")
    async with using(acting_app(permission_mode="bypass", approval_mode="full")) as user:
        await user.say("Run it", rest=False)
        await user.until("│ 42 lines")
        (user.app.chat.folder / "go").touch()
        await user.until("│ flood")
        await user.type("still here", rest=False)
        await user.until("› still here")
        (user.app.chat.folder / "enough").touch()
        await user.rest()
        assert len(user.pane.transcript.latest.rows(78)) < 25
        session = user.app.chat.session
    async with using(make_app(get_session(session.id))) as user:
        assert "│ 49 end" in user.sees


async def test_an_mcp_server_that_never_answers_does_not_hold_up_typing(notes, home, tmp_path):
    started = tmp_path / "started"
    script = f"import time; open({str(started)!r}, 'w'); time.sleep(600)"
    (home / "config.yaml").write_text(
        f"mcp_servers:\n  mute:\n    command: {sys.executable}\n    args: ['-c', \"{script}\"]\n"
    )
    app = make_app(tool_sets=["mcp"], **HOSTED)
    async with app.run_test() as pilot:
        user = User(pilot)
        await user.until(started.exists)
        await user.type("still here", rest=False)
        await user.until("› still here")
        assert any(not job.done() for job in app.jobs)


async def test_a_plan_is_applied_by_its_key_and_shows_its_steps(notes, model_server):
    steps = [
        {"title": "Change the date", "status": "completed"},
        {"title": "Raise the budget", "status": "in_progress"},
    ]
    planned, progress = (Reply(calls=[("update_plan", plan)]) for plan in (PLAN, {"steps": steps}))
    model_server.script(planned, "Planned.", progress, "Half done.")
    async with using(acting_app()) as user:
        await user.say("/plan Move the launch")
        assert "┃ ☐ 2. Raise the budget" in user.sees
        await user.press("ctrl+g")
        assert "Steps  1 of 2 done" in user.sees
        assert "┃ ◐ 2. Raise the budget" in user.sees


async def test_one_key_opens_the_gate_and_goes_on(notes, model_server):
    model_server.script(Reply(calls=[("grep", {"pattern": "Alpha"})]), "Found it.")
    async with using(make_app(health={"max_total_tokens": 100}, **HOSTED)) as user:
        await user.say("Look for Alpha")
        assert "Paused. Tokens: 150 of 100." in user.sees
        await user.until("Approvals 1")
        await user.press("ctrl+g")
        assert "Found it." in user.sees


async def test_an_edited_message_goes_on_a_branch_and_chips_switch(notes):
    async with using(
        make_app(stored("first question", "first answer", "second one", "second answer")), (120, 30)
    ) as user:
        await user.press("tab", "up", "up", "e")
        await user.say(" again")
        assert texts_of(user.app.chat.session)[0] == "first question again"
        assert " main  ⑂fork-1 " in user.sees
        await user.click("main  ⑂")
        assert "second answer" in user.sees
        await user.press("ctrl+b")
        assert user.app.chat.session.branch == "fork-1"


async def test_the_header_names_the_project(notes):
    create_project("Cold rooms")
    async with using(make_app(project="Cold rooms")) as user:
        await user.until("◆ Cold rooms")
