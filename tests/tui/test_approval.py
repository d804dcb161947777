import asyncio
import threading

from textual import events

from sbtui.agent import approvals
from sbtui.store.history import recent_prompts
from sbtui.store.sessions import get_session
from sbtui.tui.dialogs.typeahead import PAUSE_S, READ_S
from sbtui.tui.drawing.diffs import diff_blocks
from sbtui.tui.drawing.rows import plain
from tests.support.model_server import Reply
from tests.support.screen import ALPHA, make_app, using
from tests.support.terminal import READY, Terminal
from tests.tui.acting import EDIT, EDIT_BUDGET, acting_app, answer, asked, two_children


def at_once(user, *keys):
    """Keys that all bear one time, however slow the machine is."""
    pressed = [events.Key(key, key if len(key) == 1 else None) for key in keys]
    for event in pressed:
        event.time = pressed[0].time
        user.app.post_message(event)


async def test_typing_never_answers_and_stays_in_the_draft(notes, model_server):
    model_server.script(Reply(calls=[EDIT]), Reply(calls=[EDIT_BUDGET]), "Moved.")
    async with using(acting_app()) as user:
        await user.say("Move the launch", rest=False)
        await user.until(lambda: user.app.asking.dialog)
        at_once(user, *"yes", "enter", "escape")
        user.app.post_message(events.Paste(" y\r"))
        await user.until(lambda: user.pane.composer.text == "yes y\n")
        # Nor does a word that is begun after a pause.
        await asked(user)
        assert "waits for you" in str(user.pane.hints())
        at_once(user, *"yes, and", "enter")
        await user.until(lambda: user.pane.composer.text == "yes y\nyes, and")
        assert approvals.inbox().count == 1
        assert (notes / "projects/alpha.md").read_text() == ALPHA

        # In the middle of a message, no pause is long enough.
        await answer(user, "s", "Press Tab to answer")
        await user.until(lambda: user.pane.composer.text == "yes y\nyes, ands")

        await answer(user, "tab")
        await answer(user, "y")
        # The draft has been set aside, so the next request needs no Tab.
        await answer(user, "y", "1,500")
        await user.rest()
        assert "21 May" in (notes / "projects/alpha.md").read_text()
        assert "1,500" in (notes / "budget 2031.md").read_text()
        assert user.pane.composer.text == "yes y\nyes, ands"
        assert approvals.rules().count == 0


async def test_neither_a_panes_key_nor_an_early_click_answers(notes, model_server):
    in_the_pane = threading.Event()
    model_server.script(lambda _: in_the_pane.wait(60) and Reply(calls=[EDIT]), "Moved.")
    async with using(acting_app()) as user:
        await user.say("Move the launch", rest=False)
        await user.until("working")
        await user.press("f4", rest=False)
        await user.until("Inbox")
        in_the_pane.set()
        await answer(user, "y", "Press Tab to answer")
        await user.until(lambda: user.pane.composer.text == "y")

        guard = user.app.asking.dialog.guard
        guard.hide()
        await user.click("deny", rest=False)
        guard.shown()
        await asked(user)
        await user.click("y once")
    assert "21 May" in (notes / "projects/alpha.md").read_text()


def test_yes_and_enter_as_raw_bytes_and_an_alert_when_away(notes, model_server):
    away = threading.Event()
    model_server.script(lambda _: away.wait(60) and Reply(calls=[EDIT]), "Moved.")
    with Terminal(
        "chat", "--provider", "openai", "--model", "gpt-4o", variables={"SB_TOOL_SETS": "workflow"}
    ) as terminal:
        terminal.wait_for(READY)
        terminal.type("Move the launch")
        terminal.wait_for("› Move the launch")
        terminal.type("\r")
        terminal.wait_for("working", 60)
        terminal.type("\x1b[O")
        away.set()
        terminal.wait_for("Allow this?", 60)
        terminal.type("\x1b[Iyes\r")
        terminal.wait_for("› yes")
        terminal.watch(PAUSE_S + READ_S)
        assert approvals.inbox().count == 1
        assert b"\x1b]9;SecondBrain waits" in terminal.received
        terminal.type("\tn")
        terminal.wait_for("Denied: Edit")
        terminal.wait_for("› yes")
    assert recent_prompts(5) == ["Move the launch"]
    assert (notes / "projects/alpha.md").read_text() == ALPHA


