"""The one way to a model. It applies privacy, checks the budget, streams the reply, and writes the ledger."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

from sbtui.agent import budget
from sbtui.agent.conversation import message_tokens
from sbtui.agent.journal import Journal
from sbtui.agent.turn import Halt, Turn
from sbtui.core import events as ev
from sbtui.core.text import estimate_tokens
from sbtui.core.usage import Usage
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.catalog import cost_of
from sbtui.providers.interface import Completion, Delta, Provider, Request, Retry
from sbtui.store.runtime import new_id

FLUSH_S = 0.25


async def call_model(turn: Turn, request: Request, call: ev.LlmCall) -> Completion:
    """Sends `request`, between its `llm.call` and its `llm.result`."""
    await _check_privacy(turn)
    async with _within_budget(turn, call) as notices:
        await turn.journal.record(*notices, call)
        return await _send(turn, request, call)


async def _send(turn: Turn, request: Request, call: ev.LlmCall) -> Completion:
    journal = turn.journal
    try:
        completion = await _stream(turn, request, call)
    except ProviderError:
        await end_open_call(journal, turn.provider, failed=True)
        raise
    window = turn.provider.capabilities.context_window
    text = completion.text if call.purpose == "turn" else ""
    if text and call.on_device and call.provider != "local" and not completion.calls:
        from sbtui.context.attribution import with_markers

        passages = [passage for result in journal.results for passage in result.passages]
        text = await asyncio.to_thread(with_markers, text, passages)
    await journal.record(
        _result(
            journal,
            call,
            completion.usage,
            text=text,
            thinking=completion.thinking,
            calls=_with_distinct_ids(completion.calls),
            provider_state=completion.provider_state,
            context_pct=round(100 * completion.usage.tokens / window, 1),
        ),
        *([ev.Notice(text=completion.notice)] if completion.notice else []),
    )
    return completion


def describe_call(turn: Turn, prompt_tokens: int, purpose: ev.Purpose = "turn") -> ev.LlmCall:
    model = turn.provider.capabilities
    estimate = Usage(prompt_tokens=prompt_tokens, calls=1, estimated=True)
    estimate.cost_usd = turn.provider.cost(estimate)
    return ev.LlmCall(
        provider=model.provider,
        model=model.model,
        on_device=model.on_device,
        step=turn.journal.steps + 1,
        purpose=purpose,
        estimate=estimate,
    )


def request_tokens(request: Request) -> int:
    tools = sum(estimate_tokens(f"{tool.name}{tool.description}{tool.parameters}") for tool in request.tools)
    return tools + sum(map(message_tokens, request.messages))


async def end_open_call(journal: Journal, provider: Provider | None, failed: bool = False) -> None:
    """Gives a call that was cut short its result: the text that came, and an estimate of what it cost."""
    if not (call := journal.open_call):
        return
    text = "".join(piece.text for piece in journal.streamed if not piece.thinking)
    thinking = "".join(piece.text for piece in journal.streamed if piece.thinking)
    usage = call.estimate.model_copy(update={"completion_tokens": estimate_tokens(text + thinking)})
    if call.provider == "local" or (failed and not journal.streamed):
        usage = Usage()
    elif provider:
        usage.cost_usd = provider.cost(usage)
    elif not call.on_device:
        # Its process died. If its provider has since left the config, the price of the prompt stands.
        with suppress(ProviderError):
            usage.cost_usd = cost_of(call.provider, call.model, usage)
    context_pct = journal.session.context_pct
    await journal.record(
        _result(journal, call, usage, text=text, thinking=thinking, finished=False, context_pct=context_pct)
    )


def _result(journal: Journal, call: ev.LlmCall, usage: Usage, **reply: object) -> ev.LlmResult:
    same = call.model_dump(include={"provider", "model", "step", "purpose"})
    return ev.LlmResult.model_validate({**same, **reply, "usage": usage, "duration_ms": journal.ms_since(call)})


def _with_distinct_ids(calls: list[ev.Call]) -> list[ev.Call]:
    """Some servers give the calls of one step no id, or all the same one."""
    if len({call.id for call in calls} - {""}) == len(calls):
        return calls
    return [call.model_copy(update={"id": new_id("call")}) for call in calls]


@asynccontextmanager
async def _within_budget(turn: Turn, call: ev.LlmCall) -> AsyncIterator[list[ev.Event]]:
    """Near the end of a budget, calls take turns, so that sub-agents cannot pass it all at once."""
    traffic = turn.traffic
    async with traffic.changed:
        while True:
            notices, calls_left = await asyncio.to_thread(budget.check, turn, call)
            if not traffic.under_way or traffic.under_way < calls_left:
                break
            await traffic.changed.wait()
        traffic.under_way += 1
    try:
        yield notices
    finally:
        async with traffic.changed:
            traffic.under_way -= 1
            traffic.changed.notify_all()


async def _check_privacy(turn: Turn) -> None:
    """The conversation leaves out what was private when the turn began; a note may have been marked since."""
    if turn.provider.capabilities.on_device:
        return
    if await asyncio.to_thread(turn.has_read_private):
        raise Halt("failed", "A note that this turn drew on is now private, so nothing more was sent. Ask again.")


async def _stream(turn: Turn, request: Request, call: ev.LlmCall) -> Completion:
    journal = turn.journal
    saving = asyncio.create_task(_save_pieces(journal))
    try:
        async with aclosing(turn.provider.complete(request)) as reply:
            async for item in reply:
                match item:
                    case Delta() if call.purpose == "turn":
                        journal.streamed.append(piece := ev.LlmDelta(text=item.text, thinking=item.thinking))
                        journal.show(piece)
                    case Retry():
                        await journal.record(ev.Notice(text=item.text))
                    case Completion():
                        return item
    finally:
        saving.cancel()
    raise ProviderError(f"{call.provider} ended its reply early. Send the message again.", "unavailable")


async def _save_pieces(journal: Journal) -> None:
    """Stores the reply in batches as it streams, so that a crash loses at most a moment of it."""
    saved = 0
    while True:
        await asyncio.sleep(FLUSH_S)
        pieces, saved = journal.streamed[saved:], len(journal.streamed)
        if text := "".join(piece.text for piece in pieces if not piece.thinking):
            await journal.record(ev.LlmDelta(text=text), quietly=True)
