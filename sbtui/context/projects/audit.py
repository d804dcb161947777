"""Checks the five layers of context that a project's sessions stand on. It changes nothing."""

import os
import shlex
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import Field

from sbtui.context.memory import list_memories
from sbtui.context.projects.knowledge import MOST_PREVIEWS, knowledge_of
from sbtui.context.projects.state import ProjectState, survey
from sbtui.context.workspace import instructions_file
from sbtui.core.evidence import Scope
from sbtui.core.home import home_dir
from sbtui.core.model import Record
from sbtui.core.text import counted
from sbtui.notes.privacy import private_among, withheld_from
from sbtui.notes.projects import find_project
from sbtui.notes.sources import list_sources
from sbtui.store import automations, trust, workforces
from sbtui.store.projects import Project

Status = Literal["ok", "attention", "missing"]
STALE_DAYS = 30
LONG_INSTRUCTIONS = 4000
MOST_SUGGESTED = 3
PORTFOLIO = "portfolio_scouts"


class Recommendation(Record):
    text: str
    command: str = ""


class Layer(Record):
    id: str
    title: str
    status: Status
    summary: str
    recommendations: list[Recommendation]


class Audit(Record):
    project_id: str
    name: str
    summary: str
    layers: list[Layer]
    recommendations: list[Recommendation]
    """Those of all the layers, the project's own first."""
    notes: set[str] = Field(set(), exclude=True)
    """The files that it drew on."""


def audit(which: str, scope: Scope) -> Audit:
    return audit_of(survey(scope, find_project(which, scope)).states[0], scope)


def audit_of(state: ProjectState, scope: Scope) -> Audit:
    project, notes = state.project, {state.project.origin} - {""}
    general = [_preferences(), _workspace(scope, notes)]
    own = [_instructions(project), _knowledge(state, scope, notes), _reviews(project)]
    layers = [*general, *own]
    return Audit(
        project_id=project.id,
        name=project.name,
        summary=f"{sum(layer.status == 'ok' for layer in layers)} of {len(layers)} layers are in order",
        layers=layers,
        recommendations=[each for layer in [*own, *general] for each in layer.recommendations],
        notes=notes,
    )


def _layer(title: str, present: bool, summary: str, advice: list[tuple[str, str]]) -> Layer:
    return Layer(
        id=title.lower().replace(" ", "_"),
        title=title,
        status="missing" if not present else "attention" if advice else "ok",
        summary=summary,
        recommendations=[Recommendation(text=text, command=command) for text, command in advice],
    )


def _preferences() -> Layer:
    counts, advice = Counter(memory.status for memory in list_memories().memories), []
    if not counts["approved"]:
        advice.append(("Say once how you like answers, for every session.", 'sb memory add "I prefer short answers"'))
    if waiting := counts["proposed"]:
        advice.append((f"Review {counted(waiting, 'proposed memory', 'proposed memories')}.", "sb memory list"))
    summary = counted(counts["approved"], "approved memory", "approved memories")
    return _layer("Profile preferences", bool(counts["approved"]), summary, advice)


def _workspace(scope: Scope, notes: set[str]) -> Layer:
    sources, trusted = list_sources(), {home_dir(), *trust.trusted("instructions")}
    found = {folder: file for folder in [home_dir(), *(s.path for s in sources)] if (file := instructions_file(folder))}
    hidden = withheld_from(scope, map(str, found.values()))
    files = {folder: file for folder, file in found.items() if str(file) not in hidden}
    notes.update(map(str, files.values()))
    used = [file for folder, file in files.items() if folder in trusted]
    advice = [
        (f"{file} is not read until you trust its folder.", f"sb trust {shlex.quote(str(folder))}")
        for folder, file in files.items()
        if folder not in trusted
    ]
    if not files:
        advice.append((f"Describe your work and how your notes are laid out in {home_dir() / 'AGENTS.md'}.", ""))
    if sources[0].sample:
        advice.append(("Add your own notes in place of the sample.", "sb ingest FOLDER"))
    where = "the sample notes" if sources[0].sample else counted(len(sources), "source")
    summary = f"{counted(len(used), 'file')} of standing instructions; {where}"
    return _layer("Workspace context", bool(used), summary, advice)


