"""Takes the speaker's sound out of the microphone's, with WebRTC's echo canceller."""

from collections import deque
from statistics import quantiles
from typing import Any

import numpy as np

from sbtui.voice.audio import HEARING_RATE, SPEAKING_RATE, Samples, loudness

STEPS_A_SECOND = 100
AUDIBLE = 0.02
# In the devices' blocks of 20 ms.
LEARNING_BLOCKS, SETTLING_BLOCKS, REMEMBERED_BLOCKS = 25, 100, 250
ECHOING_BLOCKS = PASSING_BLOCKS = 20
ABOVE_ECHO = 2
ABOVE_HUM = 0.008
STARTLING_BLOCKS = range(3, 13)
"""Of one sound: a key's click is over before these, and a fan goes on after them."""


class EchoCanceller:
    """It also mutes a person whom it cannot tell from an echo, worst of all when there is none, as with headphones.

    So sound that is far louder than the speaker's echo could be gets past it.
    """

    def __init__(self) -> None:
        from livekit import rtc

        self._frame, self._module = rtc.AudioFrame, rtc.AudioProcessingModule
        self._canceller: Any = None
        self._played = [0.0]
        """The loudness of the blocks that may still be echoing."""
        self._echoes: deque[float] = deque(maxlen=REMEMBERED_BLOCKS)
        """How loud the microphone has been, as a share of the speaker."""
        self._passing = self._loud_blocks = 0

    def __enter__(self) -> None:
        """It works only while the speaker is open."""
        self._echoes.clear()
        self._canceller = self._module(echo_cancellation=True)

    def __exit__(self, *_: object) -> None:
        self._canceller = None

    @property
    def settled(self) -> bool:
        """Until it has heard a few seconds of the speaker, it lets scraps of echo through."""
        return len(self._echoes) >= SETTLING_BLOCKS

    @property
    def startled(self) -> bool:
        """Something other than the echo has just begun, such as the hiss that starts "stop"."""
        return self._loud_blocks in STARTLING_BLOCKS

    def played(self, block: Samples) -> None:
        # A new list, since another thread reads it.
        self._played = [*self._played, loudness(block)][-ECHOING_BLOCKS:]
        for step in block.reshape(-1, SPEAKING_RATE // STEPS_A_SECOND):
            self._canceller.process_reverse_stream(self._frame(step.tobytes(), SPEAKING_RATE, 1, len(step)))

    def clean(self, block: Samples, may_echo: bool) -> Samples:
        """Every block goes through here, since the canceller times the echo by counting them."""
        if not (canceller := self._canceller):
            return block
        steps = block.reshape(-1, HEARING_RATE // STEPS_A_SECOND)
        frames = [self._frame(step.tobytes(), HEARING_RATE, 1, len(step)) for step in steps]
        for frame in frames:
            canceller.process_stream(frame)
        if not may_echo:
            self._loud_blocks = 0
            return block
        above_echo = self._is_above_echo(block)
        self._loud_blocks = self._loud_blocks + 1 if above_echo and loudness(block) > ABOVE_HUM else 0
        if above_echo:
            self._passing = PASSING_BLOCKS
        self._passing -= 1
        return block if self._passing >= 0 else np.frombuffer(b"".join(frame.data for frame in frames), np.int16)

    def _is_above_echo(self, block: Samples) -> bool:
        share = loudness(block) / (max(self._played) + AUDIBLE)
        above = len(self._echoes) >= LEARNING_BLOCKS and share > ABOVE_ECHO * quantiles(self._echoes, n=10)[-1]
        if self._played[-1] > AUDIBLE:
            self._echoes.append(share)
        return above
