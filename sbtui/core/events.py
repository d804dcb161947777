"""The engine's events. The screen, the print formats, resume and the model's own history are all folds over them."""

import time
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, TypeAdapter

from sbtui.core.action import Action
from sbtui.core.evidence import Citation, CitationWarning, Filters, Passage
from sbtui.core.health import Reading
from sbtui.core.model import Record
from sbtui.core.plan import Plan, Step
from sbtui.core.usage import Usage

Strategy = Literal["exact list", "look-up", "multi-step", "plain talk"]
Purpose = Literal["turn", "compaction"]
GateDecision = Literal["approve", "resume", "observe"]
ToolStatus = Literal["ok", "error", "denied", "interrupted"]
TurnStatus = Literal["done", "interrupted", "failed", "max_steps", "timeout", "paused"]
Span = tuple[int, int]
"""The first and last id of a run of turns. A turn's id is that of its `turn.start`."""


class BaseEvent(Record):
    id: int = 0
    """Set when stored; ids rise through a session."""
    at: float = Field(default_factory=time.time)


class TurnStart(BaseEvent):
    """The user's message, stored before anything is done with it."""

    type: Literal["turn.start"] = "turn.start"
    text: str
    filters: Filters = Field(default_factory=Filters)
    plan_id: str = ""
    """The plan that the turn applies."""


class Call(Record):
    """A tool call as the model wrote it; `arguments` may not be valid JSON."""

    id: str
    name: str
    arguments: str


class TurnContext(BaseEvent):
    """How the turn was framed: what the model is told along with the message, and what is kept from it."""

    type: Literal["turn.context"] = "turn.context"
    said: str
    """The message, less any mention of a note that the provider may not know of."""
    preamble: str = ""
    memories: list[str] = []
    """Those in `preamble`."""
    query: str = ""
    """What the turn is about, which a follow-up inherits."""
    calls: list[Call] = []
    """The reads made before the model is called."""
    notes: list[str] = []
    """The files behind `said` and `preamble`."""
    withheld: int = 0
    hosted: bool = False
    """Whether the turn was kept from private notes."""
    left_out: list[Span] = []
    """Earlier turns that the model is not shown, because they drew on private notes."""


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


class LlmCall(BaseEvent):
    type: Literal["llm.call"] = "llm.call"
    provider: str
    model: str
    step: int
    on_device: bool
    sent: list[str] = []
    """The files behind what this request adds to the one before it."""
    purpose: Purpose = "turn"
    nudge: str = ""
    """What the engine tells the model before this step."""
    estimate: Usage = Field(default_factory=Usage)
    """What the prompt should cost, which stands if the provider never says."""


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
    purpose: Purpose = "turn"
    text: str
    finished: bool = True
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


class ToolRetry(BaseEvent):
    """A call that a crash cut off is about to be taken again."""

    type: Literal["tool.retry"] = "tool.retry"
    call_id: str


class ToolLog(BaseEvent):
    """Output of a running tool. It is not stored: the result holds what is kept of it."""

    type: Literal["tool.log"] = "tool.log"
    call_id: str
    name: str
    text: str


class ToolConfirm(BaseEvent):
    """The turn waits for a person. One approval covers all the edits of a step."""

    type: Literal["tool_confirm"] = "tool_confirm"
    approval_id: str
    call_id: str
    tool: str
    arguments: dict[str, Any]
    actions: dict[str, Action]
    """By call id."""
    agent: str = ""
    """The sub-agent that asks, if one does."""


class ToolDecision(BaseEvent):
    type: Literal["tool.decision"] = "tool.decision"
    approval_id: str
    approved: bool
    reason: str = ""
    agent: str = ""


class Denial(Record):
    """A call that needed an approval which nobody could give."""

    tool_name: str
    tool_use_id: str
    tool_input: dict[str, Any]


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
    denials: list[Denial] = []
    duration_ms: int = 0


class PlanArtifact(BaseEvent, Plan):
    type: Literal["plan_artifact"] = "plan_artifact"
    plan_id: str


class PlanProgress(BaseEvent):
    type: Literal["plan.progress"] = "plan.progress"
    plan_id: str
    """Empty for the steps of a turn that applies no stored plan."""
    steps: list[Step]


class AgentEvent(BaseEvent):
    """Something that a sub-agent did, under the call that started it."""

    type: Literal["agent.event"] = "agent.event"
    call_id: str
    agent_id: str
    agent: str
    event: "Event"


class Compaction(BaseEvent):
    """From here on, the model is shown `summary` in place of the events before `kept_from`."""

    type: Literal["compaction"] = "compaction"
    summary: str
    kept_from: int
    left_out: list[Span] = []
    provider: str
    on_device: bool = False
    context_pct: float = 0.0


class HealthGate(BaseEvent):
    """The session is paused before a model call."""

    type: Literal["health.gate"] = "health.gate"
    risks: list[Reading]
    fingerprint: str
    turn: int
    approval_id: str = ""


class HealthDecision(BaseEvent):
    type: Literal["health.decision"] = "health.decision"
    decision: GateDecision
    fingerprint: str
    approval_id: str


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
    denials: list[Denial] = []
    provider: str
    model: str
    steps: int = 0
    usage: Usage
    session_usage: Usage
    context_pct: float = 0.0
    duration_ms: int


Event = Annotated[
    TurnStart
    | TurnContext
    | ReasoningStart
    | ReasoningStep
    | ReasoningResult
    | LlmCall
    | LlmDelta
    | LlmResult
    | ToolCall
    | ToolRetry
    | ToolLog
    | ToolConfirm
    | ToolDecision
    | ToolResult
    | PlanArtifact
    | PlanProgress
    | AgentEvent
    | Compaction
    | HealthGate
    | HealthDecision
    | Notice
    | Error
    | TurnEnd,
    Field(discriminator="type"),
]

EVENT_TYPES: dict[str, type[Event]] = {kind.model_fields["type"].default: kind for kind in get_args(get_args(Event)[0])}


@cache
def _adapter() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


def parse_event(data: str | bytes) -> Event:
    return _adapter().validate_json(data)
