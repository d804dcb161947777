"""Reads the terminal's input ahead of Textual, whose parser lets a paste with an escape in it leak out as keys."""

import os
import re
import select
import time
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Paste
from textual.message import Message
from textual.messages import ExitApp

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
BURST_SECONDS = 0.03
_TEXT_AFTER_ENTER = re.compile(r"\r\s*[^\x00-\x20\x7f]")
_SHIFT_ENTER = re.compile(r"\x1b\r|\x1b\[27;2;13~")
_ALT_DIGIT = re.compile(r"\x1b([1-9])")


class InputReader:
    """Turns what the terminal sends, in pieces cut anywhere, into Textual's events."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        self._paste: list[str] | None = None
        self._held = ""  # may be the beginning of a paste's bracket
        self._burst = ""
        self._last_read = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        self._last_read = time.monotonic()
        data, self._held = self._held + data, ""
        # Without brackets, a paste shows only by being faster than fingers: more text right behind an Enter.
        if self._paste is None and (self._burst or ("\x1b" not in data and _TEXT_AFTER_ENTER.search(data))):
            self._burst += data
            return
        while data:
            bracket = PASTE_START if self._paste is None else PASTE_END
            text, found, data = data.partition(bracket)
            if not found and (cut := text.rfind("\x1b")) >= 0 and bracket.startswith(text[cut:]):
                text, self._held = text[:cut], text[cut:]
            if self._paste is None:
                yield from self._keys(text)
                self._paste = [] if found else None
            elif found:
                yield Paste("".join([*self._paste, text]))
                self._paste = None
            else:
                self._paste.append(text)

    def tick(self) -> Iterator[Message]:
        """Lets go of what was waiting for more input, once none has come."""
        if self._paste is None and time.monotonic() - self._last_read >= BURST_SECONDS:
            burst, held, self._burst, self._held = self._burst, self._held, "", ""
            if burst:
                yield Paste(burst)
            yield from self._keys(held)
        yield from self._parser.tick()

    @property
    def patience(self) -> float:
        """How long to wait for input before the next `tick`."""
        return 0.01 if time.monotonic() - self._last_read < 0.2 else 0.1

    def _keys(self, text: str) -> Iterator[Message]:
        """Rewrites the older ways to send Shift+Enter and Alt+digit as the kitty protocol's, which Textual knows."""
        if text:
            text = _ALT_DIGIT.sub(lambda match: f"\x1b[{ord(match[1])};3u", _SHIFT_ENTER.sub("\x1b[13;2u", text))
            yield from self._parser.feed(text)


class Driver(LinuxDriver):
    def run_input_thread(self) -> None:
        reader, decode = InputReader(), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], reader.patience)[0]:
                if not (data := os.read(self.fileno, 1 << 16)):
                    self.process_message(ExitApp())
                    return
                messages = reader.feed(decode(data))
            else:
                messages = reader.tick()
            for message in messages:
                self.process_message(message)
