import json
import subprocess

import pytest
from textual.geometry import Offset
from textual.selection import Selection

from sbtui.agent.models import describe_model
from sbtui.core import events as ev
from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.usage import Usage
from sbtui.notes.ingest import ingest
from sbtui.notes.sources import list_sources
from sbtui.store.events import append
from sbtui.store.history import recent_prompts
from sbtui.store.sessions import Session, get_session, save_session
from sbtui.tui.actions import ACTIONS, Keymap
from sbtui.tui.chat.welcome import SUGGESTIONS
from sbtui.tui.dialogs.approval import ApprovalDialog
from sbtui.tui.panes.pane import PANES
from sbtui.tui.workforces.wizard import Wizard
from tests.support.model_server import Reply
from tests.support.screen import ALPHA, HOSTED, citing, make_app, using

SLOW = Reply("The first words. " + "More. " * 200, pause=30)


async def test_a_resumed_turn_looks_as_it_did_live(notes, model_server):
    model_server.script(citing("On **14 May** {0}, for 99 euros {0}.", "Alpha ships"))
    async with using(make_app(**HOSTED), (130, 40)) as user:
        await user.say("When does Alpha ship?")
        live, session = user.sees, user.app.chat.session
    assert "(⚠ not in the source)" in live
    assert "local_search" in live
    async with using(make_app(get_session(session.id)), (130, 40)) as user:
        assert user.sees == live


async def test_escape_keeps_what_came_and_gives_the_queue_back(notes, model_server):
    model_server.script(Reply(SLOW.text, pause=0.05))
    async with using(make_app(**HOSTED)) as user:
        await user.say("Tell me a story", rest=False)
        await user.until("The first words.")
        assert user.pane.composer.unsent == []
        await user.say("and another", rest=False)
        await user.say("/topk 3", rest=False)
        await user.until("Top-k set to 3")
        assert "1 message queued: and another" in user.sees
        await user.press("escape")
        assert "The first words." in user.sees
        assert "Stopped." in user.sees and "^G go on" in user.sees
        assert user.pane.composer.text == "and another"
    assert len(model_server.requests) == 1


async def test_queued_messages_go_in_order(notes, model_server):
    model_server.script(Reply("One.", delay=0.2), "Two.")
    async with using(make_app(**HOSTED)) as user:
        await user.say("first", rest=False)
        await user.say("second")
        assert user.sees.index("One.") < user.sees.index("› second") < user.sees.index("Two.")


async def test_leaving_mid_turn_stores_the_reply_and_keeps_the_queue(notes, model_server):
    model_server.script(Reply(SLOW.text, pause=0.05))
    async with using(make_app(**HOSTED)) as user:
        await user.say("Tell me a story", rest=False)
        await user.until("The first words.")
        await user.say("and another", rest=False)
    assert user.app.chat.last_reply().text.startswith("The first words.")
    async with using(make_app()) as user:
        assert user.pane.composer.text == "and another"


async def test_one_key_continues_a_bounded_turn_and_retries_a_failed_one(notes, model_server):
    search = Reply(calls=[("local_search", {"query": "vendor"})])
    model_server.script(Reply("Bad key.", status=401), search, "Finished.")
    async with using(make_app(**HOSTED, max_steps=1)) as user:
        await user.say("Who is the vendor?")
        assert "^G try again" in user.sees
        await user.press("ctrl+g")
        assert "^G go on" in user.sees
        await user.press("ctrl+g")
        assert "Finished." in user.sees
        assert "^G" not in user.sees
    assert recent_prompts(5)[0] == "Continue."


async def test_one_key_asks_on_the_device_for_what_was_withheld(notes, model_server):
    (notes / "pay.md").write_text("---\nprivate: true\n---\n# Pay\n\nMy salary is 97,000 euros.\n")
    model_server.ollama_models = {}
    async with using(make_app(**HOSTED)) as user:
        await user.say("What is my salary?")
        assert "1 private note matched" in user.sees
        await user.press("ctrl+l")
        assert "97,000" in user.sees
    assert "97,000" not in model_server.everything_received


async def test_walking_copying_editing_and_clicking(notes, model_server):
    reply = "On **14 May** {0}, with 1,200 euros {1}."
    model_server.script(citing(reply, "Alpha ships", "The launch budget"))
    async with using(make_app(**HOSTED), (90, 44)) as user:
        await user.say("When does Alpha ship, and with what launch budget?")
        await user.press("tab", "c")
        assert user.app.clipboard.startswith("On **14 May** [")
        await user.press("right", "right", "escape")
        assert "Source" not in user.sees

        await user.click("notes/budget 2031.md")
        assert "▌3 The launch budget is 1,200 euros" in user.sees
        await user.click("+150 tok")
        assert "120 prompt · 30 completion · 0 cached" in user.sees

        user.app.screen.selections = {user.pane.transcript: Selection(Offset(6, 2), Offset(12, 2))}
        await user.press("ctrl+c")
        assert user.app.clipboard == "14 May"
        await user.press("tab", "e")
        assert user.pane.composer.text.startswith("/edit 1 When does Alpha ship")
        trunk = user.app.chat.session.id
        await user.press("tab", "f")
        assert "Forked after message 2" in user.sees
        assert user.app.chat.session.id != trunk


