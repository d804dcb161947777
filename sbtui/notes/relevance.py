"""How well the notes bear on a query at all. A score only orders the results, and the best may still be poor."""

import math

from sbtui.core.evidence import Passage
from sbtui.core.model import Record
from sbtui.notes.query import Query
from sbtui.notes.ranking import MEANING_SHARE, NAMED_BONUS, Hit, meaning_share
from sbtui.notes.terms import stem, words

# Where an answer becomes as likely as not.
EVEN_SIMILARITY, EVEN_COVERAGE = 0.45, 0.33


class Relevance(Record):
    similarity: float | None = None
    """The best cosine; None if there are no vectors."""
    coverage: float = 0
    """The share of the query's words in the best result, the rare ones counting most."""
    confidence: float = 0
    """Below 0.5, the notes hold no answer."""
    weights: dict[str, float] = {}
    """The rarity of each of the query's words."""


def judge(query: Query, rarity: dict[str, float], best: list[tuple[Hit, Passage]]) -> Relevance:
    if not best or not rarity:
        return Relevance(confidence=float(bool(best)), weights=rarity)
    coverage = max(_coverage(passage, rarity) for _, passage in best)
    similarity = max((hit.similarity for hit, _ in best if hit.similarity is not None), default=None)
    if similarity is None or meaning_share(query) < MEANING_SHARE / 2:
        log_odds = 10 * (coverage - EVEN_COVERAGE)
    else:
        log_odds = 12 * (similarity - EVEN_SIMILARITY) + 6 * (coverage - EVEN_COVERAGE)
    if any(bonus >= NAMED_BONUS for hit, _ in best for bonus in hit.bonuses.values()):
        log_odds = max(log_odds, 2)
    confidence = 1 / (1 + math.exp(-log_odds))
    return Relevance(similarity=similarity, coverage=coverage, confidence=round(confidence, 3), weights=rarity)


def _coverage(passage: Passage, rarity: dict[str, float]) -> float:
    present = set(map(stem, set(words(f"{passage.anchor} {passage.title} {passage.about} {passage.text}"))))
    return sum(weight for term, weight in rarity.items() if stem(term) in present) / sum(rarity.values())
