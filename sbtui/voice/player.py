"""Speaks sentences in order. One thread makes the next sentence's sound while another plays the last."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from queue import Queue, SimpleQueue

import numpy as np

from sbtui.providers.loading import lower_priority
from sbtui.voice import devices
from sbtui.voice.audio import SPEAKING_RATE, Samples
from sbtui.voice.echo import EchoCanceller
from sbtui.voice.synthesis import Synthesiser

BLOCK = SPEAKING_RATE // devices.BLOCKS_A_SECOND
SILENCE = np.zeros(BLOCK, np.int16)
ECHO_LASTS_S = 0.5
LINGER_S = 15
"""The canceller has timed the echo of one stream, so for its sake the stream stays open this long after a reply."""


@dataclass(frozen=True)
class Sentence:
    number: int
    text: str
    on_device: bool


class Player:
    def __init__(
        self,
        synthesiser: Synthesiser,
        device: str | None,
        canceller: EchoCanceller | None,
        held: Callable[[], bool],
        on_said: Callable[[int], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        """While `held`, the speech waits. `on_said` gets the number of each sentence that is over."""
        self._synthesiser, self._device, self._canceller = synthesiser, device, canceller
        self._held, self._on_said, self._on_error = held, on_said, on_error
        self._sentences: SimpleQueue[Sentence] = SimpleQueue()
        self._sounds: Queue[tuple[Sentence, Samples]] = Queue(maxsize=1)
        self._latest = self._over = 0
        self._sounded_at = -ECHO_LASTS_S
        self.flinching = False
        """Holds the speech too, from the first sign of a voice."""
        self.lately: deque[str] = deque(maxlen=2)
        for work in (self._synthesise, self._play):
            threading.Thread(target=work, daemon=True).start()

    def may_echo(self, at: float) -> bool:
        return at - self._sounded_at < ECHO_LASTS_S

    def say(self, sentence: Sentence) -> None:
        self._latest = sentence.number
        self._sentences.put(sentence)

    def hush(self) -> None:
        """Drops all that it has been given so far."""
        self._end(self._latest)

    def _end(self, number: int) -> None:
        self._over = max(self._over, number)
        self._on_said(self._over)

    def _synthesise(self) -> None:
        lower_priority()
        while sentence := self._sentences.get():
            try:
                if sentence.number > self._over:
                    self._sounds.put((sentence, self._synthesiser.synthesise(sentence.text, sentence.on_device)))
            except Exception as error:
                self._fail(error)

    def _play(self) -> None:
        while first := self._sounds.get():
            try:
                with devices.speaker(self._device) as write, self._canceller or nullcontext():
                    self._play_sentence(write, *first)
                    while self._over < self._latest or (self._canceller and self.may_echo(time.monotonic() - LINGER_S)):
                        if self._sounds.empty():
                            self._write(write, SILENCE)
                        else:
                            self._play_sentence(write, *self._sounds.get())
            except Exception as error:
                self._fail(error)

    def _play_sentence(self, write: Callable[[Samples], None], sentence: Sentence, sound: Samples) -> None:
        self.lately.append(sentence.text)
        blocks = deque(np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK))
        while blocks and sentence.number > self._over:
            if self.flinching or self._held():
                self._write(write, SILENCE)
            else:
                self._sounded_at = time.monotonic()
                self._write(write, blocks.popleft())
        self._end(sentence.number)

    def _write(self, write: Callable[[Samples], None], block: Samples) -> None:
        if self._canceller:
            self._canceller.played(block)
        write(block)

    def _fail(self, error: Exception) -> None:
        self._on_error(error)
        self.hush()
