"""What `sb voice` prints."""

from typing import TYPE_CHECKING

from rich.text import Text

from sbtui.core.text import visible

if TYPE_CHECKING:
    from sbtui.voice.trials import Spoken, Transcript


def transcript(result: "Transcript") -> Text:
    return Text(visible(result.text))


def spoken(result: "Spoken") -> Text:
    length = f"{result.seconds:.1f} seconds of speech"
    return Text(visible(f"Saved {length} as {result.file}." if result.file else f"Played {length}."))
