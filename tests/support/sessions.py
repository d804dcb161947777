"""Sessions to test on, and turns that are killed."""

import json
import random
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import cysqlite

from sbtui.core import events as ev
from sbtui.core.home import state_dir
from sbtui.core.usage import Usage
from sbtui.store import history
from sbtui.store.events import append
from sbtui.store.sessions import Session, get_session, save_session
from tests.support.chats import open_chat, turn
from tests.support.model_server import Reply

SB = str(Path(sys.executable).with_name("sb"))


def stored(*texts, session=None, **fields):
    """A session with these messages, the user's and the model's in turn, written straight to the store."""
    session = session or Session(provider="local", **fields)
    save_session(session)
    model = {"provider": "local", "model": "local-echo"}
    for question, answer in zip(texts[::2], texts[1::2], strict=True):
        events = [
            ev.TurnStart(text=question),
            ev.TurnContext(said=question),
            ev.LlmCall(**model, step=1, on_device=True),
            ev.LlmResult(**model, step=1, text=answer, usage=Usage(calls=1), duration_ms=1),
            ev.TurnEnd(**model, status="done", text=answer, usage=Usage(), session_usage=Usage(), duration_ms=1),
        ]
        append(session, 0, events)
    return get_session(session.id)


def texts_of(session):
    return [message.text for message in history.messages(session)]


def files_holding(text, folder):
    return [file.name for file in folder.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


def two_tools_then_answer(body):
    """A model that reads twice, then streams an answer."""
    if body["messages"][-1]["role"] == "tool":
        return Reply("Alpha ships in May, once the contract is signed.", piece=4, pause=0.002)
    return Reply("Let me look.", calls=[("grep", {"pattern": "Alpha"}), ("local_search", {"query": "vendor"})])


def run_turn(session_id, message, kill_after=None):
    """Runs a turn in a real process, and returns the seconds from its first event to its last.

    `kill_after` is how long after the first event it gets `kill -9`.
    """
    options = ["--session", session_id, "--provider", "openai", "--model", "gpt-4o", "--output-format", "stream-json"]
    with subprocess.Popen([SB, "chat", *options, message], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["type"] == "turn.start"
        started = time.perf_counter()
        if kill_after is not None:
            time.sleep(kill_after)
            process.send_signal(signal.SIGKILL)
            return kill_after
        result = next(event for event in map(json.loads, process.stdout) if event["type"] == "result")
        assert not result["is_error"], result
        return time.perf_counter() - started


async def kill_turns(server, count):
    """Kills turns at seeded points, checking after each that nothing was lost. Returns how many were cut short."""
    server.script(two_tools_then_answer)
    length, choose = min(run_turn("timed", "When does Alpha ship?") for _ in range(2)), random.Random(9)
    cut_short = 0
    for number in range(count):
        session_id, message = f"killed-{number // 5}", f"When does Alpha ship? ({number})"
        run_turn(session_id, message, kill_after=(number + choose.random()) / count * length)
        assert_databases_are_sound()
        session = get_session(session_id)
        assert message in texts_of(session)
        cut_short += history.open_turn(session) is not None
        end = (await turn(open_chat(session), "And now?")).end
        assert end.status == "done", end.reason
        assert_history_is_whole(session)
    assert not server.refusals
    return cut_short


def assert_databases_are_sound():
    for file in state_dir().glob("*.db"):
        with closing(cysqlite.connect(str(file), timeout=30)) as connection:
            assert connection.execute_scalar("PRAGMA integrity_check") == "ok"
            assert not list(connection.execute("PRAGMA foreign_key_check"))


def assert_history_is_whole(session):
    """Every turn has its end, and every call of a model or a tool exactly one result."""
    events = history.read_events(session)
    for opening, closing_type in (("turn.start", "turn.end"), ("llm.call", "llm.result")):
        kinds = [event.type for event in events if event.type in (opening, closing_type)]
        assert kinds == [opening, closing_type] * (len(kinds) // 2)
    calls, results = ([e.call_id for e in events if e.type == kind] for kind in ("tool.call", "tool.result"))
    assert sorted(calls) == sorted(results)
