"""Turns a spec into a run: which projects it covers, and each role's session request. Nothing is stored."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sbtui.core.evidence import OWNER
from sbtui.core.findings import ReportScope
from sbtui.notes.projects import find_project, known_projects
from sbtui.providers.endpoint import find_endpoint
from sbtui.store.workforces import RoleRun, Run
from sbtui.tools.guidance.skills import list_skills
from sbtui.tools.reports import REPORTS, reports_among
from sbtui.work.request import make_request
from sbtui.work.workforce.spec import Role, Spec

LIMITS: dict[str, Any] = {
    "permission_mode": "ask",
    "approval_mode": "read_only",
    "chat_mode": "ask",
    "web": "off",
    "subagents": False,
    "failover": False,
}
"""The settings of every role, whatever its spec, the config or a variable says."""
INSTRUCTIONS = """\
You are one role of a workforce whose work the user reviews later. You can only read: you never write, send or publish.
Your reports have run, and the user will see their findings, so do not repeat them. Add your judgement: what matters \
most, what they have in common, what they miss. Reply with a summary of two or three sentences, then at most ten lines \
of these forms, each citing the passages that it rests on:

PROPOSAL: what needs attention | why | the next step [1]
LESSON: one sentence worth remembering [2]
DRAFT: a post of at most 280 characters, only if your goal asks for posts [3]

A line without a citation is dropped. If you have nothing to add, give the summary alone."""
_BRIEF = {
    "ownership_scope": "Yours to cover",
    "shared_context": "Background",
    "consumes_artifacts": "You are handed",
    "expected_outputs": "Expected",
    "acceptance_criteria": "Done when",
}


def new_run(spec: Spec, projects: Sequence[str], folder: Path) -> Run:
    """`projects`, by id or name, take the place of the spec's selector."""
    run = Run(workforce_id=spec.id, title=spec.title, scope=ReportScope(), folder=str(folder))
    run.pages = [name for role in spec.roles for name in role.produces_artifacts]
    selector = spec.project_selector
    if projects:
        run.scope = ReportScope(projects=list(dict.fromkeys(find_project(which).id for which in projects)), only=True)
    elif selector.limit or not selector.active:
        ids = [project.id for project in known_projects(OWNER, archived=not selector.active)]
        chosen = ids[: selector.limit]
        run.skipped_projects = ids[len(chosen) :]
        run.scope.projects = chosen if run.skipped_projects or not selector.active else None
    return run


def role_runs(spec: Spec, run: Run, provider: str | None, model: str | None) -> list[RoleRun]:
    if provider and provider != "local":
        find_endpoint(provider)  # refuses a mistyped name now, rather than in each role
    installed = {skill.name: skill for skill in list_skills(OWNER).skills}

    def planned(role: Role, wave: int) -> RoleRun:
        skills = [installed[name] for name in role.skills]
        choices = LIMITS | {"provider": provider or spec.provider_of(role), "tool_sets": role.toolsets}
        if model or choices["provider"] == "local":
            choices["model"] = model
        procedures = [f"## {skill.name}\n\n{skill.body()}" for skill in skills]
        reports = reports_among([name for skill in skills for name in skill.allowed_tools])
        request = make_request(
            _goal(role),
            choices | {"agent_profile": "general", "project": ""},
            _folder_for(reports, Path(run.folder)),
            title=f"{spec.title}: {role.id}",
            instructions=[INSTRUCTIONS, *(["\n\n".join(["# Role SOPs", *procedures])] if skills else [])],
            notes=[label for skill in skills for label in skill.labels()],
        )
        return RoleRun(
            run_id=run.id,
            role_id=role.id,
            wave=wave,
            request=request,
            skills=role.skills,
            reports=reports,
            depends_on=role.depends_on,
            may_be_hosted=bool(provider),
        )

    return [planned(role, wave) for wave, roles in enumerate(spec.waves(), 1) for role in roles]


def _folder_for(reports: list[str], folder: Path) -> Path:
    if all(REPORTS[name] != "shiproom" for name in reports):
        return folder
    from sbtui.tools.reports.shiproom import release_folder

    return release_folder(folder)


def _goal(role: Role) -> str:
    lines = [f"{label}: {'; '.join(values)}" for key, label in _BRIEF.items() if (values := getattr(role, key))]
    return "\n\n".join(filter(None, [role.goal.strip(), "\n".join(lines)]))
