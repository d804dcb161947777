"""The installed `sb` on a real pseudo-terminal, seen through a terminal emulator."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

SB = str(Path(sys.executable).with_name("sb"))
READY = "Ask your notes…"


class Screen(pyte.Screen):
    def report_device_status(self, *_, **__):
        """pyte cannot read the private form of this request."""


class Terminal:
    def __init__(self, *arguments, size=(100, 30), variables=None, program=SB):
        self.screen = Screen(*size)
        self._emulator = pyte.ByteStream(self.screen)
        self.received = bytearray()
        self._arrived = 0.0
        self._ours, theirs = os.openpty()
        self.resize(*size)
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (variables or {})
        for name in ("COLUMNS", "LINES", "TMUX", "DISPLAY", "WAYLAND_DISPLAY"):
            environment.pop(name, None)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [program, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    @property
    def text(self):
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns).rstrip() for y in rows)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys):
        """Sends raw input, and returns the clock's reading just before."""
        data, before = keys if isinstance(keys, bytes) else keys.encode(), time.perf_counter()
        while data:
            data = data[os.write(self._ours, data[:1024]) :]
            if data:
                self._read(0)
        return before

    def wait_for(self, text, seconds=30):
        """Returns the clock's reading when the bytes that put `text` on the screen arrived."""
        self.wait_until(lambda: text in self.text, seconds)
        return self._arrived

    def wait_until(self, condition, seconds=30):
        deadline = time.perf_counter() + seconds
        while not condition():
            assert time.perf_counter() < deadline, f"Waited in vain. The screen shows:\n{self.text}"
            self._read(0.02)

    def watch(self, seconds):
        deadline = time.perf_counter() + seconds
        self.wait_until(lambda: time.perf_counter() >= deadline, seconds + 5)

    def exit_code(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self._read(0)
        return self.process.returncode

    def wait_for_bytes(self, wanted, seconds=10):
        """As `wait_for`, but it does not stop to emulate, which takes longer than a key's echo does."""
        start, deadline = len(self.received), time.perf_counter() + seconds
        while wanted not in self.received[start:]:
            assert time.perf_counter() < deadline, f"{wanted!r} never came."
            self._read(0.02, emulate=False)
        self._emulator.feed(bytes(self.received[start:]))
        return self._arrived

    def _read(self, seconds, emulate=True):
        if not select.select([self._ours], [], [], seconds)[0]:
            return
        try:
            data = os.read(self._ours, 1 << 16)
        except OSError:  # how Linux says that the other end has closed
            return
        self._arrived = time.perf_counter()
        self.received += data
        if emulate:
            self._emulator.feed(data)
