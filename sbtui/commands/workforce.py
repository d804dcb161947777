"""`/workforce`."""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Awaitable
from typing import TYPE_CHECKING, NoReturn

from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Choice, Outcome, plain
from sbtui.core.errors import SbError, UsageError
from sbtui.core.model import Record
from sbtui.views import workforces as views
from sbtui.work.workforce import catalog, runs

if TYPE_CHECKING:
    from rich.console import RenderableType

USAGE = "/workforce list | show ID | dashboard [--workforce ID] | run ID [--dry-run] [--project P] | continue RUN_ID"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}.\n{USAGE}")


def workforce(chat: Chat, line: str) -> Outcome | Awaitable[Outcome]:
    given = _parse(line)
    match given.action:
        case "list":
            found = catalog.list_workforces()
            return _shown(given, found, views.workforces(found))
        case "show":
            one = catalog.find_workforce(given.id)
            return _shown(given, one, views.source(one) if given.yaml else views.workforce(one))
        case "dashboard":
            from sbtui.views import workforce_runs
            from sbtui.work.workforce.dashboard import dashboard

            board = dashboard(given.workforce)
            return _shown(given, board, workforce_runs.dashboard(board))
    if question := _question(chat, given):
        return Outcome(plain(question, "Add --yes to go ahead."), offer=Choice("go ahead", f"/workforce {line} --yes"))
    if given.action == "continue":
        return _run_shown(given, runs.continue_run(given.id))
    request = (given.id, given.project, given.provider, given.model, chat.folder)
    if given.dry_run:
        return _run_shown(given, runs.dry_run(*request))
    state = runs.start_run(*request, given.detach)
    return _run_shown(given, state) if given.detach else _finished(given, state.id)


async def _finished(given: argparse.Namespace, run_id: str) -> Outcome:
    return _run_shown(given, await runs.finish_run(run_id))


def _run_shown(given: argparse.Namespace, state: runs.RunState) -> Outcome:
    from sbtui.views import workforce_runs

    follow = Choice("see how it is going", f"/workforce continue {state.id} --yes")
    goes_on = state.status == "running" and not state.dry_run
    return _shown(given, state, workforce_runs.run(state), follow if goes_on else None)


def _shown(given: argparse.Namespace, result: Record, view: RenderableType, offer: Choice | None = None) -> Outcome:
    return Outcome(plain(result.model_dump_json()) if given.json else view, offer=offer)


def check_may_run(chat: Chat) -> None:
    settings = chat.settings
    if settings.permission_mode == "plan" or settings.approval_mode == "read_only":
        mode = "Plan mode" if settings.permission_mode == "plan" else "A read-only session"
        raise SbError(f"{mode} runs no workforce. Use --dry-run, or `/permissions ask safe`.")


def _question(chat: Chat, given: argparse.Namespace) -> str:
    """What to ask before a run starts or goes on; empty if nothing need be."""
    if given.action == "run" and given.dry_run:
        return ""
    check_may_run(chat)
    if given.yes or chat.settings.permission_mode != "ask":
        return ""
    if given.action == "continue":
        return f"Continue the run of {runs.show_run(given.id).workforce_id}?"
    roles = runs.dry_run(given.id, given.project, given.provider, given.model, chat.folder).roles
    providers = ", ".join(dict.fromkeys(role.provider for role in roles))
    return f"Run {given.id} on {providers}? Its roles only read, and what they find waits for your review."


def _parse(line: str) -> argparse.Namespace:
    parser = _Parser(add_help=False)
    actions = parser.add_subparsers(dest="action", required=True)
    each = {name: actions.add_parser(name, add_help=False) for name in ("list", "show", "dashboard", "run", "continue")}
    for name, action in each.items():
        action.add_argument("--json", action="store_true")
        action.add_argument("--yes", "-y", action="store_true")
        if name in ("show", "run", "continue"):
            action.add_argument("id", metavar="ID")
    each["show"].add_argument("--yaml", action="store_true")
    each["dashboard"].add_argument("--workforce")
    each["run"].add_argument("--project", action="append", default=[])
    each["run"].add_argument("--provider")
    each["run"].add_argument("--model")
    each["run"].add_argument("--detach", action=argparse.BooleanOptionalAction, default=True)
    each["run"].add_argument("--dry-run", action="store_true")
    try:
        return parser.parse_args(shlex.split(line) or ["list"])
    except ValueError as error:
        parser.error(str(error))
