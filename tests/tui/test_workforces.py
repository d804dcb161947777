import pytest
import yaml
from textual import events

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.findings import Evidence
from sbtui.core.home import home_dir
from sbtui.store import memories
from sbtui.store import workforces as store
from sbtui.store.approvals import Approval, file_approval
from sbtui.store.automations import get_automation
from sbtui.tui.widgets.source import SourceView
from sbtui.tui.workforces.lists import PAGE
from sbtui.tui.workforces.pane import open_workforces
from sbtui.views.schedules import schedule_words
from sbtui.work.runner import run_here
from sbtui.work.workforce.authoring import draft_problems
from sbtui.work.workforce.catalog import find_workforce
from sbtui.work.workforce.deploying import deploy
from tests.support.chats import MARKER, open_chat, turn
from tests.support.proposals import finding, found_by
from tests.support.screen import HOSTED, make_app, using
from tests.support.sessions import stored
from tests.support.workforces import EDITOR, SCOUT, about, late_notes, overlay, run, tables, titles  # noqa: F401

WIDE = (160, 48)


def pane(user):
    return user.app.window.panes["workforces"]


async def open_on(user, workforce_id="team", tab="overview"):
    await open_workforces(user.app.window, workforce_id, tab)
    await user.rest()


@pytest.fixture
def team(account, late_notes):  # noqa: F811
    overlay(SCOUT, EDITOR, schedule="cron:0 9 * * 1-5")
    return late_notes


async def test_one_key_leads_from_an_empty_pane_to_the_line_in_the_editor(team, monkeypatch):
    edited = []
    monkeypatch.setattr(SourceView, "_edit", lambda self, command: edited.append(command[-2:]))
    monkeypatch.setenv("EDITOR", "true")
    async with using(make_app()) as user:
        await user.press("f7")
        assert "Nothing has run yet. Press r" in user.sees
        await user.press("r")
        assert "runs going on" in user.sees
        await run_here()
        await user.until("Dashboard  last run")
        await user.rest()
        rows = pane(user).results.blocks
        await user.press(*["down"] * next(n for n, row in enumerate(rows) if "book the warehouse" in row.head.plain))
        await user.press("enter")
        assert "▌3 - [ ] book the warehouse" in user.sees
        await user.press("enter")
        assert edited == [["+3", str(team / "projects/beta.md")]]
        await user.press("escape")
        assert pane(user).display and pane(user).detail.passage is None


async def test_waves_follow_a_run_in_another_process(team):
    async with using(make_app(), WIDE) as user:
        await open_on(user, tab="runs")
        await user.press("r")
        assert "◐ scout" in user.sees and "○ editor" in user.sees and "waits for `sb worker run`" in user.sees
        await user.press("r")
        assert "running already" in user.sees and len(store.latest_runs("team", 9)) == 1
        await run_here()
        await user.until("✓ editor")
        await user.until(lambda: user.sees.count("book the warehouse") == 2)  # in the run, and on the rail
        await user.press("enter", "enter")
        assert user.app.window.pane.id == "chat" and user.app.chat.session.title == "The team: scout"


async def test_keys_in_a_rush_take_one_proposal_each(team):
    await run()
    first, second, third = store.list_items("proposal")
    async with using(make_app()) as user:
        await open_on(user, tab="proposals")
        await user.type("xytt")
        assert [store.get_item(item.id).status for item in (first, second, third)] == ["rejected", *["reviewed"] * 2]
        assert sum(file.read_text().count("- [ ]") for file in team.rglob("20*.md")) == 1
        assert "No proposals here" in user.sees
        await user.press("f")
        await user.say("status: rejected")
        assert pane(user).record.id == first.id and "1 proposal · rejected" in user.sees


async def test_what_is_typed_right_behind_a_key_goes_to_its_dialog(team):
    await run()
    async with using(make_app()) as user:
        await open_on(user, tab="proposals")
        await user.type("fstatus: any")
        assert user.app.screen.field.value == "status: any" and len(titles()) == 3


