"""The Work Graph, and a project's audit and brief."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from rich.text import Text

from sbtui.core.text import counted, shorten, visible
from sbtui.views import lists
from sbtui.views.projects import and_more, lines, plain_lines, section

if TYPE_CHECKING:
    from sbtui.context.projects.audit import Audit, Layer, Recommendation
    from sbtui.context.projects.brief import Brief
    from sbtui.context.work_graph import Node, ProjectSummary, WorkGraph

EACH_KIND = 5
_MARKS = {"ok": ("✓", "green"), "attention": ("!", "yellow"), "missing": ("✗", "red")}
_PRESSING = {"overdue": "red", "failed": "red", "pending": "yellow", "waiting": "yellow", "proposed": "yellow"}


def audit(result: Audit) -> Text:
    advice = [row for n, each in enumerate(result.recommendations, 1) for row in _recommendation(n, each)]
    return lines(
        [
            _title(result.name, result.project_id),
            *section(f"Context: {result.summary}", map(_layer, result.layers)),
            *(section("Recommendations", advice) if advice else []),
        ]
    )


def brief(result: Brief) -> Text:
    totals, actions, checked = result.project, result.actions, result.context_audit
    changed = [
        Text.assemble((f"{note.modified}  ", "dim"), (visible(note.path), "cyan")) for note in result.continuity.notes
    ]
    to_do = [*map(_node, actions.approvals), *map(lists.loop, actions.open_loops), *map(_node, actions.proposals)]
    decided = [row for item in result.decisions for row in lists.decision(item).split("\n")]
    decided += and_more(totals.decisions - len(result.decisions))
    layers = [_layer(layer) for layer in checked.layers]
    if checked.recommendations:
        layers.append(Text(f"`sb projects context-audit {totals.id}` says what to add.", "dim"))
    return lines(
        [
            _title(totals.name, totals.id),
            *plain_lines(result.description),
            _totals(totals),
            *(Text(visible(notice), "dim") for notice in result.notices),
            *section("Continuity", [*changed, *map(_node, result.continuity.sessions)]),
            *section("Actions", to_do, totals.approvals + totals.open_loops + totals.proposals),
            *section("Decisions", decided),
            *section("Artifacts", map(_node, result.artifacts), totals.artifacts),
            *section(f"Context: {checked.summary}", layers),
        ]
    )


def graph(result: WorkGraph) -> Text:
    """A tree for each project. One project is shown whole; of several, the first few of each kind."""
    held: defaultdict[str, defaultdict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for node in result.nodes:
        for owner in node.projects:
            held[owner][node.kind].append(node)
    rows, most = [], EACH_KIND if len(result.projects) > 1 else len(result.nodes)
    for project in result.projects:
        leaves: list[Text] = []
        for kind in result.counts:
            nodes = held[project.id][kind]
            leaves += map(_node, nodes[:most])
            leaves += and_more(len(nodes) - most, indent=10)
        rows += [_title(project.name, project.id), _totals(project)]
        rows += [Text.assemble(("└─ " if leaf is leaves[-1] else "├─ ", "dim"), leaf) for leaf in leaves]
        rows.append(Text())
    if not result.projects:
        rows += [Text("No projects. Make one with `sb projects create NAME` or `sb projects import FOLDER`."), Text()]
    if loose := Counter(result.counts) - Counter(n.kind for n in result.nodes if n.projects or n.kind == "project"):
        rows.append(Text(f"In no active project: {', '.join(counted(n, kind) for kind, n in loose.items())}"))
    return lines([*rows, Text(f"{counted(sum(result.counts.values()), 'node')}; --json has the edges too.", "dim")])


def _title(name: str, project_id: str) -> Text:
    return Text.assemble((visible(name), "bold"), (f"  {project_id}", "dim"))


def _totals(project: ProjectSummary) -> Text:
    loops = counted(project.open_loops, "open loop")
    if project.overdue:
        loops += f" ({project.overdue:,} overdue)"
    kinds = ("decision", "session", "approval", "proposal", "artifact")
    others = [counted(count, kind) for kind in kinds if (count := getattr(project, f"{kind}s"))]
    changed = f"last changed {project.last_activity}" if project.last_activity else "no notes"
    return Text(" · ".join([loops, *others, changed]), "dim")


def _node(node: Node) -> Text:
    place = f"{node.path}:{node.line}" if node.line else node.path or node.id
    day = f"due {node.day}" if node.kind == "loop" else node.day
    return Text.assemble(
        (f"{node.kind:<10}", "dim"),
        visible(shorten(node.label, 100)),
        (" · ", "dim"),
        (visible(node.status).replace("_", " "), _PRESSING.get(node.status, "dim")),
        (f" · {day}" if node.day else "", "dim"),
        (f"  {visible(place)}", "cyan" if node.path else "dim"),
    )


def _layer(layer: Layer) -> Text:
    return Text.assemble(_MARKS[layer.status], f" {layer.title:<22}", (visible(layer.summary), "dim"))


def _recommendation(number: int, advice: Recommendation) -> list[Text]:
    command = [Text(f"   {visible(advice.command)}", "cyan")] if advice.command else []
    return [Text(f"{number}. {visible(advice.text)}"), *command]
