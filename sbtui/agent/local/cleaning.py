"""A line of a note as it reads, without the marks that only its editor understands."""

import re

from sbtui.context.markers import defuse_markers
from sbtui.notes.readers.prose import plain

_CODE = re.compile(r"((?<!`)`[^`]{1,300}`(?!`))")
_TASK_FIELDS = {
    "📅": "due",
    "📆": "due",
    "🗓": "due",
    "⏳": "scheduled",
    "⌛": "scheduled",
    "🛫": "starts",
    "✅": "on",
    "❌": "on",
    "➕": "created",
}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)(?:\{[^{}]*\})?", ""),  # pictures and embeds
        (r"\[([^\[\]]*)\]\(\(\([\da-f-]{36}\)\)\)", r"\1"),  # Logseq's block references and macros
        (r"\{\{[^{}]*\}\}|\(\([\da-f-]{36}\)\)|<%[^%]*%>|\[#[ABC]\]|\[:\w[^\[\]]*\]", ""),
        (r"\[\[[^\[\]]*\]\[([^\[\]]*)\]\]", r"\1"),  # Org links
        (r"#?\[\[([^\[\]|#]+)#[^\[\]|]*\]\]|#\[\[([^\[\]]+)\]\]", r"\1\2"),
        (r"\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*+\)", r"\1"),
        (r"[\[(]([\w -]{1,30}):: ?((?:[^\[\]()]|\[\[[^\[\]]*\]\])*+)[\])]", r"(\1: \2)"),  # Dataview fields
        (r"^([\w-]{1,40}):: ", r"\1: "),
        (r"^\[![\w-]+\][+-]?|\[\^[\w-]+\]:?|(?<!\S)\^[\w-]+$|==(?=\S)|(?<=\S)==|\^\^", ""),
        (r"</?(?:div|p|br|center|details|summary|iframe|video|source|ul|li|table|t[rdh]|h\d|ins)\b[^<>]*>", " "),
        (r"[🔺⏫🔼🔽⏬]\ufe0f?|[🆔⛔🏁]\ufe0f? *[\w,-]+", ""),
        (r"<(https?://[^\s<>]+)>", r"\1"),
        (r"^\s*(?:>+|\[ ?\]|[•●])\s*(?!\d)", ""),
        (r"\\\|", "|"),
    ]
]
_DATED = re.compile(rf"([{''.join(_TASK_FIELDS)}])\ufe0f? *(\d{{4}}-\d\d-\d\d)")
_ENTITIES = {"&nbsp;": " ", "&amp;": "&", "&quot;": '"', "&#39;": "'"}


def clean(line: str) -> str:
    """Plain text, but for inline code."""
    line = line.replace("\0", "")
    code = _CODE.findall(line)
    text = _CODE.sub("\0", line)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _DATED.sub(lambda field: f"({_TASK_FIELDS[field[1]]} {field[2]})", plain(plain(text)))
    text = re.sub("|".join(_ENTITIES), lambda entity: _ENTITIES[entity[0]], text)
    text = defuse_markers(re.sub(r"`|\[\[|\]\]", "", text))
    spans = iter(code)
    return " ".join(re.sub("\0", lambda _: next(spans), text).split())
