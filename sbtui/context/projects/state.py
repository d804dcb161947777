"""How projects stand: their notes, open loops, decisions and last activity, for all of them in one pass."""

from datetime import date
from typing import NamedTuple

from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.notes.decisions import Decision, decisions
from sbtui.notes.loops import Loop, ranked_loops
from sbtui.notes.membership import Membership
from sbtui.notes.privacy import withheld_from
from sbtui.notes.projects import known_projects, visible_projects
from sbtui.notes.refresh import Freshness, refresh
from sbtui.notes.selection import notices_of
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.store.projects import Project
from sbtui.store.sqlite import LISTED, listed


class ProjectNote(Record):
    path: str
    title: str
    file: str
    modified: date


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

    def overdue(self) -> list[Loop]:
        today = date.today()
        return [loop for loop in self.loops if loop.due and loop.due < today]


class Survey(NamedTuple):
    states: list[ProjectState]
    loops: list[Loop]
    """The same objects as in `states`, and perhaps some that are in no project."""
    decisions: list[Decision]
    freshness: Freshness
    notices: list[str]


@self_repairing
def survey(scope: Scope, project: Project | None = None, every_loop: bool = False) -> Survey:
    """Of `project`, or else of the active `known_projects`. What `scope` may not read is in none of it."""
    freshness = refresh()
    projects = visible_projects([project], scope) if project else known_projects(scope, freshness=freshness)
    # To narrow by a project that is only implied, the index would have to find it again.
    only = Filters(project=project.id) if project and project.stored else None
    states = {project.id: ProjectState(project=project) for project in projects}
    membership = Membership(projects, freshness)
    loops = list(ranked_loops(freshness, among=("1", []) if every_loop else membership.may_hold("tasks.text")))
    withheld = withheld_from(scope, {loop.file for loop in loops})
    loops = [loop for loop in loops if loop.file not in withheld]
    decided = decisions(scope, only, fresh=False).decisions
    for loop in loops:
        for project_id in membership.of_item(loop, loop.text):
            states[project_id].loops.append(loop)
    for decision in decided:
        for project_id in membership.of_item(decision, decision.title):
            states[project_id].decisions.append(decision)

    hidden = withheld_from(scope, membership.notes.values())
    for source, path, title, file, mtime in knowledge.rows(
        f"SELECT source, path, title, file, mtime FROM notes WHERE path IN {LISTED} ORDER BY mtime DESC, path",
        listed(membership.notes),
    ):
        if file not in hidden and source not in freshness.unavailable:
            day = date.fromtimestamp(mtime)
            note = ProjectNote(path=path, title=title, file=file, modified=day)
            for project_id in membership.of_note(file):
                states[project_id].notes.append(note)
    for state in states.values():
        state.last_activity = state.notes[0].modified if state.notes else None
    return Survey(list(states.values()), loops, decided, freshness, notices_of(only, freshness, scope))