async def test_a_source_follows_its_passage_when_the_note_changes(notes, model_server):
    model_server.script(citing("1,200 euros {0}.", "The launch budget"))
    note = notes / "budget 2031.md"
    async with using(make_app(**HOSTED), (90, 44)) as user:
        await user.say("What is the launch budget?")
        note.write_text("New.\n\n" + note.read_text())
        await user.press("ctrl+o")
        assert "▌5 The launch budget" in user.sees
        note.write_text("All gone.\n")
        await user.press("right")
        assert "The note has changed since" in user.sees
        note.unlink()
        await user.press("right", "enter")
        assert "has been moved or deleted" in user.sees


async def test_a_long_session_is_read_a_page_at_a_time_and_searched_whole(notes):
    session = Session()
    save_session(session)
    who = {"provider": "local", "model": "local-echo", "usage": Usage(), "session_usage": Usage(), "duration_ms": 1}
    for n in range(150):
        append(session, 0, [ev.TurnStart(text=f"question {n}?"), ev.TurnEnd(status="done", text=f"answer {n}.", **who)])
    async with using(make_app(get_session(session.id))) as user:
        transcript = user.pane.transcript
        assert "answer 149." in user.sees
        assert len(transcript.blocks) == 20
        await user.press("pageup", "pageup", "pageup", "pageup")
        assert len(transcript.blocks) == 100
        assert "answer 138." in user.sees
        await user.press("ctrl+f")
        await user.type("ANSWER 3.")
        assert "answer 3." in user.sees
        assert "1 of 1" in user.sees


async def test_the_first_start_saves_each_find_with_one_key(account, write_notes):
    vault = write_notes({"idea.md": "# Idea\n\nSell ice.\n"}, "My vault")
    listed = {"vaults": {"a": {"path": str(vault), "ts": 2}, "b": {"path": str(account / "gone"), "ts": 3}}}
    write_notes({"obsidian.json": json.dumps(listed)}, ".config/obsidian")
    ingest(embed=False)
    async with using(make_app(), (100, 30)) as user:
        await user.type("still typing")
        await user.press("alt+1", "alt+2")
        assert user.pane.composer.text == "still typing"
        await user.until("1 note")
    assert [source.path for source in list_sources()] == [vault]
    assert (load_settings().provider, describe_model(load_settings()).model) == ("ollama", "scripted:latest")


async def test_a_folder_is_added_by_typing_its_path(notes, write_notes):
    folder = write_notes({"idea.md": "Sell ice.\n"}, "Documents/Ideas")
    async with using(make_app()) as user:
        await user.press("ctrl+s")
        await user.type("~/doc")
        await user.press("tab", "down", "enter")
        await user.until("4 notes")
    assert folder in [source.path for source in list_sources()]


async def test_pickers_palette_modes_and_themes(notes):
    async with using(make_app()) as user:
        await user.say("/agent")
        await user.say("rese")
        assert user.app.chat.settings.agent_profile == "research"
        await user.press("ctrl+p")
        await user.say("status")
        assert "Permission mode: ask" in user.sees
        await user.press("ctrl+p")
        await user.say("cycle")
        await user.press("shift+tab")
        assert "execute auto_edit" in user.sees

        await user.say("/theme")
        await user.press("down")
        assert user.app.theme == "secondbrain-light"
        await user.press("escape")
        assert user.app.theme == "secondbrain"
        await user.say("/theme nord")
        await user.say("/theme nrod")
        assert "Did you mean nord?" in user.sees
    assert load_settings().theme == "nord"


async def test_one_key_takes_the_step_that_a_command_offers(notes):
    async with using(make_app()) as user:
        await user.say("/provider openai gpt-4o")
        assert "^G make it the default" in user.sees
        await user.press("ctrl+g")
        assert "^G" not in user.sees
    assert load_settings().provider == "openai"


async def test_keys_can_be_moved(notes, monkeypatch):
    monkeypatch.setenv("SB_KEYS", '{"help": "F9", "send": "ctrl+j", "newline": "enter"}')
    async with using(make_app()) as user:
        assert "F9 help" in user.sees
        await user.say("one")
        assert user.pane.composer.text == "one\n"
        await user.press("f9")
        assert "Keys and commands" in user.sees
    with pytest.raises(SbError, match=r"keys\.hlep: no such action\. Did you mean help\?"):
        Keymap({"hlep": "f9"})


