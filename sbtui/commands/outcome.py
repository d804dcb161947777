"""What a slash command hands back for its door to show."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sbtui.views.lines import Lines

if TYPE_CHECKING:
    from rich.console import RenderableType

    from sbtui.core.config import Values


@dataclass(frozen=True)
class Choice:
    label: str
    command: str
    """The line to run if it is picked."""
    detail: str = ""
    current: bool = False


@dataclass(frozen=True)
class Picker:
    title: str
    choices: list[Choice]


@dataclass(frozen=True)
class Outcome:
    view: RenderableType | None = None
    picker: Picker | None = None
    """The screen opens it in place of `view`."""
    offer: Choice | None = None
    """A next step that one key takes."""
    send: str = ""
    """A message to send as a turn."""
    plan_id: str = ""
    """The plan that `send` applies."""
    copy: str = ""
    theme: str | None = None
    """The theme to switch to; empty to pick one."""
    voice: Values | None = None
    """Changes to the screen's voice settings."""
    session_changed: bool = False
    exit: bool = False


def plain(*lines: str, style: str = "") -> Lines:
    return Lines([((line, style),) for line in lines if line])


def say(*lines: str) -> Outcome:
    return Outcome(plain(*lines))


def pick(title: str, choices: list[Choice]) -> Outcome:
    """Opens a picker. Where nobody can pick, the choices are listed."""
    return Outcome(plain(f"{title}:", *map(_listed, choices)), picker=Picker(title, choices))


def _listed(choice: Choice) -> str:
    about = [] if choice.command.endswith(f" {choice.label}") else [choice.label]
    described = ", ".join(filter(None, [*about, choice.detail]))
    return f"{'●' if choice.current else ' '} {choice.command}  {described}".rstrip()
