"""The line that shows the microphone while voice is on, and what the screen does with the words that it hears."""

import asyncio
import os
from contextlib import suppress
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text

from sbtui.core.config import Values, load_settings
from sbtui.core.errors import SbError, explain
from sbtui.core.text import visible
from sbtui.tui.actions import Part
from sbtui.tui.chat.messages import Problem
from sbtui.tui.drawing.rows import ACCENT, BAD, FAINT, GOOD, MUTED, WARN, one_line
from sbtui.tui.widgets.bar import Bar, hint
from sbtui.voice.messages import LEVELS, LONGEST_S, Report
from sbtui.voice.talk import Talk, switched_on

if TYPE_CHECKING:
    from sbtui.tui.app import SecondBrain

METER = "▁▂▃▄▅▆▇█"
OPEN = BAD + Style(bold=True, reverse=True)
TOO_LONG = f"A spoken message is {LONGEST_S // 60} minutes at most. The words so far go to the composer, unsent."


async def use_voice(app: "SecondBrain", changes: Values) -> None:
    if "TEXTUAL_DRIVER" in os.environ:
        raise SbError("Voice does not work in a browser: it would use the server's microphone. Run `sb` in a terminal.")
    if not app.voice:
        app.voice = VoiceBar(app)
        await app.window.mount(app.voice)
    await app.voice.restart(changes)


class VoiceBar(Part, Bar):
    def __init__(self, app: "SecondBrain") -> None:
        super().__init__("voice")
        # Not the session's settings: a session that is resumed or imported must not open the microphone.
        self.talk = Talk(app.chat, load_settings().voice, self._take)
        self._talking: asyncio.Task[None] | None = None
        self._last_problem = ""
        self.display = False
        self.styles.dock = "bottom"  # so that no terminal is too short to show it

    def on_mount(self) -> None:
        app = self.app
        app.screen_change_signal.subscribe(self, lambda _: self._check_cover(), immediate=True)
        app.app_resume_signal.subscribe(self, lambda _: self._check_cover(), immediate=True)
        app.app_suspend_signal.subscribe(self, lambda _: self.talk.cover(True), immediate=True)

    def _check_cover(self) -> None:
        self.talk.cover(self.app.screen is not self.brain.window)

    async def on_unmount(self) -> None:
        await self._stop()

    async def restart(self, changes: Values) -> None:
        await self._stop()
        stays_muted = self.display and not self.talk.listening and changes and "mode" not in changes
        self.talk = Talk(self.brain.chat, switched_on(self.talk.settings, changes), self._take)
        if stays_muted:
            self.talk.listening = False
        self.display, self._last_problem = self.talk.settings.mode != "off", ""
        if self.display:
            self._check_cover()
            self._talking = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self.talk.run()
        except Exception as error:
            self._complain(f"{explain(error)}\nThe chat carries on in text.")
            self.display = False

    async def _stop(self) -> None:
        if running := self._talking:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running

    async def press(self) -> None:
        if not self.display or self.talk.deaf:
            # Only a new process finds a device that has been plugged in since.
            await self.restart({})
            if self.talk.listening:
                return
        self.talk.press()

    def _take(self, report: Report) -> None:
        match report.kind:
            case "state":
                self._draw()
            case "message" | "interruption":
                self.brain.attempt(self._send(report.text))
            case "draft":
                self.brain.window.chat_pane.composer.put(report.text)
            case "too long":
                self._complain(TOO_LONG)
            case "notice":
                self.notify(visible(report.text), markup=False)
            case "deaf":
                self._complain(f"{report.text}\nYou can still type.")
            case "problem" if report.text != self._last_problem:
                self._complain(report.text)

    async def _send(self, text: str) -> None:
        window = self.brain.window
        outbox = window.chat_pane.outbox
        # Behind a dialog the turn waits for an answer, and speech is none.
        if self.talk.settings.barge_in and self.app.screen is window:
            self.talk.hush()
            if began := outbox.turn_began:
                outbox.stop()
                # What is queued before the stop is over would go back to the composer.
                while outbox.turn_began == began:
                    await asyncio.sleep(0.005)
        if text:
            self._last_problem = ""
            window.chat_pane.send(text)
            if window.pane is not window.chat_pane:
                await window.action_pane("chat")

    def _complain(self, text: str) -> None:
        self._last_problem = text
        self.brain.window.chat_pane.transcript.add(Problem(text))

    def _draw(self) -> None:
        talk, settings = self.talk, self.talk.settings
        if talk.microphone_open:
            level = talk.state.level * len(METER) // LEVELS
            sign = Text.assemble((" ● mic on ", OPEN), " ", (METER[:level], GOOD), (METER[level:], FAINT))
        else:
            sign = Text.assemble((" ○ mic off", MUTED))
        doing = Text.assemble(sign, "  ", self._doing())
        ends = {"hears": settings.stt_provider, "speaks": settings.tts_provider}
        hosted = [f"{name} {verb}" for verb, name in ends.items() if name not in ("local", "none")]
        mode = f"{settings.mode} · barge-in" if settings.barge_in else settings.mode
        facts = one_line(" · ".join([mode, *hosted]))
        if settings.mode == "push-to-talk":
            deed = "send" if talk.listening else "talk"
        else:
            deed = "mute" if talk.listening else "listen"
        key = hint(self.brain.keymap.label("talk"), "try again" if talk.deaf else deed, "app.talk")
        self.update([doing], [Text.assemble((facts, MUTED), "  ", key), key, Text()])

    def _doing(self) -> tuple[str, Style]:
        talk, state = self.talk, self.talk.state
        asleep = talk.settings.mode == "wake-word" and not state.awake
        if talk.deaf:
            return "no microphone", WARN
        if state.hearing and not asleep:
            return "hearing you", ACCENT
        if state.loading:
            return "loading the speech models…", MUTED
        if state.transcribing and not asleep:
            return "transcribing…", ACCENT
        if talk.speaking:
            return f"speaking, {self.brain.keymap.label('stop')} stops", ACCENT
        if state.microphone:
            return f"say “{one_line(talk.settings.wake_word)}”" if asleep else "listening", MUTED
        return "", MUTED
