"""Search results."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TYPE_CHECKING

from sbtui.core.text import visible
from sbtui.notes.terms import fold, is_unspaced, stem
from sbtui.views.layout import Stack, styled
from sbtui.views.lines import Line, Lines

if TYPE_CHECKING:
    from sbtui.core.evidence import Passage
    from sbtui.notes.explain import Explanation
    from sbtui.notes.search import SearchResult

EXCERPT_WIDTH = 240
LEAD_IN = 40
_HEADINGS_AND_RULES = re.compile(r"\A(?:#+ .*\n+)+|^---$", re.MULTILINE)


def results(found: SearchResult) -> Lines | Stack:
    if not found.results:
        advice = "Try other words or fewer filters; `--explain PATH` says why a note is missing."
        return Lines([styled(f"Nothing was found. {advice}")])
    blocks: list[Lines | Stack] = []
    for rank, passage in enumerate(found.results, 1):
        place = f"  {passage.anchor}  line {passage.line}"
        heading = ((f"{rank:>2}. ", "dim"), (passage.title, "bold"), (place, "dim"))
        blocks.append(Lines([(), heading] if blocks else [heading]))
        blocks.append(Stack(Lines([excerpt(passage, list(found.relevance.weights))]), indent=4))
    return Stack(*blocks)


def excerpt(passage: Passage, terms: list[str]) -> Line:
    """The stretch of the passage that has most of the query's words, with those words marked."""
    line = visible(" ".join(_HEADINGS_AND_RULES.sub("", passage.text).split()))
    stems = set(map(stem, terms))
    spans = [word.span() for word in re.finditer(r"[^\W_]+", line) if stem(fold(word[0])) in stems]
    spans += [found.span() for term in terms if is_unspaced(term) for found in re.finditer(re.escape(term), line)]
    start = _best_start(line, [at for at, _ in spans])
    marked = {at for span in spans for at in range(*span)}
    runs = groupby(range(start, min(len(line), start + EXCERPT_WIDTH)), marked.__contains__)
    pieces = [("".join(line[at] for at in run), "bold cyan" if is_marked else "") for is_marked, run in runs]
    more = start + EXCERPT_WIDTH < len(line)
    return ("…" * bool(start), ""), *pieces, ("…" * more, "")


def _best_start(line: str, marks: list[int]) -> int:
    """A word's start, a little before the mark that has most others within reach."""
    reach = EXCERPT_WIDTH - LEAD_IN
    first = max(sorted(marks), key=lambda mark: sum(mark <= other < mark + reach for other in marks), default=0)
    if first < LEAD_IN or len(line) <= EXCERPT_WIDTH:
        return 0
    return line.find(" ", first - LEAD_IN, first) + 1 or first


def explanation(result: Explanation) -> Lines:
    verdict = f"was found, at rank {result.rank}" if result.found else "was not found"
    heading = ((result.path, "bold"), (f" {verdict}.", ""))
    return Lines([heading, *(styled(f"  {reason}") for reason in result.reasons)])
