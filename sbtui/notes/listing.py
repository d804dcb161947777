"""Whole notes: every one that matches, or the few whose names fit what is being typed."""

import datetime
import json
from typing import Any

from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.notes.privacy import withheld_from
from sbtui.notes.query import MOST_TERMS, term_match
from sbtui.notes.refresh import last_known, refresh
from sbtui.notes.selection import condition
from sbtui.notes.terms import fold, terms
from sbtui.store.knowledge import knowledge, self_repairing

_COLUMNS = "path, title, file, date, mtime, tags"


class NoteInfo(Record):
    path: str
    title: str
    file: str
    date: datetime.date
    modified: datetime.datetime
    tags: list[str]


class NoteList(Record):
    count: int
    notes: list[NoteInfo]
    withheld: int = 0
    notices: list[str] = []


@self_repairing
def list_notes(scope: Scope, filters: Filters | None = None, query: str = "") -> NoteList:
    """Newest first. `query` keeps the notes that have all its words."""
    freshness = refresh()
    where, parameters = condition(filters, freshness)
    if wanted := terms(query)[:MOST_TERMS]:
        where += " AND id IN (SELECT rowid FROM note_words(?))"
        parameters.append(" AND ".join(map(term_match, wanted)))
    notes = _notes(f"SELECT {_COLUMNS} FROM notes WHERE {where} ORDER BY date DESC, path", parameters)
    withheld = withheld_from(scope, [note.file for note in notes])
    shown = [note for note in notes if note.file not in withheld]
    return NoteList(count=len(shown), notes=shown, withheld=len(withheld), notices=freshness.notices)


@self_repairing
def find_notes(text: str, scope: Scope = OWNER, limit: int = 20) -> list[NoteInfo]:
    """By any parts of a name or path, with no look at the files. With no text, those last changed."""
    typed = fold(well_formed(text[:200])).split()
    where, parameters = condition(None, last_known())
    where += " AND instr(names || lower(path), ?)" * len(typed)
    order = "instr(char(10) || names, char(10) || ?) = 0, instr(names, ?) = 0, length(title)" if typed else "mtime DESC"
    parameters += [*typed, *[" ".join(typed)] * (2 if typed else 0), limit]
    notes = _notes(f"SELECT {_COLUMNS} FROM notes WHERE {where} ORDER BY {order}, path LIMIT ?", parameters)
    withheld = withheld_from(scope, [note.file for note in notes])
    return [note for note in notes if note.file not in withheld]


def _notes(sql: str, parameters: list[Any]) -> list[NoteInfo]:
    local_time = datetime.datetime.fromtimestamp
    return [
        NoteInfo(path=path, title=title, file=file, date=day, modified=local_time(mtime), tags=json.loads(tags))
        for path, title, file, day, mtime, tags in knowledge.rows(sql, *parameters)
    ]
