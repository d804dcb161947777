"""Makes a background turn a workforce role: its limits, its procedures, and the reports that it starts from."""

import asyncio
import re
from collections.abc import AsyncGenerator
from dataclasses import replace
from datetime import date
from typing import Any

from sbtui.agent.turn import Halt, Turn
from sbtui.context.markers import defuse_markers
from sbtui.core import events as ev
from sbtui.core.findings import Finding, ReportScope
from sbtui.core.model import Strict
from sbtui.core.text import counted, shorten
from sbtui.core.usage import Usage
from sbtui.notes import readers
from sbtui.notes.privacy import withheld_from
from sbtui.notes.readers.frontmatter import read_properties
from sbtui.providers.catalog import LOCAL
from sbtui.providers.interface import Capabilities, Completion, Delta, Request, Retry
from sbtui.store import history, workforces
from sbtui.store.runtime import new_id
from sbtui.store.sessions import get_session
from sbtui.store.workforces import RoleRun, Run
from sbtui.tools.base import Output, Tool, ToolContext, read_tool
from sbtui.tools.findings import Report, as_output
from sbtui.tools.registry import Equipment, Toolbox, tools_in
from sbtui.tools.skills import Skill, find_skill

LIMITS: dict[str, Any] = {
    "permission_mode": "ask",
    "approval_mode": "read_only",
    "chat_mode": "ask",
    "web": "off",
    "subagents": False,
    "failover": False,
}
"""The settings of every role, whatever its spec, the config or a variable says."""
HAND_OFF = "prerequisite_findings"
MOST_HANDED_ON = 200
MOST_SUMMED_UP = 5
INSTRUCTIONS = """\
You are one role of a workforce that the user reviews later. You can only read: you never write, send or publish.
Your reports have already run, and their findings are already before the user, so do not repeat them. Add your \
judgement: what matters most, what they have in common, what they miss. Reply with a summary of two or three \
sentences, then at most ten lines of these forms, each citing the passages that it rests on:

PROPOSAL: what needs attention | why | the next step [1]
LESSON: one sentence worth remembering [2]
DRAFT: a post of at most 280 characters, only if your goal asks for posts [3]

A line without a citation is dropped. If you have nothing to add, give the summary alone."""


class Nothing(Strict):
    pass


def report_tools() -> dict[str, Tool[Any]]:
    return {name: tool for name, tool in tools_in(["projects"]).items() if tool.arguments is ReportScope}


def reports_of(skill: Skill) -> list[str]:
    """The reports among a skill's `allowed-tools`, which may also name the tools of other programs."""
    properties, _ = read_properties(readers.read_text(skill.file))
    named = re.findall(r"\w+", " ".join(properties.get("allowed-tools", [])))
    return [name for name in dict.fromkeys(named) if name in report_tools()]


async def take_role(turn: Turn) -> bool:
    """Equips and frames `turn` as the role that its session was made for. False if it was made for none."""
    role = await asyncio.to_thread(workforces.role_in, turn.session.id)
    run = role and await asyncio.to_thread(workforces.get_run, role.run_id)
    if not (role and run):
        return False
    model = turn.provider.capabilities
    if not (model.on_device or role.may_be_hosted):
        raise Halt("failed", f"{model.model} is not on this device. To use it, name it with --provider and --model.")
    turn.settings = turn.settings.model_copy(update=LIMITS)
    turn.rights = replace(turn.rights, permission_mode="ask", approval_mode="read_only")
    turn.equipment = await Toolbox(turn.folder).equip(turn.settings, turn.scope, model)
    # The user may go on to chat in the session: that is still read-only, but no run.
    if turn.journal.start.text == role.goal:
        await asyncio.to_thread(_add_procedures, turn, run, role)
        if model.provider == LOCAL.provider:
            turn.provider = LocalRole()
        if not turn.journal.context:
            await turn.journal.record(_context(turn, run, role))
    return True


def _add_procedures(turn: Turn, run: Run, role: RoleRun) -> None:
    skills, known = [find_skill(name, turn.scope) for name in role.skills], turn.equipment
    procedures = [f"## {skill.name}\n\n{skill.body()}" for skill in skills]
    tools = known.tools | {name: tool for name, tool in report_tools().items() if name in role.reports}
    if role.depends_on:
        description = "What the roles before this one found."
        tools[HAND_OFF] = read_tool(HAND_OFF, description, Nothing, lambda _, context: _hand_off(run, role, context))
    turn.equipment = Equipment(
        tools,
        [*known.instructions, INSTRUCTIONS, *["# Role SOPs"] * bool(skills), *procedures],
        [*known.notes, *(label for skill in skills for label in skill.labels())],
        known.notices,
        read_only=True,
    )


def _context(turn: Turn, run: Run, role: RoleRun) -> ev.TurnContext:
    from sbtui.tools.research import Search

    reads = [(name, run.scope.model_dump_json()) for name in role.reports]
    reads += [(HAND_OFF, "{}")] * bool(role.depends_on)
    query = role.goal.partition("\n\n")[0]
    reads = reads or [("local_search", Search(query=query).model_dump_json(exclude_none=True))]
    return ev.TurnContext(
        said=role.goal,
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
        judged = before.role_id in role.depends_on and before.choices["provider"] != LOCAL.provider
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
    # Titles hold figures that a report worked out, which no passage states: so each names its place, and cites nothing.
    weightiest = map(Finding.model_validate, findings[:MOST_SUMMED_UP])
    lines = [f"- {shorten(finding.title, 200)} (`{finding.evidence[0].place}`)" for finding in weightiest]
    return defuse_markers("\n".join([heading, *lines]))
