"""A chat's voice, from the screen's side: when the microphone is open, and what is given to be spoken."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from sbtui.core import events as ev
from sbtui.core.config import Values
from sbtui.core.errors import SbError
from sbtui.core.voice_settings import VoiceSettings
from sbtui.providers import speech
from sbtui.voice.messages import Keeping, Order, Report, State
from sbtui.voice.needs import check_extra, log_path
from sbtui.voice.reading import Reading
from sbtui.voice.words import as_message

if TYPE_CHECKING:
    from sbtui.agent.chat import Chat

KEPT_PRIVATE = "This reply drew on a private note, so it is spoken on this device."


def switched_on(settings: VoiceSettings, changes: Values) -> VoiceSettings:
    """Any change turns voice on, unless it says `off`. Only a mode, `vad` or `barge_in` opens the microphone."""
    settings = settings.model_copy(update=changes)
    if settings.mode == "off" and "mode" not in changes:
        settings.mode = "vad" if changes.get("vad") or changes.get("barge_in") else "push-to-talk"
    return settings


class Talk:
    def __init__(self, chat: "Chat", settings: VoiceSettings, on_report: Callable[[Report], None]) -> None:
        self.settings, self.state = settings, State()
        self.listening = settings.mode != "push-to-talk"
        """What the user asked for with the key."""
        self.deaf = False
        self._chat, self._on_report = chat, on_report
        self._orders: asyncio.StreamWriter | None = None
        self._opened = self._covered = self._replying = False
        self._reading: Reading | None = None
        self._unchecked: asyncio.Queue[tuple[Reading, list[str]]] = asyncio.Queue()
        self._given = 0

    @property
    def microphone_open(self) -> bool:
        """From the order to open it until the report that it is closed."""
        return self._opened or self.state.microphone

    @property
    def speaking(self) -> bool:
        return self.state.said < self._given

    async def run(self) -> None:
        """Until it is cancelled. Raises if voice cannot go on."""
        check_extra()
        log, pipe = log_path(), asyncio.subprocess.PIPE
        with log.open("wb") as errors:
            engine = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "sbtui.voice.engine", stdin=pipe, stdout=pipe, stderr=errors
            )
        assert engine.stdin and engine.stdout
        giving = asyncio.create_task(self._give_sentences())
        try:
            self._orders = engine.stdin
            self._orders.write(f"{self.settings.model_dump_json()}\n".encode())
            self._steer()
            async for line in engine.stdout:
                self._take(Report.model_validate_json(line))
            raise SbError(f"Voice has stopped unexpectedly. The details are in {log}.")
        finally:
            self._orders = self._reading = None
            giving.cancel()
            with suppress(ProcessLookupError):
                engine.kill()
            await engine.communicate()

    def press(self) -> None:
        """Terminals send no key release, so one press opens the microphone and the next closes it."""
        self.listening = not self.listening
        if self.settings.mode != "push-to-talk":
            self._steer()
            return
        if self.listening:
            self.hush()
            self._on_report(Report(kind="interruption"))
        self._steer("send")

    def cover(self, covered: bool) -> None:
        """While the indicator is hidden, as behind an approval, the microphone is closed."""
        self._covered = covered
        if covered and self.settings.mode == "push-to-talk":
            self.listening = False
        self._steer("draft")

    def hush(self) -> None:
        """Nothing more of this reply is spoken."""
        self._reading = None
        self._order(Order(do="hush"))

    def follow(self, event: ev.Event) -> None:
        if isinstance(event, ev.TurnStart):
            self.hush()
            if self.settings.tts_provider != "none" and self.settings.mode != "off":
                self._reading = Reading(self._chat.session, event, self.settings.stream_speak)
        elif isinstance(event, ev.TurnEnd) and event.status == "interrupted":
            self.hush()
        elif self._reading and (sentences := self._reading.follow(event)):
            self._unchecked.put_nowait((self._reading, sentences))
        if isinstance(event, ev.TurnStart | ev.TurnEnd):
            self._replying = isinstance(event, ev.TurnStart)
            self._steer()

    def turn_over(self) -> None:
        """A turn that breaks down has no last event, and must not keep the microphone closed."""
        self._replying = False
        self._steer()

    async def _give_sentences(self) -> None:
        told: Reading | None = None
        while True:
            reading, sentences = await self._unchecked.get()
            private = self.settings.tts_provider != "local" and await asyncio.to_thread(self._must_stay, reading)
            if reading is self._reading:
                if private and told is not reading:
                    told = reading
                    self._on_report(Report(kind="notice", text=KEPT_PRIVATE))
                for sentence in sentences:
                    self._given += 1
                    self._order(Order(do="say", number=self._given, text=sentence, on_device=private))
            self._steer()

    def _must_stay(self, reading: Reading) -> bool:
        try:
            return not reading.release_to(speech.find(self.settings.tts_provider, "tts"))
        except Exception:  # what cannot be checked and recorded stays here
            return True

    def _take(self, report: Report) -> None:
        if report.kind == "failed":
            raise SbError(report.text)
        if report.state:
            self.state = report.state
        elif report.kind == "deaf":
            self.deaf = True
        elif report.kind == "message":
            report.text = as_message(report.text)
        if report.kind == "too long" or (self.settings.mode == "push-to-talk" and self._paused(report)):
            self.listening = False
        self._steer()
        if not report.state:
            self._on_report(report)

    def _paused(self, report: Report) -> bool:
        return self.settings.vad and report.kind == "message" and not self.state.hearing

    def _steer(self, keep: Keeping = "drop") -> None:
        """Opens or closes the microphone, as the mode has it now."""
        answering = self._replying or self.speaking or not self._unchecked.empty()
        gives_way = self.settings.mode == "vad" and not self.settings.barge_in and not self.state.hearing
        wanted = bool(self._orders and self.listening) and not (self.deaf or self._covered or (gives_way and answering))
        if wanted != self._opened:
            self._opened = wanted
            self._order(Order(do="open" if wanted else "close", keep=keep))
        self._on_report(Report(kind="state"))

    def _order(self, order: Order) -> None:
        if self._orders and not self._orders.is_closing():
            self._orders.write(f"{order.model_dump_json()}\n".encode())
