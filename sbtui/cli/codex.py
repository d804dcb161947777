"""The `codex-json` format: a turn's events as Codex's `exec --json` would print them."""

import json
from itertools import count
from typing import Any

from sbtui.agent.chat import Chat
from sbtui.agent.result import result_of
from sbtui.cli.formats import Printer
from sbtui.core import events as ev
from sbtui.views import reply

Item = dict[str, Any]
CITATION_FIELDS = {"local_citations", "web_citations", "citation_warnings", "permission_denials"}


class CodexPrinter(Printer):
    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._ids = (f"item_{number}" for number in count())
        self._running: dict[str, Item] = {}
        self._begun = False

    def event(self, event: ev.Event) -> None:
        self._begin()
        match event:
            case ev.LlmResult():
                if event.thinking:
                    self._complete({"type": "reasoning", "text": event.thinking})
                if event.text and event.calls:
                    self._complete({"type": "agent_message", "text": event.text})
            case ev.ToolCall():
                item = self._running[event.call_id] = {"id": next(self._ids), **_item_for(event)}
                _emit("item.started", item=item)
            case ev.ToolResult():
                _emit("item.completed", item=_with_result(self._running.pop(event.call_id), event))
        super().event(event)

    def finish(self, end: ev.TurnEnd) -> int:
        self._begin()
        for warning in end.warnings:
            self._complete(
                {"type": "error", "message": f"Citation {warning.marker} {warning.status}: {warning.reason}"}
            )
        if end.text:
            checked = result_of(self.chat.session.id, end).model_dump(mode="json", include=CITATION_FIELDS)
            self._complete({"type": "agent_message", "text": reply.with_citations(end), **checked})
        super().finish(end)
        if end.status != "done":
            _emit("error", message=end.reason)
            _emit("turn.failed", error={"message": end.reason})
            return 1
        total = end.session_usage
        usage = {
            "input_tokens": total.prompt_tokens,
            "cached_input_tokens": total.cached_tokens,
            "cache_write_input_tokens": total.cache_write_tokens,
            "output_tokens": total.completion_tokens,
            "reasoning_output_tokens": total.reasoning_tokens,
        }
        _emit("turn.completed", usage=usage)
        return 0

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            _emit("thread.started", thread_id=self.chat.session.id)
            _emit("turn.started")

    def _complete(self, item: Item) -> None:
        _emit("item.completed", item={"id": next(self._ids), **item})


def _emit(kind: str, **fields: Any) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


def _item_for(call: ev.ToolCall) -> Item:
    """Codex has no item for a tool in general, so `sb`'s own appear as those of an MCP server named `sb`."""
    return {
        "type": "mcp_tool_call",
        "server": "sb",
        "tool": call.name,
        "arguments": call.arguments,
        "status": "in_progress",
    }


def _with_result(item: Item, result: ev.ToolResult) -> Item:
    if result.status != "ok":
        return item | {"status": "failed", "error": {"message": result.content}}
    text = "\n".join([*(f"[{passage.n}] {passage.anchor}" for passage in result.passages), result.content]).strip()
    return item | {
        "status": "completed",
        "result": {"content": [{"type": "text", "text": text}], "structured_content": None},
    }
