"""Folds a session's events into the messages that a model is shown."""

from collections.abc import Sequence

from sbtui.agent import prompts
from sbtui.core import events as ev
from sbtui.core.text import estimate_tokens
from sbtui.policy.taint import saw_any, within
from sbtui.providers.capabilities import Capabilities
from sbtui.providers.interface import Message
from sbtui.store import history
from sbtui.store.sessions import NO_LIMIT, Session

# `local` looks no further back than a follow-up does.
LOCAL_TURNS = 2
REQUEST_KEPT = 4000
FOLDED_TYPES = ("turn.start", "turn.context", "llm.call", "llm.result", "tool.result", "turn.end")


class Conversation:
    """It only ever appends, so each request begins with the one before it."""

    def __init__(self, reader: Capabilities, left_out: Sequence[ev.Span], compaction: ev.Compaction | None) -> None:
        self.reader, self.left_out, self.compaction = reader, left_out, compaction
        self.last_id = 0
        self._tokens = 0
        self.cuts: list[tuple[int, int]] = []
        """Where a summary may end: the id of the first event after it, and how many messages it replaces."""
        self.unsent: set[str] = set()
        """The files behind its messages that have not yet gone to the reader."""
        self._messages: list[Message] = []
        self._shown: set[int] = set()
        self._summary_due = compaction
        self._skipping = False
        self._said = ""
        self._opening: ev.TurnContext | None = None
        self._evidence: list[ev.ToolResult] = []

    def messages(self) -> list[Message]:
        self._close_opening()
        return list(self._messages)

    @property
    def tokens(self) -> int:
        self._close_opening()
        return self._tokens

    def add(self, event: ev.Event) -> None:
        self.last_id = event.id
        if isinstance(event, ev.TurnStart):
            self._close_opening()
            self._skipping, self._said = within(event.id, self.left_out), ""
        if self._summary_due and event.id >= self._summary_due.kept_from:
            self._start_from(self._summary_due)
        if isinstance(event, ev.LlmCall) and _went_to(self.reader, event):
            self.unsent.difference_update(event.sent)
        if self._skipping:
            return
        match event:
            case ev.TurnStart():
                self.cuts.append((event.id, len(self._messages)))
            case ev.TurnContext():
                self._opening, self._said = event, event.said
                self.unsent.update(event.notes)
            case ev.LlmCall(purpose="turn"):
                self._close_opening()
                # A cut between a question and its first step would take the evidence away.
                if event.step > 1:
                    self.cuts.append((event.id, len(self._messages)))
                if event.nudge:
                    self._append(Message("user", event.nudge))
            case ev.LlmResult(purpose="turn") if event.text or event.calls:
                self._add_reply(event)
            case ev.ToolResult():
                self.unsent.update(event.notes)
                self._add_result(event)
            case ev.TurnEnd():
                self._close_opening()
                self._said = ""

    def _add_reply(self, reply: ev.LlmResult) -> None:
        own = (reply.provider, reply.model) == (self.reader.provider, self.reader.model)
        self._append(Message("assistant", reply.text, reply.calls, provider_state=reply.provider_state if own else {}))

    def _add_result(self, result: ev.ToolResult) -> None:
        if self._opening:
            self._evidence.append(result)
        else:
            text = prompts.spell_out(result, self._shown)
            self._append(Message("tool", text, call_id=result.call_id, results=[result]))

    def _close_opening(self) -> None:
        """The user's message carries the evidence gathered for it, so a model with no tools can still cite."""
        if not self._opening:
            return
        context, results = self._opening, self._evidence
        self._opening, self._evidence = None, []
        if self.reader.tools or not any(result.passages for result in results):
            parts = [*(prompts.spell_out(result, self._shown) for result in results), context.said]
        else:
            parts = prompts.for_small_model(results, context.said)
        text = "\n\n".join(filter(None, [context.preamble, *parts]))
        self._append(Message("user", text, said=context.said, recalled=context.memories, results=results))

    def _start_from(self, compaction: ev.Compaction) -> None:
        self._summary_due = self._opening = None
        self._messages, self._evidence, self._shown, self.cuts, self._tokens = [], [], set(), [], 0
        request = f"\n\nYou are still working on this request:\n{self._said[:REQUEST_KEPT]}" if self._said else ""
        self._append(Message("user", f"The conversation so far:\n{prompts.as_data(compaction.summary)}{request}"))

    def _append(self, message: Message) -> None:
        self._messages.append(message)
        self._tokens += message_tokens(message)


def message_tokens(message: Message) -> int:
    return 4 + estimate_tokens(message.text) + sum(estimate_tokens(call.arguments) + 10 for call in message.calls)


def load_conversation(
    session: Session, reader: Capabilities, left_out: Sequence[ev.Span], cached: Conversation | None
) -> Conversation:
    """The session as `reader` may see it, from the latest summary that it may see. Reuses `cached` if it can."""
    if reader.provider == "local":
        conversation, start = Conversation(reader, left_out, None), _turn_start(session, LOCAL_TURNS)
    else:
        summaries = history.events_of_type(session, "compaction")
        compaction = next((summary for summary in summaries if _is_clean(summary, left_out)), None)
        if cached and (cached.reader, cached.left_out, cached.compaction) == (reader, left_out, compaction):
            conversation, start = cached, cached.last_id + 1
        else:
            conversation = Conversation(reader, left_out, compaction)
            start = _turn_start(session, 1, compaction.kept_from + 1) if compaction else 0
            if compaction and not _went_to(reader, compaction):
                labels = history.labels(session)
                conversation.unsent = {label.file for label in labels if not within(label.turn, left_out)}
    for event in history.read_events(session, start, types=FOLDED_TYPES):
        conversation.add(event)
    return conversation


def _went_to(reader: Capabilities, event: ev.LlmCall | ev.Compaction) -> bool:
    return (event.provider, event.on_device) == (reader.provider, reader.on_device)


def _turn_start(session: Session, turns_back: int, before: int = NO_LIMIT) -> int:
    return min(history.latest_ids(session, "turn.start", turns_back, before), default=0)


def _is_clean(summary: ev.Compaction, tainted: Sequence[ev.Span]) -> bool:
    return not saw_any([span for span in tainted if span[0] < summary.kept_from], summary.left_out)
