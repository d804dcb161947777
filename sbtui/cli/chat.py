"""`sb chat` and `sb ask`."""

import select
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sbtui.cli.filters import filter_options
from sbtui.cli.flags import SANDBOXES, agent_flags, choices_from, model_flags
from sbtui.cli.output import json_option, notice
from sbtui.core import limits
from sbtui.core.config import Values, load_settings
from sbtui.core.errors import SbError, UsageError
from sbtui.core.evidence import Filters

if TYPE_CHECKING:
    from sbtui.agent.chat import Chat

FORMATS = ["text", "json", "stream-json", "codex-json"]
QUIET_STDIN_S = 2


@click.command()
@click.argument("prompt", nargs=-1)
@click.option("--session", "session_id", metavar="ID", help="Open that session, or make it.")
@click.option("--resume", is_flag=True, help="Open your latest chat.")
@click.option("--resume-index", type=click.IntRange(1), metavar="N", help="Open your Nth latest chat.")
@model_flags
@agent_flags
@click.option("--print", "-p", "headless", is_flag=True, help="Run one turn and print it, with no screen.")
@click.option("--output-format", type=click.Choice(FORMATS), help="What --print prints.  [default: text]")
@click.option("--json", "output_format", flag_value="json", help="The same as --print --output-format json.")
@click.option("--output-last-message", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Save the reply.")
def chat(
    prompt: tuple[str, ...],
    session_id: str | None,
    resume: bool,
    resume_index: int | None,
    headless: bool,
    output_format: str | None,
    output_last_message: Path | None,
    **flags: Any,
) -> int:
    """Chat with your notes. PROMPT is the first message; under --print it may also come from standard input."""
    choices, index = choices_from(flags), resume_index or int(resume)
    if session_id is not None and index:
        raise UsageError("Give --session or --resume, not both.")
    if headless or output_format or output_last_message or not (sys.stdin.isatty() and sys.stdout.isatty()):
        warm_up(choices)
        text = read_prompt(" ".join(prompt), with_stdin=True)
        from sbtui.cli.headless import run_headless

        return run_headless(open_chat(session_id, index, choices), text, output_format or "text", output_last_message)
    from sbtui.tui.app import run_app

    run_app(open_chat(session_id, index, choices, on_screen=True), " ".join(prompt) or None)
    return 0


@click.command()
@click.argument("question", nargs=-1)
@model_flags
@filter_options
@json_option
def ask(question: tuple[str, ...], filters: Filters, as_json: bool, **flags: Any) -> int:
    """Get one cited answer, changing nothing. With no QUESTION, or -, it is read from standard input."""
    choices = choices_from(flags) | SANDBOXES["read-only"]
    warm_up(choices)
    text = read_prompt(" ".join(question), with_stdin=False)
    from sbtui.cli.headless import run_headless

    return run_headless(open_chat(None, 0, choices), text, "json" if as_json else "text", None, filters)


def warm_up(choices: Values) -> None:
    """Has the model host load what the turn will need, while this process loads the engine."""
    from sbtui.providers.embedding import warm

    warm(choices.get("provider") or load_settings().provider)


def open_chat(session_id: str | None, resume_index: int, choices: Values, on_screen: bool = False) -> "Chat":
    from sbtui.agent.chat import Chat
    from sbtui.agent.sessions import named_session, nth_latest_session
    from sbtui.store.sessions import Origin, Session

    origin: Origin = "chat" if on_screen else "script"
    if resume_index:
        session = nth_latest_session(resume_index, with_scripts=not on_screen)
    else:
        session = Session(origin=origin) if session_id is None else named_session(session_id, origin)
    opened = Chat(session, choices, can_ask=on_screen)
    if session_id is not None:
        opened.save()
    return opened


def read_prompt(argument: str, with_stdin: bool) -> str:
    """The argument, then what is piped in. With no argument, or `-`, only that."""
    argument = "" if argument == "-" else argument
    piped = _read_stdin() if (with_stdin or not argument) and sys.stdin and not sys.stdin.isatty() else ""
    if not (text := "\n\n".join(filter(None, [argument.strip(), piped.strip()]))):
        raise UsageError('There is no message to send. Give one, as in `sb ask "When do we ship?"`, or pipe it in.')
    return text


def _read_stdin() -> str:
    if not select.select([sys.stdin], [], [], QUIET_STDIN_S)[0]:
        notice("Waiting for standard input to end. If nothing is piped in, add `< /dev/null`.")
    if not (data := sys.stdin.buffer.read(limits.PROMPT_BYTES + 1)):
        return ""
    limits.check_size("The message", len(data), limits.PROMPT_BYTES)
    from sbtui.core.decoding import decode

    try:
        return decode(data).replace("\r\n", "\n")
    except SbError:
        raise SbError("Standard input is not text. Pipe in text, or add the file with `sb ingest`.") from None
