"""Cuts the microphone's stream into utterances, with Silero's voice activity detector."""

from dataclasses import dataclass

import numpy as np

from sbtui.voice.audio import HEARING_RATE, Samples, as_floats
from sbtui.voice.messages import LONGEST_S

FRAME = 512
FRAME_S = FRAME / HEARING_RATE
CONTEXT = 64
BEGINS_ABOVE, GOES_ON_ABOVE = 0.5, 0.35
MAY_BEGIN_ABOVE, BENEFIT_OF_DOUBT_FRAMES = 0.2, 3
ONSET_FRAMES = 2
FEWEST_VOICED_FRAMES = 6
MARGIN_FRAMES = 10


class Detector:
    """The model that faster-whisper ships, with its state kept from one frame to the next."""

    def __init__(self) -> None:
        from faster_whisper.vad import get_vad_model

        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._window = np.zeros(CONTEXT + FRAME, np.float32)

    def __call__(self, frame: Samples) -> float:
        """The probability that `frame` is speech."""
        self._window = np.concatenate([self._window[-CONTEXT:], as_floats(frame)])
        chance, self._h, self._c = self._session.run(None, {"input": self._window[None], "h": self._h, "c": self._c})
        return float(chance.item())


@dataclass(frozen=True)
class Utterance:
    samples: Samples
    voiced_s: float
    too_long: bool


class Cutter:
    def __init__(self, pause_s: float) -> None:
        self._pause_s, self._detect = pause_s, Detector()
        self._rest: Samples = np.zeros(0, np.int16)
        self._frames: list[Samples] = []
        self._voiced = self._quiet = self._in_doubt = 0

    @property
    def hearing(self) -> bool:
        return self._voiced >= ONSET_FRAMES

    @property
    def stirring(self) -> bool:
        """True a frame sooner than `hearing`, and now and then for a noise."""
        return self._voiced > 0

    @property
    def in_doubt(self) -> bool:
        """True sooner still for a soft first sound, and also for an echo that is not well cancelled."""
        return self._in_doubt > 0

    def feed(self, block: Samples) -> Utterance | None:
        """`block` is at most a frame long. Returns the utterance that it ends, if any."""
        self._rest = np.concatenate([self._rest, block])
        if len(self._rest) < FRAME:
            return None
        frame, self._rest = self._rest[:FRAME], self._rest[FRAME:]
        self._frames.append(frame)
        chance = self._detect(frame)
        self._in_doubt = BENEFIT_OF_DOUBT_FRAMES if chance > MAY_BEGIN_ABOVE else self._in_doubt - 1
        if chance > (GOES_ON_ABOVE if self.hearing else BEGINS_ABOVE):
            self._voiced, self._quiet = self._voiced + 1, 0
        elif self.hearing:
            self._quiet += 1
        else:
            self._voiced = 0
            del self._frames[:-MARGIN_FRAMES]
        if self._quiet * FRAME_S >= self._pause_s or len(self._frames) * FRAME_S >= LONGEST_S:
            return self.finish()
        return None

    def finish(self) -> Utterance | None:
        """What has been said so far. A cough or a click is too short to count."""
        frames, voiced, quiet = self._frames, self._voiced, self._quiet
        self._frames, self._voiced, self._quiet = [], 0, 0
        if voiced < FEWEST_VOICED_FRAMES:
            return None
        samples = np.concatenate(frames[: len(frames) - quiet + MARGIN_FRAMES])
        return Utterance(samples, voiced * FRAME_S, too_long=len(frames) * FRAME_S >= LONGEST_S)


def only_speech(samples: Samples) -> Samples:
    """A recording without its long silences and noises, in which Whisper would make words up."""
    from faster_whisper.vad import get_speech_timestamps

    spans = get_speech_timestamps(as_floats(samples), min_speech_duration_ms=150) if len(samples) else []
    return np.concatenate([samples[:0], *(samples[span["start"] : span["end"]] for span in spans)])