def _instructions(project: Project) -> Layer:
    update, advice = f"sb projects update {project.id}", []
    if not project.instructions:
        advice.append(("Say what the project is for, and what a good answer is.", f'{update} --instructions "…"'))
    elif project.edited_by:
        advice.append(("A member changed the instructions. Read and accept them.", f"{update} --accept-instructions"))
    if len(project.instructions) > LONG_INSTRUCTIONS:
        text = "The instructions go with every request. Move the facts in them to a note, and add that."
        advice.append((text, f"sb projects knowledge add {project.id} PATH"))
    summary = counted(len(project.instructions.split()), "word") if project.instructions else "none"
    return _layer("Project instructions", bool(project.instructions), summary, advice)


def _knowledge(state: ProjectState, scope: Scope, notes: set[str]) -> Layer:
    project, advice = state.project, []
    items = [item for item in knowledge_of(project, scope) if not item.generated]
    files = {note.file for note in state.notes}
    folders = {os.path.dirname(file) for file in files}  # noqa: PTH120
    filled = files | folders | {str(above) for folder in folders for above in Path(folder).parents}
    add, remove = (f"sb projects knowledge {verb} {project.id}" for verb in ("add", "remove"))
    for item in items:
        if item.state == "missing":
            advice.append((f"{item.path} is gone. Remove it, and add it again if it moved.", f"{remove} {item.id}"))
        elif item.state == "not indexed":
            advice.append((f"{item.path} is in no source, so it is not searched.", f"{add} {shlex.quote(item.file)}"))
        elif item.file not in filled:
            advice.append((f"{item.path} holds no note that can be read.", f"{remove} {item.id}"))
    if project.origin and not Path(project.origin).exists():
        text = "The note it is named after is gone, so hosted providers are not told of it. Confirm its name."
        advice.append((text, f"sb projects update {project.id} --name {shlex.quote(project.name)}"))
    if not items:
        advice.append(("Add the notes that the project's answers should rest on.", f"{add} PATH"))

    pointing = {each.path: each.file for each in state.decisions if each.current}
    pointing |= {each.path: each.file for each in state.loops if not each.stale}
    for path in [path for path, file in pointing.items() if file not in files][:MOST_SUGGESTED]:
        advice.append((f"{path} bears on the project, and its searches leave it out.", f"{add} {shlex.quote(path)}"))
        notes.add(pointing[path])
    if state.last_activity and (idle := (date.today() - state.last_activity).days) > STALE_DAYS:
        text = f"No note has changed in {idle:,} days. Bring {state.notes[0].path} up to date, or archive the project."
        advice.append((text, f"sb projects archive {project.id}"))
    if project.knowledge_mode == "preview" and len(files) > MOST_PREVIEWS:
        text = f"Only {MOST_PREVIEWS} of its {len(files):,} notes can be previewed."
        advice.append((text, f"sb projects update {project.id} --knowledge-mode retrieval"))

    summary = f"{counted(len(items), 'source')}, {counted(len(files), 'note')}"
    if private := private_among(files) if scope.private else set():
        summary += f" ({len(private):,} private, kept from hosted providers)"
    if state.last_activity:
        summary += f", last changed {state.last_activity}"
    notes.update(private, (item.file for item in items), (note.file for note in state.notes[:1]))
    return _layer("Knowledge sources", bool(files), summary, advice)


def _reviews(project: Project) -> Layer:
    """An automation in the project, or a deployed workforce that looks at it."""
    teams = {PORTFOLIO, *(item.workforce_id for item in workforces.list_items(project_id=project.id, limit=200))}
    found = [
        one
        for one in automations.all_automations()
        if (one.request and project.id in (one.request.project_id, one.request.choices.get("project")))
        or (one.kind == "workforce" and project.status == "active" and one.payload.get("workforce_id") in teams)
    ]
    active = [one for one in found if one.status == "active"]
    broken = [one.id for one in active if one.problem]
    advice = [(f"The last run of {name} could not start.", "sb sessions automations list") for name in broken]
    if found and not active:
        advice.append(("Its review is paused.", f"sb sessions automations resume {found[0].id}"))
    if not found:
        advice.append(("Have its stale work and overdue tasks found each weekday.", f"sb workforce deploy {PORTFOLIO}"))
    summary = ", ".join(f"{one.payload.get('workforce_id', one.id)} ({one.schedule})" for one in active)
    return _layer("Recurring reviews", bool(active), summary or "none scheduled", advice)
