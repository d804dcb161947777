"""What a tool is. It first says what a call would do, and runs only once the policy has allowed that."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from sbtui.core.action import Action
from sbtui.core.events import Denial, Event, ToolLog
from sbtui.core.evidence import Filters, Passage, Scope
from sbtui.core.settings import Settings
from sbtui.providers.interface import ToolSpec
from sbtui.store.sessions import Session

Arguments = TypeVar("Arguments", bound=BaseModel)
READ = Action(effect="read")


@dataclass(frozen=True)
class ToolContext:
    session: Session
    turn: int
    settings: Settings
    scope: Scope
    folder: Path
    """Where relative paths start and commands run. It is a root only if it is also `scope.folder`."""
    filters: Filters
    room: int
    """The most characters that one result should hold. A tool cuts there, and says how to get the rest."""
    show: Callable[[Event], None]
    """Shows an event without storing it. Call it on the event loop."""
    record: Callable[..., Awaitable[None]]
    """Stores and shows events."""
    most_listed: int | None = None
    """The most items of a list that will be used. Each takes a citation number for the rest of the session."""
    writable: tuple[str, ...] | None = None
    """For a sub-agent: the only files and folders that it may change."""
    call_id: str = ""
    tool: str = ""
    staged: dict[Path, bytes | None] = field(default_factory=dict)
    """What the earlier edits of this step will leave in each file; None if they delete it."""
    located: set[str] = field(default_factory=set)
    """The files in the roots that this call's paths led to. Its error or denial draws on them."""
    so_far: dict[str, "Output"] = field(default_factory=dict)
    """By call id: what to store as the result if the turn is stopped before the call returns."""

    def log(self, text: str) -> None:
        self.show(ToolLog(call_id=self.call_id, name=self.tool, text=text))


@dataclass
class Output:
    """The fields of `tool.result` that a tool fills in."""

    content: str = ""
    summary: str = ""
    passages: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Files drawn on besides those of `passages`."""
    withheld: int = 0
    data: dict[str, Any] = field(default_factory=dict)
    denials: list[Denial] = field(default_factory=list)
    failed: bool = False
    notices: list[str] = field(default_factory=list)
    """For the user, once a session."""


@dataclass(frozen=True)
class Prepared:
    action: Action
    run: Callable[[], Awaitable[Output]]


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    name: str
    description: str
    arguments: type[Arguments]
    prepare: Callable[[Arguments, ToolContext], Prepared]
    """Runs in a thread, perhaps more than once, and changes nothing. An `SbError` goes back to the model."""
    batch: Literal["side by side", "edits", "alone"] = "alone"
    """How neighbouring calls of one step are taken: at once, under one approval, or one by one."""
    schema: dict[str, Any] | None = None
    """For a tool from outside, whose JSON schema is not that of `arguments`."""

    @cached_property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.schema or _plain(self.arguments.model_json_schema()))


def in_thread(work: Callable[[], Output], action: Action = READ) -> Prepared:
    import asyncio  # here, because listing the tools runs none

    return Prepared(action, lambda: asyncio.to_thread(work))


def read_tool(
    name: str, description: str, arguments: type[Arguments], read: Callable[[Arguments, ToolContext], Output]
) -> Tool[Arguments]:
    """A tool that only reads the user's notes and records, within the context's scope."""
    return Tool(
        name, description, arguments, lambda given, context: in_thread(lambda: read(given, context)), "side by side"
    )


def _plain(schema: Any) -> Any:
    """Without pydantic's generated titles, which cost tokens and tell a model nothing."""
    if isinstance(schema, dict):
        return {key: _plain(value) for key, value in schema.items() if not (key == "title" and isinstance(value, str))}
    return [_plain(item) for item in schema] if isinstance(schema, list) else schema
