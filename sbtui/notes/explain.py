"""Why a note was, or was not, found."""

import os
import shlex
from pathlib import Path

from sbtui.core.errors import NotFound
from sbtui.core.evidence import OWNER, Filters
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.notes.catalog import resolve_link
from sbtui.notes.privacy import is_private
from sbtui.notes.query import parse_query, term_match
from sbtui.notes.ranking import Hit
from sbtui.notes.refresh import refresh
from sbtui.notes.search import Mode, Searching, among_of
from sbtui.notes.signals import note_of
from sbtui.notes.sources import file_of, list_sources, path_of, source_of
from sbtui.notes.status import skipped_files
from sbtui.notes.walk import why_left_out
from sbtui.store.knowledge import knowledge, self_repairing


class Explanation(Record):
    query: str
    path: str
    found: bool = False
    rank: int | None = None
    reasons: list[str]


@self_repairing
def explain(query: str, note: str, *, top_k: int, mode: Mode, filters: Filters | None) -> Explanation:
    freshness = refresh()
    among = among_of(filters, freshness, OWNER)
    searching = Searching(parse_query(query, dates=True), mode, among, freshness, top_k, catch_up=True)
    file = _file_meant(note)
    result = Explanation(query=well_formed(query), path=well_formed(path_of(file) or str(file)), reasons=[])
    rows = knowledge.rows("SELECT id FROM notes WHERE path = ?", result.path)
    if not rows:
        result.reasons = [f"It is not in the index: {_why_not_indexed(file, result.path, searching)}"]
        return result
    [(note_id,)] = rows
    if not knowledge.rows(f"SELECT 1 WHERE {among.test(str(note_id))}", *among.parameters):
        result.reasons = ["The filters leave it out, or its source is not there."]
        return result
    ranked = [
        (rank, hit) for rank, hit in enumerate(searching.ranking.hits(among), 1) if note_of(hit.passage_id) == note_id
    ]
    result.rank = ranked[0][0] if ranked else None
    result.found = bool(ranked) and ranked[0][0] <= top_k
    if not result.found:
        result.reasons.append(f"Raise --top-k to {result.rank} to see it." if ranked else "It is not near the top.")
    result.reasons += _words(searching, note_id) + (_scores(ranked[0][1]) if ranked else [])
    if is_private(file):
        result.reasons.append("It is private, so hosted providers are never given it.")
    return result


def _file_meant(note: str) -> Path:
    inside = (file_of(f"{source.name}/{note}") for source in list_sources())
    for file in (file_of(note), Path(os.path.expanduser(note)), *inside):  # noqa: PTH111
        if file and os.path.isfile(file):  # noqa: PTH113
            return Path(os.path.realpath(file))
    if linked := resolve_link(note, OWNER):
        return Path(linked.file)
    raise NotFound(f"There is no note or file at {note}. Give its path or its title.")


def _why_not_indexed(file: Path, path: str, searching: Searching) -> str:
    if not (source := source_of(file)):
        return f"it is in no source. Add it with `sb ingest {shlex.quote(str(file.parent))}`."
    skipped = {one.path: one.reason for one in skipped_files(searching.freshness.problems)}
    return skipped.get(path) or f"{why_left_out(source, file) or 'it has not been read yet'}."


def _words(searching: Searching, note_id: int) -> list[str]:
    sql, terms = "SELECT 1 FROM note_words(?) WHERE rowid = ?", searching.query.terms
    has = [term for term in terms if knowledge.rows(sql, term_match(term), note_id)]
    lacks = [term for term in terms if term not in has]
    return [f"It {verb} the words: {', '.join(some)}." for verb, some in (("has", has), ("lacks", lacks)) if some]


def _scores(hit: Hit) -> list[str]:
    meaning = "not used" if hit.meaning is None else f"{hit.meaning:.2f} (cosine {hit.similarity:.2f})"
    bonuses = [f"It {reason}: +{bonus:g}." for reason, bonus in hit.bonuses.items()]
    if round(hit.support, 2) != 1:
        bonuses.insert(0, f"The scores of the notes most like it: ×{hit.support:.2f}.")
    return [f"Score {hit.score:.2f}: words {hit.words:.2f}, meaning {meaning}.", *bonuses]
