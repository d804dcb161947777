"""Workforce specs."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sbtui.core.text import counted, shorten, visible
from sbtui.views.schedules import schedule_words

if TYPE_CHECKING:
    from sbtui.work.workforce.authoring import Capabilities, Templates
    from sbtui.work.workforce.catalog import Lint, Workforce, Workforces
    from sbtui.work.workforce.checks import Problem
    from sbtui.work.workforce.deploying import Deployment

STYLES = {
    **dict.fromkeys(["deployed", "completed", "promoted"], "green"),
    **dict.fromkeys(["running", "paused"], "yellow"),
    **dict.fromkeys(["broken", "failed"], "red"),
    **dict.fromkeys(["disabled", "pending", "closed", "rejected"], "dim"),
}


def workforces(found: Workforces) -> RenderableType:
    rows = (
        (one.id, status(one.state), one.spec.schedule if one.spec else "", one.origin, one.title)
        for one in found.workforces
    )
    problems = (_problem(one.problems[0]) for one in found.workforces if one.problems)
    return Group(table(["id", "state", "schedule", "from", "title"], rows), *problems)


def workforce(one: Workforce) -> RenderableType:
    parts: list[RenderableType] = [
        Text.assemble((visible(one.title), "bold"), f"  {visible(one.id)}  ", status(one.state)),
        Text(visible(f"{one.origin}: {one.file}"), "dim"),
    ]
    if spec := one.spec:
        projects = f"{spec.project_selector} projects"
        due = f" (next {when(one.next_run_at)})" if one.next_run_at else ""
        about = f"{spec.description.strip()}\n{spec.schedule}{due} · {projects} · {spec.provider_policy.primary}"
        parts.append(Text(visible(about.strip())))
        for number, wave in enumerate(spec.waves(), 1):
            parts += [Text(), Text(f"Wave {number}", "bold")]
            for role in wave:
                facts = {"skills": role.skills, "tool sets": role.toolsets, "after": role.depends_on}
                uses = " · ".join(f"{name}: {', '.join(values)}" for name, values in facts.items() if values)
                heading = Text.assemble((visible(role.id), "bold"), "  ", visible(role.goal.strip()))
                parts += [indented(heading), indented(Text(visible(uses), "dim"), 4)]
    return Group(*parts, *map(_problem, one.problems))


def source(one: Workforce) -> Text:
    return Text(visible(one.text.rstrip()))


def lint(found: Lint) -> RenderableType:
    if found.ok:
        return Text(f"{counted(found.checked, 'spec')} checked, with no problems.")
    return Group(*map(_problem, found.problems), Text(f"{counted(len(found.problems), 'problem')}."))


def capabilities(found: Capabilities) -> RenderableType:
    rows = [
        ("providers", ", ".join(found.providers)),
        ("engines", ", ".join(found.engines)),
        ("runner kinds", ", ".join(found.runner_kinds)),
        ("reports", ", ".join(found.reports)),
    ]
    skills = ((skill.name, ", ".join(skill.reports), shorten(skill.description, 100)) for skill in found.skills)
    return Group(
        table(["", ""], rows),
        Text(),
        table(
            ["tool set", "what a role gets of it"], ((name, ", ".join(each)) for name, each in found.toolsets.items())
        ),
        Text(),
        table(["skill", "reports", "what it does"], skills),
    )


def templates(found: Templates) -> Text:
    return Text("\n---\n".join(one.text.rstrip() for one in found.templates))


def switched(one: Workforce) -> Text:
    due = f" It next runs {when(one.next_run_at)}." if one.next_run_at else ""
    return Text(visible(f"{one.id} is {'enabled' if one.enabled else 'disabled'}.{due}"))


def deployed(done: Deployment) -> Text:
    automation = done.automation
    how_often, due = schedule_words(automation.schedule), when(automation.next_run_at)
    return Text(f"Deployed {done.workforce_id} to run {how_often}. It next runs {due}.")


def status(word: str) -> Text:
    return Text(word, STYLES.get(word, ""))


def when(moment: float | None) -> str:
    return f"{datetime.fromtimestamp(moment):%a %d %b %H:%M}" if moment else ""


def indented(view: RenderableType, by: int = 2) -> Padding:
    return Padding(view, (0, 0, 0, by), expand=False)


def table(headings: list[str], rows: Iterable[Iterable[object]]) -> Table:
    """The first column is what the user types next, so it is never cut."""
    drawn = Table(*headings, box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    drawn.columns[0].no_wrap = True
    for row in rows:
        drawn.add_row(*(cell if isinstance(cell, Text) else Text(visible(str(cell))) for cell in row))
    return drawn


def _problem(problem: Problem) -> Text:
    return Text.assemble(("✗ ", "red"), visible(str(problem)))
