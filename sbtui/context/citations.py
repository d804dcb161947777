"""Checks a reply's citations against the passages it was given, with no model."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sbtui.context.figures import Amount, Figure, find_figures
from sbtui.context.markers import Marker, find_markers, without_code_blocks
from sbtui.context.names import find_names
from sbtui.context.sentences import Span, find_quotations, split_sentences
from sbtui.context.source import LINK_TARGET, Source
from sbtui.core.evidence import Citation, CitationWarning, Passage
from sbtui.core.text import shorten

_MARKER = "\x00"
_LINE_START = re.compile(r"[ \t>]*(?:#{1,6} +)?(?P<item>[-*+•] +|\**\d{1,4}[.)]\** +|\| *(?:\d{1,3} *\|)?)?")
_ADDRESS = re.compile(r"\]\([^()\s]{1,2000}\)|https?://[^\s)>\]\x00]+")
_OMISSION = re.compile(r"…|\.{3}|(?<!\[)\[[^\[\]]{0,40}\](?!\])")
_DENIAL = re.compile(
    r"(?:\bno (?:mention|reference|record|sign)|\bnothing (?:about|on)|(?:not|n[’']t|never) (?:\w+ly )?"
    r"(?:mention|say|use|contain|define|specify|state|find|include))[^.,;:—]{0,40}\Z",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"(?:(?P<over>over|above|more than|(?:sur)?passed|exceed\w*|topped|crossed)"
    r"|(?P<under>under|below|(?:less|fewer) than)"
    r"|about|around|roughly|approx\w*\.?|nearly|almost|close to|some|~|≈|约|近)(?: a| its| the)?[ *]*[$€£]?\Z",
    re.IGNORECASE,
)
# The writer's own numbering, as in "Step 2:", "the top 3" and `rows[0]`.
_LABEL = re.compile(
    r"\btop \d\d?\b|(?<!\S)\(\d\)|\[\d+(?:, ?\d+)?\]"
    r"|^\W*(?:step|option|priority|action|point|risk|reason) #?\d\d?(?=\** ?[:.)—–-])",
    re.I,
)
_FEW = 5
_YEARS = range(1900, 2100)
MISSING = "Not in the cited passage"
MIXED_UP = "The cited passage says this of something else"


class Claim(NamedTuple):
    """A quotation, figure or date that does not hold, and where it starts in its sentence."""

    start: int
    text: str
    fault: str = MISSING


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
        warnings.append(_warning(reply, (marker.start, marker.end), _reason(claims), unknown=False))

    cited = sorted({n for marker in markers for n in marker.numbers if n in sources})
    citations = [Citation(passage=passages[n], status="mismatch" if n in mismatched else "ok") for n in cited]
    return citations, sorted(warnings, key=lambda warning: warning.offset)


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


def _unsupported(prose: str, markers: list[Marker], sources: dict[int, Source]) -> dict[Marker, list[Claim]]:
    """The quotations, figures and dates that are in none of their sentence's sources, by the marker they lead to."""
    markers = [marker for marker in markers if any(n in sources for n in marker.numbers)]
    starts = [marker.start for marker in markers]
    found: dict[Marker, list[Claim]] = {}
    for (start, end), (first, last), quoted in _citing_sentences(prose):
        own = range(bisect_left(starts, first), bisect_left(starts, last))
        cited = [sources[n] for n in {n for index in own for n in markers[index].numbers} if n in sources]
        if not cited:
            continue
        for claim in _missing_claims(prose[start:end], cited, quoted):
            index = min(max(bisect_left(starts, start + claim.start), own[0]), own[-1])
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
        if re.fullmatch(r"[\W_]*+(?:sources?)?[\W_]*+", body, re.IGNORECASE):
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


def _missing_claims(sentence: str, cited: list[Source], quoted: bool) -> Iterator[Claim]:
    for start, end in [(0, len(sentence))] if quoted else find_quotations(sentence):
        quotation = sentence[start:end].replace(_MARKER, "").strip()
        pieces = _OMISSION.split(LINK_TARGET.sub(" ", quotation))
        said = all(any(source.says(piece) for source in cited) for piece in pieces)
        if not said and not any(source.says(quotation) for source in cited) and not _denied(sentence, start):
            yield Claim(start, quotation)
    for figure in find_figures(_LABEL.sub(lambda label: " " * len(label[0]), sentence)):
        hedge = _HEDGE.search(sentence, max(0, figure.start - 20), figure.start)
        if _denied(sentence, figure.start):
            continue
        stating = [source for source in cited if source.states(figure)]
        if stating and not hedge and all(source.statements.gives_to_another(figure, sentence) for source in stating):
            yield Claim(figure.start, figure.text, MIXED_UP)
        elif not stating and not _follows_from(figure, cited, hedge):
            yield Claim(figure.start, figure.text)


def _reason(claims: list[Claim]) -> str:
    texts: dict[str, list[str]] = {}
    for claim in claims:
        texts.setdefault(claim.fault, []).append(shorten(claim.text, 80))
    return " ".join(f"{fault}: {', '.join(dict.fromkeys(listed))}." for fault, listed in texts.items())


def _denied(sentence: str, position: int) -> bool:
    """Whether the sentence says that the source lacks what stands at `position`."""
    return bool(_DENIAL.search(sentence, max(0, position - 80), position))


def _follows_from(figure: Figure, cited: list[Source], hedge: re.Match[str] | None) -> bool:
    """Whether a figure that no source states is a rounding, a turn of phrase, or the writer's own count."""
    amount = figure.readings[0]
    if not isinstance(amount, Amount):
        return figure.spelled
    if hedge and any(source.rounds_to(figure, bool(hedge["over"]) - bool(hedge["under"])) for source in cited):
        return True
    if figure.spelled and (amount.value < 2 or (amount.unit and not figure.noun)):
        return True  # "one of them", "half", "a week"
    if any(source.counts(figure.noun) for source in cited):
        return False
    if amount.unit:  # "the three months" of a table with a row for each
        return any(source.has_rows_of(amount) for source in cited)
    # The writer may count for itself: the items of a list, or a few things in words ("two reasons").
    own_count = figure.spelled and (amount.value <= _FEW or not figure.text.isascii())
    return own_count or any(source.lists(amount.value, figure.noun) for source in cited)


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
