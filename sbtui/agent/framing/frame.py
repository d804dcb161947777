"""Puts the parts together into the events that open a turn."""

import json
import os
import re
from pathlib import Path

from sbtui.agent import project
from sbtui.agent.framing import ahamkara, buddhi, chitta
from sbtui.agent.framing.manas import MENTION, Noticed, notice
from sbtui.agent.plans import find_plan
from sbtui.agent.turn import Turn
from sbtui.core import events as ev
from sbtui.core.evidence import OWNER, Scope
from sbtui.core.text import counted
from sbtui.notes.catalog import resolve_link
from sbtui.notes.sources import file_of, path_of
from sbtui.policy.taint import within
from sbtui.store import history
from sbtui.store.runtime import new_id
from sbtui.store.sessions import NO_LIMIT
from sbtui.tools.paths import is_hidden

MOST_MENTIONS = 20


def frame(turn: Turn) -> list[ev.Event]:
    """The turn's `turn.context`, with the reasoning that led to it."""
    context = ev.TurnContext(said=turn.journal.start.text, hosted=not turn.scope.private, left_out=turn.left_out)
    reads = _take_mentions(turn, context)
    context.notes += turn.equipment.notes
    previous: ev.TurnContext | None = next(history.events_of_type(turn.session, "turn.context", 1), None)
    events: list[ev.Event] = [context]
    if context.left_out and (not previous or previous.left_out != context.left_out):
        events.append(ev.Notice(text=_left_out_notice(turn, context.left_out)))
    context.preamble = ahamkara.constraints(turn)
    if (named := ahamkara.named_project(turn)) and named.origin:
        context.notes.append(named.origin)
    if turn.journal.start.plan_id:
        # The turn that made the plan has gathered the evidence for it.
        context.query = find_plan(turn.session, turn.journal.start.plan_id).goal
    elif turn.settings.antahkarana:
        shown = previous and not within(history.turn_of(previous.id), context.left_out)
        noticed = notice(context.said, previous.query if previous and shown else "")
        strategy = buddhi.strategy(noticed, turn.settings.chat_mode)
        reads += buddhi.first_reads(noticed, turn.settings.chat_mode)
        context.query = noticed.query
        # Past chats are the owner's, so a member's turn looks for none.
        recalled = chitta.recall(turn, "" if noticed.intent == "talk" or turn.scope.is_members else noticed.query)
        context.memories, context.notes = recalled.memories, [*context.notes, *recalled.notes]
        context.preamble = "\n".join(filter(None, [context.preamble, recalled.as_text(), buddhi.HINTS[strategy]]))
        plan = ", ".join(dict(reads)) or "nothing to look up"
        thoughts = [
            _what_was_noticed(noticed),
            recalled.thought(),
            ahamkara.thought(turn),
            f"Buddhi: {strategy}; {plan}",
        ]
        events += [ev.ReasoningStart(strategy=strategy), *(ev.ReasoningStep(thought=text) for text in thoughts)]
    else:
        reads.append(("local_search", {"query": context.said}))
    reads += project.first_reads(turn, next((given["query"] for name, given in reads if name == "local_search"), ""))
    if turn.settings.chat_mode == "plan" and "repository_context" in turn.tools:
        reads.append(("repository_context", {"request": context.query or context.said}))
    context.calls = [ev.Call(id=new_id("read"), name=name, arguments=json.dumps(given)) for name, given in reads]
    return events


def conclusion(events: list[ev.Event]) -> list[ev.ReasoningResult]:
    """The `reasoning.result` that is due once the first reads are in, if it has not been given."""
    starts = [event for event in events if isinstance(event, ev.ReasoningStart)]
    if not starts or any(isinstance(event, ev.ReasoningResult) for event in events):
        return []
    steps = sum(isinstance(event, ev.ReasoningStep) for event in events)
    confidence = buddhi.confidence([event for event in events if isinstance(event, ev.ToolResult)])
    return [ev.ReasoningResult(strategy=starts[0].strategy, steps=steps, confidence=confidence)]


def _take_mentions(turn: Turn, context: ev.TurnContext) -> list[buddhi.Read]:
    """A read for each note that the message names. One that the provider may not know of is struck from it."""
    files: dict[str, Path | None] = {}

    def screened(mention: re.Match[str]) -> str:
        name = mention[1] or mention[2]
        if name not in files:
            files[name] = _mentioned_file(name, turn.folder, turn.scope if turn.scope.is_members else OWNER)
        return "(a note)" if (file := files[name]) and is_hidden(file, turn.scope) else mention[0]

    context.said = MENTION.sub(screened, context.said)
    named = list(dict.fromkeys(filter(None, files.values())))
    allowed = [file for file in named if not is_hidden(file, turn.scope)]
    context.withheld, context.notes = len(named) - len(allowed), [str(file) for file in allowed]
    return [("read_file", {"path": _unambiguous(file, turn.folder)}) for file in allowed[:MOST_MENTIONS]]


def _mentioned_file(name: str, folder: Path, typist: Scope) -> Path | None:
    """Among the files that the person may know of, or striking a name would tell a member that it exists."""
    path = re.split(r"[|#]", name)[0]
    for file in (file_of(name), file_of(path), folder / path):
        # Path's own test raises for a name that is too long.
        if file and os.path.isfile(file) and not is_hidden(file, typist):  # noqa: PTH113
            return file
    note = resolve_link(name, typist)
    return Path(note.file) if note else None


def _unambiguous(file: Path, folder: Path) -> str:
    path = path_of(file)
    return path if path and not (folder / path).exists() else str(file)


def _what_was_noticed(noticed: Noticed) -> str:
    parts = [
        noticed.intent,
        "follows the last turn" if noticed.follow_up else "",
        " ".join(f"{name} {day}" for name, day in buddhi.days_of(noticed).items()),
        counted(len(noticed.mentions), "mention") if noticed.mentions else "",
    ]
    return f"Manas: {', '.join(filter(None, parts))}"


def _left_out_notice(turn: Turn, spans: list[ev.Span]) -> str:
    turns = history.latest_ids(turn.session, "turn.start", NO_LIMIT)
    count = counted(sum(within(earlier, spans) for earlier in turns), "earlier turn")
    return f"{count} drew on a private note, and will be left out of what {turn.provider.capabilities.provider} sees."
