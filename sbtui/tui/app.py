"""The app: it wires the window to the chat, and starts what can wait until after the first paint."""

import asyncio
import gc
import os
import sys
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.theme import Theme

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model
from sbtui.core.config import Values, load_settings
from sbtui.core.errors import SbError, explain
from sbtui.core.home import bundled
from sbtui.core.text import counted, did_you_mean, visible, well_formed
from sbtui.providers.embedding import warm
from sbtui.store.history import recent_prompts
from sbtui.store.worker import wake_if_needed
from sbtui.tui import outside, themes
from sbtui.tui.actions import Keymap
from sbtui.tui.dialogs.asking import Asking
from sbtui.tui.keyboard import Driver
from sbtui.tui.panes.pane import PANES, load_pane
from sbtui.tui.window import Window

if TYPE_CHECKING:
    from sbtui.notes.status import IndexStatus
    from sbtui.notes.watch import Watcher
    from sbtui.tui.following import Follower
    from sbtui.tui.voice import VoiceBar

RECALLED_PROMPTS = 200
AWAY_AFTER_S = 15
NEEDED_BY_A_TURN = ["agent.runner", "tools.research", "context.citations", "tui.drawing.markdown"]


class SecondBrain(App[None], inherit_bindings=False):
    TITLE = "SecondBrain"
    CSS_PATH = [bundled("styles") / name for name in ("screen.tcss", "workforces.tcss")]
    ENABLE_COMMAND_PALETTE = False
    NOTIFICATION_TIMEOUT = 3
    PAUSE_GC_ON_SCROLL = True

    def __init__(
        self,
        chat: Chat,
        prompt: str | None = None,
        workforce: tuple[str, str] | None = None,
        voice: Values | None = None,
    ) -> None:
        """`workforce` is an id and a tab to open the Workforces pane on. `voice` is what the voice flags set."""
        # In a browser, the server brings the driver.
        super().__init__(driver_class=None if "TEXTUAL_DRIVER" in os.environ else Driver)
        self.chat, self._prompt, self._workforce = chat, prompt, workforce
        self.keymap = Keymap(chat.settings.keys)
        self.failure: BaseException | None = None
        self.jobs: set[asyncio.Task[None]] = set()
        self._watcher: Watcher | None = None
        self._follower: Follower | None = None
        self.asking = Asking(self)
        self._voice_flags = voice or {}
        self.voice: VoiceBar | None = None
        self.last_typed = 0.0
        self._typed_early: list[events.Event] | None = []
        """What came before there was a composer to take it."""
        self._last_input = time.monotonic()
        self._warmed = ""
        for theme in (themes.DARK, themes.LIGHT):
            self.register_theme(theme)
        self._painted, self._curtain = False, ExitStack()
        self.use_theme(chat.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        # Setting the first theme asks for this twice, and each would parse again what was just parsed with it.
        if self._painted:
            super().refresh_css(animate)

    def get_default_screen(self) -> Window:
        self.window = Window()
        return self.window

    def on_load(self) -> None:
        # Or the terminal is sent the whole screen four times over while the widgets learn their sizes.
        self._curtain.enter_context(self.batch_update())

    async def on_ready(self) -> None:
        self.window.pane.enter()
        early, self._typed_early = self._typed_early, None
        for event in early or ():
            await self.on_event(event)
        self.window.call_after_refresh(self._paint)

    def _paint(self) -> None:
        self._painted = True
        self._curtain.close()
        self.window.refresh(layout=True)
        self.attempt(self._after_first_paint())

    async def _after_first_paint(self) -> None:
        """One thing at a time, the most visible first, so that none of them holds up a key for long."""
        await self.window.wait_for_refresh()
        pane = self.window.chat_pane
        if self._voice_flags or load_settings().voice.mode != "off":
            await asyncio.wait([self.attempt(self.use_voice(self._voice_flags))])
        if self._prompt:
            pane.send(self._prompt)
        if self._workforce:
            from sbtui.tui.workforces.pane import open_workforces

            self.attempt(open_workforces(self.window, *self._workforce))
        steps: tuple[Callable[[], Coroutine[Any, Any, Any]], ...] = (
            partial(pane.load_session, changed=False),
            self.warm_provider,
            self._recall_prompts,
            partial(asyncio.to_thread, self._start_following),
            partial(asyncio.to_thread, self._start_watching),
            *(partial(asyncio.to_thread, import_module, f"sbtui.{module}") for module in NEEDED_BY_A_TURN),
            self._equip,
            partial(asyncio.to_thread, wake_if_needed),
            *(partial(asyncio.to_thread, load_pane, pane_id) for pane_id in PANES),
        )
        for step in steps:
            # What is loaded lives as long as the app, and a collection that walked it would hold up a key for 40 ms.
            gc.freeze()
            await asyncio.wait([self.attempt(step())])
        gc.freeze()

    async def _recall_prompts(self) -> None:
        self.window.chat_pane.composer.earlier[:0] = reversed(await asyncio.to_thread(recent_prompts, RECALLED_PROMPTS))

    async def _equip(self) -> None:
        """Loads the tools and starts the MCP servers, which the first turn would otherwise wait for."""
        chat = self.chat
        model = await asyncio.to_thread(describe_model, chat.settings)
        if model.ready and not self.window.chat_pane.outbox.busy:
            await chat.toolbox.equip(chat.settings, chat.scope(model), model)

    def _start_following(self) -> None:
        from sbtui.tui.following import Follower

        self._follower = Follower(partial(self.window.call_later, self.window.store_changed))

    def check_store(self) -> None:
        if self._follower:
            self._follower.look_now()

    def _start_watching(self) -> None:
        from sbtui.notes.watch import watch

        def changed(index: "IndexStatus") -> None:
            self.window.call_later(self.window.show_index, index)

        self._watcher = watch(changed)

    async def warm_provider(self) -> None:
        if self._warmed != self.chat.settings.provider:
            self._warmed = self.chat.settings.provider
            await asyncio.to_thread(warm, self._warmed, background=True)

    async def on_unmount(self) -> None:
        # A turn that is cancelled still stores its end.
        for job in self.jobs:
            job.cancel()
        await asyncio.gather(*self.jobs, return_exceptions=True)
        if self._follower:
            self._follower.stop()
        if self._watcher:
            self._watcher.stop()
        await self.chat.close()

    def attempt(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        """Runs `work` beside the typing. If it fails, the user is told and the app goes on."""

        def done(job: asyncio.Task[None]) -> None:
            self.jobs.discard(job)
            if not job.cancelled() and (error := job.exception()):
                self._complain(error)

        job = asyncio.create_task(work)
        self.jobs.add(job)
        job.add_done_callback(done)
        return job

    def _complain(self, error: BaseException) -> None:
        self.notify(visible(explain(error)), severity="error", markup=False, timeout=3 * self.NOTIFICATION_TIMEOUT)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, {**self.window.panes, **(namespaces or {})})
        except Exception as error:
            self._complain(error)
            return True

    async def press(self, key: str, scope: str, target: DOMNode) -> bool:
        """Runs the first of the key's actions in that scope which applies."""
        for action in self.keymap.bound.get((scope, key), ()):
            if await self.run_action(action.call or action.id, target):
                return True
        return False

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent):
            self._last_input = time.monotonic()
        dialog = self.asking.dialog
        if dialog and isinstance(event, events.MouseDown | events.MouseUp) and not dialog.guard.was_read(event.time):
            # It was aimed at what was there before, such as the last request's answer.
            return
        # Before the key is passed on, so that what is typed right behind it goes to whatever it opens.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if self._typed_early is not None:
                self._typed_early.append(event)
                return
            key = event.key if isinstance(event, events.Key) else ""
            if self.screen is self.window and await self.press(key, "Anywhere", self.window):
                return
            if any(action.id == "quit" for action in self.keymap.bound.get(("Anywhere", key), ())):
                self.exit()
            if dialog and self.screen is dialog and dialog.intercept(event):
                return
            if key != "enter":
                self.last_typed = event.time
        await super().on_event(event)

    def alert(self, words: str) -> None:
        """Rings, and asks the terminal for a desktop notification, if the user seems to be away."""
        if self._driver and (not self.app_focus or time.monotonic() - self._last_input > AWAY_AFTER_S):
            self._driver.write(f"\x1b]9;{words}\x1b\\")
            self.bell()

    def use_theme(self, name: str) -> None:
        theme: Theme | None = self.get_theme(name)
        if not theme:
            raise SbError(f"There is no theme {name}.{did_you_mean(name, self.available_themes)} /theme lists them.")
        if not theme.ansi:
            self.ansi_theme_dark = self.ansi_theme_light = themes.terminal_colours(theme)
        self.theme = name

    async def use_voice(self, changes: Values) -> None:
        from sbtui.tui.voice import use_voice

        await use_voice(self, changes)

    async def action_talk(self) -> None:
        if not self.voice:
            await self.use_voice({})
        if self.voice:
            await self.voice.press()

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(well_formed(text))
        self.attempt(asyncio.to_thread(outside.copy, text))
        self.notify(f"Copied {counted(len(text), 'character')}.")

    def _fatal_error(self) -> None:
        """Textual would print every local variable, keys among them. `run_app` raises it for the log instead."""
        self.failure = self.failure or self._exception
        self.panic()


def run_app(
    chat: Chat, prompt: str | None, workforce: tuple[str, str] | None = None, voice: Values | None = None
) -> None:
    # A thread that imports or searches must hand over to a key within a millisecond, not five.
    sys.setswitchinterval(0.001)
    app = SecondBrain(chat, prompt, workforce, voice)
    app.run()
    if app.failure:
        raise app.failure
    if chat.session.message_count:
        print("`sb --resume` opens this chat again.", file=sys.stderr)
