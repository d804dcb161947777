"""What voice needs besides the base install, and what to say when it is missing."""

from importlib.util import find_spec

from sbtui.core.errors import SbError

EXTRA = ["av", "faster_whisper", "livekit", "piper", "safetensors", "sounddevice"]
NO_EXTRA = (
    "Voice is not installed. Start with `ops/run --voice-mode push-to-talk`, or run `pip install 'sbtui[voice]'`."
)


def has_extra() -> bool:
    return all(map(find_spec, EXTRA))


def check_extra() -> None:
    if not has_extra():
        raise SbError(NO_EXTRA)