async def test_any_size_of_terminal(notes):
    async with using(make_app(prompt="When does Alpha ship?"), (12, 4)) as user:
        await user.press("ctrl+o", "t", "f3", "f2", "ctrl+p", "escape", "f1", "escape")
        await user.pilot.resize_terminal(120, 50)
        await user.until("Local citations:")
        assert "Unexpected" not in user.sees


async def test_every_action_has_a_method(notes):
    async with using(make_app()) as user:
        window = user.app.window
        await user.press("ctrl+f")
        for name in PANES:
            await window.action_pane(name)
        owners = {scope: node for node in window.walk_children() for scope in getattr(node, "scopes", ())}
        owners |= {"Anywhere": window, "Approving": ApprovalDialog, "Writing a workforce": Wizard}
        named = {"app": user.app, "screen": window, **window.panes}
        for scope, actions in ACTIONS.items():
            for action in actions:
                owner, _, name = (action.call or action.id).partition("(")[0].rpartition(".")
                assert hasattr(named[owner] if owner else owners[scope], f"action_{name}"), action.id


LONG = "The gist comes first.\n\n" + "".join(f"- point {n}\n" for n in range(25))


async def test_what_comes_whole_is_read_from_its_start(notes, model_server):
    model_server.script(LONG)
    async with using(make_app(stream=False, **HOSTED)) as user:
        await user.say("Tell me all")
        assert "› Tell me all" in user.sees and "The gist" in user.sees and "PgDn more" in user.sees
        await user.press("pagedown", "pagedown")
        assert "+150 tok" in user.sees and "PgDn more" not in user.sees
        await user.say("/help")
        assert "› /help" in user.sees and "/exit" not in user.sees


@pytest.mark.parametrize("piece", [16, len(LONG)])
async def test_a_long_stream_is_followed_and_one_key_goes_to_its_start(notes, model_server, piece):
    model_server.script(Reply(LONG, piece=piece))
    async with using(make_app(**HOSTED)) as user:
        await user.say("Tell me all")
        assert "point 24" in user.sees and "Tab to its start" in user.sees
        await user.press("tab")
        assert "The gist" in user.sees


async def test_a_long_path_takes_one_row_until_the_keyboard_is_on_it(account, write_notes):
    folder = write_notes({"an outer folder with a long name/and a long inner one as well/alpha.md": ALPHA})
    ingest([folder])
    async with using(make_app()) as user:
        await user.say("When does Alpha ship?")
        assert "✓ …/and a long inner one as well/alpha.md#next-steps" in user.sees
        await user.press("tab", "right")
        assert "✓ notes/an outer folder" in user.sees


async def test_tab_goes_on_into_a_folder_that_is_typed_whole(notes):
    async with using(make_app()) as user:
        await user.press("ctrl+s")
        await user.type("~/notes/")
        await user.press("tab", "tab")
        assert user.app.screen.field.value == "~/notes/decisions/"


@pytest.mark.parametrize("theme", ["ansi-dark", "ansi-light"])
async def test_the_terminals_own_colours_hide_no_text(notes, theme, monkeypatch):
    monkeypatch.setenv("SB_THEME", theme)
    async with using(make_app()) as user:
        await user.type("/")
        shown = [segment for strip in user.app.screen._compositor.render_strips() for segment in strip]
        chosen = next(segment.style for segment in shown if "/help" in segment.text)
        assert chosen.color.number != chosen.bgcolor.number


async def test_tab_fills_in_each_question_to_try(notes):
    async with using(make_app()) as user:
        for question in (*SUGGESTIONS, ""):
            await user.press("tab")
            assert user.pane.composer.text == question


async def test_a_long_list_uses_up_no_more_citation_numbers_than_it_can_show(notes):
    (notes / "chores.md").write_text("".join(f"- [ ] chore {number}\n" for number in range(200)))
    async with using(make_app(), (120, 60)) as user:
        await user.say("What are my top open loops?")
        assert "You have 202 open loops. [26]" in user.sees
        await user.say("List all my open loops")
        assert len(user.pane.transcript.latest.citations) == 203


async def test_a_plan_waits_its_turn_and_takes_uncommitted_work_for_no_change(notes, model_server, monkeypatch):
    subprocess.run(["git", "init", "-q", notes], check=True)
    monkeypatch.chdir(notes)
    model_server.script(Reply(SLOW.text, pause=0.05), "Here is the plan.")
    async with using(make_app(**HOSTED)) as user:
        await user.say("Tell me a story", rest=False)
        await user.until("The first words.")
        await user.say("/plan move the launch", rest=False)
        await user.until("1 message queued: /plan")
        assert user.app.chat.settings.chat_mode == "ask"
        await user.press("escape")
        await user.press("enter")
        assert "Uncommitted changes" in model_server.requests[-1].raw
        assert "Here is the plan." in user.sees and "changed" not in user.sees.rpartition("› move the launch")[2]
