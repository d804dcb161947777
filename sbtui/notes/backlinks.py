"""The notes that link to a note."""

from sbtui.core.errors import NotFound
from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.core.text import shorten
from sbtui.notes.catalog import Catalog, LinkedNote
from sbtui.notes.names import anchor
from sbtui.notes.privacy import withheld_from
from sbtui.notes.refresh import refresh
from sbtui.notes.selection import NAMES_OF_NOTES, condition
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.store.sqlite import listed


class Backlink(LinkedNote):
    anchor: str
    line: int
    text: str


class Backlinks(Record):
    note: LinkedNote
    count: int
    backlinks: list[Backlink]
    withheld: int = 0
    """Private notes that link here and were left out. For the user, never for a model."""
    notices: list[str] = []


@self_repairing
def backlinks(note: str, scope: Scope, filters: Filters | None = None) -> Backlinks:
    """Each line of another note that links to `note`, newest note first."""
    freshness = refresh()
    catalog = Catalog(freshness)
    found = catalog.find(note, scope)
    if found is None:
        advice = catalog.suggestion(note, scope) or " Give its path, file name, title or alias."
        if freshness.unavailable:
            advice = " It may be in a source that is away; `sb sources` shows which."
        raise NotFound(f"There is no note called “{shorten(note, 200)}”.{advice}")
    where, parameters = condition(filters, freshness)
    rows = knowledge.rows(
        "SELECT path, file, title, line, fragment, target, text FROM links CROSS JOIN notes ON id = note_id"
        f" WHERE ({where}) AND path != ? AND name IN {NAMES_OF_NOTES} ORDER BY date DESC, path, line",
        *parameters,
        found.path,
        listed([found.path]),
    )
    links = {
        (path, line): Backlink(path=path, title=title, file=file, anchor=anchor(path, fragment), line=line, text=text)
        for path, file, title, line, fragment, target, text in rows
        if path not in freshness.outdated and catalog.target_of(target, path) == found.path
    }
    withheld = withheld_from(scope, {link.file for link in links.values()})
    shown = [link for link in links.values() if link.file not in withheld]
    return Backlinks(note=found, count=len(shown), backlinks=shown, withheld=len(withheld), notices=freshness.notices)
