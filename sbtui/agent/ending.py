"""Ends a turn, however it stopped: every call gets its result, the citations are checked, and the cost is summed."""

import asyncio
from contextlib import suppress
from pathlib import Path

from sbtui.agent.calls import parse_arguments
from sbtui.agent.gate import end_open_call
from sbtui.agent.journal import Journal
from sbtui.agent.members import known_names
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.providers.interface import Provider
from sbtui.store import history
from sbtui.store.locks import SessionBusy
from sbtui.store.sessions import Session, get_session

CRASHED = "This turn was cut off when sb closed."


async def end_turn(
    journal: Journal, status: ev.TurnStatus, reason: str, provider: Provider | None, folder: Path
) -> None:
    await journal.settled()
    await end_open_call(journal, provider)
    if journal.pending:
        await journal.record(*_unfinished_calls(journal))
    await journal.record(await asyncio.to_thread(_summed_up, journal, status, reason, folder))


async def open_journal(session: Session) -> Journal | None:
    """Of the turn that the session started and did not end. The caller holds the session's lock."""
    if (turn := await asyncio.to_thread(history.open_turn, session)) is None:
        return None
    return Journal(session, lambda _: None, await asyncio.to_thread(history.read_events, session, turn))


async def end_abandoned_turn(session: Session, folder: Path) -> None:
    """Marks as interrupted a chat's turn whose process died. A background turn is the worker's to take up."""
    if journal := await open_journal(session):
        if session.origin == "background":
            raise SessionBusy(f"{session.id} is still at work in the background. Wait, or `sb sessions cancel` it.")
        await end_stopped_turn(journal, CRASHED, folder)


async def end_stopped_turn(journal: Journal, reason: str, folder: Path) -> None:
    """For a turn that no process is running."""
    journal.stopped_at = journal.events[-1].at
    await end_turn(journal, "interrupted", reason, None, folder)


def _unfinished_calls(journal: Journal) -> list[ev.Event]:
    events: list[ev.Event] = []
    for call in journal.pending.values():
        started = call.id in journal.started
        if not started:
            arguments = {}
            with suppress(SbError):
                arguments = parse_arguments(call)
            events.append(
                ev.ToolCall(call_id=call.id, name=call.name, arguments=arguments, automatic=not journal.steps)
            )
        content = "The turn was stopped " + (
            "while this ran; it may be partly done." if started else "before this ran."
        )
        result = ev.ToolResult(
            call_id=call.id, name=call.name, status="interrupted", content=content, summary="stopped"
        )
        if output := journal.so_far.get(call.id):
            result.content, result.notes, result.data = f"{output.content}\n{content}", output.notes, output.data
        events.append(result)
    return events


def _summed_up(journal: Journal, status: ev.TurnStatus, reason: str, folder: Path) -> ev.TurnEnd:
    from sbtui.context.citations import check_citations

    session, context = get_session(journal.session.id) or journal.session, journal.context
    results = journal.results
    model = next((event for event in reversed(journal.events) if isinstance(event, ev.LlmCall)), journal.session)
    citations, warnings = check_citations(
        journal.reply,
        lambda numbers: history.passages(session, numbers, context.left_out if context else ()),
        known_names(session, folder),
    )
    return ev.TurnEnd(
        status=status,
        text=journal.reply,
        reason=reason,
        citations=citations,
        warnings=warnings,
        # Several reads tend to meet the same private notes, so their counts do not add up.
        withheld=max([context.withheld if context else 0, *(result.withheld for result in results)]),
        denials=[denial for result in results for denial in result.denials],
        provider=model.provider,
        model=model.model,
        steps=journal.steps,
        usage=history.usage_since(session, journal.start.id),
        session_usage=session.usage,
        context_pct=session.context_pct,
        duration_ms=journal.ms_since(journal.start),
    )
