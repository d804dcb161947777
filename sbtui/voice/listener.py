"""Turns what the microphone hears into messages. One thread listens while another transcribes."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from queue import Queue, SimpleQueue

import numpy as np

from sbtui.core.errors import explain
from sbtui.core.voice_settings import VoiceSettings
from sbtui.providers.loading import lower_priority
from sbtui.voice import devices, words
from sbtui.voice.audio import HEARING_RATE, Samples, loudness
from sbtui.voice.echo import EchoCanceller
from sbtui.voice.messages import LEVELS, Keeping, Order, Report
from sbtui.voice.player import Player
from sbtui.voice.recognition import Recogniser
from sbtui.voice.utterances import Cutter, Utterance

AWAKE_S = 8
WAKE_WORD_WITHIN = 20 * HEARING_RATE
LONGEST_ECHO_S = 0.7
"""The reply pauses as soon as anything is heard, so what goes on for longer than this is a person."""
BLOCKS_A_LEVEL = 5
QUIETEST_DB, LOUDEST_DB = -54, -14


@dataclass(frozen=True)
class Heard:
    utterance: Utterance
    keep: Keeping
    began: float
    over: str
    """The words of the reply that it was said over."""


class Listener:
    def __init__(
        self,
        settings: VoiceSettings,
        recogniser: Recogniser,
        player: Player,
        canceller: EchoCanceller | None,
        report: Callable[[Report], None],
        show: Callable[..., None],
    ) -> None:
        self._settings, self._recogniser, self._player, self._canceller = settings, recogniser, player, canceller
        self._report, self._show = report, show
        self.orders: SimpleQueue[Order] = SimpleQueue()
        self._heard: Queue[Heard] = Queue()
        self._awake_until = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            devices.device_name("input", self._settings.input_device)
            while order := self.orders.get():
                if order.do == "open":
                    self._record()
        except Exception as error:
            self._report(Report(kind="deaf", text=explain(error)))

    def _record(self) -> None:
        """Until the next order, which is to close."""
        settings, player = self._settings, self._player
        cutter = Cutter(math.inf if settings.mode == "push-to-talk" and not settings.vad else settings.pause_s)
        keep: Keeping = "draft"
        began, over, recent = 0.0, "", list[Samples]()
        try:
            with devices.microphone(settings.input_device) as read:
                self._show(microphone=True)
                while self.orders.empty():
                    block, at = read()
                    block = self._without_echo(block, may_echo := player.may_echo(at))
                    if not cutter.hearing:
                        began, over = at, " ".join(player.lately) if may_echo else ""
                    if utterance := cutter.feed(block):
                        self._queue(Heard(utterance, "draft" if utterance.too_long else "send", began, over))
                        # At once, or the rest would be sent as a message. With a wake word, the rest is only overheard.
                        if utterance.too_long and settings.mode != "wake-word":
                            self._report(Report(kind="too long"))
                            return
                    player.flinching = settings.barge_in and self._may_be_a_voice(cutter)
                    self._show(hearing=cutter.hearing, awake=began < self._awake_until)
                    recent.append(block)
                    if len(recent) == BLOCKS_A_LEVEL:
                        self._show(level=_level(np.concatenate(recent)))
                        recent.clear()
                keep = self.orders.get().keep
        finally:
            player.flinching = False
            if keep != "drop" and (utterance := cutter.finish()):
                self._queue(Heard(utterance, keep, began, over))
            elif keep == "send":
                self._report(Report(kind="notice", text="Heard no speech, so nothing was sent."))
            self._show(microphone=False, hearing=False, level=0)

    def _may_be_a_voice(self, cutter: Cutter) -> bool:
        if self._canceller and self._canceller.settled and (cutter.in_doubt or self._canceller.startled):
            return True
        return cutter.stirring

    def _without_echo(self, block: Samples, may_echo: bool) -> Samples:
        if self._canceller:
            return self._canceller.clean(block, may_echo)
        # The key silences the reply, and its last echo is not worth the user's first word.
        return np.zeros_like(block) if may_echo and self._settings.mode != "push-to-talk" else block

    def _queue(self, heard: Heard) -> None:
        self._heard.put(heard)
        self._show(transcribing=True)

    def transcribe_all(self) -> None:
        lower_priority()
        while heard := self._heard.get():
            self._show(transcribing=True)
            try:
                if report := self._understand(heard):
                    if self._settings.barge_in and report.kind in ("message", "interruption"):
                        self._player.hush()
                    self._report(report)
            except Exception as error:
                self._report(Report(kind="problem", text=explain(error)))
            self._show(transcribing=not self._heard.empty())

    def _understand(self, heard: Heard) -> Report | None:
        utterance, recogniser, wake_word = heard.utterance, self._recogniser, self._settings.wake_word
        asleep = self._settings.mode == "wake-word" and heard.began >= self._awake_until
        # A provider gets neither what is only overheard, nor sound that may hold a private reply.
        first = utterance.samples[:WAKE_WORD_WITHIN] if asleep else utterance.samples
        text = recogniser.transcribe(first, on_device=asleep or bool(heard.over))
        if not text or (heard.over and words.repeats(text, heard.over)):
            return None
        if asleep:
            if (rest := words.after_wake_word(text, wake_word)) is None:
                return None
            if not rest:
                self._awake_until = time.monotonic() + AWAKE_S
                return Report(kind="interruption")
            if recogniser.hosted or len(first) < len(utterance.samples):
                text = recogniser.transcribe(utterance.samples, on_device=bool(heard.over))
            text = words.after_wake_word(text, wake_word) or text
        elif heard.over and utterance.voiced_s < LONGEST_ECHO_S:
            # Whisper makes anything of a scrap of echo, so a scrap counts only if it clearly asks for silence.
            return Report(kind="interruption") if words.asks_to_stop(text) else None
        self._awake_until = 0
        if utterance.too_long and self._settings.mode == "wake-word":
            self._report(Report(kind="too long"))
        return Report(kind="message" if heard.keep == "send" else "draft", text=text)


def _level(samples: Samples) -> int:
    decibels = 20 * math.log10(loudness(samples) + 1e-9)
    return min(max(round(LEVELS * (decibels - QUIETEST_DB) / (LOUDEST_DB - QUIETEST_DB)), 0), LEVELS)
