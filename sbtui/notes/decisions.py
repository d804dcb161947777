"""The decisions in the notes, and which of them still hold."""

import datetime
import hashlib
import json
import posixpath
import re
from collections import defaultdict

from sbtui.core.evidence import Filters, Scope
from sbtui.core.model import Record
from sbtui.notes.catalog import Catalog, LinkedNote
from sbtui.notes.names import anchor
from sbtui.notes.privacy import withheld_from
from sbtui.notes.refresh import Freshness, last_known, refresh
from sbtui.notes.selection import condition, notices_of, project_items
from sbtui.notes.vaults import Vaults
from sbtui.store.knowledge import knowledge, self_repairing

_UNDECIDED = {"proposed", "draft", "pending", "open", "deferred", "undecided", "in", "under", "not"}
_DROPPED = {"rejected", "withdrawn", "declined", "cancelled", "canceled", "abandoned"}
_ENDED = {"superseded", "deprecated", "replaced", "reversed", "reverted", "obsolete", "retired", "archived"}
_NUMBERED = re.compile(r"(?:adr[-_ ]?)?0*(\d{1,5})(?!\d|-\d\d-\d\d)", re.IGNORECASE)


class Decision(Record):
    decision_id: str
    title: str
    status: str
    date: datetime.date | None
    current: bool
    """Decided, and neither superseded nor withdrawn."""
    rationale: str
    superseded_by: list[LinkedNote] = []
    """Whoever shows these has drawn on their files too."""
    path: str
    anchor: str
    line: int
    file: str


class Decisions(Record):
    count: int
    decisions: list[Decision]
    withheld: int = 0
    """Private notes with decisions that were left out. For the user, never for a model."""
    notices: list[str] = []


@self_repairing
def decisions(scope: Scope, filters: Filters | None = None, *, fresh: bool = True) -> Decisions:
    """Current decisions, then undecided ones, then those that no longer hold; each newest first.

    `since` and `until` test a decision's own date, if it has one.
    `fresh=False` is for a caller that has just looked at the files.
    """
    freshness = refresh() if fresh else last_known()
    filters = filters or Filters()
    everywhere, all_parameters = condition(None, freshness)
    where, parameters = condition(filters.model_copy(update={"project": "", "since": None, "until": None}), freshness)
    of_project, _ = project_items(filters.project, freshness, "decisions.title")
    # A record outside the filters can still supersede one inside them.
    rows = knowledge.rows(
        f"SELECT ({where}) AND coalesce(decisions.date, notes.date) BETWEEN ? AND ?, path, file, line, fragment,"
        " decisions.title, status, decisions.date, rationale, supersedes, superseded_by, record"
        f" FROM decisions CROSS JOIN notes ON notes.id = note_id WHERE {everywhere}"
        " ORDER BY decisions.date DESC, notes.path DESC, line",
        *parameters,
        str(filters.since or datetime.date.min),
        str(filters.until or datetime.date.max),
        *all_parameters,
    )
    vaults, history, found = Vaults(), _History(freshness), []
    for wanted, path, file, line, fragment, title, status, day, rationale, older, newer, record in rows:
        if vaults.is_template(path, file):
            continue
        identity = f"{path}\n{'' if record else title}".encode()
        decision = Decision(
            decision_id=f"dec_{hashlib.sha256(identity).hexdigest()[:12]}",
            title=title,
            status=status,
            date=day,
            current=status not in _UNDECIDED | _DROPPED | _ENDED,
            rationale=rationale,
            path=path,
            anchor=anchor(path, fragment),
            line=line,
            file=file,
        )
        history.add(decision, record, json.loads(older), json.loads(newer))
        if wanted and path not in freshness.outdated and of_project(decision, title):
            found.append(decision)
    history.mark_superseded()

    files = {decision.file for decision in found}
    withheld = withheld_from(scope, files | {note.file for decision in found for note in decision.superseded_by})
    shown = [decision for decision in found if decision.file not in withheld]
    for decision in shown:
        # It stays superseded, so that it is not given as current, but what replaced it is not named.
        decision.superseded_by = [note for note in decision.superseded_by if note.file not in withheld]
    shown.sort(key=lambda decision: (not decision.current, decision.status not in _UNDECIDED))
    return Decisions(
        count=len(shown), decisions=shown, withheld=len(withheld & files), notices=notices_of(filters, freshness, scope)
    )


class _History:
    """What supersedes what. Often only one of the two records says so."""

    def __init__(self, freshness: Freshness) -> None:
        self._catalog = Catalog(freshness)
        self._claims: list[tuple[Decision, list[str], list[str]]] = []
        self._in_note: defaultdict[str, list[Decision]] = defaultdict(list)
        self._by_number: dict[tuple[str, str], str] = {}

    def add(self, decision: Decision, is_record: bool, supersedes: list[str], superseded_by: list[str]) -> None:
        # A proposal replaces nothing yet.
        self._claims.append((decision, [] if decision.status in _UNDECIDED | _DROPPED else supersedes, superseded_by))
        self._in_note[decision.path].append(decision)
        folder, name = posixpath.split(decision.path)
        if is_record and (number := _NUMBERED.match(name) or _NUMBERED.match(decision.title)):
            self._by_number[folder, number[1]] = decision.path

    def mark_superseded(self) -> None:
        for decision, supersedes, superseded_by in self._claims:
            for target in superseded_by:
                if path := self._path_of(target, decision.path):
                    self._supersede(decision, path)
            for target in supersedes:
                # A link to a note with several decisions does not say which one is meant.
                if len(older := self._in_note.get(self._path_of(target, decision.path), [])) == 1:
                    self._supersede(older[0], decision.path)

    def _supersede(self, decision: Decision, by_path: str) -> None:
        if by_path != decision.path:
            decision.status, decision.current = "superseded", False
            if (note := self._catalog.note(by_path)) not in decision.superseded_by:
                decision.superseded_by.append(note)

    def _path_of(self, target: str, origin: str) -> str:
        number = _NUMBERED.fullmatch(target)
        if number and (path := self._by_number.get((posixpath.dirname(origin), number[1]))):
            return path
        if path := self._catalog.target_of(target, origin):
            return path
        elsewhere = [path for (_, known), path in self._by_number.items() if number and known == number[1]]
        return elsewhere[0] if len(elsewhere) == 1 else ""
