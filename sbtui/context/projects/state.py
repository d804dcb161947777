"""How projects stand: their notes, open loops, decisions and last activity, for all of them in one pass."""

import json
from datetime import date
from typing import NamedTuple

from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.notes.decisions import Decision, decisions
from sbtui.notes.loops import Loop, open_loops
from sbtui.notes.membership import Membership
from sbtui.notes.privacy import withheld_from
from sbtui.notes.projects import known_projects, visible_projects
from sbtui.notes.refresh import last_known
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.store.projects import Project


class ProjectNote(Record):
    path: str
    title: str
    file: str
    modified: date
    properties: dict[str, list[str]]


class ProjectState(Record):
    project: Project
    """Its `knowledge` and `members` are as stored, whatever the scope: they are not for a model."""
    notes: list[ProjectNote] = []
    """Its knowledge, last changed first. Generated files are not among them."""
    loops: list[Loop] = []
    """Most urgent first."""
    decisions: list[Decision] = []
    """Current ones first."""
    last_activity: date | None = None
    """When one of its notes last changed. A mention elsewhere is no activity."""

    def overdue(self, today: date | None = None) -> list[Loop]:
        today = today or date.today()
        return [loop for loop in self.loops if loop.due and loop.due < today]


class Survey(NamedTuple):
    states: list[ProjectState]
    loops: list[Loop]
    """All of them, in a project or not; the same objects as in `states`."""
    decisions: list[Decision]


def project_states(
    scope: Scope, projects: list[Project] | None = None, today: date | None = None
) -> list[ProjectState]:
    """Of `projects`, or else of the active `known_projects`. What `scope` may not read is in none of it."""
    return survey(scope, projects, today).states


@self_repairing
def survey(scope: Scope, projects: list[Project] | None = None, today: date | None = None) -> Survey:
    projects = known_projects(scope) if projects is None else visible_projects(projects, scope)
    states = {project.id: ProjectState(project=project) for project in projects}
    loops, decided = open_loops(scope, today=today).open_loops, decisions(scope, fresh=False).decisions
    freshness = last_known()
    membership = Membership(projects, freshness)
    for loop in loops:
        for project_id in membership.of_item(loop, loop.text):
            states[project_id].loops.append(loop)
    for decision in decided:
        for project_id in membership.of_item(decision, decision.title):
            states[project_id].decisions.append(decision)

    hidden = withheld_from(scope, membership.notes.values())
    for source, path, title, file, mtime, properties in knowledge.rows(
        "SELECT source, path, title, file, mtime, properties FROM notes"
        " WHERE path IN (SELECT value FROM json_each(?)) ORDER BY mtime DESC, path",
        json.dumps(list(membership.notes)),
    ):
        if file not in hidden and source not in freshness.unavailable:
            day = date.fromtimestamp(mtime)
            note = ProjectNote(path=path, title=title, file=file, modified=day, properties=json.loads(properties))
            for project_id in membership.of_note(file):
                states[project_id].notes.append(note)
    for state in states.values():
        state.last_activity = state.notes[0].modified if state.notes else None
    return Survey(list(states.values()), loops, decided)
