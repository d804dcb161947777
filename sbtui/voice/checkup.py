"""What `sb doctor` finds out about voice. It opens no device and downloads nothing."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sbtui.core.checkup import Finding
from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.voice_settings import VoiceSettings
from sbtui.voice.needs import NO_EXTRA, has_extra, log_path

if TYPE_CHECKING:
    from sbtui.providers.speech import Direction


def examine_voice() -> Iterator[Finding]:
    settings = load_settings().voice
    if not has_extra() and settings.mode != "off":
        yield _lack(NO_EXTRA, settings)
    elif not has_extra():
        yield Finding("ok", "not installed; any voice flag of ops/run adds it")
    elif settings == VoiceSettings() and not log_path().exists():
        # Listing the devices loads PortAudio and NumPy, which takes longer than all the other checks.
        yield Finding("ok", "installed, and not used yet; F9 starts it")
    else:
        checks = [_microphone, _recognition, *([] if settings.tts_provider == "none" else [_speaker, _synthesis])]
        # Both devices may fail in the same words.
        yield from dict.fromkeys(_try(check, settings) for check in checks)


def _microphone(settings: VoiceSettings) -> str:
    from sbtui.voice.devices import device_name

    return f"microphone: {device_name('input', settings.input_device)}"


def _speaker(settings: VoiceSettings) -> str:
    from sbtui.voice.devices import device_name

    return f"speaker: {device_name('output', settings.output_device)}"


def _recognition(settings: VoiceSettings) -> str:
    return _model("stt", settings.stt_provider, settings.stt_model)


def _synthesis(settings: VoiceSettings) -> str:
    return _model("tts", settings.tts_provider, settings.tts_model)


def _model(direction: "Direction", provider: str, local_model: str) -> str:
    from sbtui.providers import speech
    from sbtui.voice import models

    if provider != "local":
        return f"{provider} ({speech.find(provider, direction).model}) is set up"
    find = models.whisper_folder if direction == "stt" else models.piper_file
    try:
        find(local_model, None)
    except models.NotFetched:
        return f"{local_model} is downloaded on first use"
    return f"{local_model} is on this device"


def _try(check: Callable[[VoiceSettings], str], settings: VoiceSettings) -> Finding:
    try:
        return Finding("ok", check(settings))
    except SbError as error:
        return _lack(str(error), settings)


def _lack(message: str, settings: VoiceSettings) -> Finding:
    """Voice is optional, so what it lacks is a fault only if the settings turn it on."""
    cause, _, fix = message.replace("\n", " ").partition(". ")
    return Finding("warning" if settings.mode == "off" else "fault", f"{cause}.", fix)
