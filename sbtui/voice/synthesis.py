"""Text to speech: Piper on the device, or a provider."""

import io
from functools import cached_property
from typing import Any

import numpy as np

from sbtui.core.errors import SbError
from sbtui.core.voice_settings import VoiceSettings
from sbtui.providers import speech
from sbtui.voice.audio import SPEAKING_RATE, Samples, as_wav, decode
from sbtui.voice.models import Tell, piper_file

BREATH = np.zeros(SPEAKING_RATE // 5, np.int16)


class Synthesiser:
    def __init__(self, settings: VoiceSettings, tell: Tell) -> None:
        self._settings, self._tell = settings, tell
        self.hosted = None if settings.tts_provider in ("local", "none") else speech.find(settings.tts_provider, "tts")

    @cached_property
    def piper(self) -> Any:
        from piper import PiperVoice

        file = piper_file(self._settings.tts_model, self._tell)
        try:
            return PiperVoice.load(file)
        except Exception as error:  # ONNX Runtime's errors share no base
            raise SbError(f"{file} cannot be loaded as a Piper voice. Fetch it again.") from error

    def synthesise(self, sentence: str, on_device: bool = False) -> Samples:
        if self.hosted and not on_device:
            sound = self.hosted.synthesise(sentence, self._settings.tts_voice)
        else:
            pieces = [chunk.audio_int16_array for chunk in self.piper.synthesize(sentence)]
            sound = as_wav(np.concatenate(pieces or [BREATH]), self.piper.config.sample_rate)
        samples = decode(io.BytesIO(sound), f"What {self._settings.tts_provider} sent", SPEAKING_RATE)
        return np.concatenate([samples, BREATH])