async def test_an_approval_opens_as_evidence_and_then_in_the_inbox(team):
    for name in ("first", "waiting", "last"):
        action = Action(effect="read", summary=f"Allow the {name} one")
        session = stored(name, "No.")
        file_approval(Approval(id=name, session_id=session.id, kind="health", profile="general", actions=[action]))
    found_by(
        "team", [finding("It waits", evidence=[Evidence(title="An edit", record="approval", record_id="waiting")])]
    )
    async with using(make_app(), WIDE) as user:
        await open_on(user, tab="proposals")
        await user.press("enter")
        assert "Allow the waiting one" in user.sees
        await user.press("enter")
        assert user.app.window.pane.id == "approvals" and user.app.window.pane.results.current.key == "waiting"


async def test_a_lesson_is_promoted_and_a_proposal_is_not(team):
    found_by("team", [finding("Order shelves first", category="lesson"), finding("Sign it")])
    async with using(make_app()) as user:
        await open_on(user, tab="proposals")
        await user.press("p")
        assert "Only a lesson" in user.sees and not memories.all_memories()
        await user.press("tab", "p")
        assert [memory.text for memory in memories.all_memories()] == ["Order shelves first"]


async def test_a_chat_about_a_private_proposal_stays_on_the_device(team, model_server):
    await run()
    async with using(make_app(**HOSTED)) as user:
        await open_on(user)
        pane(user).show_item(about(MARKER))
        await user.rest()
        await user.press("c")
        assert user.app.window.pane.id == "chat" and user.app.chat.session.message_count == 2
        assert MARKER in user.sees and {each.path for each in model_server.requests} == {"/api/chat"}  # Ollama's


async def test_a_session_opens_as_evidence_and_one_that_is_gone_says_so(team):
    chat = open_chat(provider="local")
    await turn(chat, "Who signs the vendor contract?")
    sessions = [Evidence(title="A chat", record="session", record_id=each) for each in ("chat_gone", chat.session.id)]
    found_by("team", [finding("It went unanswered", evidence=sessions)])
    async with using(make_app(), WIDE) as user:
        await open_on(user, tab="proposals")
        await user.press("enter")
        assert "no session chat_gone" in user.sees
        await user.press("space")
        assert "Who signs the vendor contract?" in user.sees
        await user.press("enter")
        assert user.app.chat.session.id == chat.session.id


async def test_evidence_follows_its_line_and_outlives_its_note(team):
    await run()
    note = team / "projects/beta.md"
    async with using(make_app()) as user:
        await open_on(user)
        pane(user).show_item(about("warehouse"))
        note.write_text("New\nlines\n" + note.read_text())
        await user.rest()
        await user.press("enter")
        assert "▌5 - [ ] book the warehouse" in user.sees
        note.unlink()
        await user.press("escape", "enter")
        assert "moved or deleted" in user.sees


async def test_filters_paging_and_the_rail(team):
    overlay(name="other")
    found_by(
        "team", [finding(f"Task {n}", rank=60) for n in range(PAGE + 5)] + [finding("A risk", kind="risk", rank=1)]
    )
    found_by("other", [finding("From elsewhere"), finding("A pointer", "pending_proposals", rank=2)], minutes=5)
    async with using(make_app(), WIDE) as user:
        await open_on(user, tab="proposals")
        assert "106 proposals" in user.sees and "A pointer" not in user.sees
        await user.press("up", "enter")
        assert pane(user).results.blocks[-1].record.title == "A risk"
        for typed, tally in [("workforce: all", "108 proposals"), ("kind: risk", "1 proposal · proposed · risk")]:
            await user.press("f")
            await user.say(typed)
            assert tally in user.sees
        await user.click("From elsewhere")
        assert (pane(user).workforce_id, pane(user).record.title) == ("other", "From elsewhere")
        await user.press("f")
        await user.say(about("A risk").id)
        assert (pane(user).workforce_id, pane(user).record.title) == ("team", "A risk")


