"""What `sb doctor` finds out about voice. It opens no device and downloads nothing."""

from collections.abc import Callable, Iterator
from functools import partial

from sbtui.core.checkup import Finding
from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.voice.needs import NO_EXTRA, has_extra


def examine_voice() -> Iterator[Finding]:
    settings = load_settings().voice
    if not has_extra():
        in_use = settings.mode != "off"
        yield _lack(NO_EXTRA, in_use) if in_use else Finding("ok", "not installed; any voice flag of ops/run adds it")
        return
    from sbtui.providers import speech
    from sbtui.voice import devices, models

    def model(find: Callable[[str, None], object], name: str) -> str:
        try:
            find(name, None)
        except models.NotFetched:
            return f"{name} is downloaded on first use"
        return f"{name} is on this device"

    def provider(named: str, direction: speech.Direction) -> str:
        return f"{named} ({speech.find(named, direction).model}) is set up"

    checks: list[Callable[[], str]] = [lambda: f"microphone: {devices.device_name('input', settings.input_device)}"]
    if settings.stt_provider == "local":
        checks.append(partial(model, models.whisper_folder, settings.stt_model))
    else:
        checks.append(partial(provider, settings.stt_provider, "stt"))
    if settings.tts_provider != "none":
        checks.append(lambda: f"speaker: {devices.device_name('output', settings.output_device)}")
    if settings.tts_provider == "local":
        checks.append(partial(model, models.piper_file, settings.tts_model))
    elif settings.tts_provider != "none":
        checks.append(partial(provider, settings.tts_provider, "tts"))
    yield from dict.fromkeys(_try(check, in_use=settings.mode != "off") for check in checks)


def _try(check: Callable[[], str], in_use: bool) -> Finding:
    try:
        return Finding("ok", check())
    except SbError as error:
        return _lack(str(error), in_use)


def _lack(message: str, in_use: bool) -> Finding:
    """Voice is optional, so what it lacks is a fault only if the settings turn it on."""
    cause, _, fix = message.replace("\n", " ").partition(". ")
    return Finding("fault" if in_use else "warning", f"{cause}.", fix)
