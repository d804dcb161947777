"""Workforce runs, what they found, and the dashboard."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from sbtui.core.text import counted, shorten, visible
from sbtui.views.workforces import indented, status, table, when

if TYPE_CHECKING:
    from sbtui.store.workforces import Item, RoleRun
    from sbtui.work.workforce.dashboard import Dashboard
    from sbtui.work.workforce.review import Items
    from sbtui.work.workforce.runs import RunState

URGENT_RANK = 80
MOST_PROJECTS = 15


def run(state: RunState) -> RenderableType:
    if state.dry_run:
        return _dry_run(state)
    rows = ((role.role_id, role.wave, status(role.status), outcome(role)) for role in state.roles)
    parts: list[RenderableType] = [
        Text.assemble((visible(state.title), "bold"), f"  {state.id}  ", status(state.status)),
        table(["role", "wave", "status", ""], rows),
    ]
    for role in state.roles:
        if role.summary and (role.provider != "local" or not (role.reports or role.depends_on)):
            parts += [Text(), Text.assemble((f"{role.role_id}: ", "bold"), visible(role.summary))]
    parts += _section("Needs you first", [line(one) for one in state.top])
    closing = [state.problem]
    if more := state.awaiting - len(state.top):
        closing.append(f"{more:,} more await review: see `sb workforce proposals list` and `lessons list`.")
    if state.status == "running":
        closing.append(f"It goes on in the background. `sb workforce continue {state.id}` shows how far it is.")
    elif state.status == "completed" and not state.awaiting and not any(role.reason for role in state.roles):
        closing.append("Nothing awaits your review.")
    if state.files:
        first, *others = state.files
        closing.append(f"Wrote {first} and {len(others):,} more" if others else f"Wrote {first}")
    return Group(*parts, Text(), Text(visible("\n".join(filter(None, closing)))))


def items(found: Items) -> RenderableType:
    if not found.items:
        return Text("None match. `sb workforce run ID --no-detach` looks for some; `sb workforce list` gives the ids.")
    return Group(*map(line, found.items), *_more(found.count - len(found.items), "add --limit 0 for all"))


def line(one: Item) -> RenderableType:
    state = Text() if one.status == "proposed" else Text.assemble("  ", status(one.status))
    facts = f"{one.evidence[0].place} · {one.kind} · {one.id}"
    heading = Text.assemble(
        ("● ", "red" if one.rank >= URGENT_RANK else "dim"), visible(shorten(one.title, 200)), state
    )
    return Group(heading, indented(Text(visible(facts), "dim")))


def item(one: Item) -> RenderableType:
    judgement = one.facts.get("judgement")
    said = [one.detail, judgement and f"The model adds: {judgement}", one.action and f"Next: {one.action}"]
    evidence = [
        Text.assemble((visible(each.place), "underline"), "  ", visible(shorten(each.text or each.title, 300)))
        for each in one.evidence
    ]
    return Group(
        Text.assemble((visible(one.title), "bold"), "  ", status(one.status)),
        Text(visible(f"{one.kind} · {one.workforce_id}, {one.role_id} · {when(one.created_at)} · {one.id}"), "dim"),
        *(Text(visible(text)) for text in said if text),
        *_section("Evidence", [*evidence]),
    )


def judged(one: Item) -> Text:
    done = "Promoted to a memory" if one.status == "promoted" else one.status.capitalize()
    return Text(visible(f"{done}: {one.title}"))


def dashboard(board: Dashboard) -> RenderableType:
    waiting = [counted(counts.get("proposed", 0), name[:-1]) for name, counts in board.counts.items()]
    standings = (
        (
            one.id,
            status(one.state),
            one.pending_proposals,
            one.pending_lessons,
            when(one.last_run.created_at) if one.last_run else "",
        )
        for one in board.workforces
    )
    runs = [(one.id, one.workforce_id, status(one.status), when(one.created_at)) for one in board.recent_runs]
    pressing = sorted(board.projects, key=lambda one: (-one.overdue, -one.proposals))[:MOST_PROJECTS]
    projects = [
        (shorten(one.name, 30), one.open_loops, one.overdue, one.proposals, one.last_activity or "") for one in pressing
    ]
    return Group(
        Text(f"Awaiting review: {', '.join(waiting)}", "bold"),
        *_section("Proposals", list(map(line, board.pending_proposals))),
        *_section("Lessons", list(map(line, board.pending_lessons))),
        Text(),
        table(["workforce", "state", "proposals", "lessons", "last run"], standings),
        *_section("Recent runs", [table(["id", "workforce", "status", "started"], runs)] if runs else []),
        *_section(
            "Projects", [table(["name", "open", "overdue", "proposals", "last activity"], projects)] if projects else []
        ),
        *_more(len(board.projects) - len(projects), "see `sb work graph`"),
        *(Text(visible(notice), "yellow") for notice in board.notices),
    )


def _dry_run(state: RunState) -> RenderableType:
    named = state.scope.projects
    scope = "every active project" if named is None else ", ".join(named)
    parts: list[RenderableType] = [
        Text.assemble((visible(state.title), "bold"), "  dry run: nothing was changed"),
        Text(visible(f"Over {scope}, in {state.folder}"), "dim"),
    ]
    for role in state.roles:
        choices = role.request.choices
        rows = {
            "goal": role.request.goal,
            "session": f"{role.request.engine} {role.request.runner_kind}, {role.provider}/{choices['model']}",
            "rights": f"{choices['permission_mode']}, {choices['approval_mode']}, web {choices['web']}",
            "tool sets": ", ".join(choices["tool_sets"]),
            "Role SOPs": ", ".join(role.skills),
            "reports": ", ".join(role.reports),
            "after": ", ".join(role.depends_on),
        }
        request = indented(table(["", ""], ((name, value) for name, value in rows.items() if value)))
        parts += _section(f"Wave {role.wave}: {role.role_id}", [request])
    return Group(*parts, *_section("It would write", [indented(Text(visible(file))) for file in state.files]))


def outcome(role: RoleRun) -> str:
    if role.status != "completed":
        return role.reason or (role.session_id if role.status == "running" else "")
    counts = {"new": role.new, "closed": role.closed, "dropped for want of evidence": role.unsupported}
    found = [f"{role.found:,} found"] if role.reports or role.found else []
    told = ", ".join([*found, *(f"{count:,} {word}" for word, count in counts.items() if count)])
    return ". ".join(filter(None, [told, role.reason]))


def _more(count: int, how: str) -> list[Text]:
    return [Text(f"{count:,} more: {how}.", "dim")] if count else []


def _section(title: str, views: list[RenderableType]) -> list[RenderableType]:
    return [Text(), Text(visible(title), "bold"), *views] if views else []
