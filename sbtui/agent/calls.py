"""Takes a step's tool calls through the one gate: prepare, authorize, ask if need be, run. Each gets one result."""

import asyncio
import json
import time
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from pydantic import ValidationError

from sbtui.agent.turn import Turn
from sbtui.core import events as ev
from sbtui.core.action import Action
from sbtui.core.errors import NotFound, SbError, describe, explain
from sbtui.core.text import CHARS_PER_TOKEN, did_you_mean, well_formed
from sbtui.policy.permissions import Rule, authorize
from sbtui.store import approvals
from sbtui.tools.base import Output, Prepared, ToolContext
from sbtui.tools.registry import tools_in

# One step's results may fill this share of the model's window, and no result more characters than this.
WINDOW_SHARE = 0.35
MOST_ROOM = 60_000
PRIVATE_SESSION = "this session has read a private note, and this is what the call will send"
MAY_HAVE_RUN = "this call was under way when sb stopped, so it may have happened already"


@dataclass
class Judged:
    call: ev.Call
    arguments: dict[str, Any]
    prepared: Prepared | None = None
    action: Action | None = None
    """Set if a person must approve it."""
    result: ev.ToolResult | None = None
    """Set if it is not to run."""
    located: set[str] = field(default_factory=set)
    """The notes that its paths led to, which even an error can speak of."""


async def run_next_calls(turn: Turn) -> None:
    """Runs the next batch of pending calls, or leaves the turn waiting for an approval of it."""
    calls = _next_batch(turn)
    context = tool_context(turn, sharing=len(turn.journal.pending))
    batch = await asyncio.to_thread(_judge_all, turn, calls, context)
    if asking := [item for item in batch if item.action and not item.result]:
        await _ask(turn, asking)
        return
    automatic = turn.journal.steps == 0
    announced = [
        ev.ToolCall(call_id=item.call.id, name=item.call.name, arguments=item.arguments, automatic=automatic)
        for item in batch
        if item.call.id not in turn.journal.started
    ]
    # A second run leaves a mark too, so that one approval cannot cover a third after another crash.
    again = [ev.ToolRetry(call_id=item.call.id) for item in batch if item.call.id in turn.journal.started]
    await turn.journal.record(*announced, *again)
    if _batch_kind(turn, calls[0]) == "edits" or automatic or len(batch) == 1:
        for item in batch:
            await turn.journal.record(*await _run(turn, item, context.room))
    else:
        async with asyncio.TaskGroup() as group:
            # Stored in the order of the calls, since some chat templates pair them with their results by position.
            for running in [group.create_task(_run(turn, item, context.room)) for item in batch]:
                await turn.journal.record(*await running)


def tool_context(turn: Turn, sharing: int = 1) -> ToolContext:
    model, journal = turn.provider.capabilities, turn.journal
    room = int(WINDOW_SHARE * model.context_window * CHARS_PER_TOKEN / max(sharing, 1))
    most_listed = None
    if model.provider == "local":
        from sbtui.agent.local.lists import most_shown

        most_listed = most_shown(journal.start.text)
    return ToolContext(
        session=turn.session,
        turn=journal.start.id,
        settings=turn.settings,
        scope=turn.scope,
        folder=turn.folder,
        filters=journal.start.filters,
        room=room if model.provider == "local" else min(room, MOST_ROOM),
        show=journal.show,
        record=journal.record,
        most_listed=most_listed,
        writable=turn.rights.writable,
        so_far=journal.so_far,
    )


