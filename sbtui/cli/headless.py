"""Runs one turn, or one slash command, with no screen."""

import asyncio
import signal
from contextlib import aclosing
from pathlib import Path

from sbtui.agent.chat import Chat
from sbtui.cli.formats import Printer, printer_for
from sbtui.cli.output import as_text, notice
from sbtui.commands.table import is_command, run_command
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.evidence import Filters
from sbtui.core.usage import Usage


def run_headless(chat: Chat, text: str, form: str, reply_file: Path | None, filters: Filters | None = None) -> int:
    """Returns the exit code."""
    if reply_file and not reply_file.parent.is_dir():
        raise SbError(f"There is no folder {reply_file.parent} to save the reply in. Make it first.")
    printer = printer_for(form, chat)
    end = asyncio.run(_run_and_close(chat, text, printer, filters))
    if reply_file:
        reply_file.write_text(end.text, encoding="utf-8")
    return printer.finish(end)


async def _run_and_close(chat: Chat, text: str, printer: Printer, filters: Filters | None) -> ev.TurnEnd:
    try:
        return await _run(chat, text, printer, filters)
    finally:
        await chat.close()


async def _run(chat: Chat, text: str, printer: Printer, filters: Filters | None) -> ev.TurnEnd:
    plan_id = ""
    if is_command(text):
        await chat.recover()
        outcome = await run_command(chat, text)
        if not outcome.send:
            shown = outcome.copy if outcome.view is None else as_text(outcome.view)
            if outcome.offer:
                notice(f"To {outcome.offer.label}: {outcome.offer.command}")
            return _as_reply(chat, shown)
        text, plan_id = outcome.send, outcome.plan_id
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, chat.stop)
    async with aclosing(chat.send(text, filters, plan_id=plan_id)) as events:
        async for event in events:
            printer.event(event)
    assert isinstance(event, ev.TurnEnd)
    return event


def _as_reply(chat: Chat, text: str) -> ev.TurnEnd:
    session = chat.session
    return ev.TurnEnd(
        status="done",
        text=text,
        provider=session.provider,
        model=session.model,
        usage=Usage(),
        session_usage=session.usage,
        duration_ms=0,
    )
