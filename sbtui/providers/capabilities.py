"""What a provider can do, and how it fails: all that is needed to choose one."""

from typing import Literal

from sbtui.core.errors import SbError
from sbtui.core.model import Record

ABILITIES = ("streaming", "tools", "structured_output", "reasoning", "trace", "cache", "usage")


class Capabilities(Record):
    """The one record of a provider and model."""

    provider: str
    model: str
    on_device: bool
    """Whether it may be given private notes."""
    ready: bool = True
    setup: str = ""
    """If it is not ready: the cause and the step that fixes it."""
    context_window: int
    streaming: bool = True
    tools: bool = False
    structured_output: bool = False
    reasoning: bool = False
    trace: bool = False
    cache: bool = False
    usage: bool = True

    def abilities(self) -> str:
        return ", ".join(name.replace("_", " ") for name in ABILITIES if getattr(self, name))


class ProviderError(SbError):
    """A request failed for good. The message says what to do."""

    def __init__(self, message: str, kind: Literal["setup", "overflow", "unavailable", "refused"]) -> None:
        super().__init__(message)
        self.kind = kind
