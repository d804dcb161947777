"""Search: the files as they are now, ranked, and cut only after the filters and privacy have had their say."""

import json
import math
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from sbtui.core.evidence import Filters, Passage, Scope
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.notes import background, vectors
from sbtui.notes.names import anchor
from sbtui.notes.privacy import withheld_from
from sbtui.notes.query import Query, parse_query
from sbtui.notes.ranking import MEANING_SHARE, Hit, Ranking
from sbtui.notes.refresh import Freshness, last_known, recheck, refresh
from sbtui.notes.selection import condition
from sbtui.notes.signals import Among, note_of
from sbtui.notes.terms import stem, words
from sbtui.providers.embedding import ModelUnavailable, embed, embedding_model, rerank, reranker_model
from sbtui.providers.host import in_process
from sbtui.store.knowledge import knowledge, self_repairing

Mode = Literal["hybrid", "keyword", "vector"]
EMBEDDED_INLINE = 16
RERANKED = 30
JUDGED = 3
MOST_PROPERTIES = 20


class Relevance(Record):
    """How well the notes bear on the query at all, whatever their order."""

    similarity: float | None = None
    coverage: float = 0
    """The share of the query's words in the best result, the rare ones counting most."""
    confidence: float = 0
    """Below 0.5, the notes hold no answer."""
    weights: dict[str, float] = {}


class SearchResult(Record):
    query: str
    results: list[Passage]
    mode: Mode
    """The one that was really used."""
    withheld: int = 0
    pending: int = 0
    notices: list[str] = []
    relevance: Relevance


class Searching:
    """One search, which `--explain` also looks into."""

    def __init__(self, query: Query, mode: Mode, filters: Filters | None, fresh: bool, depth: int) -> None:
        self.freshness: Freshness = refresh() if fresh else last_known()
        self.notices = list(self.freshness.notices)
        self.query = query
        vector = self._embed_query(fresh) if mode != "keyword" and self.query.terms else None
        self.mode: Mode = mode if vector or not self.query.terms else "keyword"
        self.ranking = Ranking(self.query, vector, 1 if mode == "vector" else _meaning_share(self.query), depth)
        narrowed = self.freshness.unavailable or not self.freshness.complete or (filters and filters != Filters())
        self.among = Among(*condition(filters, self.freshness)) if narrowed else Among()

    def hits(self, without: set[int]) -> list[Hit]:
        among = self.among
        if without:
            among = among.also("id NOT IN (SELECT value FROM json_each(?))", json.dumps(list(without)))
        return self.ranking.hits(among)

    def _embed_query(self, fresh: bool) -> bytes | None:
        try:
            if fresh and vectors.unembedded_count():
                self._catch_up()
            if vectors.any_embedded():
                return embed([self.query.text], query=True)[0]
        except ModelUnavailable as error:
            self.notices.append(f"Search is by keyword for now. {error}")
        return None

    def _catch_up(self) -> None:
        if failure := vectors.recent_failure():
            raise ModelUnavailable(failure)
        # Until something is embedded the model may have to be fetched, which is too long to wait for.
        if in_process() or (vectors.unembedded_count() <= EMBEDDED_INLINE and vectors.any_embedded()):
            vectors.embed_pending(EMBEDDED_INLINE)
        elif not background.is_indexing():
            background.start_ingest()
        if vectors.unembedded_count():
            self.notices.append("Some notes are not embedded yet, and are found by keyword until they are.")


@self_repairing
def search(
    query: str,
    scope: Scope,
    *,
    top_k: int = 8,
    mode: Mode = "hybrid",
    filters: Filters | None = None,
    dates: bool = True,
    fresh: bool = True,
    typing: bool = False,
) -> SearchResult:
    """`dates=False` takes date words as any others. `fresh=False` checks only the files that are found.

    With `typing`, the last word may be unfinished.
    """
    searching = Searching(parse_query(query, dates, typing), mode, filters, fresh, 2 * top_k)
    wanted = max(top_k, RERANKED if reranker_model() else 0)
    found, withheld = _allowed(searching, scope, wanted, top_k, set())
    if not (fresh and searching.freshness.complete):
        checked, without = set[str](), set[int]()
        while unchecked := {passage.path for _, passage in found} - checked:
            checked |= unchecked
            changed, stale = recheck(unchecked)
            without |= {note_of(hit.passage_id) for hit, passage in found if passage.path in stale}
            if changed:
                found, withheld = _allowed(searching, scope, wanted, top_k, without)
    if reranker_model() and found:
        found = _reranked(searching, found)
    return SearchResult(
        query=well_formed(query),
        results=[passage for _, passage in found[:top_k]],
        mode=searching.mode,
        withheld=withheld,
        pending=searching.freshness.pending,
        notices=searching.notices,
        relevance=_relevance(searching, found[:JUDGED]),
    )


