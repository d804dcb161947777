"""The `codex-json` format: a turn's events as Codex's `exec --json` would print them."""

import json
from itertools import count
from typing import Any

from sbtui.agent.chat import Chat
from sbtui.agent.result import result_of
from sbtui.cli.formats import Printer
from sbtui.core import events as ev
from sbtui.core.plan import Step
from sbtui.tools.sets import MCP_PREFIX
from sbtui.views import reply

Item = dict[str, Any]
CITATION_FIELDS = {"local_citations", "web_citations", "citation_warnings", "permission_denials"}
COMMAND_TOOLS = {"shell_exec", "run_script", "install_library", "run_tests"}
FILE_TOOLS = {"write_file", "edit_file", "delete_file", "move_note", "complete_task", "record_decision"}
FROM_RESULT = {"command", "exit_code", "changes"}
RUNNING_OUTPUT = 4000


class CodexPrinter(Printer):
    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._ids = (f"item_{number}" for number in count())
        self._running: dict[str, Item] = {}
        self._todo: Item | None = None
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
            case ev.ToolLog() if "aggregated_output" in (running := self._running.get(event.call_id, {})):
                running["aggregated_output"] = (running["aggregated_output"] + event.text)[-RUNNING_OUTPUT:]
                _emit("item.updated", item=running)
            case ev.ToolResult():
                _emit("item.completed", item=_with_result(self._running.pop(event.call_id), event))
            case ev.PlanArtifact() | ev.PlanProgress():
                self._list_steps(event.steps)
        super().event(event)

    def finish(self, end: ev.TurnEnd) -> int:
        self._begin()
        if self._todo:
            _emit("item.completed", item=self._todo)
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

    def _list_steps(self, steps: list[Step]) -> None:
        """A turn has one list, which is completed when the turn is."""
        kind = "item.updated" if self._todo else "item.started"
        self._todo = self._todo or {"id": next(self._ids), "type": "todo_list"}
        self._todo["items"] = [{"text": step.title, "completed": step.status == "completed"} for step in steps]
        _emit(kind, item=self._todo)

    def _complete(self, item: Item) -> None:
        _emit("item.completed", item={"id": next(self._ids), **item})


def _emit(kind: str, **fields: Any) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


def _item_for(call: ev.ToolCall) -> Item:
    given, running = call.arguments, {"status": "in_progress"}
    if call.name in COMMAND_TOOLS:
        command = str(given.get("command") or call.name)
        return {"type": "command_execution", "command": command, "aggregated_output": "", "exit_code": None, **running}
    if call.name in FILE_TOOLS:
        kind = "delete" if call.name == "delete_file" else "update"
        changes = [{"path": str(given["path"]), "kind": kind}] if "path" in given else []
        return {"type": "file_change", "changes": changes, **running}
    if call.name == "web_search":
        return {"type": "web_search", "query": str(given.get("query", ""))}
    # Codex has no item for a tool in general, so `sb`'s own appear as those of an MCP server named `sb`.
    server, _, tool = call.name.removeprefix(MCP_PREFIX).partition("__")
    names = {"server": server, "tool": tool} if tool else {"server": "sb", "tool": call.name}
    return {"type": "mcp_tool_call", **names, "arguments": given, **running}


def _with_result(item: Item, result: ev.ToolResult) -> Item:
    status = "completed" if result.status == "ok" else "failed"
    # What a call turned out to do replaces what its arguments suggested.
    item = item | {name: result.data[name] for name in item.keys() & result.data.keys() & FROM_RESULT}
    match item["type"]:
        case "command_execution":
            return item | {
                "aggregated_output": result.content,
                "status": "declined" if result.status == "denied" else status,
            }
        case "mcp_tool_call" if status == "completed":
            sources = [f"[{passage.n}] {passage.anchor}" for passage in result.passages]
            content = [{"type": "text", "text": "\n".join([*sources, result.content]).strip()}]
            return item | {"status": status, "result": {"content": content, "structured_content": None}}
    return item | {"status": status} | ({"error": {"message": result.content}} if status == "failed" else {})
