"""A command's output: streamed at a pace that a screen can follow, cut to fit, and read on with `read_output`."""

import asyncio
import codecs
import re
from collections import deque
from collections.abc import Callable

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.notes.privacy import withheld_from
from sbtui.store.outputs import KeptOutput, keep_output, kept_output
from sbtui.tools.base import Output, ToolContext, read_tool
from sbtui.tools.outside_text import paged

KEPT_BYTES = 1_000_000
"""Of the start, and as much again of the end."""
LOG_EVERY_S = 0.1
LOG_BYTES = 4000
_ESCAPES = re.compile(r"\x1b\[[0-9;?]{0,40}[ -/]?[@-~]")


class Capture:
    """Holds the start and the end of a stream, so memory stays flat whatever a command prints."""

    def __init__(self, log: Callable[[str], None]) -> None:
        self.size = 0
        self._log = log
        self._start = bytearray()
        self._end: deque[bytes] = deque()
        self._end_size = 0
        self._unshown = b""
        self._skipped = False
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._timer: asyncio.TimerHandle | None = None

    def add(self, data: bytes) -> None:
        self.size += len(data)
        self._skipped |= len(self._unshown) + len(data) > LOG_BYTES
        self._unshown = (self._unshown + data[-LOG_BYTES:])[-LOG_BYTES:]
        self._timer = self._timer or asyncio.get_running_loop().call_later(LOG_EVERY_S, self.flush)
        if len(self._start) < KEPT_BYTES:
            self._start += data
            return
        self._end.append(data)
        self._end_size += len(data)
        while self._end_size - len(self._end[0]) >= KEPT_BYTES:
            self._end_size -= len(self._end.popleft())

    def flush(self) -> None:
        if self._timer:
            self._timer.cancel()
        text = _plain(self._decoder.decode(self._unshown))
        if self._skipped:
            text = "\n…\n" + (text.partition("\n")[2] or text)
        self._timer, self._unshown, self._skipped = None, b"", False
        if text:
            self._log(text)

    def text(self) -> str:
        lost = self.size - len(self._start) - self._end_size
        gap = f"\n… {lost:,} bytes were not kept. To see them, filter the command's output …\n" if lost else ""
        return _plain(b"".join([self._start, gap.encode(), *self._end]).decode(errors="replace"))


def _plain(text: str) -> str:
    return _ESCAPES.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "␀")


def fitted(text: str, notes: list[str], context: ToolContext) -> str:
    """`text`, or if it is too long, its start and its end, with the whole of it stored for `read_output`."""
    if len(text) <= context.room:
        return text
    output_id = keep_output(context.session, KeptOutput(text, notes, context.scope.private))
    start, end = context.room // 3, len(text) - context.room * 2 // 3
    cut = f"… {end - start:,} characters were cut. Get them with read_output: id={output_id}, offset={start} …"
    return f"{text[:start]}\n{cut}\n{text[end:]}"


class ReadOutput(Strict):
    id: str
    offset: int = Field(0, ge=0, description="Characters to skip")
    containing: str | None = Field(None, description="Only the lines that hold this text, in any case")


def _read(given: ReadOutput, context: ToolContext) -> Output:
    kept = kept_output(context.session, given.id)
    if not kept or (kept.on_device and not context.scope.private) or withheld_from(context.scope, kept.notes):
        raise SbError(f"There is no kept output {given.id}. Run the command again.")
    text = kept.text
    if wanted := (given.containing or "").lower():
        text = "\n".join(line for line in text.split("\n") if wanted in line.lower()) or "No line holds that text."
    return Output(paged(text, given.offset, context.room), f"{len(text):,} characters", notes=kept.notes)


read_output = read_tool("read_output", "Read the part of a command's output that was cut.", ReadOutput, _read)