def _allowed(
    searching: Searching, scope: Scope, count: int, top_k: int, without: set[int]
) -> tuple[list[tuple[Hit, Passage]], int]:
    """The best passages that `scope` may read, and how many private notes stood among the first `top_k`."""
    withheld = None
    while True:
        with knowledge.snapshot():  # one snapshot, since an ingest may give a deleted note's id to another
            found = list(islice(passages_of(searching.hits(without)), count))
        private = withheld_from(scope, {passage.file for _, passage in found})
        if withheld is None:
            matched = (passage.file for hit, passage in found[:top_k] if _is_a_match(hit))
            withheld = len(private.intersection(matched))
        if not private:
            return found, withheld
        # Ranked again, so that a private note neither takes a place nor steers the rest.
        without = without | {note_of(hit.passage_id) for hit, passage in found if passage.file in private}
        if len(private) > count // 2:
            without |= _all_private(scope)


def _all_private(scope: Scope) -> set[int]:
    files = dict(knowledge.rows("SELECT file, id FROM notes"))
    return {files[file] for file in withheld_from(scope, files)}


def _is_a_match(hit: Hit) -> bool:
    """In a small vault every note is among the first few."""
    return hit.score >= 0.3 and bool(hit.words or hit.bonuses or (hit.similarity or 0) >= 0.3)


def passages_of(hits: list[Hit]) -> Iterator[tuple[Hit, Passage]]:
    sql = """SELECT path, file, title, fragment, line, end_line, text, iif(dated, date, ''), tags, properties
             FROM passages CROSS JOIN notes ON notes.id = note_id WHERE passages.id = ?"""
    for hit in hits:
        for path, file, title, fragment, line, end_line, text, *facts in knowledge.rows(sql, hit.passage_id):
            place = {"path": path, "anchor": anchor(path, fragment), "line": line, "end_line": end_line, "file": file}
            yield hit, Passage(**place, title=title, text=text, score=round(hit.score, 4), about=_about(*facts))


def _about(day: str, tags: str, properties: str) -> str:
    facts = ({"date": [day]} | json.loads(properties) | {"tags": json.loads(tags)}).items()
    lines = [f"{key}: {shorten(', '.join(values), 300)}" for key, values in facts if any(values) and key != "title"]
    return "\n".join(lines[:MOST_PROPERTIES])


def _meaning_share(query: Query) -> float:
    """The default model reads English, and makes noise of Chinese."""
    return MEANING_SHARE * (query.spaced_share if embedding_model().endswith("all-MiniLM-L6-v2") else 1)


def _reranked(searching: Searching, found: list[tuple[Hit, Passage]]) -> list[tuple[Hit, Passage]]:
    """The reranker has half the say, since it knows nothing of names, dates or the rest of a note."""
    try:
        logits = rerank(searching.query.text, [f"{passage.title}\n{passage.text}" for _, passage in found[:RERANKED]])
    except ModelUnavailable as error:
        searching.notices.append(f"The results are not reranked. {error}")
        return found
    low, spread = min(logits), (max(logits) - min(logits)) or 1
    for (_, passage), logit in zip(found, logits, strict=False):
        passage.score = round(passage.score + (logit - low) / spread, 4)
    return sorted(found, key=lambda pair: -pair[1].score)


def _relevance(searching: Searching, best: list[tuple[Hit, Passage]]) -> Relevance:
    rarity = searching.ranking.rarity
    if not best or not rarity:
        return Relevance(confidence=float(bool(best)), weights=rarity)
    coverage = max(_coverage(passage, rarity) for _, passage in best)
    similarity = max((hit.similarity for hit, _ in best if hit.similarity is not None), default=None)
    if similarity is None or _meaning_share(searching.query) < MEANING_SHARE / 2:
        evidence = 10 * (coverage - 0.33)
    else:
        evidence = 12 * (similarity - 0.45) + 6 * (coverage - 0.33)
    if any(hit.bonuses and max(hit.bonuses.values()) >= 1 for hit, _ in best):
        evidence = max(evidence, 2)
    confidence = 1 / (1 + math.exp(-evidence))
    return Relevance(similarity=similarity, coverage=coverage, confidence=round(confidence, 3), weights=rarity)


def _coverage(passage: Passage, rarity: dict[str, float]) -> float:
    present = set(map(stem, words(f"{passage.anchor} {passage.title} {passage.about} {passage.text}")))
    return sum(weight for term, weight in rarity.items() if stem(term) in present) / sum(rarity.values())
