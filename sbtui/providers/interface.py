"""What the turn loop needs of a model, whoever serves it."""

from __future__ import annotations

from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from sbtui.core.usage import Usage
from sbtui.providers.capabilities import Capabilities

if TYPE_CHECKING:
    from sbtui.core.events import Call, ToolResult


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    """All that a language model is shown, evidence included."""
    calls: list[Call] = field(default_factory=list)
    call_id: str = ""
    provider_state: dict[str, Any] = field(default_factory=dict)
    said: str = ""
    """Of a user message: only what the user typed."""
    recalled: list[str] = field(default_factory=list)
    """Of a user message: the memories that `text` gives."""
    results: list[ToolResult] = field(default_factory=list)
    """The tool results that `text` spells out, for `local`, which reads records rather than prose."""


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Request:
    messages: list[Message]
    tools: list[ToolSpec]
    think_level: str = "off"
    stream: bool = True


@dataclass(frozen=True)
class Delta:
    text: str
    thinking: bool = False


@dataclass(frozen=True)
class Retry:
    """The request failed before any reply and will be sent again; `text` says why and when."""

    text: str


@dataclass(frozen=True)
class Completion:
    text: str
    usage: Usage
    thinking: str = ""
    calls: list[Call] = field(default_factory=list)
    provider_state: dict[str, Any] = field(default_factory=dict)
    notice: str = ""
    """What the user should be told about how the reply ended, such as that it reached the model's length limit."""


class Provider(Protocol):
    @property
    def capabilities(self) -> Capabilities: ...

    def complete(self, request: Request) -> AsyncGenerator[Delta | Retry | Completion, None]:
        """The reply in pieces, then one `Completion`. Closing the generator stops the request."""
        ...

    def cost(self, usage: Usage) -> float | None:
        """The price of these tokens in US dollars, or None if it is not known."""
        ...
