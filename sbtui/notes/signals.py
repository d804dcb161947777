"""Each way of scoring notes and passages, as one query on the index, so that a search never imports NumPy."""

import json
import math
import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sbtui.notes.dates import Period
from sbtui.notes.query import phrase_match, term_match
from sbtui.notes.selection import Condition, modified_between
from sbtui.notes.terms import fold, words
from sbtui.store.knowledge import PLACE_BITS, knowledge
from sbtui.store.sqlite import LISTED, listed

Scores = dict[int, float]
LAST_PLACE = (1 << PLACE_BITS) - 1
NAME_WEIGHT = 2.0
MOST_EXACT_PASSAGES = 2000


@dataclass(frozen=True)
class Among:
    """The notes that may be found: a condition on the table `notes`, or all of them."""

    where: str = ""
    parameters: list[Any] = field(default_factory=list)

    def test(self, note_id: str) -> str:
        return f"{note_id} IN (SELECT id FROM notes WHERE {self.where})" if self.where else "1"

    def also(self, where: str, *parameters: Any) -> "Among":
        return Among(f"({self.where or 1}) AND ({where})", [*self.parameters, *parameters])


def note_of(passage_id: int) -> int:
    return passage_id >> PLACE_BITS


def combined(vectors: Iterable[bytes], weights: Sequence[float] | None = None) -> bytes:
    """The weighted sum of `vectors`, at length one."""
    rows: list[Sequence[float]] = [array("f", vector) for vector in vectors]
    if weights:
        rows = [[value * weight for value in row] for row, weight in zip(rows, weights, strict=True)]
    total = list(map(sum, zip(*rows, strict=True)))
    length = math.hypot(*total) or 1
    return array("f", [value / length for value in total]).tobytes()


def _scores(sql: str, *parameters: Any) -> Scores:
    """Fetched as one row: at each row this thread would give way to the one that is checking the files."""
    whole = f"WITH scores (id, score) AS ({sql}) SELECT json_group_array(json_array(id, score)) FROM scores"
    return dict(json.loads(knowledge.rows(whole, *parameters)[0][0]))


def note_count() -> int:
    return int(knowledge.rows("SELECT count(*) FROM notes INDEXED BY notes_date")[0][0])


def frequencies(terms: Iterable[str]) -> dict[str, int]:
    """How many notes have each term."""
    return {term: knowledge.rows("SELECT count(*) FROM note_words(?)", term_match(term))[0][0] for term in terms}


def rarity(frequency: int, notes: int) -> float:
    return math.log(1 + (notes - frequency + 0.5) / (frequency + 0.5))


def notes_by_words(match: str, among: Among, depth: int) -> Scores:
    return _bm25("note_words", "+rowid", match, among, depth)


def passages_by_words(match: str, among: Among, depth: int) -> Scores:
    return _bm25("passage_words", f"(rowid >> {PLACE_BITS})", match, among, depth)


def _bm25(table: str, note_id: str, match: str, among: Among, depth: int) -> Scores:
    sql = (
        f"SELECT rowid, -bm25({table}, {NAME_WEIGHT}) FROM {table}(?) WHERE {among.test(note_id)}"
        " ORDER BY 2 DESC LIMIT ?"
    )
    return _scores(sql, match, *among.parameters, depth) if match else {}


def nearest_passages(vector: bytes, among: Among, depth: int, shortlist: int) -> Scores:
    """One bit a dimension picks a shortlist, and the whole vectors rank it."""
    sql = f"""SELECT passage_id, 1 - vec_distance_cosine(vector, ?) FROM (
                  SELECT passage_id, vector_id FROM sketches WHERE {among.test(f"(passage_id >> {PLACE_BITS})")}
                  ORDER BY vec_distance_hamming(vec_bit(bits), vec_bit(?)) LIMIT ?
              ) CROSS JOIN vectors ON id = vector_id ORDER BY 2 DESC LIMIT ?"""
    [(bits,)] = knowledge.rows("SELECT vec_quantize_binary(?)", vector)
    return _scores(sql, vector, *among.parameters, bits, shortlist, depth)


def passage_similarities(vector: bytes, passage_ids: Iterable[int]) -> Scores:
    """Leaves out those that are not embedded yet."""
    sql = (
        "SELECT passage_id, 1 - vec_distance_cosine(vector, ?) FROM sketches"
        f" CROSS JOIN vectors ON id = vector_id WHERE passage_id IN {LISTED}"
    )
    return _scores(sql, vector, listed(passage_ids))


def note_similarities(vector: bytes, note_ids: Iterable[int]) -> Scores:
    sql = f"SELECT note_id, 1 - vec_distance_cosine(vector, ?) FROM note_vectors WHERE note_id IN {LISTED}"
    return _scores(sql, vector, listed(note_ids))


