"""Pictures of the approval dialog, of a turn that acts, and of each pane."""

import asyncio
from datetime import date, timedelta

import pytest

from sbtui.agent import branches, health
from sbtui.core.action import Action
from sbtui.store.approvals import Approval, file_approval
from sbtui.store.sessions import Session
from sbtui.tools import plans
from sbtui.tools.commands import command
from sbtui.views import automations, background, sessions
from sbtui.work.automations import create_automation
from sbtui.work.request import make_request
from tests.support.jobs import ran, start
from tests.support.model_server import Reply
from tests.support.screen import HOSTED, make_app
from tests.support.sessions import stored
from tests.tui.acting import EDIT, EDIT_BUDGET, PLAN, acting_app, answer, asked

SMALL, LARGE = (80, 24), (160, 48)
LOOKS = {"dark": {}, "light": {"SB_THEME": "secondbrain-light"}, "plain": {"NO_COLOR": "1"}}


@pytest.fixture(autouse=True)
def steady(notes, monkeypatch):
    """No date, random id or temporary folder shows."""
    monkeypatch.setattr(sessions, "when", lambda at: "2031-05-02 10:42")
    monkeypatch.setattr(automations, "next_run", lambda one: "Sat 2031-05-03 07:00 UTC")
    line = background.log_line
    monkeypatch.setattr(background, "log_line", lambda entry: (text := line(entry)) and text[16:])
    monkeypatch.setattr(plans, "new_id", lambda prefix: "plan_1")

    def at_home(text):
        return text.replace(str(notes.parent), "/home/ana")

    monkeypatch.setattr(background, "visible", at_home)
    monkeypatch.setattr(command, "Action", lambda summary, **rest: Action(summary=at_home(summary), **rest))


@pytest.fixture
def look(request, monkeypatch):
    for name, value in LOOKS[request.param].items():
        monkeypatch.setenv(name, value)


def seen_as(*cases):
    return pytest.mark.parametrize(("size", "look"), cases, indirect=["look"], ids=[f"{s[0]}-{n}" for s, n in cases])


@seen_as((SMALL, "plain"), (LARGE, "dark"))
def test_edits_to_approve(picture, model_server, size, look):
    model_server.script(Reply(calls=[EDIT, EDIT_BUDGET]))

    async def flow(user):
        await user.say("Move the launch by a week", rest=False)
        await asked(user)

    picture(acting_app(), size, flow)


@seen_as((SMALL, "light"))
def test_a_command_that_always_asks(picture, model_server, size, look):
    given = {"command": "git fetch origin && git reset --hard origin/main", "outside_sandbox": True}
    model_server.script(Reply(calls=[("shell_exec", given)]))

    async def flow(user):
        await user.say("Start over from main", rest=False)
        await asked(user)

    picture(acting_app(), size, flow)


@seen_as((LARGE, "dark"))
def test_a_plan_applied(picture, model_server, size, look):
    steps = [
        {"title": title, "status": status}
        for title, status in zip(PLAN["steps"], ["completed", "in_progress"], strict=True)
    ]
    check = ("shell_exec", {"command": "echo 12 links checked"})
    calls = [Reply(calls=[call]) for call in (("update_plan", PLAN), EDIT, check, ("update_plan", {"steps": steps}))]
    model_server.script(calls[0], "Two steps.", *calls[1:], "The date is changed.")

    async def flow(user):
        await user.say("/plan Move the launch")
        await user.press("ctrl+g", rest=False)
        await answer(user, "y")
        await answer(user, "y", "echo 12")
        await user.rest()

    picture(acting_app(), size, flow)


@seen_as((SMALL, "dark"), (LARGE, "light"))
def test_inbox(picture, model_server, size, look):
    model_server.script(Reply(calls=[EDIT]))
    asyncio.run(ran(start("Keep the launch dates current", tool_sets=["workflow"])))
    gate = Action(tool="health", effect="read", summary="Allow one more budget", detail="Cost: $25.10 of $25.00")
    file_approval(
        Approval(session_id=stored("Audit the vault", "No.").id, kind="health", profile="general", actions=[gate])
    )
    picture(make_app(), size, lambda user: user.press("f4"))


@seen_as((SMALL, "plain"), (LARGE, "dark"))
def test_health(picture, model_server, monkeypatch, size, look):
    days = {date(2031, 4, 19) + timedelta(n): n * 7 % 11 / 20 for n in range(14)}
    spending = health.spending
    monkeypatch.setattr(health, "spending", lambda *given: spending(*given).model_copy(update={"by_day": days}))
    readings = health.readings
    monkeypatch.setattr(health, "readings", lambda values, *rest: readings(values | {"runtime_minutes": 0}, *rest))
    model_server.script(*(Reply(calls=[("grep", {"pattern": f"a{n}"})], prompt_tokens=n * 2000) for n in range(1, 9)))
    app = make_app(prompt="Audit the vault", health={"max_cost_usd": 0.1, "max_total_tokens": 50_000}, **HOSTED)
    picture(app, size, lambda user: user.press("f5"))


@seen_as((SMALL, "dark"), (LARGE, "light"))
def test_providers(picture, size, look):
    picture(make_app(**HOSTED), size, lambda user: user.press("f6", "down"))


@seen_as((SMALL, "light"), (LARGE, "dark"))
def test_chats(picture, size, look):
    stored("Who owns the depot?", "Ines does.")
    trunk = stored("When does Alpha ship?", "On 14 May.", session=Session(id="launch", provider="local"))
    branches.fork(trunk, name="what-if")
    picture(make_app(trunk), size, lambda user: user.press("f8", "down"))


@seen_as((SMALL, "dark"))
def test_automations(picture, size, look):
    create_automation("interval:1d", request=make_request("Write the morning brief", {}), timezone="UTC")
    picture(make_app(), size, lambda user: user.press("f8", "shift+tab"))


@seen_as((LARGE, "plain"))
def test_background_runs(picture, model_server, size, look):
    model_server.script("Both dates agree.")
    asyncio.run(ran(start("Check the launch dates", "dates")))
    start("Tidy the inbox", "tidy")
    picture(make_app(), size, lambda user: user.press("f8", "tab", "down"))


@pytest.mark.parametrize("key", ["f4", "f5", "f8"])
def test_empty(picture, key):
    picture(make_app(), SMALL, lambda user: user.press(key))
