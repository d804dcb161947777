"""Stands in for the sound card: a room with a microphone and a speaker, in real time. `tests.support.voice` drives it.

Files in $VOICE_ROOM say what happens in the room, and its `log` says what the devices did.
"""

import os
import threading
import time
from pathlib import Path

import numpy as np

ROOM = Path(os.environ["VOICE_ROOM"])
MICROPHONE_RATE = 16_000
ECHO_DELAY_S = 0.06
REFLECTIONS = {0: 1.0, 170: 0.3, 610: -0.2, 1130: 0.1}
HISS, LOUD = 100, 500

if (ROOM / "no-portaudio").exists():
    raise OSError("PortAudio library not found")
_born = time.monotonic()
_air = np.zeros(MICROPHONE_RATE * 600, np.float32)
"""What the speaker sends towards the microphone, by the time since `_born`."""


class PortAudioError(Exception):
    pass


def _log(event, at=None):
    with (ROOM / "log").open("a") as file:
        file.write(f"{at or time.monotonic()} {event}\n")


def query_devices(device=None, kind=None):
    devices = [
        {"name": f"Room {name}", "max_input_channels": name == "microphone", "max_output_channels": name == "speaker"}
        for name in ("microphone", "speaker")
        if not (ROOM / f"no-{name}").exists()
    ]
    if not kind:
        return devices
    for found in devices:
        if found[f"max_{kind}_channels"] and (device or "") in found["name"]:
            return found
    raise ValueError(device) if device else PortAudioError("Error querying device -1")


class RawInputStream:
    def __init__(self, samplerate, blocksize, device, channels, dtype, callback):
        assert (samplerate, channels, dtype) == (MICROPHONE_RATE, 1, "int16")
        self._size, self._callback, self._closed = blocksize, callback, False

    def start(self):
        _log("opened")
        threading.Thread(target=self._capture, daemon=True).start()

    def close(self):
        self._closed = True
        _log("closed")

    def _capture(self):
        size, position = self._size, int((time.monotonic() - _born) * MICROPHONE_RATE)
        hiss = np.random.default_rng(0).normal(0, HISS, (101, size))
        said, speech, unplugged = ROOM / "said", np.zeros(0), ROOM / "no-microphone"
        while not self._closed and not unplugged.exists():
            if not len(speech) and said.exists():
                speech = np.fromfile(said, np.int16)
                said.unlink()
                now, loud = _born + position / MICROPHONE_RATE, np.flatnonzero(abs(speech) > LOUD) / MICROPHONE_RATE
                _log("voice", now + loud[0])
                _log("hush", now + loud[-1])
                if (ROOM / "hurry").exists():
                    for start in range(0, len(speech) - size, size):
                        self._callback(speech[start : start + size].tobytes(), size, None, None)
                    speech = speech[:0]
            time.sleep(max(_born + (position + size) / MICROPHONE_RATE - time.monotonic(), 0))
            block = _air[position : position + size] + hiss[position // size % len(hiss)]
            block[: len(speech)] += speech[:size]
            self._callback(block.clip(-32768, 32767).astype(np.int16).tobytes(), size, None, None)
            position, speech = position + size, speech[size:]


class RawOutputStream:
    def __init__(self, samplerate, blocksize, device, channels, dtype, latency):
        self._rate, self._latency, self._next = samplerate, latency, 0.0
        self._echo = float((ROOM / "echo").read_text())

    def start(self):
        pass

    stop = close = start

    def write(self, data):
        samples = np.frombuffer(data, np.int16)
        start = max(self._next, time.monotonic())
        self._next = start + len(samples) / self._rate
        if samples.any():
            _log("sound", self._next)
            with (ROOM / "played").open("ab") as file:
                file.write(data)
            times = np.arange(len(samples) * MICROPHONE_RATE // self._rate) * self._rate / MICROPHONE_RATE
            echo = np.interp(times, np.arange(len(samples)), samples) * self._echo
            for lag, gain in REFLECTIONS.items():
                at = round((start - _born + ECHO_DELAY_S) * MICROPHONE_RATE) + lag
                _air[at : at + len(echo)] += echo * gain
        time.sleep(max(self._next - self._latency - time.monotonic(), 0))
