"""Drives the app in this process, on the real engine."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from rich.cells import cell_len
from textual import events

from sbtui.agent.chat import Chat
from sbtui.notes.ingest import ingest
from sbtui.providers.hub import cache_dir
from sbtui.store.sessions import Session
from sbtui.tui.app import SecondBrain
from sbtui.tui.dialogs import typeahead
from sbtui.tui.keyboard import InputReader

HOSTED = {"provider": "openai", "model": "gpt-4o"}
ALPHA = """\
---
owner: Priya Nair
---
# Project Alpha

A monitor for cold rooms that texts the night shift before the stock spoils.

## Next steps

Alpha ships on 14 May, once the vendor contract is signed.

- [ ] sign the vendor contract
- [ ] book the launch review
"""
NOTES = {
    "projects/alpha.md": ALPHA,
    "budget 2031.md": "# Budget\n\nThe launch budget is 1,200 euros, most of it for the trade fair.\n",
    "decisions/0001-pricing.md": "---\nstatus: accepted\ndate: 2020-03-02\n---\n# Price per sensor\n\nIt is simple.\n",
}


@pytest.fixture
def account(tmp_path, monkeypatch, model_server):
    """A user's home folder of our own, so that the first start finds only what a test puts there."""
    monkeypatch.setenv("HF_HUB_CACHE", str(cache_dir()))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "DISPLAY", "WAYLAND_DISPLAY", "TMUX", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    # Nobody here needs time to read a dialog. A test on a real terminal has the real pauses.
    for pause in ("READ_S", "PAUSE_S", "ALONE_S"):
        monkeypatch.setattr(typeahead, pause, 0.02)
    return tmp_path


@pytest.fixture
def notes(account, write_notes):
    folder = write_notes(NOTES)
    ingest([folder])
    return folder


def citing(text, *sentences):
    """A scripted reply in which `{0}`, `{1}`… are the markers of the passages that hold each sentence."""

    def reply(body):
        given = "\n".join(str(message.get("content")) for message in body["messages"][1:])
        return text.format(*(re.findall(r"\[\d+\]", given[: given.index(each)])[-1] for each in sentences))

    return reply


def make_app(session=None, prompt=None, **choices):
    app = SecondBrain(Chat(session or Session(), choices, can_ask=True), prompt)
    app.animation_level = "none"
    # On a slow machine a notice would be gone before the test had looked.
    app.NOTIFICATION_TIMEOUT = 3600
    return app


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def pane(self):
        return self.app.window.chat_pane

    @property
    def sees(self):
        """The screen as text."""
        update = self.app.screen._compositor.render_strips()
        if self.app.screen.is_modal:
            # That drew the dialog with nothing behind it, which Textual would keep for the next paint.
            self.app.screen._set_dirty()
        return "\n".join(strip.text.rstrip().replace("\xa0", " ") for strip in update)

    async def until(self, condition):
        """Waits for a condition, or for a text to show."""
        check = (lambda: condition in self.sees) if isinstance(condition, str) else condition
        for _ in range(3000):
            if check():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"Waited in vain for {condition!r}. The screen shows:\n{self.sees}")

    async def rest(self):
        """Waits until the app has nothing left to do."""
        calm = 0
        # A message climbs one widget in each pause, so one quiet moment is not enough.
        while calm < 2:
            await self.pilot.pause(0.005)
            waiting = any(
                node.message_queue_size for node in (self.app, *self.app.screen.walk_children(with_self=True))
            )
            calm = 0 if waiting or self.app.jobs else calm + 1
            if self.app.jobs:
                await asyncio.wait(self.app.jobs)

    async def press(self, *keys, rest=True):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await (self.rest() if rest else self.pilot.pause(0.01))

    async def type(self, text, rest=True):
        for character in text:
            self.app.post_message(events.Key(character, character))
        await (self.rest() if rest else self.pilot.pause(0.01))

    async def say(self, text, rest=True):
        await self.type(text, rest=False)
        await self.press("enter", rest=rest)

    async def mouse(self, text, *reports, rest=True):
        """Sends what a terminal does for the mouse over `text`. Each report is a button and `M`, or `m` to let go."""
        y, line = next((y, line) for y, line in enumerate(self.sees.split("\n"), 1) if text in line)
        x = cell_len(line[: line.index(text)]) + 1
        for message in InputReader().feed("".join(f"\x1b[<{each[:-1]};{x};{y}{each[-1]}" for each in reports)):
            self.app.post_message(message)
        await (self.rest() if rest else self.pilot.pause(0.01))

    async def click(self, text, times=1, rest=True):
        await self.mouse(text, *["0M", "0m"] * times, rest=rest)

    async def arrive(self):
        """Waits for all that starts after the first paint."""
        await self.until(lambda: self.app.window.index)
        await self.rest()
        return self


@asynccontextmanager
async def using(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True) as pilot:
        yield await User(pilot).arrive()
