"""`sb voice`."""

from pathlib import Path

import click

from sbtui.cli.output import json_option, notice, report
from sbtui.core.config import load_settings
from sbtui.core.voice_settings import VoiceSettings


@click.group()
def voice() -> None:
    """Try the two ends of voice: speech to text, and text to speech."""


@voice.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--stt-provider", metavar="NAME", help="local (the default), or a provider, or provider/model.")
@json_option
def transcribe(file: Path, as_json: bool, **flags: str | None) -> None:
    """Print the words spoken in an audio file."""
    from sbtui.voice import trials

    result = trials.transcribe(file, _settings(flags), notice)
    if not result.text:
        notice(f"Heard no speech in {file}.")
    if result.text or as_json:
        report(result, "voice.transcript", as_json)


@voice.command()
@click.argument("text", nargs=-1)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Save it as WAV, and play nothing.")
@click.option("--yes", "-y", is_flag=True, help="Let --out replace its file.")
@click.option("--tts-provider", metavar="NAME", help="local (the default), or a provider, or provider/model.")
@json_option
def say(text: tuple[str, ...], out: Path | None, yes: bool, as_json: bool, **flags: str | None) -> None:
    """Speak the prose of TEXT. With no TEXT, or -, it is read from standard input."""
    from sbtui.cli.chat import read_prompt
    from sbtui.core.errors import UsageError
    from sbtui.core.saving import check_destination
    from sbtui.core.text import well_formed
    from sbtui.voice import trials

    if out and out.suffix.lower() not in ("", ".wav"):
        raise UsageError(f"Speech is saved as WAV. Name the file {out.with_suffix('.wav')}.")
    if out:
        check_destination(out, yes)
    words = well_formed(read_prompt(" ".join(text), with_stdin=False, required=False))
    # Only a provider that is named here shows that the user means this text to leave.
    spoken = trials.say(words, out, _settings(flags), notice, may_leave=bool(flags["tts_provider"]))
    report(spoken, "voice.spoken", as_json)


def _settings(flags: dict[str, str | None]) -> VoiceSettings:
    return load_settings().voice.model_copy(update={name: value for name, value in flags.items() if value})
