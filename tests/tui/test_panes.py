from sbtui.agent import approvals
from sbtui.agent.models import describe_model
from sbtui.context import memory
from sbtui.core.config import load_settings
from sbtui.store.automations import get_automation
from sbtui.store.background import enqueue, get_job
from sbtui.store.sessions import get_session
from sbtui.tui.panes.pane import PANES
from sbtui.work.automations import create_automation
from sbtui.work.request import make_request
from sbtui.work.sessions import list_jobs
from tests.support.jobs import ran, start
from tests.support.model_server import Reply
from tests.support.screen import HOSTED, make_app, using
from tests.support.sessions import stored
from tests.tui.acting import EDIT, answer, asked


async def test_the_inbox_follows_a_background_run_and_answers_it(notes, model_server):
    model_server.script(Reply(calls=[EDIT]), "Moved.")
    async with using(make_app()) as user:
        job_id = start("Move the launch", tool_sets=["workflow"])
        await ran(job_id)
        await user.until("Approvals 1")
        assert all(label in user.sees.split("\n")[1] for label, _ in PANES.values())
        await user.press("f4")
        assert "+ Alpha ships on 21 May" in user.sees
        await user.press("enter")
        await answer(user, "escape")
        await user.until(lambda: not user.app.asking.dialog)
        assert approvals.inbox().count == 1
        await user.press("enter")
        await answer(user, "s")
        await user.until("Nothing waits for you")
        assert "Approvals 1" not in user.sees
        assert (await ran(job_id)).status == "completed"

        await user.press("tab", "d", "enter")
        assert approvals.rules().count == 1
        await user.press("d", "down", "enter")
        assert approvals.rules().count == 0


async def test_a_request_that_is_answered_elsewhere_closes(notes, model_server):
    model_server.script(Reply(calls=[EDIT]))
    job = await ran(start("Move the launch", tool_sets=["workflow"]))
    async with using(make_app()) as user:
        await user.press("f4", "enter")
        await asked(user)
        approvals.decide(job.approval_ids[0], False)
        await user.until(lambda: user.app.screen is user.app.window)


async def test_memories_are_reviewed(notes):
    for text in ("Ada is the manager", "[b]Bo[/b] likes tea"):
        memory.add_memory(text, "a-chat")
    async with using(make_app()) as user:
        await user.press("f4", "shift+tab")
        assert "[b]Bo[/b] likes tea" in user.sees
        await user.press("d", "down", "enter", "y")
    assert [(one.text, one.status) for one in memory.list_memories().memories] == [("Ada is the manager", "approved")]


async def test_the_gates_keys_work_only_while_it_is_closed(notes, model_server):
    model_server.script("Hello.")
    async with using(make_app(health={"max_total_tokens": 100}, **HOSTED)) as user:
        await user.press("f5", "o")
        assert "Nothing is spent yet" in user.sees
        assert user.app.chat.settings.health.policy == "approval"
        await user.press("f2")
        await user.say("Hello")
        await user.press("f5")
        assert "▲ Tokens: 150 of 100" in user.sees
        assert "█" in user.sees
        await user.press("a", "f5")
        assert "150 of 200" in user.sees


async def test_a_model_is_picked_and_made_the_default(notes, model_server):
    model_server.models = ["gpt-4o", "gpt-4o-mini"]
    async with using(make_app(**HOSTED)) as user:
        await user.press("f6")
        while user.app.window.pane.record.provider != "openai":
            await user.press("down")
        await user.press("ctrl+t")
        assert "openai is ready." in user.sees
        await user.press("tab")
        await user.type("mini")
        await user.press("ctrl+d")
        assert user.app.chat.session.model == "gpt-4o-mini"
    default = describe_model(load_settings())
    assert (default.provider, default.model) == ("openai", "gpt-4o-mini")


async def test_a_chat_is_found_renamed_resumed_and_deleted(notes):
    old, _ = stored("About the depot", "The freezer is broken."), stored("Lunch", "Soup.")
    async with using(make_app(), (120, 30)) as user:
        await user.press("f8")
        await user.type("freez")
        assert "1 chat" in user.sees
        await user.press("ctrl+e")
        await user.say("Cold store")
        assert get_session(old.id).title == "Cold store"
        await user.press("enter")
        assert user.app.chat.session.id == old.id
        await user.press("f8", "ctrl+d", "enter")
        assert get_session(old.id)
        await user.press("ctrl+d", "down", "enter", "f2")
        assert get_session(old.id) is None
        assert "freezer" not in user.sees


async def test_runs_and_automations_are_steered(notes, model_server):
    model_server.script("All is well.")
    job_id = start("Check the depot")
    enqueue(make_request("Weed the links", HOSTED), kind="workforce", group_id="run_1")
    automation = create_automation("interval:1d", request=make_request("Morning brief", HOSTED))
    async with using(make_app(), (130, 60)) as user:
        await user.press("f8", "tab")
        assert "Weed the links" not in user.sees
        await user.type("w")
        assert "Weed the links" in user.sees
        await user.press("backspace", "ctrl+x", "y", "enter")
        assert get_job(job_id).status == "cancelled"
        await user.press("ctrl+g")
        await ran(job_id)
        await user.until("reply      All is well.")
        await user.press("tab", "ctrl+t")
        assert get_automation(automation.id).status == "paused"
        await user.press("ctrl+t", "ctrl+g")
        assert get_automation(automation.id).status == "active"
    assert list_jobs().sessions[0].request.goal == "Morning brief"
