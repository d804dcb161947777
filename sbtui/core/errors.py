"""Errors that a user can act on. Anything else is a bug, and its traceback goes to the log."""

import traceback
from datetime import datetime
from typing import TYPE_CHECKING

from sbtui.core.home import state_dir

if TYPE_CHECKING:
    from pydantic import ValidationError

NEEDS_APPROVAL = 3
"""The exit code when an approval or a health gate was needed and nobody could give it."""


class SbError(Exception):
    """The message is one or two lines: the cause, then what to do."""

    exit_code = 1


class NotFound(SbError):
    """What was named does not exist, or not for this person."""


class UsageError(SbError):
    exit_code = 2


def describe(error: "ValidationError") -> str:
    """The first fault, as `key: what is wrong`."""
    fault = error.errors()[0]
    problem = "no such key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    key = ".".join(map(str, fault["loc"]))
    return f"{key}: {problem[0].lower()}{problem[1:]}" if key else problem


def explain(error: BaseException) -> str:
    """What to tell the user about `error`. A bug is logged first."""
    if isinstance(error, SbError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    log = state_dir() / "sb.log"
    with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
        print(datetime.now().isoformat(timespec="seconds"), "".join(traceback.format_exception(error)), file=file)
    return f"Unexpected {type(error).__name__}: {str(error).partition(chr(10))[0][:200]}\nThe details are in {log}."
