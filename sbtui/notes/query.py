"""Any text, taken apart into what a search looks for."""

import re
from dataclasses import dataclass
from itertools import pairwise

from sbtui.core.text import well_formed
from sbtui.notes.dates import MONTHS, WEEKDAYS, Period, find_period
from sbtui.notes.terms import fold, is_unspaced, terms, words

LONGEST = 2000
MOST_TERMS = 48
MOST_EXACT = 6
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_JOINED = re.compile(r"\w+(?:[-./:#@\\]+\w+)+|\w*[a-z]_[a-z]\w*|[a-z](?:\+\+|#)", re.ASCII)
# An identifier, as against a hyphenated word or a plain number: PIO-1384, 2026.4.10, src/a.py, retry_count.
_IDENTIFIER = re.compile(r"[a-z][-#]\d{2}|\d[-.]\d+[-.]\d|\w\w\.[a-z]{1,4}$|/.*[./]|[_@\\]|^v\d+\.\d|[+#]$")
# In "what happened last week?" these ask for the period's notes; they are not words to find in them.
_ASKING = frozenset(
    """happen happened happening going change changed changes update updated edit edited modified touched note notes
    write wrote written work worked new show list summarize summarise summary recap""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Query:
    typed: str
    text: str
    """Without its date words."""
    terms: list[str]
    exact: list[str]
    """Quoted phrases and identifiers, folded."""
    period: Period | None

    @property
    def spaced_share(self) -> float:
        """How much of it is in a script with spaces between words."""
        return sum(not is_unspaced(term) for term in self.terms) / len(self.terms) if self.terms else 1

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Terms that stand side by side, as in "heat transfer"."""
        wanted = {term for term in self.terms if not is_unspaced(term)}
        return [pair for pair in dict.fromkeys(pairwise(words(self.text))) if wanted.issuperset(pair)][:MOST_TERMS]


def parse_query(text: str, dates: bool, typing: bool = False) -> Query:
    typed = text = well_formed(text[:LONGEST]).replace("\0", " ")
    period = find_period(_QUOTED.sub(" ", text)) if dates else None
    # "14 May" or "Friday" may well be written in a note; "last week" there would mean another week.
    if period and not any(word[0].isdigit() or word in MONTHS + WEEKDAYS for word in words(period.words)):
        text = text.replace(period.words, " ", 1)
    folded = fold(text)
    if period:
        found = [term for term in terms(text) if term not in _ASKING]
    else:
        found = terms(text) or list(dict.fromkeys(words(text)))
    if typing and found and len(found[-1]) > 1 and folded.endswith(found[-1]):
        found.append(f"{found[-1]}*")
    return Query(typed.strip(), text.strip(), found[:MOST_TERMS], _exact(folded)[:MOST_EXACT], period)


def _exact(folded: str) -> list[str]:
    """Quoted phrases and identifiers. A query that is one joined token, such as `e-mail`, counts as one too."""
    tokens = _JOINED.findall(folded)
    if tokens != [folded.strip(" ?.")]:
        tokens = [token for token in tokens if _IDENTIFIER.search(token)]
    phrases = [" ".join(phrase.split()) for phrase in (*_QUOTED.findall(folded), *tokens) if words(phrase)]
    return list(dict.fromkeys(phrases))


def term_match(term: str) -> str:
    """A term in FTS5's query language. A final `*` makes it a prefix, as one Chinese character is of its pairs."""
    is_prefix = term.endswith("*") or (len(term) == 1 and is_unspaced(term))
    return f'"{term.rstrip("*")}"{"*" * is_prefix}'


def phrase_match(phrase: str) -> str:
    runs = (" ".join(words(part)) for part in phrase.split()) if is_unspaced(phrase) else [" ".join(words(phrase))]
    return " AND ".join(term_match(run) for run in runs if run)
