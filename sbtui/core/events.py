"""The engine's events. The screen, the print formats, resume and the model's own history are all folds over them."""

import time
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from sbtui.core.evidence import Citation, CitationWarning, Filters, Passage
from sbtui.core.model import Record
from sbtui.core.usage import Usage

Strategy = Literal["exact list", "look-up", "multi-step", "plain talk"]
ToolStatus = Literal["ok", "error", "denied", "interrupted"]
TurnStatus = Literal["done", "interrupted", "failed", "max_steps", "timeout"]


class BaseEvent(Record):
    id: int = 0
    """Set when stored; ids rise through a session."""
    at: float = Field(default_factory=time.time)


class TurnStart(BaseEvent):
    """The user's message, stored before anything is done with it."""

    type: Literal["turn.start"] = "turn.start"
    text: str
    filters: Filters = Field(default_factory=Filters)


class ReasoningStart(BaseEvent):
    type: Literal["reasoning.start"] = "reasoning.start"
    strategy: Strategy


class ReasoningStep(BaseEvent):
    type: Literal["reasoning.step"] = "reasoning.step"
    thought: str


class ReasoningResult(BaseEvent):
    type: Literal["reasoning.result"] = "reasoning.result"
    strategy: Strategy
    steps: int
    confidence: float


class Call(Record):
    """A tool call as the model wrote it; `arguments` may not be valid JSON."""

    id: str
    name: str
    arguments: str


class LlmCall(BaseEvent):
    type: Literal["llm.call"] = "llm.call"
    provider: str
    model: str
    step: int
    on_device: bool
    sent: list[str] = []
    """The files behind this request that the provider had not been sent before in this session."""


class LlmDelta(BaseEvent):
    """A piece of the reply. Pieces are dropped from the store once their `llm.result` holds the whole."""

    type: Literal["llm.delta"] = "llm.delta"
    text: str
    thinking: bool = False


class LlmResult(BaseEvent):
    """Ends every `llm.call`, also one that failed or was stopped: then `text` is what had come."""

    type: Literal["llm.result"] = "llm.result"
    provider: str
    model: str
    step: int
    text: str
    thinking: str = ""
    calls: list[Call] = []
    usage: Usage
    duration_ms: int
    context_pct: float = 0.0
    provider_state: dict[str, Any] = {}
    """Opaque blocks that this model needs back with the message, such as signed thinking."""


class ToolCall(BaseEvent):
    """Stored before the tool runs."""

    type: Literal["tool.call"] = "tool.call"
    call_id: str
    name: str
    arguments: dict[str, Any]
    automatic: bool = False
    """Made by the engine to gather evidence before the model is called."""


class ToolResult(BaseEvent):
    """Exactly one follows each `tool.call`."""

    type: Literal["tool.result"] = "tool.result"
    call_id: str
    name: str
    status: ToolStatus
    content: str = ""
    """What the model is told besides the passages."""
    summary: str = ""
    """A few words for the user: `8 passages`."""
    passages: list[Passage] = []
    notes: list[str] = []
    """The absolute path of every file that this result drew on."""
    withheld: int = 0
    """Private notes that matched and were left out. The user is told; the model is not."""
    data: dict[str, Any] = {}
    """The operation's own result, for readers that want more than text."""
    duration_ms: int = 0


class Notice(BaseEvent):
    """For the user only."""

    type: Literal["notice"] = "notice"
    text: str


class Error(BaseEvent):
    type: Literal["error"] = "error"
    stage: str
    text: str


class TurnEnd(BaseEvent):
    type: Literal["turn.end"] = "turn.end"
    status: TurnStatus
    text: str
    """The reply: the text of the turn's last model call that had any."""
    reason: str = ""
    """Why the turn is not `done`, and what to do about it."""
    citations: list[Citation] = []
    warnings: list[CitationWarning] = []
    withheld: int = 0
    provider: str
    model: str
    usage: Usage
    session_usage: Usage
    context_pct: float = 0.0
    duration_ms: int


Event = Annotated[
    TurnStart
    | ReasoningStart
    | ReasoningStep
    | ReasoningResult
    | LlmCall
    | LlmDelta
    | LlmResult
    | ToolCall
    | ToolResult
    | Notice
    | Error
    | TurnEnd,
    Field(discriminator="type"),
]


@cache
def _adapter() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


def parse_event(data: str | bytes) -> Event:
    return _adapter().validate_json(data)
