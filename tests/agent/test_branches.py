import pytest

from sbtui.agent import branches
from sbtui.agent.chat import Chat
from sbtui.commands.table import run_command
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.store import history
from sbtui.store.events import append
from sbtui.store.runtime import runtime
from sbtui.store.sessions import get_session
from tests.support.chats import MARKER, assert_nothing_private_was_sent, notes, open_chat, tool_call, turn  # noqa: F401
from tests.support.sessions import assert_history_is_whole, stored, texts_of

FOUR = ("q1", "a1", "q2", "a2")


@pytest.mark.parametrize("number", [1, 2, 3, 4])
async def test_a_fork_has_the_history_up_to_its_message(number):
    main = stored(*FOUR)
    chat = open_chat(main)
    outcome = await run_command(chat, f"/fork {number} what-if")
    assert outcome.session_changed
    made = get_session(chat.session.id)
    assert (made.branch, made.message_count, texts_of(made)) == ("what-if", number, list(FOUR[:number]))
    assert_history_is_whole(made)
    stored("q3", "a3", session=main)
    assert texts_of(made) == list(FOUR[:number])


def test_a_fork_copies_no_rows_and_forks_of_forks_keep_their_numbers():
    main = stored(*FOUR)
    rows = runtime.rows("SELECT count(*) FROM session_events")
    first = branches.fork(main)
    assert runtime.rows("SELECT count(*) FROM session_events") == rows
    second = stored("q4", "a4", session=branches.fork(stored("q3", "a3", session=first)))
    assert [branches.message_at(second, number).text for number in (4, 5, 8)] == ["a2", "q3", "a4"]
    early = branches.fork(second, branches.message_at(second, 2).event_id)
    assert [owner for owner, _ in early.lineage] == [main.id]
    assert [one.branch for one in branches.branches(main)] == ["main", "fork-1", "fork-2", "fork-3"]


@pytest.mark.usefixtures("notes")
@pytest.mark.parametrize(("provider", "model"), [("openai", "gpt-4o"), ("anthropic", "claude-sonnet-4-5")])
async def test_the_users_message_that_ends_a_fork_reaches_the_model(model_server, provider, model):
    model_server.script(tool_call("grep", pattern="Alpha"), "the first answer", "the second answer")
    chat = open_chat(provider=provider, model=model)
    await turn(chat, "When does Alpha ship?")
    main = chat.session
    await run_command(chat, "/fork 1")
    assert chat.session.usage.calls == 0
    assert (await turn(chat, "Answer that, briefly")).end.status == "done"
    sent = model_server.requests[-1].raw
    assert "When does Alpha ship?" in sent
    assert "the first answer" not in sent
    assert (chat.session.usage.calls, get_session(main.id).usage.calls) == (1, 2)


@pytest.mark.usefixtures("notes")
async def test_a_message_that_was_never_framed_reaches_the_model_without_its_mentions(model_server):
    main = stored()
    append(main, 0, [ev.TurnStart(text="Summarise [[quokka-pay]] tersely")])
    model_server.script("ok")
    await turn(open_chat(branches.fork(main)))
    assert "tersely" in model_server.everything_received
    assert_nothing_private_was_sent(model_server)


@pytest.mark.usefixtures("notes")
@pytest.mark.parametrize("number", [1, 2])
async def test_a_branch_keeps_private_turns_from_a_hosted_model(model_server, number):
    chat = open_chat(provider="local")
    assert MARKER in (await turn(chat, "What is the vendor bonus in [[quokka-pay]]?")).end.text
    await run_command(chat, f"/fork {number}")
    chat.choose(provider="openai", model="gpt-4o")
    model_server.script("ok")
    await turn(chat, "hello")
    assert_nothing_private_was_sent(model_server)


@pytest.mark.parametrize(
    ("line", "kept", "sent"), [("/edit 3 new", 2, "new"), ("/edit last", 2, "q2"), ("/edit 1 x", 0, "x")]
)
async def test_editing_sends_from_a_branch_that_ends_before_the_message(line, kept, sent):
    main = stored(*FOUR)
    chat = open_chat(main)
    assert (await run_command(chat, line)).send == sent
    assert texts_of(chat.session) == list(FOUR[:kept])
    assert texts_of(main) == list(FOUR)


async def test_switching_branch_lifts_no_restriction():
    chat = open_chat(stored(*FOUR))
    main = chat.session.id
    await run_command(chat, "/fork")
    chat.choose(approval_mode="read_only")
    listed = (await run_command(chat, "/branch")).picker.choices
    assert [(choice.label, choice.current) for choice in listed] == [("main", False), ("fork-1", True)]
    await run_command(chat, "/branch MAIN")
    assert (chat.session.id, chat.settings.approval_mode) == (main, "read_only")


async def test_the_messages_to_fork_from_are_listed_newest_first():
    picker = (await run_command(open_chat(stored(*FOUR)), "/fork list")).picker
    assert [(choice.label, choice.command) for choice in picker.choices][:2] == [
        ("4  reply: a2", "/fork 4"),
        ("3  you: q2", "/fork 3"),
    ]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("/fork 0", "no message 0"),
        ("/fork 5", "has 4 messages"),
        ("/fork Main", "already a branch"),
        ("/fork \x1b[31m", "up to 40 letters"),
        ("/edit 2 text", "is a reply"),
        ("/edit text", "Name a message"),
        ("/branch mian", "Did you mean main"),
    ],
)
async def test_a_wrong_command_makes_no_branch(line, error):
    chat = Chat(stored(*FOUR), {}, can_ask=True)
    with pytest.raises(SbError, match=error):
        await run_command(chat, line)
    assert len(branches.branches(chat.session)) == 1


def test_another_sessions_message_cannot_be_forked_from():
    main, other = stored(*FOUR), stored("x", "y")
    with pytest.raises(SbError, match="not in this session"):
        branches.fork(main, history.messages(other)[0].event_id)
