"""One step of a turn: make room in the window if need be, then ask the model, moving down the failover list."""

import asyncio

from sbtui.agent import prompts
from sbtui.agent.conversation import Conversation, load_conversation, message_tokens
from sbtui.agent.gate import call_model, describe_call, request_tokens
from sbtui.agent.models import failover_notice, next_provider
from sbtui.agent.turn import Halt, Turn
from sbtui.core import events as ev
from sbtui.core.text import CHARS_PER_TOKEN, estimate_tokens
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.interface import Message, Request

# Shares of the model's window. Token counts are estimates and the reply needs room, hence the margin.
COMPACT_ABOVE = 0.7
KEEP_RECENT = 0.2
SUMMARISE_AT_ONCE = 0.5
SUMMARY_SIZE = 0.08
LONGEST_SUMMARY_WORDS = 900


async def take_step(turn: Turn) -> None:
    overflowed = False
    while True:
        try:
            await _ask(turn, must_compact=overflowed)
            return
        except ProviderError as error:
            overflowed = error.kind == "overflow"
            if not overflowed:
                await _fail_over(turn, error)


async def _ask(turn: Turn, must_compact: bool) -> None:
    model, settings = turn.provider.capabilities, turn.settings
    tools = [tool.spec for tool in turn.tools.values()] if model.tools else []
    instructions = [turn.profile.instructions, *turn.equipment.instructions]
    system = Message("system", prompts.system_prompt(instructions, bool(tools)))
    fixed_tokens = request_tokens(Request([system], tools))
    conversation = await current_conversation(turn)
    if must_compact or fixed_tokens + conversation.tokens > COMPACT_ABOVE * model.context_window:
        compacted = await compact(turn, keep=0 if must_compact else KEEP_RECENT)
        conversation = await current_conversation(turn)
        if (must_compact and not compacted) or fixed_tokens + conversation.tokens > model.context_window:
            raise Halt("failed", f"This is too long for {model.model}. Shorten it, lower /topk or pick a larger model.")
    call = describe_call(turn, fixed_tokens + conversation.tokens)
    call.sent = sorted(conversation.unsent)
    messages = [system, *conversation.messages()]
    if settings.reflect_every and turn.journal.steps and turn.journal.steps % settings.reflect_every == 0:
        call.nudge = prompts.REFLECT
        messages.append(Message("user", call.nudge))
    await call_model(turn, Request(messages, tools, settings.think_level, settings.stream), call)
    if turn.journal.answered and not turn.journal.reply:
        # After its tools have run, a model may well have nothing to add.
        if turn.journal.steps == 1:
            raise Halt("failed", f"{model.model} sent an empty reply. Send the message again, or pick another model.")
        await turn.journal.record(ev.Notice(text=f"{model.model} used its tools, and ended without a reply."))


async def current_conversation(turn: Turn) -> Conversation:
    """The conversation up to the latest event."""
    model, left_out, cached = turn.provider.capabilities, turn.left_out, turn.conversation
    turn.conversation = await asyncio.to_thread(load_conversation, turn.session, model, left_out, cached)
    return turn.conversation


async def _fail_over(turn: Turn, error: ProviderError) -> None:
    failed = turn.provider.capabilities
    # What was gathered for a model on the device may be private, so it never moves to a hosted one.
    on_device = failed.on_device or turn.scope.private
    provider = await asyncio.to_thread(next_provider, turn.settings, failed, turn.tried, on_device)
    if not provider:
        if turn.settings.failover:
            where = "on this device " * on_device
            await turn.journal.record(ev.Notice(text=f"No other provider {where}in failover_providers is ready."))
        raise error
    turn.provider = provider
    await turn.journal.record(
        ev.Error(stage="provider", text=str(error)),
        ev.Notice(text=failover_notice(failed, provider.capabilities)),
    )


async def compact(turn: Turn, keep: float, everything: bool = False) -> bool:
    """Summarises the oldest messages, a piece at a time, until at most `keep` of the window is left as it was.

    The step in hand always stays, unless `everything` goes. False if there was nothing to summarise.
    """
    model = turn.provider.capabilities
    compacted = False
    while True:
        conversation = await current_conversation(turn)
        messages = conversation.messages()
        summarised = 1 if conversation.compaction else 0
        cuts = [*conversation.cuts, (conversation.last_id + 1, len(messages))] if everything else conversation.cuts
        cuts = [cut for cut in cuts if cut[1] > summarised]
        if not cuts or _tokens(messages[summarised:]) <= keep * model.context_window:
            return compacted
        kept_from, count = _choose_cut(messages, cuts, model.context_window, keep)
        summary = await _summarise(turn, messages[:count], conversation)
        left_pct = 100 * (estimate_tokens(summary) + _tokens(messages[count:])) / model.context_window
        await turn.journal.record(
            ev.Compaction(
                summary=summary,
                kept_from=kept_from,
                left_out=list(conversation.left_out),
                provider=model.provider,
                on_device=model.on_device,
                context_pct=round(left_pct, 1),
            )
        )
        compacted = True


def _choose_cut(messages: list[Message], cuts: list[tuple[int, int]], window: int, keep: float) -> tuple[int, int]:
    """The earliest cut that leaves little enough, or else the latest that one request can take in."""
    before = [0]
    for message in messages:
        before.append(before[-1] + message_tokens(message))
    fitting = [cut for cut in cuts if before[cut[1]] <= SUMMARISE_AT_ONCE * window] or cuts[:1]
    return next((cut for cut in fitting if before[-1] - before[cut[1]] <= keep * window), fitting[-1])


async def _summarise(turn: Turn, messages: list[Message], conversation: Conversation) -> str:
    window = turn.provider.capabilities.context_window
    record = "\n\n".join(map(_as_record, messages)).encode()
    piece_size = int(SUMMARISE_AT_ONCE * window * CHARS_PER_TOKEN)
    words = min(LONGEST_SUMMARY_WORDS, int(SUMMARY_SIZE * window * 0.7))
    instruction = Message("system", prompts.SUMMARISE.format(words=words))
    summary = ""
    for start in range(0, len(record), piece_size):
        piece = record[start : start + piece_size].decode(errors="ignore")
        request = Request([instruction, Message("user", prompts.as_data(f"{summary}\n\n{piece}".strip()))], [])
        call = describe_call(turn, request_tokens(request), "compaction")
        call.sent = sorted(conversation.unsent)
        written = (await call_model(turn, request, call)).text.strip()
        if not written:
            raise Halt("failed", "The model wrote no summary of this long session. Try again, or /clear to start anew.")
        summary = written[: int(2 * SUMMARY_SIZE * window * CHARS_PER_TOKEN)]
    return summary


def _as_record(message: Message) -> str:
    calls = "".join(f"\n(calls {call.name} {call.arguments})" for call in message.calls)
    return f"{message.role}: {message.text}{calls}"


def _tokens(messages: list[Message]) -> int:
    return sum(map(message_tokens, messages))
