"""Finds the notes that a reply names as its sources."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

_SUFFIX = r"\.(?:md|markdown|txt|org|canvas|pdf|docx)(?![A-Za-z\d])"
_NAME = re.compile(
    r"(?P<address>https?://[^\s)>\]]+)"
    r"|\[\[(?P<wikilink>[^\[\]|#\n]{1,200})[^\[\]\n]{0,200}\]\]"
    rf"|\[[^\[\]\n]{{0,200}}\]\(<?(?!\w+://)(?P<link>[^()\n#]{{1,300}}{_SUFFIX})[^()\n]{{0,200}}\)"
    rf"|`(?P<code>[^`\n*<{{]{{1,300}}{_SUFFIX})[^`\n]{{0,200}}`"
    rf"|(?<![\w/.~%+-])(?P<file>[\w/.~%+-]{{0,300}}[^\W_]{_SUFFIX})(?:#[\w=-]+|:\d+(?:-\d+)?)?"
    r"|\bnote,? (?:(?:titled|called|named) )?[\"“*]{1,2}(?P<titled>[^\"“”*\n]{1,100}?)[,.]?[\"”*]{1,2}"
    r"|(?<![\w*])[\"“*]{1,2}(?P<title>[^\"“”*\n]{1,100})[\"”*]{1,2}(?= note\b)"
)
# A note that is proposed, or said to be missing, is not offered as a source.
_NOT_A_SOURCE = re.compile(
    r"\b(?:creat(?:e|ing)|new (?:note|file)"
    r"|(?:could|can|might|should|will|to|I|ll) (?:add|make|start|write|draft|save|name|call|put|move|generate)"
    r"|renam(?:e|ing)|such as|for example|e\.g|broken|missing|no (?:such|note|file)"
    r"|(?:not|n[’']t) (?:find|exist|see))\b",
    re.IGNORECASE,
)
_REACH = 200
_MOST_WORDS = 12


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    spellings: tuple[str, ...]
    """What it may be called. Prose does not show where a file name with spaces starts."""
    offered: bool
    """Whether the reply offers it as a source."""


def find_names(text: str) -> Iterator[Name]:
    for match in _NAME.finditer(text):
        if match.lastgroup == "address":
            continue
        name = match[match.lastgroup or 0].strip()
        before = re.split(r"\n|[.!?] (?=[A-Z])", text[max(0, match.start() - _REACH) : match.start()])[-1]
        after = re.split(r"\n|[.!?] ", text[match.end() : match.end() + _REACH])[0]
        spellings = [name, unquote(name)]
        if match.lastgroup == "file":
            starts = [word.start() for word in re.finditer(r"(?<![^\s(\[\"“*：])[^\s(\[\"“*]", before)]
            spellings += [before[start:] + name for start in reversed(starts[-_MOST_WORDS:])]
        if match.lastgroup == "titled":
            before += "note"
        offered = not _NOT_A_SOURCE.search(f"{before} {after}")
        yield Name(*match.span(), tuple(dict.fromkeys(spellings)), offered)
