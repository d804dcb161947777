"""Tells what a note says from what it only quotes as code or hides in comments."""

import re
from collections.abc import Iterable

from sbtui.notes.readers.document import Outline, numbered_matches

_INLINE_CODE = r"(?<!`)(?P<ticks>`{1,3}+)(?!`).{1,2000}?(?<!`)(?P=ticks)(?!`)"
_CODE = re.compile(_INLINE_CODE)
# A comment that is never closed matches to the end, so that it is scanned only once.
_CODE_OR_COMMENT = re.compile(
    _INLINE_CODE + r"|(?s:%%.*?(?:%%|(?P<a>\Z))|<!--.*?(?:-->|(?P<b>\Z))|<pre\b.*?(?:</pre>|(?P<c>\Z)))"
)
_ORG_BLOCK = re.compile(r"^[ \t*-]*+#\+(BEGIN|END)_(?:SRC|EXAMPLE|QUERY|COMMENT|EXPORT)\b", re.MULTILINE | re.I)
_MARKUP = re.compile(
    r"`+(?P<code>[^`]*)`+"
    r"|!?\[\[(?:[^\[\]|]*\|)?(?P<page>[^\[\]]*)\]\]"
    r"|!?\[(?P<label>[^\[\]]*)\]\([^()]*\)"
    r"|(?<!\w)_{1,2}(?P<stressed>[^_]+)_{1,2}(?!\w)"
    r"|\*(?P<starred>[^*\s][^*]*)\*(?!\*)"
    r"|\\(?P<escaped>[^\w\s])"
    r"|\*\*|~~|</?(?:a|b|i|u|em|strong|span|font|mark|code|kbd|img|br|sup|sub|small)\b[^<>]*>"
)


def plain(markdown: str) -> str:
    """A heading or a sentence on one line, without its inline markup."""
    return (
        _MARKUP.sub(lambda match: match[match.lastgroup] if match.lastgroup else "", markdown)
        .replace("\n", " ")
        .strip()
    )


def org_blocks(text: str) -> list[range]:
    """The lines of `#+BEGIN_SRC` blocks and their kin, which Logseq also writes in Markdown."""
    blocks, start = [], 0
    for line, match in numbered_matches(_ORG_BLOCK, text) if "#+" in text else ():
        if match[1].upper() == "BEGIN":
            start = start or line
        elif start:
            blocks.append(range(start - 1, line))
            start = 0
    return blocks


def prose_of(note: Outline) -> str:
    """The body with code and comments blanked. What is left keeps its line and column."""
    text = _without(note, [range(note.body_line - 1), *note.code, *note.indented_code])
    return _CODE_OR_COMMENT.sub(_blanked, text) if "`" in text or "%%" in text or "<" in text else text


def without_code(note: Outline) -> str:
    """The body with only what is surely code blanked: a tag counts even in a comment."""
    text = _without(note, [range(note.body_line - 1), *note.code])
    return _CODE.sub(_blanked, text) if "`" in text else text


def without_comments(line: str) -> str:
    return _CODE_OR_COMMENT.sub(lambda match: match[0] if match.lastgroup else "", line)


def _without(note: Outline, blocks: Iterable[range]) -> str:
    lines = note.lines.copy()
    for block in blocks:
        for index in block:
            lines[index] = ""
    # One comes with pasted text, or from Option+Space, and looks like any other space.
    return "\n".join(lines).replace("\N{NO-BREAK SPACE}", " ")


def _blanked(match: re.Match[str]) -> str:
    if match["ticks"]:
        return "`" * len(match[0])
    if match.lastgroup:
        return match[0]
    return "\n".join(" " * len(line) for line in match[0].split("\n"))