async def test_dry_run_scope_deploy_and_disable(team):
    async with using(make_app(), WIDE) as user:
        await open_on(user)
        before = tables()
        await user.press("d")
        assert "Wave 2: editor" in user.sees and tables() == before
        await user.press("escape", "s")
        await user.say("Beta")
        await user.press("escape", "r")
        assert "runs cover only Beta" in user.sees
        await run_here()
        assert len(titles()) == 1 and about("warehouse")
        await user.press("D", "down", "enter")
        assert get_automation("workforce_team").status == "active" and "Start the worker at login?" in user.sees
        await user.press("escape", "o", "r")
        assert get_automation("workforce_team").status == "paused" and "team is disabled" in user.sees
        assert len(store.latest_runs("team", 9)) == 1


async def test_deploying_again_keeps_the_model_that_was_chosen(team):
    before = deploy("team", "openai", "gpt-4o", confirmed=True).automation.payload
    async with using(make_app(), WIDE) as user:
        await open_on(user)
        await user.press("D")
        assert "on openai/gpt-4o" in user.sees
        await user.press("down", "enter")
        assert "Start the worker at login?" in user.sees
    assert get_automation("workforce_team").payload == before


async def test_plan_mode_runs_nothing_and_a_wrong_link_says_why(team):
    async with using(make_app(permission_mode="plan")) as user:
        with pytest.raises(SbError, match="Did you mean team"):
            await open_on(user, "teem")
        with pytest.raises(SbError, match="Did you mean runs"):
            await open_on(user, tab="run")
        await open_on(user)
        await user.press("r")
        assert "Plan mode" in user.sees and not store.latest_runs(None, 1)


async def test_text_stays_text(team):
    odd = "[/b][@click=app.quit]x\x1b]52;c;aGk=\x07"
    overlay({"id": "scout", "goal": odd}, title=odd, description=odd)
    place = Evidence(title=odd, text=odd, path=odd, file=f"/{odd}", line=3)
    found_by("team", [finding(odd, kind=odd, detail=odd, action=odd, evidence=[place])], title=odd)
    async with using(make_app(), WIDE) as user:
        await open_on(user)
        for key in [
            "down",
            "enter",
            "tab",
            "enter",
            "escape",
            "tab",
            "f",
            "escape",
            "l",
            "escape",
            "tab",
            "tab",
            "d",
            "escape",
            "e",
            "pagedown",
            "pagedown",
        ]:
            await user.press(key)
            assert "[/b][@click=app.quit]x" in user.sees and "\x1b" not in user.sees, key
            assert not [each.message for each in user.app._notifications], key


async def test_new_walks_through_every_step_and_saves_a_safe_spec(team):
    async with using(make_app()) as user:
        await user.press("f7", "n", "enter")
        await user.type("No")
        await user.press("pagedown", "down")
        await user.say("5")
        await user.press("down")
        await user.type("Find: what is late # now")
        await user.press("down", "ctrl+o")
        await user.say("late-work")
        await user.press("escape", "ctrl+n", "down")
        await user.type("Sum up")
        await user.press("down", "down", "down", "ctrl+o", "enter", "escape", "pageup")
        await user.type("er")
        await user.press("pagedown", "pagedown", "ctrl+o", "down", "enter", "pagedown")
        assert "No faults" in user.sees
        await user.press("ctrl+s")
        assert (pane(user).workforce_id, pane(user).tab) == ("no", "spec")
    saved = yaml.safe_load((home_dir() / "workforces/no.yaml").read_text())
    assert (saved["title"], saved["schedule"], saved["project_selector"]["limit"]) == ("No", "cron:0 9 * * 1-5", 5)
    first, second = saved["roles"]
    assert (first["id"], first["goal"], first["skills"]) == ("scouter", "Find: what is late # now", ["late-work"])
    assert second["depends_on"] == ["scouter"]
    for role in saved["roles"]:
        assert (role["provider"], role["write_capable"], role["engine"]) == ("local", False, "native")
    assert not list((home_dir() / "state/workforce-drafts").iterdir())


