"""`sb exec`: a turn with Codex's arguments, so that what drives `codex exec` can drive `sb`."""

import os
import tomllib
from pathlib import Path
from typing import Any

import click

from sbtui.cli.chat import open_chat, read_prompt, warm_up
from sbtui.cli.flags import SANDBOXES, choices_from
from sbtui.core.config import Values
from sbtui.core.errors import SbError, UsageError
from sbtui.core.settings import TurnSettings

# Codex's config key -> the flag of `sb chat` that it stands for, and that flag's value for each of Codex's.
TRANSLATED = {
    "model_reasoning_effort": (
        "think_level",
        {"none": "off", "minimal": "low", "low": "low", "medium": "medium"}
        | dict.fromkeys(["high", "xhigh", "max", "ultra", "persistent"], "high"),
    ),
    "web_search": ("web", {"disabled": "off", "cached": "on", "live": "on"}),
    "approval_policy": (
        "ask_for_approval",
        {name: name for name in ("never", "on-request", "on-failure", "untrusted")},
    ),
}
RENAMED = {"model_provider": "provider", "sandbox_mode": "sandbox"}
UNSUPPORTED = {
    "--add-dir": "Add the folder as a source with `sb ingest`, or --cd to one that holds both.",
    "--output-schema": "Ask for the format in the prompt.",
    "--image": "sb sends only text to a model.",
    "--cyber-access-program": "Leave it out.",
}


def _refuse(_: click.Context, option: click.Parameter, given: tuple[str, ...]) -> None:
    if given:
        raise UsageError(f"sb exec does not support {option.opts[0]}. {UNSUPPORTED[option.opts[0]]}")


@click.command(
    params=[
        click.Option([flag], multiple=True, hidden=True, expose_value=False, callback=_refuse) for flag in UNSUPPORTED
    ]
)
@click.argument("words", metavar="[resume ID|--last] [PROMPT]", nargs=-1)
@click.option("--json", "--experimental-json", "as_json", is_flag=True, help="Print Codex's events, one a line.")
@click.option("--config", "-c", "overrides", multiple=True, metavar="KEY=VALUE", help="A Codex or session setting.")
@click.option("--model", "-m", metavar="NAME", help="The provider's model.")
@click.option("--sandbox", "-s", metavar="MODE", help="read-only or workspace-write.")
@click.option("--cd", "-C", "folder", type=click.Path(exists=True, file_okay=False), help="The working folder.")
@click.option("--last", is_flag=True, help="With resume: the latest session.")
@click.option("--output-last-message", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Save the reply.")
@click.option("--skip-git-repo-check", is_flag=True, hidden=True, expose_value=False)
@click.option("--thread-source", hidden=True, expose_value=False)
def exec(
    words: tuple[str, ...],
    as_json: bool,
    overrides: tuple[str, ...],
    folder: str | None,
    last: bool,
    output_last_message: Path | None,
    **flags: str | None,
) -> int:
    """Run one turn as `codex exec` would, for the Codex SDK. With no PROMPT, or -, it is read from standard input."""
    session_id, prompt = _session_and_prompt(list(words), last)
    choices = _choices(overrides, flags)
    if key := os.environ.pop("CODEX_API_KEY", ""):
        os.environ["OPENAI_API_KEY"] = key
    warm_up(choices)
    try:
        text = read_prompt(prompt, with_stdin=True)
    except UsageError as error:
        raise SbError(str(error)) from None  # Codex exits with 1
    from sbtui.agent.sessions import existing_session
    from sbtui.cli.headless import run_headless

    if session_id is not None:
        existing_session(session_id)
    chat = open_chat(session_id, int(last), choices, folder=Path(folder) if folder else None)
    return run_headless(chat, text, "codex-json" if as_json else "text", output_last_message)


def _session_and_prompt(words: list[str], last: bool) -> tuple[str | None, str]:
    resuming = words[:1] == ["resume"]
    if (last and not resuming) or (resuming and not last and len(words) < 2):
        raise UsageError("To go on with a session, give `resume ID` or `resume --last`.")
    if resuming and not last:
        return words[1], " ".join(words[2:])
    return None, " ".join(words[resuming:])


def _choices(overrides: tuple[str, ...], given: dict[str, str | None]) -> Values:
    flags: Values = {}
    for override in overrides:
        key, equals, text = override.partition("=")
        if not equals:
            raise UsageError(f"--config {override} has no value. Write KEY=VALUE.")
        flags |= _as_flags(key.strip(), _toml(text))
    flags |= {name: value for name, value in given.items() if value is not None}
    if str(flags.get("sandbox", "read-only")) not in SANDBOXES:
        raise UsageError(
            f"sb exec has no sandbox mode {flags['sandbox']}. Use read-only or workspace-write,"
            " or set permission_mode and approval_mode with --config."
        )
    return choices_from(flags)


def _as_flags(key: str, value: Any) -> Values:
    if key in TRANSLATED:
        flag, values = TRANSLATED[key]
        if str(value) not in values:
            raise UsageError(f"--config {key} cannot be {value}. Choose from {', '.join(values)}.")
        return {flag: values[value]}
    if key in RENAMED or key in TurnSettings.model_fields:
        return {RENAMED.get(key, key): value}
    if key == "openai_base_url":
        # Whether the configured server is on the device says nothing about this one.
        os.environ.update(SB_PROVIDERS__OPENAI__BASE_URL=str(value), SB_PROVIDERS__OPENAI__ON_DEVICE="null")
    elif key != "sandbox_workspace_write.network_access":
        raise UsageError(f"sb exec does not support --config {key}. Leave it out.")
    elif value is not False:
        raise UsageError("sb's sandbox has no network. Leave network_access off, or use --config approval_mode=full.")
    return {}


def _toml(text: str) -> Any:
    """As in Codex, a value that is not TOML is a string."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text.strip()
