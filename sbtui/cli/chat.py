"""`sb chat` and `sb ask`."""

import gc
import select
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from sbtui.cli.filters import filter_options
from sbtui.cli.flags import SANDBOXES, agent_flags, choices_from, knowledge_flag, model_flags, options
from sbtui.cli.output import as_text, json_option, notice, report
from sbtui.core import limits
from sbtui.core.config import Values, load_settings
from sbtui.core.errors import SbError, UsageError
from sbtui.core.evidence import Filters
from sbtui.core.model import Record
from sbtui.core.voice_settings import VoiceMode, VoiceSettings

if TYPE_CHECKING:
    from sbtui.agent.chat import Chat

FORMATS = ["text", "json", "stream-json", "codex-json"]
QUIET_STDIN_S = 2
FILE = click.Path(dir_okay=False, path_type=Path)
voice_flags = options(
    click.option("--voice-mode", "mode", type=click.Choice(get_args(VoiceMode)), help="Talk, and hear the replies."),
    click.option("--vad", flag_value=True, default=None, help="Voice: a pause sends the message."),
    click.option("--stream-speak", flag_value=True, default=None, help="Voice: speak each sentence as it arrives."),
    click.option("--barge-in", flag_value=True, default=None, help="Voice: your speech stops the reply."),
    click.option("--stt-provider", metavar="NAME", help="Who transcribes: local (the default), or provider[/model]."),
    click.option("--tts-provider", metavar="NAME", help="Who speaks: local (the default), none, or provider[/model]."),
)


@click.command()
@click.argument("prompt", nargs=-1)
@click.option("--session", "session_id", metavar="ID", help="Open that session, or make it.")
@click.option("--resume", is_flag=True, help="Open your latest chat.")
@click.option("--resume-index", type=click.IntRange(1), metavar="N", help="Open your Nth latest chat.")
@click.option("--import", "import_file", type=FILE, help="Make a session of an exported one, and open it.")
@click.option("--export", "export_file", type=FILE, help="Save the session as JSONL: now, or after PROMPT's turn.")
@click.option("--yes", "-y", is_flag=True, help="Let --export replace its file, or a slash command go ahead.")
@model_flags
@agent_flags
@voice_flags
@click.option("--print", "-p", "headless", is_flag=True, help="Run one turn and print it, with no screen.")
@click.option("--output-format", type=click.Choice(FORMATS), help="What --print prints.  [default: text]")
@click.option("--json", "output_format", flag_value="json", help="The same as --print --output-format json.")
@click.option("--output-last-message", "-o", type=FILE, help="Save the reply.")
def chat(
    prompt: tuple[str, ...],
    session_id: str | None,
    resume: bool,
    resume_index: int | None,
    import_file: Path | None,
    export_file: Path | None,
    yes: bool,
    headless: bool,
    output_format: str | None,
    output_last_message: Path | None,
    **flags: Any,
) -> int:
    """Chat with your notes. PROMPT is the first message; under --print it may also come from standard input."""
    voice = {name: value for name in VoiceSettings.model_fields if (value := flags.pop(name, None))}
    choices, index = choices_from(flags), resume_index or int(resume)
    if index and (session_id is not None or import_file):
        raise UsageError(f"Give {'--import' if import_file else '--session'} or --resume, not both.")
    if export_file:
        from sbtui.core.saving import check_destination

        check_destination(export_file, yes)
    text, printing = " ".join(prompt), bool(headless or output_format or output_last_message)
    on_screen = not printing and sys.stdin.isatty() and sys.stdout.isatty() and bool(text or not export_file)
    if voice and not on_screen:
        notice("Voice needs the screen, so this turn is in text. `sb voice say` speaks what is piped in.")
    moving = bool(import_file or export_file)
    if not on_screen and (text or printing or not moving):
        if not text.startswith("/"):  # few slash commands need a model
            warm_up(choices)
        text = read_prompt(text, with_stdin=True, required=not moving)
    if yes:
        from sbtui.commands.table import confirmed

        text = confirmed(text)
    only_moving, as_json = not text and not on_screen, output_format not in (None, "text")
    if import_file:
        from sbtui.agent.importing import import_session

        imported = import_session(import_file, session_id)
        session_id = imported.id
        _tell(imported, "imported", only_moving and not export_file, as_json)
    code = 0
    if not only_moving:
        opened = open_chat(session_id, index, choices, on_screen)
        code = _converse(opened, text, on_screen, output_format or "text", output_last_message, voice)
        session_id = opened.session.id
    if export_file:
        _tell(_export(session_id, index, export_file, yes), "exported", only_moving, as_json)
    return code


