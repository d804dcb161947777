"""Runs one turn, or one slash command, with no screen."""

from __future__ import annotations

import inspect
import signal
from collections.abc import Awaitable
from contextlib import aclosing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sbtui.agent.chat import Chat
from sbtui.cli.formats import Printer, printer_for
from sbtui.cli.output import as_text, notice
from sbtui.commands.table import handler_of, is_command, parse
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.evidence import Filters
from sbtui.core.usage import Usage

if TYPE_CHECKING:
    from sbtui.commands.outcome import Outcome

SENT_WITHIN_S = 0.004
Done = TypeVar("Done")


def run_headless(
    chat: Chat, text: str, form: str, reply_file: Path | None, filters: Filters | None = None, commands: bool = False
) -> int:
    """Returns the exit code. Without `commands`, a text that looks like a slash command is a message like any other."""
    if reply_file and not reply_file.parent.is_dir():
        raise SbError(f"There is no folder {reply_file.parent} to save the reply in. Make it first.")
    printer = printer_for(form, chat)
    outcome = _command(chat, text) if commands and is_command(text) else None
    if not outcome:
        end = _wait_for(chat, _turn(chat, printer, text, filters))
    elif outcome.send:
        end = _wait_for(chat, _turn(chat, printer, outcome.send, filters, outcome.plan_id))
    else:
        end = _as_reply(chat, outcome)
    try:
        # First, since whoever reads the last line printed may go straight to the file.
        if reply_file:
            reply_file.write_text(end.text, encoding="utf-8")
    finally:
        code = printer.finish(end)
    if outcome and outcome.offer and is_command(outcome.offer.command):
        notice(f"To {outcome.offer.label}: {outcome.offer.command}")
    return code


def _command(chat: Chat, line: str) -> Outcome:
    command, argument = parse(line)
    if chat.has_open_turn():
        _wait_for(chat, chat.recover())
    started = handler_of(command)(chat, argument)
    outcome: Outcome = _wait_for(chat, started) if inspect.isawaitable(started) else started
    return outcome


def _wait_for(chat: Chat, work: Awaitable[Done]) -> Done:
    """Runs `work` on an event loop, and then ends whatever its tools started."""
    import asyncio  # here, because most slash commands run without it

    async def run() -> Done:
        try:
            return await work
        finally:
            await chat.close()

    return asyncio.run(run())


async def _turn(chat: Chat, printer: Printer, text: str, filters: Filters | None, plan_id: str = "") -> ev.TurnEnd:
    import asyncio

    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, chat.stop)
    async with aclosing(chat.send(text, filters, plan_id=plan_id)) as events:
        async for event in events:
            printer.event(event)
            if isinstance(event, ev.LlmCall):
                # What checks the reply is loaded while the model writes it.
                loop.call_later(SENT_WITHIN_S, import_module, "sbtui.context.citations")
    assert isinstance(event, ev.TurnEnd)
    return event


def _as_reply(chat: Chat, outcome: Outcome) -> ev.TurnEnd:
    """What a command showed, in the form that every format prints."""
    session, text = chat.session, outcome.copy if outcome.view is None else as_text(outcome.view)
    # Unvalidated, which spares building the event's schema.
    return ev.TurnEnd.model_construct(
        status="done",
        text=text,
        provider=session.provider,
        model=session.model,
        usage=Usage.model_construct(),
        session_usage=session.usage,
        duration_ms=0,
    )
