"""Search results."""

import re

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from sbtui.core.evidence import Passage
from sbtui.core.text import visible
from sbtui.notes.explain import Explanation
from sbtui.notes.search import SearchResult
from sbtui.notes.terms import fold, is_unspaced, stem

EXCERPT_WIDTH = 240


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
    line = visible(" ".join(re.sub(r"\A(?:#+ .*\n+)+", "", passage.text).split()))
    stems = set(map(stem, terms))
    spans = [word.span() for word in re.finditer(r"[^\W_]+", line) if stem(fold(word[0])) in stems]
    spans += [found.span() for term in terms if is_unspaced(term) for found in re.finditer(re.escape(term), line)]
    reach = EXCERPT_WIDTH - 40
    first = max(sorted(spans), key=lambda span: sum(span[0] <= at < span[0] + reach for at, _ in spans), default=(0, 0))
    start = (
        0 if first[0] < 40 or len(line) <= EXCERPT_WIDTH else line.find(" ", first[0] - 40, first[0]) + 1 or first[0]
    )
    text = Text(line)
    for span in spans:
        text.stylize("bold cyan", *span)
    more = start + EXCERPT_WIDTH < len(line)
    return Text.assemble("…" * bool(start), text[start : start + EXCERPT_WIDTH], "…" * more)


def explanation(result: Explanation) -> Text:
    verdict = f"was found, at rank {result.rank}" if result.found else "was not found"
    lines = [Text.assemble((visible(result.path), "bold"), f" {verdict}.")]
    return Text("\n").join([*lines, *(Text(f"  {visible(reason)}") for reason in result.reasons)])