async def test_a_reason_then_a_rule_and_both_after_a_resume(notes, model_server):
    again = ("edit_file", EDIT[1] | {"old": "21 May", "new": "28 May"})
    model_server.script(Reply(calls=[EDIT_BUDGET]), Reply(calls=[EDIT]), Reply(calls=[again]), "Moved.")
    async with using(acting_app(), (130, 100)) as user:
        await user.say("Move the launch", rest=False)
        await answer(user, "r", "1,500")
        await user.until("told your reason")
        await user.say("only the date", rest=False)
        await answer(user, "a", "21 May")
        await answer(user, "2", "Always allow edit_file on")
        await user.rest()
        await user.until("Approvals   F5")
        live, session = user.sees, user.app.chat.session
    assert "Their reason: only the date" in model_server.requests[1].raw
    assert "28 May" in (notes / "projects/alpha.md").read_text()
    assert [(rule.target, rule.scope) for rule in approvals.rules().rules] == [(str(notes / "projects"), "person")]
    assert "1 file changed: alpha.md  /diff shows  /undo takes back" in live
    assert "“only the date”" in live
    async with using(acting_app(get_session(session.id)), (130, 100)) as user:
        await user.until("healthy")
        assert user.sees == live


async def test_sub_agents_ask_in_turn_and_another_terminal_may_answer(notes, model_server):
    model_server.script(two_children)
    async with using(acting_app(subagents=True), (160, 60)) as user:
        await user.say("Move the launch", rest=False)
        await asked(user, "1 more waiting")
        assert "Allow this? · sub-agent: " in user.sees
        first = user.app.asking.dialog.request
        await asyncio.to_thread(approvals.decide, first.approval.id, True)
        await user.until(lambda: user.app.asking.dialog.request is not first)
        await answer(user, "s")
        await user.rest()
        assert "│ ✓ edit_file" in user.sees
        assert "✓ delegate_task Raise the budget" in user.sees
    assert "21 May" in (notes / "projects/alpha.md").read_text()
    assert "1,500" in (notes / "budget 2031.md").read_text()


async def test_what_always_asks_offers_no_rule_and_ctrl_c_stops_the_turn(notes, model_server):
    command = "echo [b]\x1b[2J\rhid" + "\n" * 60 + "touch last"
    model_server.script(Reply(calls=[("shell_exec", {"command": command, "outside_sandbox": True})]))
    async with using(acting_app()) as user:
        await user.say("Tidy up", rest=False)
        await answer(user, "s", "This always asks")
        assert "echo [b]␛[2J␍hid" in user.sees
        assert "this session" not in user.sees
        assert "more below" in user.sees
        await user.press("end", rest=False)
        await user.until(lambda: "more below" not in user.sees)
        assert "touch last" in user.sees
        await user.press("ctrl+c")
        assert "Stopped." in user.sees
    assert approvals.inbox().count == approvals.rules().count == 0


def drawn(diff, width):
    return [plain(line).rstrip() for block in diff_blocks(diff, "Edit a.sql") for line in block.rows(width)]


def test_a_diff_is_numbered_and_split_when_wide():
    diff = "--- a.sql\n+++ a.sql\n@@ -9,3 +9,3 @@\n keep\n--- old\n+++ new\n end\n"
    diff += "--- /dev/null\n+++ b\n@@ -0,0 +1,1 @@\n+x"
    assert drawn(diff, 60) == [
        "  9  9   keep",
        " 10    - -- old",
        "    10 + ++ new",
        " 11 11   end",
        " b",
        "     1 + x",
    ]
    assert drawn(diff, 141)[1] == " 10 - -- old".ljust(70) + "│ 10 + ++ new"


def test_no_part_of_a_long_line_is_left_out():
    rows = drawn("@@ -0,0 +1,1 @@\n+" + "x" * 50_000 + "END", 80)
    assert "".join(line[5:] for line in rows) == "x" * 50_000 + "END"


async def test_a_turn_that_waits_in_another_terminal_is_answered_and_followed(notes, model_server):
    model_server.script(two_children)
    elsewhere = acting_app(subagents=True).chat
    events = elsewhere.send("Move the launch")
    for _ in range(2):
        while (await anext(events)).type != "tool_confirm":
            pass
    async with using(make_app(get_session(elsewhere.session.id)), (160, 60)) as user:
        assert "? Waits for you: Edit " in user.sees
        await user.press("ctrl+g")
        await asked(user, "1 more waiting")
        for request in list(user.app.asking.waiting):
            await asyncio.to_thread(approvals.decide, request, True)
        *_, end = [event async for event in events]
        await user.until(lambda: user.pane.transcript.latest.end and not user.app.asking.dialog)
        assert end.text in user.sees and "Waits for you" not in user.sees
        await user.until(f"{end.session_usage.tokens:,} tok · ")
    await elsewhere.close()
