"""Where sentences and quotations start and end."""

import re
from bisect import bisect_right

Span = tuple[int, int]

_QUOTATION = re.compile(
    r"“[^“”\n]{1,2000}”|「[^「」\n]{1,2000}」|«[^«»\n]{1,2000}»|„[^„“\n]{1,2000}“"
    r'|(?<![A-Za-z\d])"(?=\S)[^"\n]{1,2000}"'
    # An apostrophe inside a word neither opens nor closes a quotation.
    r"|(?<![\w'’\]).*`])['‘](?=[^\W\d])(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,600}(?<! )['’](?!\w)"
)
_END = re.compile(r"(?:(?<![.!?])[.!?]++[\"'”’)*_]{0,4}(?= +[^\sa-z]| *\x00|$)|[。！？]+[”」）*]{0,3})(?: *\x00+)*")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs|cf|approx|ca|incl|est|no|fig|al|mr|mrs|ms|dr|prof|st|jan|feb|mar|apr|jun|jul|aug|sept?|oct"
    r"|nov|dec)|(?<![\w'’°-])(?-i:[A-Z]))\Z",
    re.IGNORECASE,
)


def find_quotations(text: str) -> list[Span]:
    """The spans of quoted text, quotation marks included."""
    return [match.span() for match in _QUOTATION.finditer(text)]


def split_sentences(line: str) -> list[Span]:
    """The sentences of one paragraph. NUL characters stand for markers, and stay with the sentence before them."""
    quotations = find_quotations(line)
    spans, start = [], 0
    for end in _END.finditer(line):
        nearest = bisect_right(quotations, (end.start(), len(line))) - 1
        quoted = nearest >= 0 and end.end() < quotations[nearest][1]
        abbreviated = end[0] == "." and _ABBREVIATION.search(line, max(0, end.start() - 8), end.start())
        if not quoted and not abbreviated:
            spans.append((start, end.end()))
            start = end.end()
    return [*spans, (start, len(line))] if line[start:].strip() else spans
