"""Whether Antahkarana finds the right note more often than plain retrieval, and how long it takes."""

import asyncio
import re
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import yaml

from ops.bench.measure import scratch, show
from sbtui.agent.chat import Chat
from sbtui.core import events as ev
from sbtui.notes.ingest import ingest
from sbtui.store.sessions import Session

FIRST_NOTES = 3


def main(arguments: list[str]) -> None:
    kinds = yaml.safe_load(Path(__file__).with_name("framing_cases.yaml").read_text())
    framing_ms: list[float] = []
    totals = {True: 0, False: 0}
    with scratch():
        ingest()
        for kind, cases in kinds.items():
            for framed in (False, True):
                right = sum(asyncio.run(_finds(case, framed, framing_ms)) for case in cases)
                totals[framed] += right
                show(f"{kind}: of {len(cases)}, right note in the first {FIRST_NOTES}, {_name(framed)}", right)
    show(f"all: {_name(False)}", totals[False])
    show(f"all: {_name(True)}", totals[True], at_least=totals[False] + 1)
    show("framing a turn, median", median(framing_ms), "ms", at_most=5)


async def _finds(case: str, framed: bool, framing_ms: list[float]) -> bool:
    """Judges what the engine gathers before any model is called."""
    *messages, wanted = _dated(case).split(" | ")
    chat = Chat(Session(), {"antahkarana": framed}, can_ask=False)
    for message in messages:
        events = [event async for event in chat.send(message)]
    before_model = events[: next(index for index, event in enumerate(events) if isinstance(event, ev.LlmCall))]
    results = [event for event in before_model if isinstance(event, ev.ToolResult)]
    paths = dict.fromkeys(passage.path for result in results for passage in result.passages if passage.kind == "note")
    if framed:
        # The context is made as framing begins, and the strategy as it ends.
        at = {event.type: event.at for event in before_model}
        framing_ms.append(1000 * (at["reasoning.start"] - at["turn.context"]))
    return any(wanted in path for path in list(paths)[:FIRST_NOTES])


def _dated(text: str) -> str:
    monday = date.today() - timedelta(days=date.today().weekday())
    return re.sub(r"\{(-?\d+)\}", lambda offset: str(monday + timedelta(days=int(offset[1]))), text)


def _name(framed: bool) -> str:
    return "with Antahkarana" if framed else "plain retrieval"
