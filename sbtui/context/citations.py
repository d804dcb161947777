"""Checks a reply's citations against the passages it was given, with no model."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property

from sbtui.context.figures import Amount, Figure, Stated, find_figures
from sbtui.context.markers import Marker, find_markers, without_code_blocks
from sbtui.context.names import find_names
from sbtui.context.sentences import Span, find_quotations, split_sentences
from sbtui.core.evidence import Citation, CitationWarning, Passage
from sbtui.core.text import shorten

_MARKER = "\x00"
_LINE_START = re.compile(r"[ \t>]*(?:#{1,6} +)?(?P<item>[-*+•] +|\**\d{1,4}[.)]\** +|\| *(?:\d{1,3} *\|)?)?")
_ADDRESS = re.compile(r"\]\([^()\s]{1,2000}\)|https?://[^\s)>\]\x00]+")
_OMISSION = re.compile(r"…|\.{3}|(?<!\[)\[[^\[\]]{0,40}\](?!\])")
_LINK_TARGET = re.compile(r"\[\[[^\[\]|]{1,300}\||\]\([^()\s]{1,2000}\)|</?[a-z][^<>]{0,300}>")
_DENIAL = re.compile(
    r"(?:\bno (?:mention|reference|record|sign)|\bnothing (?:about|on)|(?:not|n[’']t|never) (?:\w+ly )?"
    r"(?:mention|say|use|contain|define|specify|state|find|include))[^.,;:—]{0,40}\Z",
    re.IGNORECASE,
)
_ITEM = re.compile(r"^[ \t>]*(?:[-*+]|\d+[.)]) ", re.MULTILINE)
_YEARS = range(1900, 2100)


def check_citations(
    reply: str,
    supplied: Callable[[set[int]], Mapping[int, Passage]],
    note_exists: Callable[[str], bool] | None = None,
) -> tuple[list[Citation], list[CitationWarning]]:
    """The supplied passages that `reply` cites, by number, and a warning for each citation that does not hold.

    `supplied` looks passages up by number. `note_exists` is asked about each note that the reply names and that no
    cited passage accounts for, by path, file name or title; without it, names are not checked.
    """
    markers = find_markers(reply)
    passages = supplied({n for marker in markers for n in marker.numbers}) if markers else {}
    sources = {n: Source(passage) for n, passage in passages.items()}
    # "[2019]" is a year, unless the session has that many passages.
    markers = [marker for marker in markers if marker.numbers[0] in sources or marker.numbers[0] not in _YEARS]

    warnings = []
    for marker in markers:
        if missing := [f"[{n}]" for n in marker.numbers if n not in sources]:
            reason = f"No passage {shorten(', '.join(missing), 60)} was supplied."
            warnings.append(_warning(reply, (marker.start, marker.end), reason, unknown=True))

    prose = without_code_blocks(reply).replace(_MARKER, " ")
    if note_exists:
        names, unknown = _check_names(prose, list(sources.values()), cache(note_exists))
        warnings += [_warning(reply, span, "No note has this name.", unknown=True) for span in unknown]
        prose = _blanked(prose, names, "_")
    prose = _blanked(prose, [(marker.start, marker.end) for marker in markers], _MARKER)
    prose = _ADDRESS.sub(lambda address: " " * len(address[0]), prose)

    mismatched: set[int] = set()
    for marker, claims in _unsupported(prose, markers, sources).items():
        mismatched.update(marker.numbers)
        reason = f"Not in the cited passage: {', '.join(dict.fromkeys(shorten(claim, 80) for claim in claims))}."
        warnings.append(_warning(reply, (marker.start, marker.end), reason, unknown=False))

    cited = sorted({n for marker in markers for n in marker.numbers if n in sources})
    citations = [Citation(passage=passages[n], status="mismatch" if n in mismatched else "ok") for n in cited]
    return citations, sorted(warnings, key=lambda warning: warning.offset)


class Source:
    """All that a passage vouches for: its text, title, path and frontmatter."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self.text = "\n".join([passage.text, passage.title, passage.path, passage.anchor, passage.about])

    @cached_property
    def stated(self) -> Stated:
        return Stated(self.text)

    @cached_property
    def _wordings(self) -> tuple[str, str]:
        """As it is written, and as it reads once links show only their labels."""
        return _words(self.text), _words(_LINK_TARGET.sub(" ", self.text))

    def says(self, quotation: str) -> bool:
        return any(_words(quotation) in wording for wording in self._wordings)

    def lists(self, count: Amount) -> bool:
        return count.value == len(_ITEM.findall(self._passage.text))


