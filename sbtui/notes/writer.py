"""Reads files and writes them into the index. Reading needs no database, and writing no file system."""

import json
import time
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from pathlib import Path, PurePosixPath
from typing import Any

from sbtui.core.errors import SbError, explain
from sbtui.notes.dates import mentioned_days
from sbtui.notes.formats import read_bytes
from sbtui.notes.names import link_key, link_name
from sbtui.notes.readers import parse_note
from sbtui.notes.readers.dates import date_in
from sbtui.notes.readers.parsed import ParsedNote, ParsedPassage
from sbtui.notes.sources import Source
from sbtui.notes.terms import facet, fold, searchable
from sbtui.notes.vectors import attach_known, embedded_text
from sbtui.notes.walk import stamp_of
from sbtui.store.knowledge import PLACE_BITS, knowledge
from sbtui.store.sqlite import LISTED, listed, marks

UNSETTLED = 0
"""The stamp of a file read so soon after a write that a second write could leave the same times."""
_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(slots=True)
class Reading:
    source: Source
    path: str
    file: Path
    stamp: int = UNSETTLED
    mtime: float = 0
    size: int = 0
    digest: int = 0
    note: ParsedNote | None = None
    """None if there is a problem, or if the bytes are those already indexed."""
    problem: str | None = None


def read(source: Source, path: str, indexed_digest: int | None) -> Reading:
    reading = Reading(source, path, source.file(path))
    try:
        status = reading.file.stat()
        clock_tick = 0.02 if status.st_ctime % 1 else 2
        if abs(time.time() - status.st_ctime) > clock_tick:
            reading.stamp = stamp_of(status)
        reading.mtime = min(max(status.st_mtime, 0), 2**35)
        data = read_bytes(reading.file)
        reading.size, reading.digest = len(data), digest_of(data)
        if reading.digest != indexed_digest:
            note = parse_note(reading.file, path, data)
            if len(note.passages) >= 1 << PLACE_BITS:
                raise SbError("it has over a million sections. Split it.")
            reading.note = note
    except Exception as error:  # a fault in one reader must not cost the other notes
        reading.problem = explain(error) if not isinstance(error, OSError) else f"it cannot be read ({error.strerror})."
        if isinstance(error, SbError | OSError) and "cannot be read" in reading.problem:
            reading.stamp = UNSETTLED  # the fault may pass with no change to the file
    return reading


