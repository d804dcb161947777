"""The screen on a real terminal: start-up, key echo under load, and resuming a long session."""

import os
from itertools import cycle, islice
from statistics import median, quantiles

import psutil

from ops.bench.measure import sb, scratch, show
from sbtui.core import events as ev
from sbtui.store import history
from sbtui.store.events import append
from sbtui.store.sessions import Session, get_session, save_session
from tests.support.model_server import ModelServer, Reply
from tests.support.terminal import READY, Terminal

HOSTED = ("chat", "--provider", "openai", "--model", "gpt-4o")
MESSAGES = 5000
SECTION = """\
### Part {n}

Sensor batch {n} passed its **cold soak**, though `firmware-{n}` still drops a reading when the door opens twice.

1. order {n} more probes
2. ask the depot for a second test room

```python
def drift_{n}(readings):
    return max(readings) - min(readings) > {n}
```

| room | probes |
|---|--:|
| freezer {n} | {n} |

"""


def reply_text(sections: int, first: int = 0) -> str:
    """No two sections are alike, so none is drawn from a cache."""
    return "".join(SECTION.format(n=n) for n in range(first, first + sections))


def key_echoes(terminal: Terminal, count: int = 40) -> list[float]:
    """Milliseconds from each key to its echo. The letters occur nowhere else on the screen."""
    delays = []
    terminal.type("a few words ")
    terminal.watch(0.1)
    for letter in islice(cycle("ÀÁÂÃÄÅ"), count):
        sent = terminal.type(letter)
        delays.append((terminal.wait_for_bytes(letter.encode()) - sent) * 1e3)
        terminal.type("\x7f")
        terminal.watch(0.07)
    terminal.type("\x15")
    terminal.watch(0.2)
    return delays


def live(server: ModelServer) -> None:
    with Terminal(*HOSTED, size=(140, 42)) as terminal:
        terminal.wait_for(READY)
        show("key echo while the model host loads", median(key_echoes(terminal, 20)), "ms")
        terminal.watch(8)
        idle = median(key_echoes(terminal))
        show("key echo, idle", idle, "ms")

        replies = []
        for turn in range(25):
            server.script(f"{reply_text(6, turn * 6)}FINIS{turn}.")
            terminal.type("How did the sensor tests go?")
            terminal.watch(0.2)
            sent = terminal.type("\r")
            replies.append(terminal.wait_for(f"FINIS{turn}.") - sent)
            terminal.watch(0.2)
        show("a 2 KB reply, from Enter to its last word", median(replies), "s")
        show("the last 5 of 25 replies against the 2nd to 6th", median(replies[-5:]) / median(replies[1:6]), "x", 1.2)

        server.script(Reply(reply_text(200), pause=0.005))
        terminal.type("Tell me everything.\r")
        terminal.wait_for("drift_3(")
        streaming = key_echoes(terminal)
        assert "working" in terminal.text, "The reply ended before the keys did."
        show("key echo during a stream", median(streaming), "ms")
        show("  its 90th percentile", quantiles(streaming, n=10)[-1], "ms")
        show("  against idle", median(streaming) / idle, "x", at_most=4)
        sent = terminal.type("\x1b")
        show("Esc to a stopped turn", terminal.wait_for("Stopped.") - sent, "s")

        process = psutil.Process(terminal.process.pid)
        terminal.watch(1)
        before = sum(process.cpu_times()[:2])
        terminal.watch(5)
        show("idle CPU of the screen", (sum(process.cpu_times()[:2]) - before) * 20, "%", at_most=1)
        show("memory of the screen", process.memory_info().rss / 2**20, "MB")


def flood(server: ModelServer) -> None:
    """A command that prints up to 200 MB a second until it is stopped."""
    line = "while :; do yes flood | head -c 10M; sleep .05; done"
    server.script(Reply(calls=[("shell_exec", {"command": line})]), "Ran.")
    flags = ("--permission-mode", "bypass", "--approval-mode", "full")
    with Terminal(*HOSTED, *flags, size=(140, 42), variables={"SB_TOOL_SETS": "code"}) as terminal:
        terminal.wait_for(READY)
        terminal.type("Run it.\r")
        terminal.wait_for("│ flood")
        process = psutil.Process(terminal.process.pid)
        before = process.memory_info().rss
        show("key echo while a command floods", median(key_echoes(terminal, 100)), "ms")
        show("  memory gained meanwhile", (process.memory_info().rss - before) / 2**20, "MB", at_most=20)
        terminal.type("\x1b")
        terminal.wait_for("Stopped.")


def long_session(server: ModelServer) -> str:
    """A session of one real turn, stored over and over."""
    server.script(reply_text(3) + "The last word [1].")
    sb(*HOSTED, "--session", "one", "--print", "When does Alpha ship?")
    turn, session = history.read_events(get_session("one")), Session(id="long")
    save_session(session)
    for _ in range(MESSAGES // 2 // 100):
        append(session, 0, [ev.parse_event(event.model_dump_json()) for event in turn * 100])
    return session.id


def opening(session_id: str, sign: str) -> float:
    with Terminal(*HOSTED, "--session", session_id, size=(140, 42)) as terminal:
        return terminal.wait_for(sign) - terminal.started


def main(arguments: list[str]) -> None:
    server = ModelServer()
    os.environ.update(server.variables)
    with scratch() as folder:
        os.chdir(folder)
        sb("ingest")
        sb("host", "stop")
        live(server)
        flood(server)
        session_id = long_session(server)
        pairs = [(opening("empty", READY), opening(session_id, "The last word")) for _ in range(7)]
        empty, long = (median(times) for times in zip(*pairs, strict=True))
        show("an empty session, ready for typing", empty, "s")
        show(f"a session of {MESSAGES:,} messages, its last reply on screen", long, "s")
        show("  against the empty one", long / empty, "x", at_most=1.5)
    server.stop()
