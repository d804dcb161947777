"""Long sessions, many sessions, long turns and killed ones. Parts: long, many, steps, kills."""

import asyncio
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from ops.bench.measure import sb, scratch, seconds, show
from sbtui.agent import sessions
from sbtui.agent.chat import Chat
from sbtui.agent.exporting import export_session
from sbtui.agent.importing import import_session
from sbtui.commands.table import run_command
from sbtui.core.evidence import Filters
from sbtui.notes.ingest import ingest
from sbtui.store.events import append
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session
from tests.support.chats import tool_call, turn
from tests.support.model_server import ModelServer
from tests.support.sessions import kill_turns, stored

MESSAGES, SESSIONS, STEPS, KILLS, NOTES = 5000, 10_000, 200, 200, 300
LOCAL, HOSTED = {"provider": "local", "model": None}, {"provider": "openai", "model": "gpt-4o"}
choose = random.Random(5)
WORDS = ["".join(choose.choices("etaoinshrdlu", k=choose.randint(4, 9))) for _ in range(3000)]


def main(arguments: list[str]) -> None:
    parts = {"long": long_session, "many": many_sessions, "steps": long_turn, "kills": kills}
    for name in arguments or parts:
        with scratch() as folder, scripted_model() as server:
            (notes := folder / "notes").mkdir()
            for number in range(NOTES):
                (notes / f"{number}.md").write_text(f"# {words(2)}\n\n{words(60)}.\n")
            (notes / "pay.md").write_text("---\nprivate: true\n---\nThe quokka bonus is 12.\n")
            ingest([notes])
            asyncio.run(parts[name](folder, server))


@contextmanager
def scripted_model() -> Iterator[ModelServer]:
    server = ModelServer()
    os.environ.update(server.variables)
    os.environ["SB_HEALTH__POLICY"] = "observe"  # these sessions are meant to be longer than any budget
    server.script("It is in the first passage [1].")
    try:
        yield server
    finally:
        server.stop()


def words(count: int) -> str:
    return " ".join(choose.choices(WORDS, k=count))


async def overhead(chat: Chat) -> float:
    """The milliseconds that a turn takes, less those spent waiting for its model."""
    start = time.perf_counter()
    events = await turn(chat, f"What about {words(3)}?")
    whole = time.perf_counter() - start
    assert events.end.status == "done", events.end.reason
    calls = zip(events.of("llm.call"), events.of("llm.result"), strict=True)
    return 1000 * (whole - sum(result.at - call.at for call, result in calls if call.provider != "local"))


async def at_message_five(choices: dict[str, str | None], reopened: bool) -> float:
    times = []
    for _ in range(15):
        chat = Chat(Session(), choices, can_ask=True)
        await overhead(chat)
        await overhead(chat)
        times.append(await overhead(Chat(chat.session, choices, can_ask=True) if reopened else chat))
    return median(times)