def _words(text: str) -> str:
    """`text` as its words alone, so that case, accents, punctuation and markup make no difference."""
    folded = re.sub(r"[\u0300-\u036f*]|(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKD", text).casefold())
    words = re.findall(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+", folded.replace("&", " and "))
    return f" {' '.join(words)} " if words else ""


def _check_names(prose: str, sources: list[Source], exists: Callable[[str], bool]) -> tuple[list[Span], list[Span]]:
    """Where `prose` names notes, and which of those are invented."""
    known = "\n".join(source.text for source in sources).casefold()
    spans, unknown = [], []
    for name in find_names(prose):
        if re.search(rf"(?<![\w-]){re.escape(name.spellings[0].casefold())}(?![\w-])", known):
            continue
        found = next((spelling for spelling in name.spellings if exists(spelling)), None)
        if found or name.offered:
            spans.append((name.start, name.end))
        if not found and name.offered:
            unknown.append((name.start, name.end))
    return spans, unknown


def _unsupported(prose: str, markers: list[Marker], sources: dict[int, Source]) -> dict[Marker, list[str]]:
    """The quotations, figures and dates that are in none of their sentence's sources, by the marker they lead to."""
    markers = [marker for marker in markers if any(n in sources for n in marker.numbers)]
    starts = [marker.start for marker in markers]
    found: dict[Marker, list[str]] = {}
    for (start, end), (first, last), quoted in _citing_sentences(prose):
        own = range(bisect_left(starts, first), bisect_left(starts, last))
        cited = [sources[n] for n in {n for index in own for n in markers[index].numbers} if n in sources]
        if not cited:
            continue
        for offset, claim in _missing_claims(prose[start:end], cited, quoted):
            index = min(max(bisect_left(starts, start + offset), own[0]), own[-1])
            found.setdefault(markers[index], []).append(claim)
    return found


def _citing_sentences(prose: str) -> Iterator[tuple[Span, Span, bool]]:
    """Each sentence that cites, where its markers are, and whether it is a block quotation.

    The items under "The plan has three steps [1]:" finish that sentence, so they take its markers. So does a
    paragraph whose markers stand alone on the next line.
    """
    lead_in: Span | None = None
    uncited: list[tuple[Span, bool]] = []
    for line in re.finditer(r"[^\n]*\S[^\n]*(?:(?<![.:|\x00])\n[ \t]*[a-z][^\n]*)*|[^\n]+", prose):
        prefix = _LINE_START.match(line[0])
        assert prefix
        body, start = line[0][prefix.end() :], line.start() + prefix.end()
        quoted = ">" in prefix[0] and not re.match(r"\*\*|\[!|[—–-]|\w+:", body) and not find_quotations(body)
        if _MARKER not in body:
            if lead_in and (prefix["item"] or quoted):
                yield (start, line.end()), lead_in, quoted
            else:
                lead_in = None
            uncited = [*uncited, ((start, line.end()), quoted)] if quoted else [((start, line.end()), False)]
            continue
        if re.fullmatch(r"[\W_]*(?:sources?)?[\W_]*", body, re.IGNORECASE):
            yield from ((span, line.span(), was_quoted) for span, was_quoted in uncited)
        uncited = []
        whole = quoted or "|" in prefix[0]
        sentences = [(0, len(body))] if whole else split_sentences(body)
        spans = [(start + first, start + last) for first, last in sentences]
        yield from ((span, span, quoted) for span in spans)
        if body.rstrip(f"{_MARKER}* ").endswith((":", "：")):
            lead_in = spans[-1]
        elif not prefix["item"]:
            lead_in = None


def _missing_claims(sentence: str, cited: list[Source], quoted: bool) -> Iterator[tuple[int, str]]:
    for start, end in [(0, len(sentence))] if quoted else find_quotations(sentence):
        quotation = sentence[start:end].replace(_MARKER, "").strip()
        pieces = _OMISSION.split(_LINK_TARGET.sub(" ", quotation))
        said = all(any(source.says(piece) for source in cited) for piece in pieces)
        if not said and not any(source.says(quotation) for source in cited) and not _denied(sentence, start):
            yield start, quotation
    for figure in find_figures(sentence):
        if not _holds(figure, cited) and not _denied(sentence, figure.start):
            yield figure.start, figure.text


def _denied(sentence: str, position: int) -> bool:
    """Whether the sentence says that the source lacks what stands at `position`."""
    return bool(_DENIAL.search(sentence, max(0, position - 80), position))


def _holds(figure: Figure, cited: list[Source]) -> bool:
    if any(source.stated.holds(figure) for source in cited):
        return True
    amount = figure.readings[0]
    if not isinstance(amount, Amount):
        return figure.spelled
    recounted = bool(figure.noun) and any(figure.noun in source.stated.nouns for source in cited)
    if figure.spelled:
        # Words also count what the writer sees ("two reasons"), so they are held only to a measure or a rival count.
        return not figure.noun or amount.value < 2 or not (amount.unit or recounted)
    return not amount.unit and not recounted and any(source.lists(amount) for source in cited)


def _blanked(text: str, spans: list[Span], filler: str) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], filler * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _warning(reply: str, span: Span, reason: str, unknown: bool) -> CitationWarning:
    start, end = span
    status = "unknown" if unknown else "mismatch"
    return CitationWarning(marker=reply[start:end], status=status, reason=reason, offset=start)