def note_vectors(note_ids: Iterable[int]) -> dict[int, bytes]:
    sql = f"SELECT note_id, vector FROM note_vectors WHERE note_id IN {LISTED}"
    return dict(knowledge.rows(sql, listed(note_ids)))


def nearness(note_ids: Iterable[int]) -> list[tuple[int, int, float]]:
    """The cosine between each two of these notes that are embedded."""
    sql = f"""WITH chosen AS MATERIALIZED (SELECT note_id, vector FROM note_vectors WHERE note_id IN {LISTED})
              SELECT json_group_array(json_array(a.note_id, b.note_id, 1 - vec_distance_cosine(a.vector, b.vector)))
              FROM chosen AS a, chosen AS b WHERE a.note_id < b.note_id"""
    return list(map(tuple, json.loads(knowledge.rows(sql, listed(note_ids))[0][0])))


def opening_passages(note_ids: Iterable[int], each: int) -> list[int]:
    sql = (
        "SELECT passages.id FROM json_each(?) CROSS JOIN passages"
        f" ON passages.id BETWEEN value << {PLACE_BITS} AND (value << {PLACE_BITS}) + ?"
    )
    return [passage_id for (passage_id,) in knowledge.rows(sql, listed(note_ids), each - 1)]


def passages_with(phrase: str, among: Among) -> list[int]:
    """Where `phrase` stands as written. The index knows only its words' stems, so each match is read."""
    sql = f"""SELECT passages.id, text, iif(passages.id & {LAST_PLACE}, '', path || ' ' || notes.names || ' ' || labels)
              FROM passages CROSS JOIN notes ON notes.id = note_id WHERE {among.test("+note_id")} AND passages.id IN (
                  SELECT rowid FROM passage_words(?) UNION SELECT rowid << {PLACE_BITS} FROM note_words(?)
              ) LIMIT {MOST_EXACT_PASSAGES}"""
    # Between the words of a phrase there may be a line break or a mark of emphasis.
    written = r"\W+".join(map(re.escape, phrase.split()))
    pattern = re.compile(rf"(?<![a-z0-9]){written}(?![a-z0-9]|\.\d)")
    match = phrase_match(phrase)
    rows = knowledge.rows(sql, *among.parameters, match, f"{{names labels}}: ({match})")
    return [passage_id for passage_id, text, names in rows if pattern.search(fold(f"{names}\n{text}"))]


def passages_with_signs(signs: str, among: Among, depth: int) -> list[int]:
    """For a query with no word in it, such as an emoji, which the index does not hold."""
    sql = f"""SELECT passages.id FROM passages CROSS JOIN notes ON notes.id = note_id WHERE {among.test("+note_id")}
              AND (instr(text, ?) OR (NOT passages.id & {LAST_PLACE} AND instr(names || labels, ?))) LIMIT ?"""
    return [passage_id for (passage_id,) in knowledge.rows(sql, *among.parameters, signs, signs, depth)]


def notes_named(text: str, among: Among) -> list[int]:
    """Those whose title, alias or file name is all of `text`."""
    wanted = words(text.removesuffix(".md"))
    if not 0 < len(wanted) <= 30:
        return []
    sql = f"SELECT id, names FROM notes WHERE {among.test('+id')} AND id IN (SELECT rowid FROM note_words(?))"
    rows = knowledge.rows(sql, *among.parameters, f"names: ({phrase_match(text.removesuffix('.md'))})")
    return [note_id for note_id, names in rows if wanted in map(words, names.split("\n"))]


def of_period(period: Period) -> Condition:
    """A condition on `notes` for those of that time."""
    if period.changed:
        return modified_between(period.start, period.end)
    return "date BETWEEN ? AND ?", [str(period.start), str(period.end)]


def passages_mentioning(period: Period) -> list[int]:
    # The day 00 stands for a whole month.
    first = f"{period.start:%Y-%m}-00" if period.start.day == 1 < period.end.day else str(period.start)
    spans = [(first, str(period.end))]
    if (period.end - period.start).days <= 31:
        start, end = first[5:], f"{period.end:%m-%d}"
        spans += [(start, end)] if start <= end else [(start, "12-31"), ("01-00", end)]
    sql = "SELECT passage_id FROM mentions WHERE day BETWEEN ?1 AND ?2 AND length(day) = length(?2)"
    return [passage_id for span in spans for (passage_id,) in knowledge.rows(sql, *span)]


def newest_notes(among: Among, depth: int) -> list[int]:
    sql = f"SELECT id FROM notes WHERE {among.where or 1} ORDER BY dated DESC, date DESC, mtime DESC LIMIT ?"
    return [note_id for (note_id,) in knowledge.rows(sql, *among.parameters, depth)]
