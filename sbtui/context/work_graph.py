"""The Work Graph. It is worked out from the notes and the records each time, so it cannot fall behind them."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import Field

from sbtui.context.projects.state import ProjectState, Survey, survey
from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.notes.decisions import Decision
from sbtui.notes.loops import Loop, count_loops
from sbtui.notes.membership import Placed
from sbtui.notes.privacy import withheld_from
from sbtui.notes.projects import find_project
from sbtui.notes.sources import path_of
from sbtui.store import approvals, work_records, workforces
from sbtui.store.projects import LinkedSession, linked_sessions
from sbtui.store.sessions import OWNERS, get_session, latest_sessions

Kind = Literal["project", "loop", "decision", "session", "approval", "proposal", "artifact"]
Relation = Literal["has", "superseded_by", "awaits", "proposed", "concerns", "made"]
Detail = Literal["all", "linked", "summary"]
"""`linked` only counts the loops that are in no project. A `summary` leaves out loops, decisions and proposals."""
Owners = defaultdict[int, list[str]]
"""The ids of the projects of each loop and decision, by its `id()`."""
UNLINKED_SESSIONS = 50
MOST_APPROVALS = 1000


class Node(Record):
    id: str
    kind: Kind
    label: str
    status: str
    day: date | None = None
    """When a loop is due, a decision was made, or anything else last moved."""
    path: str = ""
    anchor: str = ""
    line: int = 0
    file: str = ""
    # Factories, since copying a default for each of thousands of nodes is slow.
    projects: list[str] = Field(default_factory=list)
    notes: set[str] = Field(default_factory=set, exclude=True)
    """Every file that it drew on: whoever is shown it has drawn on them too."""


class Edge(Record):
    source: str
    target: str
    relation: Relation


class ProjectSummary(Record):
    id: str
    name: str
    open_loops: int
    overdue: int
    decisions: int
    sessions: int
    approvals: int
    proposals: int
    artifacts: int
    last_activity: date | None


class WorkGraph(Record):
    counts: dict[Kind, int]
    projects: list[ProjectSummary]
    nodes: list[Node]
    """Within a kind, the most pressing first."""
    edges: list[Edge]
    states: list[ProjectState] = Field([], exclude=True)
    notices: list[str] = Field([], exclude=True)

    def of_kind(self, kind: Kind) -> list[Node]:
        return [node for node in self.nodes if node.kind == kind]


def work_graph(scope: Scope, project: str | None = None, detail: Detail = "all") -> WorkGraph:
    """Of one project; or of the active ones, with what is open and belongs to none of them."""
    every_loop = project is None and detail == "all"
    found = survey(scope, None if project is None else find_project(project, scope), every_loop)
    graph = _Builder({state.project.id for state in found.states}, everything=project is None)
    graph.add_notes(found._replace(loops=[], decisions=[]) if detail == "summary" else found)
    graph.add_sessions()
    if detail != "summary":
        graph.add_proposals()

    hidden = withheld_from(scope, {file for node in graph.nodes.values() for file in node.notes})
    nodes = {node.id: node for node in graph.nodes.values() if hidden.isdisjoint(node.notes)}
    links = [*((owner, node.id, "has") for node in nodes.values() for owner in node.projects), *graph.links]
    held = Counter((owner, node.kind) for node in nodes.values() for owner in node.projects)
    kinds = Counter(node.kind for node in nodes.values())
    if project is None and detail == "linked":
        kinds["loop"] = count_loops(scope, found.freshness)
    return WorkGraph(
        counts={kind: kinds[kind] for kind in get_args(Kind)},
        projects=[_summary(state, held) for state in found.states],
        nodes=list(nodes.values()),
        edges=[
            Edge(source=source, target=target, relation=relation)
            for source, target, relation in dict.fromkeys(links)
            if source in nodes and target in nodes
        ],
        states=found.states,
        notices=found.notices,
    )


class _Builder:
    def __init__(self, project_ids: set[str], everything: bool) -> None:
        self.nodes: dict[str, Node] = {}
        self.links: list[tuple[str, str, Relation]] = []
        self._project_ids, self._everything = project_ids, everything
        self._at: defaultdict[tuple[str, int], list[str]] = defaultdict(list)

    def add(self, node: Node, projects: Iterable[str]) -> None:
        """A node that is there already gains the projects and the labels."""
        owners = self._project_ids.intersection(projects)
        if owners or self._everything or node.kind == "project":
            known = self.nodes.setdefault(node.id, node)
            known.projects.extend(sorted(owners.difference(known.projects)))
            known.notes.update(node.notes, [node.file])
            known.notes.discard("")
            self._at[node.file, node.line].append(node.id)

    def add_notes(self, found: Survey) -> None:
        owners: Owners = defaultdict(list)
        for state in found.states:
            project = state.project
            node = Node(id=project.id, kind="project", label=project.name, status=project.status)
            node.day, node.notes = state.last_activity, {project.origin, *(note.file for note in state.notes[:1])}
            self.add(node, ())
            for item in (*state.loops, *state.decisions):
                owners[id(item)].append(project.id)
            for made in project.knowledge:
                if made.generated:
                    self._add_file(made.file, "generated", made.notes, [project.id], made.title)

        self._add_loops(found.loops, owners)
        self._add_decisions(found.decisions, owners)

    def _add_loops(self, loops: list[Loop], owners: Owners) -> None:
        seen, today = Counter[tuple[str, str]](), date.today()
        for loop in loops:
            # Not its line, which changes whenever something is written above it.
            seen[loop.path, loop.text] += 1
            if not (self._everything or owners[id(loop)]):
                continue
            node_id = _id("loop", loop.path, loop.text, seen[loop.path, loop.text])
            status = "stale" if loop.stale else "overdue" if loop.due and loop.due < today else loop.status
            node = Node(id=node_id, kind="loop", label=loop.text, status=status, day=loop.due, **_place(loop))
            self.add(node, owners[id(loop)])

    def _add_decisions(self, decisions: list[Decision], owners: Owners) -> None:
        in_note = {decision.path: decision.decision_id for decision in decisions}
        for decision in decisions:
            node = Node(
                id=decision.decision_id,
                kind="decision",
                label=decision.title,
                status=decision.status,
                day=decision.date,
                **_place(decision),
            )
            node.notes = {note.file for note in decision.superseded_by}
            self.add(node, owners[id(decision)])
            self.links += [(node.id, in_note.get(note.path, ""), "superseded_by") for note in decision.superseded_by]

    def add_sessions(self) -> None:
        """With the approvals that they wait for, and what they made."""
        sessions = {session.id: session for session in linked_sessions(self._project_ids)}
        waiting = approvals.list_approvals("pending", MOST_APPROVALS)
        askers = {one.session_id: asker for one in waiting if (asker := get_session(one.session_id))}
        latest = latest_sessions([*OWNERS, "background"], UNLINKED_SESSIONS) if self._everything else []
        for session in [*latest, *filter(None, (get_session(asker.payer_id) for asker in askers.values()))]:
            if session.message_count:
                linked = LinkedSession(**dict(session), project_id=session.choices.get("project", ""))
                sessions.setdefault(session.id, linked)

        behind = work_records.files_behind([*sessions, *askers])
        unnamed, statuses = work_records.naming_private(sessions), work_records.job_statuses(sessions)
        for each in sessions.values():
            title = "Untitled session" if each.id in unnamed or not each.title else each.title
            node = Node(id=each.id, kind="session", label=title, status=statuses.get(each.id, each.origin))
            node.day, node.notes = date.fromtimestamp(each.updated_at), set(behind[each.id])
            self.add(node, [each.project_id])

        for approval in waiting:
            if asker := askers.get(approval.session_id):
                summary = shorten("; ".join(action.summary for action in approval.actions), 200)
                node = Node(id=approval.id, kind="approval", label=summary, status=approval.status)
                written = {file for action in approval.actions for file in action.writes if os.path.lexists(file)}
                node.day = date.fromtimestamp(approval.created_at)
                node.notes = behind[asker.id] | behind[asker.payer_id] | written
                self.add(node, [asker.choices.get("project", "")])
                self.links.append((asker.payer_id, approval.id, "awaits"))

        for session_id, kind, content in work_records.made_by(sessions):
            projects = [sessions[session_id].project_id]
            if kind == "file":
                node_id = self._add_file(content, "written", behind[session_id], projects)
            else:
                node_id = _id("art", session_id, content)
                node = Node(id=node_id, kind="artifact", label=shorten(content, 200), status=kind)
                node.day, node.notes = date.fromtimestamp(sessions[session_id].updated_at), set(behind[session_id])
                self.add(node, projects)
            self.links.append((session_id, node_id, "made"))

    def add_proposals(self) -> None:
        """Those that await review."""
        only = None if self._everything else next(iter(self._project_ids), None)
        for item in workforces.list_items(category="proposal", status="proposed", project_id=only):
            node = Node(id=item.id, kind="proposal", label=item.title, status=item.status, notes=set(item.labels))
            node.day = date.fromtimestamp(item.created_at)
            self.add(node, [item.project_id])
            self.links.append((item.session_id, item.id, "proposed"))
            for evidence in item.evidence:
                concerned = self._at.get((evidence.file, evidence.line), []) if evidence.file else [evidence.record_id]
                self.links += [(item.id, target, "concerns") for target in concerned]

    def _add_file(self, file: str, status: str, notes: Iterable[str], projects: list[str], title: str = "") -> str:
        """One that has gone since is left out."""
        file = well_formed(file)
        node_id = _id("art", file)
        if os.path.isfile(file):  # noqa: PTH113
            path = path_of(Path(file)) or file
            node = Node(id=node_id, kind="artifact", label=title or Path(file).name, status=status, notes=set(notes))
            node.path, node.anchor, node.file = path, path, file
            self.add(node, projects)
        return node_id


def _place(item: Placed) -> dict[str, Any]:
    return {"path": item.path, "anchor": item.anchor, "line": item.line, "file": item.file}


def _summary(state: ProjectState, held: Counter[tuple[str, Kind]]) -> ProjectSummary:
    project = state.project
    return ProjectSummary(
        id=project.id,
        name=project.name,
        open_loops=len(state.loops),
        overdue=len(state.overdue()),
        decisions=len(state.decisions),
        sessions=held[project.id, "session"],
        approvals=held[project.id, "approval"],
        proposals=held[project.id, "proposal"],
        artifacts=held[project.id, "artifact"],
        last_activity=state.last_activity,
    )


def _id(prefix: str, *parts: object) -> str:
    return f"{prefix}_{hashlib.sha256(repr(parts).encode()).hexdigest()[:12]}"
