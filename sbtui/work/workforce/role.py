"""Makes a background turn a workforce role: its limits, and the reports that it starts from."""

import asyncio
import json
from collections.abc import AsyncGenerator
from dataclasses import replace
from datetime import date
from typing import Any

from sbtui.agent.turn import Halt, Turn
from sbtui.context.markers import defuse_markers
from sbtui.core import events as ev
from sbtui.core.findings import Finding
from sbtui.core.model import Strict
from sbtui.core.text import counted, shorten
from sbtui.core.usage import Usage
from sbtui.notes.privacy import withheld_from
from sbtui.providers.capabilities import Capabilities
from sbtui.providers.catalog import LOCAL
from sbtui.providers.interface import Completion, Delta, Request, Retry
from sbtui.store import history, workforces
from sbtui.store.runtime import new_id
from sbtui.store.sessions import get_session
from sbtui.store.workforces import RoleRun, Run
from sbtui.tools.base import Output, Tool, ToolContext, read_tool
from sbtui.tools.findings import Report, as_output
from sbtui.tools.reports.tool import load_report
from sbtui.work.workforce.briefs import LIMITS

HAND_OFF = "prerequisite_findings"
MOST_HANDED_ON = 200
MOST_SUMMED_UP = 5


class Nothing(Strict):
    pass


async def take_role(turn: Turn, run: Run, role: RoleRun) -> None:
    model = turn.provider.capabilities
    if not (model.on_device or role.may_be_hosted):
        raise Halt("failed", f"{model.model} is not on this device. To use it, name it with --provider and --model.")
    turn.settings = turn.settings.model_copy(update=LIMITS)
    turn.rights = replace(turn.rights, permission_mode="ask", approval_mode="read_only")
    tools = await asyncio.to_thread(_own_tools, run, role)
    turn.equipment = replace(turn.equipment, tools=turn.equipment.tools | tools, read_only=True)
    if model.provider == LOCAL.provider:
        turn.provider = LocalRole()
    if not turn.journal.context:
        await turn.journal.record(_context(turn, run, role))


def _own_tools(run: Run, role: RoleRun) -> dict[str, Tool[Any]]:
    tools: dict[str, Tool[Any]] = {name: load_report(name) for name in role.reports}
    if role.depends_on:
        description = "What the roles before this one found."
        tools[HAND_OFF] = read_tool(HAND_OFF, description, Nothing, lambda _, context: _hand_off(run, role, context))
    return tools


def _context(turn: Turn, run: Run, role: RoleRun) -> ev.TurnContext:
    reads = [(name, run.scope.model_dump_json()) for name in role.reports]
    if role.depends_on:
        reads.append((HAND_OFF, "{}"))
    query = role.request.goal.partition("\n\n")[0]
    reads = reads or [("local_search", json.dumps({"query": query}))]
    return ev.TurnContext(
        said=turn.journal.start.text,
        preamble=f"Today is {date.today():%A, %Y-%m-%d}.",
        query=query,
        calls=[ev.Call(id=new_id("read"), name=name, arguments=arguments) for name, arguments in reads],
        notes=turn.equipment.notes,
        hosted=not turn.scope.private,
        left_out=turn.left_out,
    )


def _hand_off(run: Run, role: RoleRun, context: ToolContext) -> Output:
    items = workforces.found_by(run, role.depends_on, ["proposed", "reviewed", "promoted"], MOST_HANDED_ON)
    hidden = withheld_from(context.scope, {file for item in items for file in item.labels})
    shown = [Finding.model_validate(item.model_dump()) for item in items if hidden.isdisjoint(item.labels)]
    report = Report(shown, f"From {', '.join(role.depends_on)}.", withheld=len(hidden))
    for before in workforces.roles_of(run.id):
        judged = before.role_id in role.depends_on and before.provider != LOCAL.provider
        if judged and (session := get_session(before.session_id)):
            files = [file for file, _ in history.files_drawn_on(session)]
            if not withheld_from(context.scope, files):
                report.checked += f"\n{before.role_id} says: {before.summary}"
                report.notes += files
    return as_output(report, context.room)


class LocalRole:
    """`local` as a role. With no model to judge, it sums up what its reads gave."""

    @property
    def capabilities(self) -> Capabilities:
        return LOCAL

    async def complete(self, request: Request) -> AsyncGenerator[Delta | Retry | Completion, None]:
        text = "\n\n".join(map(_sum_up, request.messages[-1].results))
        yield Completion(text, Usage(calls=1))

    def cost(self, usage: Usage) -> float | None:
        return 0.0


def _sum_up(result: ev.ToolResult) -> str:
    if result.status != "ok":
        return f"{result.name} failed: {result.summary}"
    if "findings" not in result.data:
        if result.data.get("relevance", {}).get("confidence", 1) < 0.5 or not result.passages:
            return "Nothing in the notes bears on this goal."
        best = {passage.path: passage for passage in reversed(result.passages[:MOST_SUMMED_UP])}
        lines = [f"- {defuse_markers(passage.title)} [{passage.n}]" for passage in reversed(best.values())]
        return "\n".join(["These notes bear on the goal. Proposals need a skill with a report, or a model.", *lines])
    findings = result.data["findings"]
    heading = f"{result.data['checked']} {counted(len(findings), 'finding')}{':' if findings else '.'}".strip()
    weightiest = map(Finding.model_validate, findings[:MOST_SUMMED_UP])
    lines = [f"- {shorten(one.title, 200)} ({shorten(one.evidence[0].place, 200)})" for one in weightiest]
    # Quoted as a block, since a title may name a missing note or give a figure that a report worked out.
    return "\n".join([defuse_markers(heading), *(["```", *lines, "```"] if lines else [])])
