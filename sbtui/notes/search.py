"""Search: the files as they are now, ranked, and cut only after the filters and privacy have had their say."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from sbtui.core.config import load_settings
from sbtui.core.evidence import Filters, Passage, Scope
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.notes.names import anchor
from sbtui.notes.privacy import withheld_from
from sbtui.notes.query import Query, parse_query
from sbtui.notes.ranking import Hit, Ranking, meaning_share
from sbtui.notes.refresh import Freshness, last_known, read_fresh, refresh
from sbtui.notes.relevance import Relevance, judge
from sbtui.notes.selection import condition, notices_of, under
from sbtui.notes.signals import Among, note_of
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.store.sqlite import LISTED, listed

Mode = Literal["hybrid", "keyword", "vector"]
Found = list[tuple[Hit, Passage]]
RERANKED = 30
JUDGED = 3
MOST_PROPERTIES = 20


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
    """One search of the index, which `--explain` also looks into. It touches no file."""

    def __init__(
        self, query: Query, mode: Mode, among: Among, freshness: Freshness, top_k: int, catch_up: bool
    ) -> None:
        self.query, self.among, self.freshness = query, among, freshness
        self.notices: list[str] = []
        vector = self._embed_query(catch_up) if mode != "keyword" and query.terms else None
        self.mode: Mode = mode if vector or not query.terms else "keyword"
        self.ranking = Ranking(query, vector, 1 if mode == "vector" else meaning_share(query), 2 * top_k)
        self.count = max(top_k, RERANKED if load_settings().search.reranker else 0)
        self.first = self.best(among)

    def best(self, among: Among) -> Found:
        with knowledge.snapshot():  # since an ingest may give a deleted note's id to another
            return list(islice(_passages_of(self.ranking.hits(among)), self.count))

    def without(self, note_ids: set[int]) -> Found:
        return self.best(self.among.also(f"id NOT IN {LISTED}", listed(note_ids)))

    def _embed_query(self, catch_up: bool) -> bytes | None:
        from sbtui.notes import vectors
        from sbtui.providers.embedding import ModelUnavailable, embed

        try:
            if catch_up and not vectors.catch_up():
                self.notices.append("Some notes are not embedded yet, and are found by keyword until they are.")
            if vectors.any_embedded():
                return embed([self.query.text], query=True)[0]
        except ModelUnavailable as error:
            self.notices.append(f"Search is by keyword for now. {error}")
        return None


def among_of(filters: Filters | None, freshness: Freshness, scope: Scope) -> Among:
    """With no condition where none is needed, since one doubles the time of a large search."""
    narrowed = (filters and filters != Filters()) or freshness.unavailable or _holds_removed_source(freshness)
    among = Among(*condition(filters, freshness)) if narrowed else Among()
    if scope.within is None:
        return among
    where, parameters = under(scope.within)
    return among.also(where, *parameters)


def _holds_removed_source(freshness: Freshness) -> bool:
    if freshness.complete:
        return False
    indexed = {source for (source,) in knowledge.rows("SELECT DISTINCT source FROM files")}
    return not indexed <= {str(source.path) for source in freshness.sources}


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
    parsed = parse_query(query, dates, typing)

    def start(freshness: Freshness) -> Searching:
        return Searching(parsed, mode, among_of(filters, freshness, scope), freshness, top_k, catch_up=fresh)

    if not fresh:
        searching = start(last_known())
    elif mode != "keyword" and knowledge.rows("SELECT 1 FROM unembedded LIMIT 1"):
        searching = start(refresh())  # it is about to embed, so a search ahead of the look would be made in vain
    else:
        searching = read_fresh(start)
    found, withheld = _allowed(searching, searching.first, scope, top_k, set())
    if not (fresh and searching.freshness.complete):
        found, withheld = _rechecked(searching, found, withheld, scope, top_k)
    if load_settings().search.reranker and found:
        found = _reranked(searching, found)
    return SearchResult(
        query=well_formed(query),
        results=[passage for _, passage in found[:top_k]],
        mode=searching.mode,
        withheld=withheld,
        pending=len(searching.freshness.outdated),
        notices=[*notices_of(filters, searching.freshness, scope), *searching.notices],
        relevance=judge(searching.query, searching.ranking.rarity, found[:JUDGED]),
    )


def _allowed(searching: Searching, found: Found, scope: Scope, top_k: int, without: set[int]) -> tuple[Found, int]:
    """The best passages that `scope` may read, and how many private notes stood among the first `top_k`."""
    private = withheld_from(scope, {passage.file for _, passage in found})
    withheld = len(private.intersection(passage.file for hit, passage in found[:top_k] if _is_a_match(hit)))
    while private:
        # Ranked again, so that a private note neither takes a place nor steers the rest.
        without = without | {note_of(hit.passage_id) for hit, passage in found if passage.file in private}
        if len(private) > searching.count // 2:
            without |= _all_private(scope)
        found = searching.without(without)
        private = withheld_from(scope, {passage.file for _, passage in found})
    return found, withheld


def _rechecked(searching: Searching, found: Found, withheld: int, scope: Scope, top_k: int) -> tuple[Found, int]:
    """For when not every file was looked at: searches again until each that is found is as the index has it."""
    from sbtui.notes.catching_up import recheck

    checked, without = set[str](), set[int]()
    while unchecked := {passage.path for _, passage in found} - checked:
        checked |= unchecked
        changed, stale = recheck(unchecked)
        without |= {note_of(hit.passage_id) for hit, passage in found if passage.path in stale}
        if changed:
            found, withheld = _allowed(searching, searching.without(without), scope, top_k, without)
    return found, withheld


def _all_private(scope: Scope) -> set[int]:
    files = dict(knowledge.rows("SELECT file, id FROM notes"))
    return {files[file] for file in withheld_from(scope, files)}


def _is_a_match(hit: Hit) -> bool:
    """In a small vault every note is among the first few."""
    return hit.score >= 0.3 and bool(hit.words or hit.bonuses or (hit.similarity or 0) >= 0.3)


def _passages_of(hits: list[Hit]) -> Iterator[tuple[Hit, Passage]]:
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


def _reranked(searching: Searching, found: Found) -> Found:
    """The reranker has half the say, since it knows nothing of names, dates or the rest of a note."""
    from sbtui.providers.embedding import ModelUnavailable, rerank

    try:
        logits = rerank(searching.query.text, [f"{passage.title}\n{passage.text}" for _, passage in found[:RERANKED]])
    except ModelUnavailable as error:
        searching.notices.append(f"The results are not reranked. {error}")
        return found
    low, spread = min(logits), (max(logits) - min(logits)) or 1
    for (_, passage), logit in zip(found, logits, strict=False):
        passage.score = round(passage.score + (logit - low) / spread, 4)
    return sorted(found, key=lambda pair: -pair[1].score)
