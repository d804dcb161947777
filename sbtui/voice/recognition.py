"""Speech to text: Whisper on the device, or a provider."""

import os
import re
from functools import cached_property
from typing import Any

from sbtui.core.errors import SbError
from sbtui.core.voice_settings import VoiceSettings
from sbtui.providers import speech
from sbtui.voice.audio import HEARING_RATE, Samples, as_floats, as_wav
from sbtui.voice.models import Tell, whisper_folder
from sbtui.voice.whisper_weights import converted

HOSTED_MINUTES = 12
"""As a WAV file, that is just under the 25 MB that providers take."""
MOST_THREADS = 4
NO_SPEECH = 0.8
WINDOW_S = 30
_SOUND_CAPTION = re.compile(r"\[[^\[\]]{0,40}\]|\([^()]{0,40}\)|\*[^*]{0,40}\*|♪")


class Recogniser:
    def __init__(self, settings: VoiceSettings, tell: Tell) -> None:
        self._settings, self._tell = settings, tell
        self.hosted = None if settings.stt_provider == "local" else speech.find(settings.stt_provider, "stt")

    @cached_property
    def whisper(self) -> Any:
        from faster_whisper import WhisperModel

        name, language = self._settings.stt_model, self._settings.language
        folder, threads = whisper_folder(name, self._tell), min(os.cpu_count() or 1, MOST_THREADS)
        try:
            model = WhisperModel(str(converted(folder)), "cpu", compute_type="int8", cpu_threads=threads)
        except OSError:
            raise
        except Exception as error:  # each library has its own for a file that it cannot read
            raise SbError(f"{name} cannot be loaded as Whisper. Check the files in {folder}.") from error
        if language and language not in model.supported_languages:
            raise SbError(f"{name} does not know the language {language}. Set voice.language to a code such as en.")
        return model

    def transcribe(self, samples: Samples, on_device: bool = False) -> str:
        """Empty if there are no words in it."""
        language = self._settings.language
        if self.hosted and not on_device:
            if len(samples) > HOSTED_MINUTES * 60 * HEARING_RATE:
                raise SbError(f"A provider takes {HOSTED_MINUTES} minutes at most. Use --stt-provider local.")
            pieces = [self.hosted.transcribe(as_wav(samples, HEARING_RATE), language)]
        else:
            # `multilingual` finds the language from the pass that transcribes. No `language` would cost a second one.
            segments, _ = self.whisper.transcribe(
                as_floats(samples),
                language=language or "en",
                multilingual=not language and self.whisper.model.is_multilingual,
                condition_on_previous_text=False,
                without_timestamps=len(samples) <= WINDOW_S * HEARING_RATE,  # they only join one window to the next
                temperature=[0, 0.4],
            )
            pieces = [segment.text for segment in segments if segment.no_speech_prob < NO_SPEECH]
        text = " ".join(" ".join(pieces).split())
        return text if re.search(r"\w", _SOUND_CAPTION.sub("", text)) else ""
