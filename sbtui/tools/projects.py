"""The tools that read projects. What they need is imported on use, since most turns only offer them."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.model import Strict
from sbtui.core.text import counted
from sbtui.tools.base import Output, ToolContext, read_tool
from sbtui.tools.research import fitting

if TYPE_CHECKING:
    from sbtui.context.work_graph import Node, ProjectSummary


class Which(Strict):
    project: str = Field("", description="An id or a name; by default, this session's project")


class GraphPart(Strict):
    project: str = Field("", description="An id or a name; by default, all projects")
    kind: Literal["project", "loop", "decision", "session", "approval", "proposal", "artifact"] | None = Field(
        None, description="What to list; by default the projects, or all that is linked to the one named"
    )
    offset: int = Field(0, ge=0, description="Items to skip")


class Wanted(Strict):
    query: str = Field("", description="Search the project's generated files instead")


def _brief(given: Which, context: ToolContext) -> Output:
    from sbtui.context.projects.brief import brief

    if not (which := given.project or context.settings.project):
        raise SbError("Name a project. work_graph lists them.")
    found = brief(which, context.scope)
    audit, actions = found.context_audit, found.actions
    lines = [_totals(found.project), found.description, f"Context: {audit.summary}."]
    lines += [f"- {layer.title}: {layer.status}; {layer.summary}" for layer in audit.layers]
    lines += [f"Recommended: {each.text} {each.command}".rstrip() for each in audit.recommendations]
    lines += [f"{note.path} changed on {note.modified}" for note in found.continuity.notes]
    records = [*found.continuity.sessions, *actions.approvals, *actions.proposals, *found.artifacts]
    passages = [_total(context, found.project.name, [*lines, *map(_line, records)])]
    for loop in actions.open_loops:
        place = loop.model_dump(include={"path", "anchor", "title", "line", "text", "file"})
        about = ", ".join(filter(None, ["open loop", f"due: {loop.due}" if loop.due else "", *loop.reasons]))
        passages.append(Passage(**place, end_line=loop.line, about=about))
    for made in found.decisions:
        place = made.model_dump(include={"path", "anchor", "title", "line", "file"})
        about = f"decision, status: {made.status}" + (f", date: {made.date}" if made.date else "")
        passages.append(Passage(**place, end_line=made.line, text=made.rationale, about=about))
    return Output(summary=found.project.name, passages=fitting(passages, context.room), notes=sorted(found.notes))


def _graph(given: GraphPart, context: ToolContext) -> Output:
    from sbtui.context.work_graph import work_graph

    graph = work_graph(context.scope, given.project or None, "all" if given.kind else "linked")
    kind = given.kind or (None if given.project else "project")
    summaries = {each.id: each for each in graph.projects}
    links: dict[str, list[str]] = {}
    for edge in graph.edges:
        if edge.relation != "has":
            links.setdefault(edge.source, []).append(f"{edge.relation} {edge.target}")

    def passage(node: "Node") -> Passage:
        if node.kind == "project":
            return _total(context, node.label, [_totals(summaries[node.id])])
        ties = [*(f"in {summaries[owner].name}" for owner in node.projects), *links.get(node.id, [])[:10]]
        if not node.line:
            return _total(context, node.kind.capitalize(), [_line(node), *ties])
        about = ", ".join(filter(None, [f"{node.kind} {node.id}", node.status, str(node.day or ""), *ties]))
        place = node.model_dump(include={"path", "anchor", "line", "file"})
        return Passage(**place, end_line=node.line, title=node.kind.capitalize(), text=node.label, about=about)

    nodes = graph.of_kind(kind) if kind else graph.nodes
    # No item takes fewer than 50 characters, so these are more than enough.
    passages = fitting([passage(node) for node in nodes[given.offset :][: context.room // 50 + 1]], context.room)
    end = given.offset + len(passages)
    totals = ", ".join(counted(count, name) for name, count in graph.counts.items())
    shown = [*nodes[given.offset : end], *graph.of_kind("project")]
    return Output(
        content=f"These are {given.offset + 1} to {end}. Go on with offset={end}." if end < len(nodes) else "",
        summary=counted(len(nodes), kind or "item"),
        passages=[*passages, _total(context, "Total", [totals])],
        notes=sorted({file for node in shown for file in node.notes}),
        data={"counts": graph.counts},
    )


def _knowledge(given: Wanted, context: ToolContext) -> Output:
    from sbtui.context.projects.previews import Previews, generated_passages, previews
    from sbtui.notes.projects import find_project

    project = find_project(context.settings.project)
    # What a workforce wrote must not come back to one as evidence.
    generated = context.session.origin != "background"
    if not given.query:
        found = previews(project, context.scope, context.filters, context.room, generated)
    else:
        found = generated_passages(project, context.scope, given.query) if generated else Previews(passages=[])
    return Output(
        content=f"{counted(found.more, 'more note')} did not fit; search finds them." if found.more else "",
        summary=counted(len(found.passages), "passage" if given.query else "preview"),
        passages=found.passages,
        notes=found.notes,
        withheld=found.withheld,
    )


def _totals(project: "ProjectSummary") -> str:
    counts = project.model_dump(exclude={"id", "name", "last_activity"})
    listed = ", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in counts.items())
    return f"{project.name} ({project.id}). {listed}, last activity: {project.last_activity or 'none'}"


def _line(node: "Node") -> str:
    facts = ", ".join(filter(None, [node.status, str(node.day or ""), node.path]))
    return f"{node.kind} {node.id} ({facts}): {node.label}"


def _total(context: ToolContext, title: str, lines: list[str]) -> Passage:
    text = "\n".join(filter(None, lines))
    return Passage(kind="total", path=context.tool, anchor=context.tool, title=title, text=text)


project_brief = read_tool(
    "project_brief", "Where a project stands: open tasks, decisions, sessions, proposals, gaps.", Which, _brief
)
work_graph = read_tool(
    "work_graph", "List and count projects, and the tasks, decisions and records linked to them.", GraphPart, _graph
)
project_knowledge = read_tool(
    "project_knowledge", "Show the start of each note in this session's project.", Wanted, _knowledge
)
