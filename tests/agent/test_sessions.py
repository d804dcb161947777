import random

import pytest

from sbtui.agent import branches
from sbtui.agent import sessions as operations
from sbtui.commands.table import run_command
from sbtui.core.errors import SbError
from sbtui.store import approvals
from sbtui.store.locks import session_lock
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session, get_session, last_model
from tests.support.chats import open_chat, tool_call, turn
from tests.support.model_server import Reply
from tests.support.sessions import assert_history_is_whole, files_holding, stored, texts_of


def found(query, **options):
    return [session.id for session in operations.search_sessions(query, **options).sessions]


async def test_the_list_and_the_picker_show_the_latest_first_under_their_titles():
    old, script = stored("first question", "a"), stored("from cron", "b", origin="script")
    stored("a side task", "c", origin="child", parent_id=old.id)
    chat = open_chat(stored("second question", "d"))
    await run_command(chat, "/rename  Launch\nreview ")
    assert [one.title for one in operations.list_sessions().sessions] == ["Launch review", script.title, old.title]
    assert operations.list_sessions(2).more
    choices = (await run_command(chat, "/session open")).picker.choices
    assert [choice.label for choice in choices] == ["Launch review", "first question"]
    assert (await run_command(chat, choices[1].command)).session_changed
    assert chat.session.id == old.id


def test_search_finds_each_session_once_by_message_or_title():
    budget = stored("shipping the café budget", "the budget is fine", "我们的预算会议在周五", "ok")
    titled = operations.rename_session(stored("hello", "hi"), "Budget talks")
    assert found("BUDGET") == [titled.id, budget.id]
    assert found("cafe ships") == found("预算") == found('"budget is fine"') == found("caf", prefix=True) == [budget.id]
    assert found("算预") == found('"fine budget"') == found("budget zebra") == []
    assert operations.search_sessions("cafe").sessions[0].excerpt == "shipping the café budget"
    operations.rename_session(titled, "Other")
    assert found("talks") == []


@pytest.mark.parametrize("query", ['"', "a OR", "NEAR(", "*", "text:x", "a\0b", "\udcff", "", "-x ^y"])
def test_any_text_is_a_valid_query(query):
    stored("nothing", "alike")
    assert found(query) == found(query, prefix=True) == []


@pytest.mark.usefixtures("notes")
async def test_deleting_leaves_the_text_in_no_file_but_the_spending_on_record(model_server, home):
    secret = "xyzzyplugh"
    model_server.script(tool_call("grep", pattern=secret), f"{secret} " * 3000)
    chat, kept = open_chat(), stored("another", "session")
    await turn(chat, f"tell me of {secret}")
    await run_command(chat, f"/rename All about {secret}")
    child = stored(f"{secret} child", secret, origin="child", parent_id=chat.session.id)
    approvals.add_rule(approvals.SavedRule(tool="shell_exec", target="ls", scope="session", holder=chat.session.id))
    assert files_holding(secret, home)

    assert operations.delete_sessions([chat.session.id]).wiped
    assert files_holding(secret[:6], home) == []
    assert (get_session(child.id), approvals.list_rules(), found("another")) == (None, [], [kept.id])
    assert runtime.rows("SELECT sum(prompt_tokens) FROM usage_ledger") == [(240,)]
    with pytest.raises(SbError, match="has been deleted"):
        await turn(chat, "are you there?")


@pytest.mark.parametrize("seed", range(6))
def test_branches_keep_their_history_whichever_of_them_are_deleted(seed, home):
    choose, words = random.Random(seed), (f"word{number:03}z" for number in range(999))
    family = [stored(*(next(words) for _ in range(6)))]
    for _ in range(7):
        parent = choose.choice(family)
        message = choose.choice(texts_of(parent))
        number = texts_of(parent).index(message) + 1
        made = branches.fork(parent, branches.message_at(parent, number).event_id)
        family.append(stored(*(next(words) for _ in range(choose.choice([0, 2, 4]))), session=made))
    # These objects stand for other processes, which hear nothing of the deletions.
    expected = {session.id: texts_of(session) for session in family}
    choose.shuffle(family)
    while family:
        gone = family.pop()
        operations.delete_sessions([gone.id])
        left = {text for session in family for text in expected[session.id]}
        for session in family:
            assert texts_of(session) == expected[session.id]
            assert_history_is_whole(session)
        for text in expected[gone.id]:
            assert bool(found(text)) == bool(files_holding(text, home)) == (text in left)


def test_nothing_is_deleted_if_one_session_is_unknown_or_running():
    idle, busy = stored("a", "b"), stored("c", "d")
    with pytest.raises(SbError, match="no session nope"):
        operations.delete_sessions([idle.id, "nope"])
    with session_lock(busy.id), pytest.raises(SbError, match="middle of a turn"):
        operations.delete_sessions([idle.id, busy.id])
    assert len(operations.list_sessions().sessions) == 2


@pytest.mark.usefixtures("notes")
async def test_only_a_model_that_replied_is_remembered_as_the_last_used(model_server):
    model_server.script("Hello.", Reply("No such model.", status=404))
    await turn(open_chat())
    assert (await turn(open_chat(model="nope"))).end.status == "failed"
    assert last_model("openai") == "gpt-4o"


async def test_a_deleted_sessions_history_does_not_reach_a_new_one_of_the_same_name(notes, model_server):
    await turn(open_chat(Session(id="mine")), "The word is pelican.")
    await turn(open_chat(get_session("mine")), "hello")
    assert "pelican" in model_server.requests[-1].raw
    operations.delete_sessions(["mine"])
    await turn(open_chat(Session(id="mine")), "hello")
    assert "pelican" not in model_server.requests[-1].raw


@pytest.mark.parametrize("id_is_reused", [False, True])
async def test_a_chat_left_open_sends_nothing_of_its_deleted_session(notes, model_server, id_is_reused):
    chat = open_chat(Session(id="mine"))
    await turn(chat, "The word is pelican.")
    operations.delete_sessions(["mine"])
    if id_is_reused:
        stored("another", "life", id="mine")
    for attempt in (turn(chat, "hello"), run_command(chat, "/compact"), run_command(chat, "/topk 3")):
        with pytest.raises(SbError, match="has been deleted"):
            await attempt
    assert len(model_server.requests) == 1
    assert not id_is_reused or get_session("mine").choices == {}


async def test_two_chats_that_open_one_new_id_share_its_history(notes, model_server):
    first, second = open_chat(Session(id="ours")), open_chat(Session(id="ours"))
    for chat, word in [(first, "pelican"), (second, "walrus"), (first, "heron"), (second, "hello")]:
        await turn(chat, word)
    assert all(word in model_server.requests[-1].raw for word in ("pelican", "walrus", "heron"))
