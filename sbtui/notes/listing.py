"""Whole notes: every one that matches, or the few whose names fit what is being typed."""

import datetime
import json

from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.notes.privacy import withheld_from
from sbtui.notes.query import MOST_TERMS, term_match
from sbtui.notes.refresh import last_known, refresh
from sbtui.notes.selection import all_of, condition, modified_between
from sbtui.notes.terms import fold, terms
from sbtui.notes.vaults import Vaults
from sbtui.store.knowledge import knowledge, self_repairing

_COLUMNS = "path, title, file, date, mtime, tags"
_PATH, _FILE = 0, 2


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
def list_notes(
    scope: Scope,
    filters: Filters | None = None,
    query: str = "",
    *,
    changed: bool = False,
    templates: bool = True,
    offset: int = 0,
    limit: int | None = None,
) -> NoteList:
    """Newest first. `query` keeps the notes that have all its words. `count` is of them all, whatever the `limit`.

    With `changed`, the order and the filters' dates go by when each file was last changed, not by the note's date.
    """
    freshness, filters = refresh(), filters or Filters()
    conditions = [
        condition(filters.model_copy(update={"since": None, "until": None}) if changed else filters, freshness)
    ]
    if changed:
        conditions.append(modified_between(filters.since or datetime.date.min, filters.until or datetime.date.max))
    if wanted := terms(query)[:MOST_TERMS]:
        conditions.append(("id IN (SELECT rowid FROM note_words(?))", [" AND ".join(map(term_match, wanted))]))
    where, parameters = all_of(conditions)
    order = "mtime" if changed else "date"
    rows = knowledge.rows(f"SELECT {_COLUMNS} FROM notes WHERE {where} ORDER BY {order} DESC, path", *parameters)
    if not templates:
        vaults = Vaults()
        rows = [row for row in rows if not vaults.is_template(row[_PATH], row[_FILE])]
    withheld = withheld_from(scope, (row[_FILE] for row in rows))
    rows = [row for row in rows if row[_FILE] not in withheld]
    notes = [_note(*row) for row in rows[offset:][:limit]]
    return NoteList(count=len(rows), notes=notes, withheld=len(withheld), notices=freshness.notices)


@self_repairing
def find_notes(text: str, scope: Scope = OWNER, limit: int = 20) -> list[NoteInfo]:
    """By any parts of a name or path, with no look at the files. With no text, those last changed, less templates."""
    typed = fold(well_formed(text[:200])).split()
    where, parameters = condition(None, last_known())
    where += " AND instr(names || lower(path), ?)" * len(typed)
    parameters += typed
    order = "mtime DESC"
    if typed:
        # A name that starts so, then one that has it, then the shortest.
        order = "instr(char(10) || names, char(10) || ?) = 0, instr(names, ?) = 0, length(title)"
        parameters += [" ".join(typed)] * 2
    rows = knowledge.rows(
        f"SELECT {_COLUMNS} FROM notes WHERE {where} ORDER BY {order}, path LIMIT ?", *parameters, limit
    )
    if not typed:
        vaults = Vaults()
        rows = [row for row in rows if not vaults.is_template(row[_PATH], row[_FILE])] or rows
    withheld = withheld_from(scope, (row[_FILE] for row in rows))
    return [_note(*row) for row in rows if row[_FILE] not in withheld]


def _note(path: str, title: str, file: str, day: str, mtime: float, tags: str) -> NoteInfo:
    date, modified = datetime.date.fromisoformat(day), datetime.datetime.fromtimestamp(mtime)
    return NoteInfo(path=path, title=title, file=file, date=date, modified=modified, tags=json.loads(tags))