def _converse(opened: "Chat", text: str, on_screen: bool, form: str, reply_file: Path | None, voice: Values) -> int:
    # What is loaded so far stays, and a collection that walked it would hold up the first paint or the reply.
    gc.freeze()
    if on_screen:
        from sbtui.tui.app import run_app

        run_app(opened, text or None, voice=voice)
        return 0
    from sbtui.cli.headless import run_headless

    return run_headless(opened, text, form, reply_file, commands=True)


def _export(session_id: str | None, index: int, file: Path, replace: bool) -> Record:
    """With no session named, the latest."""
    import asyncio

    from sbtui.agent.chat import Chat
    from sbtui.agent.exporting import export_session, form_of
    from sbtui.agent.sessions import existing_session, nth_latest_session

    session = nth_latest_session(index or 1, with_scripts=True) if session_id is None else existing_session(session_id)
    # Without its settings, which may name a profile that is gone.
    asyncio.run(Chat(session.model_copy(update={"choices": {}}), {}, can_ask=False).recover())
    return export_session(session, file, form_of(file) or "jsonl", replace)


def _tell(result: Record, view: str, is_the_output: bool, as_json: bool) -> None:
    if is_the_output:
        report(result, f"sessions.{view}", as_json)
    else:
        from sbtui.views import sessions

        notice(as_text(getattr(sessions, view)(result)))


@click.command()
@click.argument("question", nargs=-1)
@model_flags
@filter_options
@knowledge_flag
@json_option
def ask(question: tuple[str, ...], filters: Filters, as_json: bool, **flags: Any) -> int:
    """Get one cited answer, changing nothing. With no QUESTION, or -, it is read from standard input."""
    choices = choices_from(flags | {"project": filters.project or None}) | SANDBOXES["read-only"]
    warm_up(choices)
    text = read_prompt(" ".join(question), with_stdin=False)
    from sbtui.cli.headless import run_headless

    return run_headless(open_chat(None, 0, choices), text, "json" if as_json else "text", None, filters)


def warm_up(choices: Values) -> None:
    """Has the model host load what the turn will need, while this process loads the engine."""
    from sbtui.providers.embedding import warm

    warm(choices.get("provider") or load_settings().provider)


def open_chat(
    session_id: str | None, resume_index: int, choices: Values, on_screen: bool = False, folder: Path | None = None
) -> "Chat":
    from sbtui.agent.chat import Chat
    from sbtui.agent.sessions import named_session, nth_latest_session
    from sbtui.providers.endpoint import check_name
    from sbtui.store.sessions import Origin, Session, adopt

    check_name(choices.get("provider", "local"))
    origin: Origin = "chat" if on_screen else "script"
    if resume_index:
        session = nth_latest_session(resume_index, with_scripts=not on_screen)
    else:
        session = Session(origin=origin) if session_id is None else named_session(session_id, origin)
    opened = Chat(session, choices, can_ask=on_screen, folder=folder)
    if session_id is not None:
        opened.save()
    if on_screen:
        adopt(session)
    return opened


def read_prompt(argument: str, with_stdin: bool, required: bool = True) -> str:
    """The argument, then what is piped in. With no argument, or `-`, only that."""
    argument = "" if argument == "-" else argument
    piped = _read_stdin() if (with_stdin or not argument) and sys.stdin and not sys.stdin.isatty() else ""
    if not (text := "\n\n".join(filter(None, [argument.strip(), piped.strip()]))) and required:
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
