"""Where one project stands, on one page."""

from pydantic import Field

from sbtui.context.projects.audit import Audit, audit_of
from sbtui.context.projects.state import ProjectNote
from sbtui.context.work_graph import Node, ProjectSummary, work_graph
from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.notes.decisions import Decision
from sbtui.notes.loops import Loop

SHOWN = 10
RECENT = 5


class Continuity(Record):
    """Where the work was left."""

    sessions: list[Node]
    notes: list[ProjectNote]


class Actions(Record):
    approvals: list[Node]
    open_loops: list[Loop]
    proposals: list[Node]


class Brief(Record):
    """Each list holds its first few; `project` has the totals."""

    project: ProjectSummary
    description: str
    context_audit: Audit
    continuity: Continuity
    actions: Actions
    decisions: list[Decision]
    artifacts: list[Node]
    notes: set[str] = Field(set(), exclude=True)
    """The files that it drew on."""
    notices: list[str] = Field([], exclude=True)


def brief(which: str, scope: Scope) -> Brief:
    graph = work_graph(scope, which)
    state = graph.states[0]
    checked = audit_of(state, scope)
    changed = state.notes[:RECENT]
    return Brief(
        project=graph.projects[0],
        description=state.project.description,
        context_audit=checked,
        continuity=Continuity(sessions=graph.of_kind("session")[:RECENT], notes=changed),
        actions=Actions(
            approvals=graph.of_kind("approval")[:SHOWN],
            open_loops=state.loops[:SHOWN],
            proposals=graph.of_kind("proposal")[:SHOWN],
        ),
        decisions=state.decisions[:SHOWN],
        artifacts=graph.of_kind("artifact")[:SHOWN],
        notices=graph.notices,
        notes=checked.notes.union(*(node.notes for node in graph.nodes), (note.file for note in changed)),
    )