async def grown() -> Session:
    """A session of real turns, which are then stored again and again until it is long."""
    chat = Chat(Session(), LOCAL, can_ask=True)
    # Kept from the private note, so that a hosted model is shown all of it.
    public = Filters(paths=["[0-9]*.md"])
    turns = [await turn(chat, f"What about {words(3)}?", filters=public) for _ in range(100)]
    with runtime.write():
        for events in islice(cycle(turns), MESSAGES // 2 - len(turns)):
            append(chat.session, 0, [event for event in events if event.type != "llm.delta"])
    return sessions.existing_session(chat.session.id)


async def long_session(folder: Path, server: ModelServer) -> None:
    cases = {"local": (LOCAL, False), "hosted": (HOSTED, False), "hosted, reopened by sb serve": (HOSTED, True)}
    early = {name: await at_message_five(*case) for name, case in cases.items()}
    headless = ("chat", "--provider", "openai", "--model", "gpt-4o", "--session")
    short = (stored("a", "b", "c", "d").id for _ in range(9))
    early_process = seconds(lambda: sb(*headless, next(short), words(3)), runs=9)
    chat = Chat(await grown(), HOSTED, can_ask=True)
    await overhead(chat)  # compacts

    async def compare(name: str, choices: dict[str, str | None], reopened: bool, baseline: float) -> None:
        chat.choose(**choices)
        late = median([await overhead(Chat(chat.session, {}, True) if reopened else chat) for _ in range(31)])
        show(f"a turn's overhead at message {MESSAGES:,}, {name}", late, "ms")
        show(f"  against {baseline:.1f} ms at message 5", late / baseline, "x", at_most=1.5)
        server.requests.clear()

    late_process = seconds(lambda: sb(*headless, chat.session.id, words(3)), runs=9)
    show(f"sb chat --print at message {MESSAGES:,}, hosted", late_process * 1000, "ms")
    show(f"  against {early_process * 1000:.0f} ms at message 5", late_process / early_process, "x", at_most=1.5)
    for name in reversed(cases):
        await compare(name, *cases[name], early[name])
    await turn(chat, "What is the quokka bonus?")
    await compare("hosted, after a private turn", HOSTED, False, early["hosted"])

    main = chat.session
    for command in ("/fork", f"/fork {MESSAGES // 2 + 1}", "/branch fork-1"):
        times = []
        for _ in range(5):
            await run_command(chat, "/branch main")
            start = time.perf_counter()
            await run_command(chat, command)
            chat.events()  # what the screen then draws
            times.append(time.perf_counter() - start)
        show(f"{command} at {MESSAGES:,} messages", median(times) * 1000, "ms", at_most=100)
    file = folder / "long.jsonl"
    show("export it", seconds(lambda: export_session(main, file, "jsonl"), runs=1), "s")
    show(f"import it ({file.stat().st_size / 1e6:.0f} MB)", seconds(lambda: import_session(file), runs=1), "s")
    show("delete it", seconds(lambda: sessions.delete_sessions([main.id]), runs=1), "s")


async def many_sessions(folder: Path, server: ModelServer) -> None:
    works = {
        "sb sessions list": lambda: sb("sessions", "list", "-n", 10),
        "sb sessions search, a word in all": lambda: sb("sessions", "search", "budget", "-n", 10),
        "sb sessions search, a word in one": lambda: sb("sessions", "search", "zebra", "-n", 10),
        "in process: list": lambda: sessions.list_sessions(10),
        "in process: search, a word in all": lambda: sessions.search_sessions("budget", 10),
        "in process: search, a word in one": lambda: sessions.search_sessions("zebra", 10),
    }
    stored("the zebra budget", words(80))
    times = []
    for more in (9, SESSIONS - 10):
        with runtime.write():
            for _ in range(more):
                stored(f"the budget of {words(8)}", words(80))
        times.append({name: seconds(work, runs=9 if name.startswith("sb") else 201) for name, work in works.items()})
    for name, few in times[0].items():
        show(f"{name}, {SESSIONS:,} sessions", times[1][name] * 1000, "ms")
        show(f"  against {few * 1000:.3g} ms for 10", times[1][name] / few, "x", at_most=1.5)


async def long_turn(folder: Path, server: ModelServer) -> None:
    scripts = {
        "that touches no file": [tool_call("update_plan", steps=[f"step {number}"]) for number in range(STEPS)],
        # This adds the checks of the path, and of the privacy of every note read so far.
        "that reads another note": [tool_call("read_file", path=f"notes/{number}.md") for number in range(STEPS)],
    }
    choices = HOSTED | {"max_steps": STEPS + 1}
    for name, calls in scripts.items():
        server.script(*calls, "Done.")
        events = await turn(Chat(Session(), choices, can_ask=True), "Hello")
        assert [result.status for result in events.results] == ["ok"] * STEPS, events.end.reason
        # From a model's reply to the next request, less the tool's own work.
        steps = zip(events.of("llm.result"), events.results, events.of("llm.call")[1:], strict=False)
        times = [(call.at - reply.at) * 1000 - result.duration_ms for reply, result, call in steps]
        first, last = median(times[: STEPS // 10]), median(times[-STEPS // 10 :])
        show(f"the overhead of a step {name}", median(times), "ms", at_most=5)
        show(f"  the last tenth of {STEPS} against the first ({first:.1f} ms)", last / first, "x", at_most=1.5)


async def kills(folder: Path, server: ModelServer) -> None:
    show(f"of {KILLS} kills, each checked for loss, those that fell inside the turn", await kill_turns(server, KILLS))
