"""The microphone and the speaker, through PortAudio."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from queue import Empty, SimpleQueue
from typing import Any, Literal

import numpy as np

from sbtui.core.errors import SbError
from sbtui.voice.audio import HEARING_RATE, SPEAKING_RATE, Samples

Kind = Literal["input", "output"]
NOUNS = {"input": "microphone", "output": "speaker"}
BLOCKS_A_SECOND = 50
SILENT_DEVICE_S = 3
SPEAKER_BUFFER_S = 0.04


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise SbError(
            "PortAudio is missing, so there is no microphone or speaker. "
            "Install it: `sudo apt install libportaudio2` or `sudo dnf install portaudio`."
        ) from None
    return sounddevice


def device_name(kind: Kind, wanted: str | None) -> str:
    sounddevice = portaudio()
    try:
        return str(sounddevice.query_devices(wanted, kind)["name"])
    except (sounddevice.PortAudioError, ValueError):
        names = [device["name"] for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]
        advice = f"Set voice.{kind}_device to one of: {', '.join(names)}." if names else "Plug one in."
        raise SbError(f"No {NOUNS[kind]}{f' named {wanted}' if wanted else ''} was found. {advice}") from None


@contextmanager
def _stream(kind: Kind, wanted: str | None, rate: int, **options: object) -> Iterator[Any]:
    sounddevice, name = portaudio(), device_name(kind, wanted)
    opener = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
    try:
        stream = opener(rate, rate // BLOCKS_A_SECOND, wanted, channels=1, dtype="int16", **options)
        with closing(stream):
            stream.start()
            yield stream
            if kind == "output":
                stream.stop()  # plays what is still in its buffer
    except sounddevice.PortAudioError as error:
        raise SbError(
            f"The {NOUNS[kind]} {name} does not work ({error.args[0]}). "
            f"Check that it is plugged in, or name another in voice.{kind}_device."
        ) from None


@contextmanager
def microphone(wanted: str | None) -> Iterator[Callable[[], tuple[Samples, float]]]:
    """Gives a function that waits for the next block, and tells when it was recorded."""
    blocks: SimpleQueue[tuple[Samples, float]] = SimpleQueue()

    def record(block: memoryview, *_: object) -> None:
        blocks.put((np.frombuffer(bytes(block), np.int16), time.monotonic()))

    def read() -> tuple[Samples, float]:
        try:
            return blocks.get(timeout=SILENT_DEVICE_S)
        except Empty:
            # PortAudio reports no error for a device that is pulled out. It just stops calling.
            raise SbError("The microphone has stopped. Check that it is plugged in.") from None

    with _stream("input", wanted, HEARING_RATE, callback=record):
        yield read


@contextmanager
def speaker(wanted: str | None) -> Iterator[Callable[[Samples], None]]:
    """Gives a function that plays samples, and returns when the last of them is in the device's buffer."""
    with _stream("output", wanted, SPEAKING_RATE, latency=SPEAKER_BUFFER_S) as stream:
        yield lambda samples: stream.write(samples.tobytes())
