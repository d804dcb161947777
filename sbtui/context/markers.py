"""Finds citation markers such as `[1]` in a reply, and tells them from code, links and dates in brackets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sbtui.core.evidence import CitationWarning

LONGEST_RANGE = 500
FLAGS = {"mismatch": "(⚠ not in the source)", "unknown": "(⚠ no such source)"}

_NUMBER = r"(?:(?:source|passage|note|ref)s? ?|[\^#])?[1-9]\d{0,5}"
_NUMBERS = rf"{_NUMBER}(?: ?(?:[,;，、&–-]|,? and) ?{_NUMBER}){{0,50}}"
_MARKER = re.compile(rf"(?<!\\)[\[【［] ?({_NUMBERS})(?:†[^\]】\n]{{0,40}})? ?[\]】］]", re.IGNORECASE)
_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+\. +)?(`{3,}(?!.*`)|~{3,})")
_INLINE_CODE = re.compile(r"(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)")
_LINK_TARGET = re.compile(r"\([^\s()]*\)|\(\S+ \"")
_LINK_DEFINITION = re.compile(r"^ {0,3}\[(\d+)\]: *<?https?://", re.MULTILINE)
# Models also glue a marker to a word ("signed[1]"), so only what looks like a variable counts as indexing.
_VARIABLE = re.compile(r"(?:(?<![\w'’%$€£])[a-z]|_[a-z\d]+|\bargv|\bargs|\barr|\(\)|\[0\])\Z")


@dataclass(frozen=True)
class Marker:
    start: int
    end: int
    numbers: tuple[int, ...]


def find_markers(text: str) -> list[Marker]:
    """Every marker in `text`, in order. `[1][2]` is two markers; `[1, 3]` and `[1-3]` are one each."""
    prose = _INLINE_CODE.sub(lambda code: "`" * len(code[0]), without_code_blocks(text))
    links = set(_LINK_DEFINITION.findall(prose))
    markers: list[Marker] = []
    for match in _MARKER.finditer(prose):
        start, end = match.span()
        before = prose[max(0, start - 20) : start]
        follows_marker = bool(markers) and markers[-1].end == start
        is_link = (
            _LINK_TARGET.match(prose, end, end + 2000)
            or (before.endswith("[") and prose.startswith("]", end))
            or (match[1] in links and not follows_marker and (before.endswith("]") or prose.startswith(":", end)))
        )
        if not is_link and not _VARIABLE.search(before) and (numbers := _numbers(match[1])):
            markers.append(Marker(start, end, numbers))
    return markers


def _numbers(listed: str) -> tuple[int, ...]:
    """Empty if `listed` is no list of passages, as `2027-11-12` is not."""
    numbers: list[int] = []
    for first, last, third in re.findall(r"(\d+)(?: ?[–-] ?\D{0,9}(\d+)( ?[–-])?)?", listed):
        if third or not 0 <= int(last or first) - int(first) <= LONGEST_RANGE:
            return ()
        numbers += range(int(first), int(last or first) + 1)
    return tuple(dict.fromkeys(numbers))


def without_code_blocks(text: str) -> str:
    """`text` with fenced code blanked out, so that every offset still holds."""
    lines = text.split("\n")
    fence = ""
    for index, line in enumerate(lines):
        found = _FENCE.match(line)
        if fence or found:
            lines[index] = " " * len(line)
        if found and not fence:
            fence = found[1]
        elif found and found[1].startswith(fence) and not line[found.end() :].strip():
            fence = ""
    return "\n".join(lines)


def defuse_markers(text: str) -> str:
    """A note's own `[3]` as `(3)`, so that quoting the note cites nothing."""
    while (defused := _MARKER.sub(r"(\1)", text)) != text:
        text = defused
    return text


def flag_warnings(reply: str, warnings: Iterable[CitationWarning]) -> str:
    """`reply` as plain text with a flag after each marker or note name that did not hold up."""
    flags: dict[int, str] = {}
    for warning in warnings:
        flags.setdefault(warning.offset + len(warning.marker), FLAGS[warning.status])
    pieces, start = [], 0
    for end, flag in sorted(flags.items()):
        pieces += [reply[start:end], " ", flag]
        start = end
    return "".join(pieces) + reply[start:]
