"""A context pack, as Markdown to paste."""

from rich.text import Text

from sbtui.context.pack import Pack
from sbtui.core.text import visible


def pack(result: Pack) -> Text:
    text = Text(visible(result.markdown()))
    text.highlight_regex(r"(?m)^#+ .*", "bold")
    text.highlight_regex(r"(?m)^\[\d+\] .*", "cyan")
    return text
