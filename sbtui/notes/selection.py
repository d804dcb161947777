"""Filters as SQL on the table `notes`."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, datetime, time
from typing import Any

from sbtui.core.evidence import Filters, Scope
from sbtui.core.text import shorten, well_formed
from sbtui.notes.refresh import Freshness
from sbtui.notes.terms import facet, fold
from sbtui.store.sqlite import LISTED, listed

Condition = tuple[str, list[Any]]
"""SQL and its parameters."""
NAMES_OF_NOTES = f"(SELECT name FROM notes CROSS JOIN link_names ON note_id = id WHERE path IN {LISTED})"
"""What `links.name` can be in a link to one of the listed paths."""
_FACET = "EXISTS (SELECT 1 FROM facets WHERE facets.note_id = notes.id AND facets.key = ? AND {})"
_MATCHES_GLOB = """EXISTS (SELECT 1 FROM json_each(?) AS glob WHERE notes.path GLOB glob.value
                   OR substr(notes.path, instr(notes.path, '/') + 1) GLOB glob.value)"""
_EARLIEST, _LATEST = date(1971, 1, 1), date(9000, 1, 1)  # beyond these, a day may have no timestamp


def condition(filters: Filters | None, freshness: Freshness) -> Condition:
    """Holds for the notes that match `filters` and whose source is there."""
    present = [str(source.path) for source in freshness.sources if str(source.path) not in freshness.unavailable]
    parts: list[Condition] = [(f"notes.source IN {LISTED}", [listed(present)])]
    filters = filters or Filters()
    for tag in filters.tags:
        parts.append((_FACET.format("instr(facets.value || '/', ?) = 1"), ["#", facet(tag).rstrip("/") + "/"]))
    for key, value in filters.where.items():
        parts.append((_FACET.format("facets.value = ?"), [fold(key).strip(), facet(value)]))
    for globs in filter(None, [filters.paths, filters.also_paths]):
        parts.append((_MATCHES_GLOB, [listed(form for glob in globs for form in _forms(well_formed(glob)))]))
    if filters.since:
        parts.append(("notes.date >= ?", [str(filters.since)]))
    if filters.until:
        parts.append(("notes.date <= ?", [str(filters.until)]))
    if filters.project:
        from sbtui.notes.membership import membership_of

        parts.append(membership_of(filters.project, freshness).holding)
    sql, parameters = all_of(parts)
    return sql, list(map(well_formed, parameters))


def notices_of(filters: Filters | None, freshness: Freshness, scope: Scope) -> list[str]:
    """What the user must be told is left out: a source that is away, or a project's note that has moved."""
    if not (filters and filters.project) or scope.is_members:
        return freshness.notices
    from sbtui.store.projects import get_project

    project = get_project(filters.project)
    files = [item.file for item in project.own_knowledge] if project else []
    away = tuple(f"{source}/" for source in freshness.unavailable)
    missing = [file for file in files if not f"{file}/".startswith(away) and not os.path.lexists(file)]
    if not (project and missing):
        return freshness.notices
    advice = "import" if project.origin in missing else f"knowledge add {project.id} PATH"
    lost = f"{project.name} has lost {shorten(', '.join(missing), 300)}."
    return [*freshness.notices, f"{lost} If it has moved, run `sb projects {advice}`."]


def all_of(conditions: list[Condition]) -> Condition:
    return " AND ".join(sql for sql, _ in conditions), [value for _, values in conditions for value in values]


def project_items(project: str, freshness: Freshness, text_column: str) -> tuple[Callable[[Any, str], bool], Condition]:
    """For tasks and decisions, which reach past a project's notes: the exact test, and a rough one in SQL."""
    if not project:
        return lambda item, text: True, ("1", [])
    from sbtui.notes.membership import membership_of

    membership = membership_of(project, freshness)
    return lambda item, text: bool(membership.of_item(item, text)), membership.may_hold(text_column)


def under(places: Iterable[str]) -> Condition:
    """Holds for the notes that are one of these files, or in one of these folders."""
    # `0` is the character after `/`, so this is one range of the index on `file`.
    sql = """notes.id IN (SELECT inside.id FROM json_each(?) CROSS JOIN notes AS inside
             ON file >= value AND file < value || '0' AND (file = value OR file > value || '/'))"""
    return sql, [listed(places)]


def modified_between(first: date, last: date) -> Condition:
    start = datetime.combine(min(max(first, _EARLIEST), _LATEST), time.min)
    end = datetime.combine(min(max(last, _EARLIEST), _LATEST), time.max)
    return "notes.mtime BETWEEN ? AND ?", [start.timestamp() if first > _EARLIEST else 0, end.timestamp()]


def _forms(glob: str) -> set[str]:
    """A folder means all that is in it, `**/` may be no folder at all, and a bracket may be part of a name."""
    glob = glob.removeprefix("./").rstrip("/")[:1000]
    forms = {glob, glob.replace("**/", ""), glob.replace("[", "[[]")}
    if "/" not in glob:
        forms |= {f"*/{form}" for form in forms}
    # macOS may store é as two characters, where a keyboard types one.
    forms = {unicodedata.normalize(kind, form) for form in forms for kind in ("NFC", "NFD")}
    return {_in_any_case(form) + inside for form in forms for inside in ("", "/*")}


def _in_any_case(glob: str) -> str:
    """`a[b-c]` becomes `[aA][b-cB-C]`, since SQLite knows the case of ASCII letters only."""

    def both(found: re.Match[str]) -> str:
        negation, letters = found[1] or "", found[2] or found[0]
        lower, upper = letters.lower(), letters.upper()
        is_simple = lower != upper and len(lower) == len(upper) == len(letters)
        return f"[{negation}{lower}{upper}]" if is_simple else found[0]

    return re.sub(r"\[(\^?)([^\]]+)\]|\w", both, glob)
