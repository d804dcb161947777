"""What voice needs besides the base install, and what to say when it is missing."""

from importlib.util import find_spec
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.home import state_dir

EXTRA = ["av", "faster_whisper", "livekit", "piper", "safetensors", "sounddevice"]
NO_EXTRA = (
    "Voice is not installed. Start with `ops/run --voice-mode push-to-talk`, or run `pip install 'sbtui[voice]'`."
)


def log_path() -> Path:
    """Where the engine's libraries print. It exists once voice has been started."""
    return state_dir() / "voice.log"


def has_extra() -> bool:
    return all(map(find_spec, EXTRA))


def check_extra() -> None:
    if not has_extra():
        raise SbError(NO_EXTRA)