def digest_of(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def write(readings: list[Reading]) -> None:
    # A file that cannot be read is tried at every look, and is no change if it fails as before.
    readings = [reading for reading in readings if not (reading.problem and _is_recorded(reading))]
    if not readings:
        return
    with knowledge.write():
        knowledge.revise()
        _delete([reading.path for reading in readings if reading.note or reading.problem])
        rows = _Rows()
        for reading in readings:
            if reading.note:
                rows.add(reading, reading.note)
            elif not reading.problem and not _touch(reading):
                reading.stamp = UNSETTLED  # another process replaced the note meanwhile
        rows.insert()
        knowledge.many(
            "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)",
            [(str(reading.source.path), reading.path, reading.stamp, reading.problem) for reading in readings],
        )


def remove(source: str, paths: list[str]) -> None:
    with knowledge.write():
        knowledge.revise()
        mine = f"SELECT path FROM notes WHERE +source = ? AND path IN {LISTED}"
        _delete([path for (path,) in knowledge.rows(mine, source, listed(paths))])
        knowledge.many("DELETE FROM files WHERE source = ? AND path = ?", [(source, path) for path in paths])


def _is_recorded(reading: Reading) -> bool:
    sql = "SELECT 1 FROM files WHERE source = ? AND path = ? AND stamp = ? AND problem = ?"
    return bool(knowledge.rows(sql, str(reading.source.path), reading.path, reading.stamp, reading.problem))


def _touch(reading: Reading) -> bool:
    sql = """UPDATE notes SET mtime = ?, date = iif(dated, date, ?)
             WHERE path = ? AND digest = ? AND source = ? RETURNING 1"""
    day = str(date.fromtimestamp(reading.mtime))
    return bool(knowledge.rows(sql, reading.mtime, day, reading.path, reading.digest, str(reading.source.path)))


def _delete(paths: list[str]) -> None:
    """The full-text tables keep no text, so they must be given a row's words again to forget them."""
    sql = f"SELECT id, names, labels FROM notes WHERE path IN {LISTED} ORDER BY id"
    notes = knowledge.rows(sql, listed(paths))
    note_words, passage_words = [], []
    for note_id, names, labels in notes:
        passages = knowledge.rows("SELECT id, heading, text FROM passages WHERE note_id = ? ORDER BY id", note_id)
        whole, parts = _words(note_id, names, labels, passages)
        note_words.append(whole)
        passage_words += parts
    for table, middle, rows in (("note_words", "labels", note_words), ("passage_words", "heading", passage_words)):
        knowledge.many(
            f"INSERT INTO {table} ({table}, rowid, names, {middle}, body) VALUES ('delete', ?, ?, ?, ?)", rows
        )
    knowledge.many("DELETE FROM notes WHERE id = ?", [note[:1] for note in notes])


def _words(note_id: int, names: str, labels: str, passages: list[tuple[int, str, str]]) -> tuple[Any, list[Any]]:
    """A note's row of `note_words`, and its rows of `passage_words`."""
    title = names.partition("\n")[0]
    names = searchable(names)
    parts = [
        (passage_id, names, searchable(fold(heading).removeprefix(title)), searchable(text))
        for passage_id, heading, text in passages
    ]
    return (note_id, names, searchable(labels), "\n".join(part[3] for part in parts)), parts


class _Rows:
    """Gathers a batch table by table: SQLite flushes a full-text index whenever another statement comes between."""

    TARGETS = (
        *("notes", "facets", "link_names", "passages", "unembedded", "mentions", "tasks", "decisions", "links"),
        *("note_words (rowid, names, labels, body)", "passage_words (rowid, names, heading, body)"),
    )

    def __init__(self) -> None:
        self.rows: dict[str, list[tuple[Any, ...]]] = {target.split()[0]: [] for target in self.TARGETS}
        self.first_id: int = knowledge.rows("SELECT coalesce(max(id), 0) + 1 FROM notes")[0][0]

    def add(self, reading: Reading, note: ParsedNote) -> None:
        note_id = self.first_id + len(self.rows["notes"])
        path = PurePosixPath(reading.path)
        folded = (" ".join(fold(name).split()) for name in (note.title, *note.aliases, path.stem))
        names = "\n".join(dict.fromkeys(folded))
        properties = [(key, value) for key, values in note.properties.items() for value in values]
        values = [value for key, value in properties if key not in ("title", "tags")]
        labels = "\n".join([*path.parts[1:-1], *note.tags, *values])
        day = str(note.date or date.fromtimestamp(reading.mtime))
        place = (str(reading.source.path), reading.path, str(reading.file), reading.digest)
        facts = (note.title, day, note.date is not None, reading.mtime, note.private, names, labels)
        self.rows["notes"].append((note_id, *place, *facts, _json(note.tags), _json(note.properties)))
        facets = {(fold(key), facet(value)) for key, value in properties}
        facets |= {("#", facet(tag)) for tag in note.tags}
        self.rows["facets"] += [(note_id, *pair) for pair in facets]
        self.rows["link_names"] += [(note_id, *pair) for pair in _link_names(reading.path, note)]
        self._add_passages(note_id, note, names, labels)
        self._add_items(note_id, note)

    def _add_passages(self, note_id: int, note: ParsedNote, names: str, labels: str) -> None:
        # A note with no text is still found, by its title.
        passages = note.passages or [ParsedPassage("", "", 1, 1, "")]
        searched = []
        for passage_id, part in enumerate(passages, note_id << PLACE_BITS):
            digest = digest_of(embedded_text(note.title, part.heading, part.text).encode())
            self.rows["passages"].append(
                (passage_id, note_id, digest, part.line, part.end_line, part.heading, part.fragment, part.text)
            )
            self.rows["unembedded"].append((passage_id,))
            self.rows["mentions"] += [(passage_id, day) for day in mentioned_days(part.text)]
            searched.append((passage_id, part.heading, part.text))
        whole, parts = _words(note_id, names, labels, searched)
        self.rows["note_words"].append(whole)
        self.rows["passage_words"] += parts

    def _add_items(self, note_id: int, note: ParsedNote) -> None:
        for task in note.tasks:
            days = map(_iso, (task.due, task.scheduled, task.start, task.finished))
            self.rows["tasks"].append(
                (note_id, task.line, task.fragment, task.text, task.status, task.priority, *days, task.checkbox)
            )
        for made in note.decisions:
            about = (made.title, made.status, _iso(made.date), made.rationale)
            chain = (_json(made.supersedes), _json(made.superseded_by))
            self.rows["decisions"].append((note_id, made.line, made.fragment, *about, *chain, made.record))
        for link in note.links:
            self.rows["links"].append((note_id, link.line, link.fragment, link.target, link.name, link.text))

    def insert(self) -> None:
        for target, rows in zip(self.TARGETS, self.rows.values(), strict=True):
            if rows:
                knowledge.many(f"INSERT INTO {target} VALUES ({marks(rows[0])})", rows)
        attach_known(self.first_id << PLACE_BITS)


def _link_names(path: str, note: ParsedNote) -> set[tuple[str, str]]:
    names = [note.title, *note.aliases]
    # Logseq links to the journal page 2026_01_02.md as [[Jan 2nd, 2026]].
    if "/journals/" in path and (day := date_in(path.rpartition("/")[2])):
        ordinal = "th" if day.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
        names += [f"{day:%b} {day.day}{ordinal}, {day.year}", str(day)]
    return {(link_name(path), ""), *((link_name(name), key) for name in names if (key := link_key(name)))}


def _iso(day: date | None) -> str | None:
    return str(day) if day else None
