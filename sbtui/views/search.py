"""Search results."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from sbtui.core.text import visible
from sbtui.notes.terms import fold, is_unspaced, stem

if TYPE_CHECKING:
    from sbtui.core.evidence import Passage
    from sbtui.notes.explain import Explanation
    from sbtui.notes.search import SearchResult

EXCERPT_WIDTH = 240
LEAD_IN = 40
_HEADINGS_AND_RULES = re.compile(r"\A(?:#+ .*\n+)+|^---$", re.MULTILINE)


def results(found: SearchResult) -> RenderableType:
    if not found.results:
        return Text("Nothing was found. Try other words or fewer filters; `--explain PATH` says why a note is missing.")
    blocks: list[RenderableType] = []
    for rank, passage in enumerate(found.results, 1):
        place = f"  {visible(passage.anchor)}  line {passage.line}"
        blocks.append(Text.assemble((f"{rank:>2}. ", "dim"), (visible(passage.title), "bold"), (place, "dim")))
        below = int(rank < len(found.results))
        blocks.append(Padding(excerpt(passage, list(found.relevance.weights)), (0, 0, below, 4), expand=False))
    return Group(*blocks)


def excerpt(passage: Passage, terms: list[str]) -> Text:
    """The stretch of the passage that has most of the query's words, with those words marked."""
    line = visible(" ".join(_HEADINGS_AND_RULES.sub("", passage.text).split()))
    stems = set(map(stem, terms))
    spans = [word.span() for word in re.finditer(r"[^\W_]+", line) if stem(fold(word[0])) in stems]
    spans += [found.span() for term in terms if is_unspaced(term) for found in re.finditer(re.escape(term), line)]
    start = _best_start(line, [at for at, _ in spans])
    text = Text(line)
    for span in spans:
        text.stylize("bold cyan", *span)
    more = start + EXCERPT_WIDTH < len(line)
    return Text.assemble("…" * bool(start), text[start : start + EXCERPT_WIDTH], "…" * more)


def _best_start(line: str, marks: list[int]) -> int:
    """A word's start, a little before the mark that has most others within reach."""
    reach = EXCERPT_WIDTH - LEAD_IN
    first = max(sorted(marks), key=lambda mark: sum(mark <= other < mark + reach for other in marks), default=0)
    if first < LEAD_IN or len(line) <= EXCERPT_WIDTH:
        return 0
    return line.find(" ", first - LEAD_IN, first) + 1 or first


def explanation(result: Explanation) -> Text:
    verdict = f"was found, at rank {result.rank}" if result.found else "was not found"
    lines = [Text.assemble((visible(result.path), "bold"), f" {verdict}.")]
    return Text("\n").join([*lines, *(Text(f"  {visible(reason)}") for reason in result.reasons)])