async def test_saving_goes_to_the_fault_and_the_draft_survives_a_restart(team):
    async with using(make_app()) as user:
        await user.press("f7", "n", "enter")
        await user.type("Suppliers")
        await user.press("ctrl+s")
        assert "the goal is empty" in user.sees and "Roles ✗" in user.sees
        await user.type("Watch them", rest=False)
        await user.until("Watch them")
    async with using(make_app()) as user:
        await user.press("f7", "n")
        assert "Your draft: Suppliers" in user.sees
        await user.press("enter", "down", "ctrl+u")
        await user.type("team")
        assert "The id team is in use" in user.sees
        await user.type("_2")
        await user.press("ctrl+s")
    assert find_workforce("team_2").spec.roles[0].goal == "Watch them"


async def test_what_is_typed_just_before_the_page_turns_is_kept(team):
    async with using(make_app()) as user:
        await open_on(user)
        await user.press("e")
        for key in ("down", "o", "k", "pagedown"):
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await user.rest()
        await user.press("ctrl+s")
    assert find_workforce("team").spec.description == "ok"


async def test_clone_turns_the_schedule_off_and_edit_keeps_the_id_and_the_comments(team):
    file = overlay(SCOUT, schedule="cron:0 9 * * 1-5")
    file.write_text("# Ana's team\n" + file.read_text())
    async with using(make_app()) as user:
        await open_on(user)
        await user.press("e")
        await user.type(" B")
        await user.press("down")
        await user.type("Late work")
        await user.press("ctrl+s", "C")
        assert "Clone team" in user.sees
        await user.press("ctrl+s")
    assert file.read_text().startswith("# Ana's team\nid: team\ntitle: The team B\n")
    copy = find_workforce("the_team_b_copy").spec
    assert (copy.schedule, copy.description, copy.roles[0].skills) == ("manual", "Late work", ["late-work"])


async def test_a_removed_role_is_no_prerequisite_and_a_draft_can_be_thrown_away(team):
    async with using(make_app()) as user:
        await open_on(user)
        await user.press("e", "X", "escape", "e")
        assert "The teamX" in user.sees and "unsaved changes" in user.sees
        await user.press("ctrl+g", "down", "enter", "e", "pagedown", "pagedown", "ctrl+r", "down", "enter", "ctrl+s")
    spec = find_workforce("team").spec
    assert (spec.title, [(role.id, role.depends_on) for role in spec.roles]) == ("The team", [("editor", [])])


async def test_a_broken_overlay_is_mended_in_its_yaml(team):
    file = overlay()
    file.write_text(file.read_text().replace("title: ", "title: ]"))
    async with using(make_app()) as user:
        await open_on(user, tab="spec")
        assert "broken" in user.sees
        await user.press("e", "pageup")
        assert "Line 2" in user.sees and "once this is mended" in user.sees
        await user.press("ctrl+s", *["right"] * 7, "delete", "ctrl+s")
    assert find_workforce("team").state == "ready"


@pytest.mark.parametrize(
    ("change", "editing", "fault"),
    [
        (("id: x", "id: y"), "x", "an edit keeps the id x"),
        (("goal: g", "goal: g, provider: ollama"), "", "starts on local"),
        (("goal: g", "goal: g, write_capable: true"), "", "never writes"),
    ],
)
def test_what_a_draft_may_not_be(change, editing, fault):
    text = "id: x\ntitle: X\nroles: [{id: r, goal: g}]\n"
    assert not draft_problems(text, editing)
    assert fault in draft_problems(text.replace(*change), editing)[0].problem


def test_schedules_in_words():
    words = {"cron:30 8 * * 1-5": "weekdays at 08:30", "cron:0 9 * * 0": "Sundays at 09:00", "interval:4h": "every 4h"}
    assert {schedule: schedule_words(schedule) for schedule in words} == words
    assert schedule_words("cron:0 9 1 * *") == "cron:0 9 1 * *"
