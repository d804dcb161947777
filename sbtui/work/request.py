"""Makes the request that a background session or an automation is started with."""

from pathlib import Path
from typing import Any

from sbtui.agent import choices as choosing
from sbtui.agent.models import describe_model
from sbtui.core import limits
from sbtui.core.config import Values, merged, variable_values
from sbtui.core.errors import SbError, UsageError
from sbtui.core.files import working_folder
from sbtui.core.settings import Settings, TurnSettings
from sbtui.core.text import well_formed
from sbtui.store.background import SessionRequest
from sbtui.tools.sets import check_tool_sets

# What decides where a session's text goes and what it may do. No later config or variable changes these.
FIXED = {"provider", "agent_profile", "web", "permission_mode", "approval_mode", "chat_mode", "tool_sets", "failover"}


def make_request(goal: str, choices: Values, folder: Path | None = None, **fields: Any) -> SessionRequest:
    """Checks the goal and the settings, and fixes those as they are now. It stores nothing."""
    goal = well_formed(goal).strip()
    limits.check_size("The goal", len(goal.encode()), limits.PROMPT_BYTES)
    if not goal:
        raise UsageError("The goal is empty. Say what the session should do.")
    if choices.get("subagents"):
        raise UsageError("A background session cannot have sub-agents. Start a session for each task.")
    request = SessionRequest(goal=goal, choices={}, folder=str(working_folder(folder)), **fields)
    if request.engine == "codex":
        if choices.get("provider", "local") != "local" or choices.get("model"):
            raise UsageError("Codex chooses its own model. Leave out --provider and --model, and see codex.args.")
        choices = choices | {"provider": "local", "model": None, "failover": False}
    settings, _ = choosing.resolve(choices | ({"project": request.project_id} if request.project_id else {}))
    if settings.project:
        from sbtui.notes.projects import find_project

        request.project_id = find_project(settings.project).id
    check_tool_sets(settings.tool_sets)
    if request.engine == "codex":
        _check_codex(settings, Path(request.folder))
    # The worker may have been started from a shell with other variables.
    of_this_shell = {name: value for name, value in variable_values().items() if name in TurnSettings.model_fields}
    fixed = settings.model_dump(include=FIXED) | {
        "model": _model(settings),
        "project": request.project_id,
        "subagents": False,
    }
    request.choices = merged(of_this_shell, choices) | fixed
    return request


def _model(settings: Settings) -> str:
    """A missing key is no error here, because the worker may have it."""
    model = describe_model(settings)
    if not model.model or (not model.ready and model.provider == "local"):
        raise SbError(model.setup)
    return model.model


def _check_codex(settings: Settings, folder: Path) -> None:
    from sbtui.tools.commands.codex import codex_arguments

    if settings.permission_mode == "plan" or settings.approval_mode == "read_only":
        raise UsageError("A read-only session cannot start Codex. Use --permission-mode ask: Codex then only reads.")
    codex_arguments(settings, folder, "suggest")
