"""Tries each end of voice by itself."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from sbtui.core.errors import UsageError
from sbtui.core.model import Record
from sbtui.core.saving import private_file
from sbtui.core.voice_settings import VoiceSettings
from sbtui.voice import devices
from sbtui.voice.audio import HEARING_RATE, SPEAKING_RATE, Samples, as_wav, decode
from sbtui.voice.models import Tell
from sbtui.voice.needs import check_extra
from sbtui.voice.prose import sentences_of
from sbtui.voice.recognition import Recogniser
from sbtui.voice.synthesis import Synthesiser
from sbtui.voice.utterances import only_speech

KEPT_HERE = "The text may come from a private note, so it is spoken on this device."


class Transcript(Record):
    text: str
    seconds: float


class Spoken(Record):
    text: str
    seconds: float
    file: Path | None


def transcribe(file: Path, settings: VoiceSettings, tell: Tell) -> Transcript:
    check_extra()
    recogniser = Recogniser(settings, tell)
    with file.open("rb") as opened:
        samples = decode(opened, str(file), HEARING_RATE)
    speech = only_speech(samples)
    return Transcript(text=recogniser.transcribe(speech) if len(speech) else "", seconds=len(samples) / HEARING_RATE)


def say(markdown: str, file: Path | None, settings: VoiceSettings, tell: Tell, may_leave: bool = False) -> Spoken:
    """Through the speaker, or into `file` as WAV."""
    check_extra()
    if not (sentences := sentences_of(markdown)):
        raise UsageError("There is no prose to speak. Give some words; code and tables are left out.")
    synthesiser = Synthesiser(settings, tell)
    if not may_leave and synthesiser.hosted and not synthesiser.hosted.on_device:
        tell(f"{KEPT_HERE} To send it, add --tts-provider {settings.tts_provider}.")
        synthesiser.hosted = None
    sounds, length = _one_ahead(synthesiser, sentences), 0
    if file:
        samples = np.concatenate(list(sounds))
        length = len(samples)
        with private_file(file) as opened:
            opened.write(as_wav(samples, SPEAKING_RATE))
    else:
        with devices.speaker(settings.output_device) as write:
            for sound in sounds:
                length += len(sound)
                # In pieces, between which Ctrl+C is noticed.
                for piece in np.array_split(sound, len(sound) * 10 // SPEAKING_RATE):
                    write(piece)
    return Spoken(text=" ".join(sentences), seconds=length / SPEAKING_RATE, file=file)


def _one_ahead(synthesiser: Synthesiser, sentences: list[str]) -> Iterator[Samples]:
    with ThreadPoolExecutor(1) as pool:
        sound = synthesiser.synthesise(sentences[0])
        for sentence in sentences[1:]:
            coming = pool.submit(synthesiser.synthesise, sentence)
            yield sound
            sound = coming.result()
        yield sound
