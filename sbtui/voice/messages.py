"""What the screen's process and the engine tell each other, as lines of JSON."""

from typing import Literal

from sbtui.core.model import Record

LEVELS = 8
LONGEST_S = 120
"""Of one spoken message."""
Keeping = Literal["send", "draft", "drop"]


class Order(Record):
    do: Literal["open", "close", "say", "hush"]
    keep: Keeping = "drop"
    """What becomes of the words that closing the microphone cuts off."""
    number: int = 0
    text: str = ""
    on_device: bool = False


class State(Record):
    microphone: bool = False
    level: int = 0
    hearing: bool = False
    awake: bool = False
    """The wake word was said alone, and the message is still to come."""
    transcribing: bool = False
    loading: bool = True
    said: int = 0
    """The number of the last sentence that is over."""


class Report(Record):
    kind: Literal["state", "message", "draft", "too long", "interruption", "notice", "problem", "deaf", "failed"]
    """After `deaf`, replies are still spoken. After `failed`, the engine ends."""
    text: str = ""
    state: State | None = None
