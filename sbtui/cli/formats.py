"""The formats of a headless turn. Each is a fold over its events."""

import json
import sys
from typing import TYPE_CHECKING

from sbtui.agent.chat import Chat
from sbtui.cli.main import INTERRUPTED
from sbtui.cli.output import notice
from sbtui.core import events as ev
from sbtui.core.errors import NEEDS_APPROVAL
from sbtui.core.text import visible
from sbtui.views import reply

if TYPE_CHECKING:
    from rich.live import Live


class Printer:
    """Tells the user what is not part of the reply, on standard error."""

    def __init__(self, chat: Chat) -> None:
        self.chat = chat

    def event(self, event: ev.Event) -> None:
        if isinstance(event, ev.Notice):
            notice(event.text)

    def finish(self, end: ev.TurnEnd) -> int:
        if end.withheld:
            notice(f"{reply.withheld_notice(end)} To ask on this device, use --provider local.")
        if end.denials:
            names = ", ".join(dict.fromkeys(denial.tool_name for denial in end.denials))
            notice(f"sb: Nobody could approve {names}. Use the screen, --permission-mode or a saved rule.")
        if end.reason:
            notice(f"sb: {end.reason}")
        if end.status == "interrupted":
            return INTERRUPTED
        return NEEDS_APPROVAL if end.denials or end.status == "paused" else int(end.status != "done")


class TextPrinter(Printer):
    """On a terminal the reply shows as it streams, and is then printed for good with its citations checked."""

    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._streamed = ""
        self._live: Live | None = None

    def event(self, event: ev.Event) -> None:
        if isinstance(event, ev.LlmDelta) and not event.thinking and sys.stdout.isatty():
            self._stream(event.text)
        elif self._live and not isinstance(event, ev.LlmDelta):
            self._live.stop()
            self._live, self._streamed = None, ""
        if isinstance(event, ev.PlanArtifact):
            print(visible(f"Plan {event.plan_id}\n{event.as_text()}\n"), flush=True)
        super().event(event)

    def finish(self, end: ev.TurnEnd) -> int:
        if text := reply.with_citations(end):
            print(visible(text), flush=True)
        return super().finish(end)

    def _stream(self, piece: str) -> None:
        from rich.live import Live
        from rich.text import Text

        if not self._live:
            self._live = Live(transient=True, refresh_per_second=20, redirect_stdout=False, redirect_stderr=False)
            self._live.start()
        console = self._live.console
        self._streamed = (self._streamed + visible(piece))[-console.width * console.height :]
        self._live.update(Text("\n").join(Text(self._streamed).wrap(console, console.width)[2 - console.height :]))


class JsonPrinter(Printer):
    def finish(self, end: ev.TurnEnd) -> int:
        from sbtui.agent.result import result_of

        print(result_of(self.chat.session.id, end).model_dump_json(), flush=True)
        return super().finish(end)


class StreamPrinter(JsonPrinter):
    def event(self, event: ev.Event) -> None:
        line = event.model_dump(mode="json") | {"session_id": self.chat.session.id}
        print(json.dumps(line, ensure_ascii=False), flush=True)


def printer_for(form: str, chat: Chat) -> Printer:
    if form == "codex-json":
        from sbtui.cli.codex import CodexPrinter

        return CodexPrinter(chat)
    return {"text": TextPrinter, "json": JsonPrinter, "stream-json": StreamPrinter}[form](chat)