def parse_arguments(call: ev.Call) -> dict[str, Any]:
    try:
        arguments = json.loads(call.arguments or "{}")
        json.dumps(arguments, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise SbError(f"The arguments are not valid JSON: {error}") from None
    if not isinstance(arguments, dict):
        raise SbError("The arguments must be a JSON object.")
    return arguments


def _batch_kind(turn: Turn, call: ev.Call) -> str:
    return turn.tools[call.name].batch if call.name in turn.tools else "side by side"


def _next_batch(turn: Turn) -> list[ev.Call]:
    pending = list(turn.journal.pending.values())
    kind = _batch_kind(turn, pending[0])
    return pending[:1] if kind == "alone" else list(takewhile(lambda call: _batch_kind(turn, call) == kind, pending))


def _judge_all(turn: Turn, calls: list[ev.Call], context: ToolContext) -> list[Judged]:
    rules = [Rule(*rule) for rule in approvals.rules_for(turn.session.payer_id, turn.settings.agent_profile)]
    batch = [Judged(call, {}) for call in calls]
    for item in batch:
        try:
            item.arguments = parse_arguments(item.call)
            item.prepared = _prepare(
                turn, item, replace(context, call_id=item.call.id, tool=item.call.name, located=item.located)
            )
            _judge(turn, item, item.prepared.action, rules)
        except Exception as error:
            item.result = _result(item.call, "error", explain(error))
        if item.result and item.call.id in turn.journal.started:
            # Or the model would take it that nothing was done, and try another way.
            item.result.content += f"\nNote: {MAY_HAVE_RUN}."
    return batch


def _prepare(turn: Turn, item: Judged, context: ToolContext) -> Prepared:
    # Every turn retrieves first, whichever tools its model is given.
    tools = turn.tools if turn.journal.steps else tools_in(["research"]) | turn.tools
    if not (tool := tools.get(item.call.name) or turn.equipment.stand_in(item.call.name)):
        raise NotFound(f"There is no tool named {item.call.name}.{did_you_mean(item.call.name, turn.tools)}")
    try:
        arguments = tool.arguments.model_validate(item.arguments)
    except ValidationError as error:
        raise SbError(f"Wrong arguments. {describe(error)}.") from None
    return tool.prepare(arguments, context)


def _judge(turn: Turn, item: Judged, action: Action, rules: list[Rule]) -> None:
    call, journal = item.call, turn.journal
    action = action.model_copy(update={"tool": call.name, "summary": action.summary or call.name})
    if not action.detail and item.arguments:
        action.detail, action.syntax = json.dumps(item.arguments, indent=2, ensure_ascii=False), "json"
    if action.sends and turn.has_read_private():
        action.always_asks = PRIVATE_SESSION
    if call.id in journal.started and action.effect != "read":
        action.always_asks = MAY_HAVE_RUN
    # `confirm_tools` is about what a model does, not the retrieval that the user's own message asks for.
    verdict = authorize(
        action, turn.rights if journal.steps else replace(turn.rights, confirm_tools=frozenset()), rules
    )
    asked, decision = journal.decided.get(call.id, (None, None))
    if verdict.answer == "no":
        item.result = _result(call, "denied", f"Not allowed: {verdict.reason}.")
    elif decision and not decision.approved:
        reason = f" Their reason: {decision.reason}" if decision.reason else ""
        item.result = _result(call, "denied", f"The user denied this call.{reason}")
    elif asked and asked.actions[call.id] == action:
        return
    elif verdict.answer == "ask" and not turn.can_ask:
        item.result = _result(call, "denied", "This call needs the user's approval, and nobody is there to give it.")
        item.result.denials = [ev.Denial(tool_name=call.name, tool_use_id=call.id, tool_input=item.arguments)]
    elif verdict.answer == "ask":
        item.action = action


async def _ask(turn: Turn, asking: list[Judged]) -> None:
    first = asking[0]
    if _batch_kind(turn, first.call) != "edits":
        asking = [first]
    actions = {item.call.id: item.action for item in asking if item.action}
    approval = approvals.Approval(
        session_id=turn.session.id, profile=turn.settings.agent_profile, actions=list(actions.values())
    )
    await asyncio.to_thread(approvals.file_approval, approval)
    await turn.journal.record(
        ev.ToolConfirm(
            approval_id=approval.id,
            call_id=first.call.id,
            tool=first.call.name,
            arguments=first.arguments,
            actions=actions,
        )
    )


async def _run(turn: Turn, item: Judged, room: int) -> list[ev.Event]:
    """The call's result, and any notices that come with it."""
    if item.result or not item.prepared:
        refusal = item.result or _result(item.call, "error", "The call could not be prepared.")
        return [refusal.model_copy(update={"notes": sorted(item.located)})]
    started = time.perf_counter()
    try:
        output = await item.prepared.run()
    except Exception as error:
        output = Output(explain(error), failed=True)
    result = _result(item.call, "error" if output.failed else "ok", _cut(output.content, room))
    result.summary = output.summary or result.summary
    result.passages, result.data, result.denials = output.passages, output.data, output.denials
    named = item.located if output.failed else ()
    result.notes = sorted({*named, *output.notes, *(passage.file for passage in output.passages)} - {""})
    result.withheld = output.withheld
    result.duration_ms = round((time.perf_counter() - started) * 1000)
    return [result, *turn.notices(output.notices)]


def _result(call: ev.Call, status: ev.ToolStatus, content: str) -> ev.ToolResult:
    content = well_formed(content)
    summary = "" if status == "ok" else content.partition("\n")[0][:200]
    return ev.ToolResult(call_id=call.id, name=call.name, status=status, content=content, summary=summary)


def _cut(content: str, room: int) -> str:
    """The last resort for a tool that did not keep to its room."""
    slack = 1000
    if len(content) <= room + slack:
        return content
    return f"{content[:room]}\n… {len(content) - room:,} more characters were cut. Ask for less at a time."
