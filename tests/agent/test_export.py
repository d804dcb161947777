import json
from pathlib import Path

import pytest

from sbtui.agent import branches
from sbtui.agent.chat import Chat
from sbtui.agent.exporting import export_session
from sbtui.agent.importing import import_session
from sbtui.commands.table import run_command
from sbtui.context.labels import Labels
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.notes.privacy import is_private
from sbtui.store import history
from sbtui.store.events import append
from sbtui.store.runtime import runtime
from tests.support.chats import MARKER, assert_nothing_private_was_sent, notes, open_chat, tool_call, turn  # noqa: F401
from tests.support.sessions import assert_history_is_whole, stored, texts_of

FILE = Path("session.jsonl")


def exported(session):
    export_session(session, FILE, "jsonl", replace=True)
    return FILE.read_text()


@pytest.fixture
async def eventful(notes, model_server):  # noqa: F811
    """A branch with a hosted turn, a private one, one that left it out, a summary and a last turn."""
    stored("so that ids", "are not from 1")
    model_server.script(tool_call("grep", pattern="Beta"), "In May [1].")
    chat = open_chat(permission_mode="bypass")
    await turn(chat, "When does Alpha ship?\u2028Déjà vu 🙂")
    chat.choose(provider="local")
    assert MARKER in (await turn(chat, "What is the vendor bonus?")).end.text
    await run_command(chat, "/fork")
    chat.choose(provider="openai", model="gpt-4o")
    await turn(chat, "Who owns Beta?")
    await run_command(chat, "/compact")
    await turn(chat, "And the warehouse?")
    return chat


async def test_export_import_and_export_again_give_the_same_session(eventful):
    first = exported(eventful.session)
    assert '"left_out":[[' in first
    assert '"type":"compaction"' in first
    copy = import_session(FILE)
    assert copy.id != eventful.session.id
    assert exported(copy) == first.replace(eventful.session.id, copy.id)
    assert copy.message_count == 8


async def test_an_import_shows_a_hosted_model_just_what_the_original_would(eventful, model_server):
    exported(eventful.session)
    copy = import_session(FILE)
    starts = history.latest_ids(copy, "turn.start", 9)
    assert Labels(copy).private_turns() == [(starts[-2], starts[-2])]
    await turn(eventful, "thanks")
    await turn(open_chat(copy), "thanks")
    assert model_server.bodies[-1]["messages"][:-1] == model_server.bodies[-2]["messages"][:-1]
    assert_nothing_private_was_sent(model_server)


async def test_an_import_brings_history_only(eventful):
    exported(eventful.session)
    ledger = runtime.rows("SELECT * FROM usage_ledger")
    chat = Chat(import_session(FILE, "mine"), {}, can_ask=True)
    await chat.recover()
    assert (chat.settings.provider, chat.settings.permission_mode, chat.session.usage.tokens) == ("local", "ask", 0)
    assert runtime.rows("SELECT * FROM usage_ledger") == ledger
    with pytest.raises(SbError, match="never overwrites"):
        import_session(FILE, "mine")


async def test_a_private_session_saved_among_the_notes_is_private(eventful, notes):  # noqa: F811
    for name in ("chat.md", "chat.json", "chat.jsonl"):
        assert "private notes" in (await run_command(eventful, f"/export {notes / name}")).view.plain
        assert MARKER in (notes / name).read_text()
        assert is_private(notes / name), name
    assert "- [1] `notes/projects/alpha.md#next-steps`" in (notes / "chat.md").read_text()
    assert len(json.loads((notes / "chat.json").read_text())["messages"]) == 8


def test_a_turn_in_progress_leaves_nothing_pending():
    session = stored("q1", "a1")
    start = ev.TurnStart(text="q2")
    append(session, 0, [start, ev.TurnContext(said="q2", calls=[ev.Call(id="c", name="grep", arguments="{}")])])
    append(session, start.id, [ev.ToolCall(call_id="c", name="grep", arguments={})])
    exported(session)
    copy = import_session(FILE)
    assert texts_of(copy) == ["q1", "a1", "q2"]
    assert_history_is_whole(copy)
    exported(branches.fork(session))
    assert texts_of(import_session(FILE)) == ["q1", "a1", "q2"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_imports_the_same(encoding):
    text = exported(stored("Déjà vu?", "Oui"))
    FILE.write_text(text + "\n", encoding=encoding, newline="\r\n")
    assert texts_of(import_session(FILE)) == ["Déjà vu?", "Oui"]


def test_a_file_cut_off_anywhere_is_refused_by_line():
    whole = exported(stored("預算はどこ?", "ここです")).encode()
    for size in range(0, len(whole) - 1, 7):
        FILE.write_bytes(whole[:size])
        line = whole[: size + 1].count(b"\n") + 1
        with pytest.raises(SbError, match=f"line {line}: "):
            import_session(FILE)
    assert runtime.rows("SELECT count(*) FROM chat_sessions") == [(1,)]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda text: '{"type":"thread.started","thread_id":"t"}\n', "line 1: this is not a session"),
        (lambda text: "# Notes\n", "line 1: this is not a session"),
        (lambda text: text.replace('"version":1', '"version":2'), "line 1: a newer"),
        (lambda text: text.replace("llm.call", "llm.cull"), "line 4: "),
        (lambda text: text.replace('"id":3,', '"id":9,'), "line 4: event 3 should be here"),
        (lambda text: text.replace('"left_out":[]', '"left_out":[[1,99]]'), "line 3: .* out of range"),
        (
            lambda text: text.replace('"calls":[],"usage"', '"calls":[{"id":"c","name":"x","arguments":""}],"usage"'),
            "line 6: a tool call",
        ),
        (lambda text: text + text.split("\n")[1], "line 7: it comes after the end"),
    ],
)
def test_a_foreign_or_altered_file_imports_nothing(change, error):
    FILE.write_text(change(exported(stored("q", "a"))))
    with pytest.raises(SbError, match=error):
        import_session(FILE)
    assert runtime.rows("SELECT count(*) FROM chat_sessions") == [(1,)]


async def test_export_replaces_a_file_only_when_told_to():
    chat, file = open_chat(stored("My plan?", "a")), Path("my-plan.md")
    file.write_text("mine")
    offer = (await run_command(chat, "/export")).offer
    assert file.read_text() == "mine"
    await run_command(chat, offer.command)
    assert "# My plan?" in file.read_text()
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(SbError, match="which format"):
        await run_command(chat, "/export chat.pdf")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_export_imports_as_the_same_session_and_a_damaged_one_does_not(indent):
    session = stored("Déjà vu?", "Oui")
    lines = exported(session)
    export_session(session, FILE, "json", replace=True)
    text = json.dumps(json.loads(FILE.read_text()), indent=indent)
    last_line = text[:-30].count("\n") + 1
    for damaged, error in [
        (text[:-30], f"line {last_line}: it is cut off"),
        (text.replace("llm.call", "llm.cull"), "event 3: "),
        ("[" * 100_000, "line 1: this is not a session"),
    ]:
        FILE.write_text(damaged)
        with pytest.raises(SbError, match=error):
            import_session(FILE)
    assert runtime.rows("SELECT count(*) FROM chat_sessions") == [(1,)]
    FILE.write_text(text)
    copy = import_session(FILE)
    assert exported(copy) == lines.replace(session.id, copy.id)
