"""A person in the room of `room/sounddevice.py`, who talks with Piper's voice and listens with Whisper."""

import io
import wave
from functools import cache
from pathlib import Path

import numpy as np

from sbtui.core.voice_settings import VoiceSettings
from sbtui.voice.audio import HEARING_RATE, SPEAKING_RATE, as_wav, decode
from sbtui.voice.recognition import Recogniser
from sbtui.voice.synthesis import Synthesiser

TINY = "openai/whisper-tiny"


@cache
def _piper():
    return Synthesiser(VoiceSettings(), print).piper


@cache
def recogniser():
    return Recogniser(VoiceSettings(stt_model=TINY), print)


@cache
def speech(text):
    """Without Piper's random variation, so that every run hears the same."""
    from piper import SynthesisConfig

    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        _piper().synthesize_wav(text, writer, SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.6))
    return decode(io.BytesIO(file.getvalue()), text, HEARING_RATE)


class Room:
    def __init__(self, folder, echo=0.3):
        self.folder = folder
        folder.mkdir()
        self.set("log")
        self.set("echo", str(echo))
        self.variables = {
            "VOICE_ROOM": str(folder),
            "PYTHONPATH": str(Path(__file__).with_name("room")),
            "SB_VOICE__STT_MODEL": TINY,
        }

    def set(self, name, text=""):
        (self.folder / name).write_text(text)

    def say(self, words):
        (speech(words) if isinstance(words, str) else words).astype(np.int16).tofile(self.folder / "saying")
        (self.folder / "saying").rename(self.folder / "said")

    def times(self, event):
        """`opened` and `closed` of the microphone; `voice` and `hush` of the person; each `sound` of the speaker."""
        lines = (line.partition(" ") for line in (self.folder / "log").read_text().splitlines())
        return [float(at) for at, _, name in lines if name == event]

    @property
    def microphone_open(self):
        return len(self.times("opened")) > len(self.times("closed"))

    def words_played(self):
        played = as_wav(np.fromfile(self.folder / "played", np.int16), SPEAKING_RATE)
        return recogniser().transcribe(decode(io.BytesIO(played), "played", HEARING_RATE)).lower()
