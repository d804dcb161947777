"""Filters as SQL on the table `notes`."""

import json
from typing import Any

from sbtui.core.evidence import Filters
from sbtui.core.text import well_formed
from sbtui.notes.refresh import Freshness
from sbtui.notes.terms import fold
from sbtui.notes.writer import facet

_FACET = "EXISTS (SELECT 1 FROM facets WHERE facets.note_id = notes.id AND facets.key = ? AND {})"


def condition(filters: Filters | None, freshness: Freshness) -> tuple[str, list[Any]]:
    """A condition that holds for the notes that match `filters` and whose source is there, and its parameters."""
    present = [str(source.path) for source in freshness.sources if str(source.path) not in freshness.unavailable]
    parts = ["notes.source IN (SELECT value FROM json_each(?))"]
    parameters: list[Any] = [json.dumps(present)]
    filters = filters or Filters()
    for tag in filters.tags:
        parts.append(_FACET.format("instr(facets.value || '/', ?) = 1"))
        parameters += ["#", facet(tag).rstrip("/") + "/"]
    if filters.project:
        from sbtui.notes.membership import membership_of

        parts.append("notes.path IN (SELECT value FROM json_each(?))")
        parameters.append(json.dumps(list(membership_of(filters.project, freshness).notes)))
    for key, value in filters.where.items():
        parts.append(_FACET.format("facets.value = ?"))
        parameters += [fold(key).strip(), facet(value)]
    if filters.paths:
        inside = "substr(notes.path, instr(notes.path, '/') + 1)"
        tests = f"lower(notes.path) GLOB lower(glob.value) OR lower({inside}) GLOB lower(glob.value)"
        parts.append(f"EXISTS (SELECT 1 FROM json_each(?) AS glob WHERE {tests})")
        parameters.append(json.dumps([form for glob in filters.paths for form in _forms(glob)]))
    for day, test in ((filters.since, ">="), (filters.until, "<=")):
        if day:
            parts.append(f"notes.date {test} ?")
            parameters.append(str(day))
    return " AND ".join(parts), list(map(well_formed, parameters))


def _forms(glob: str) -> set[str]:
    """A folder means all that is in it, `**/` may be no folder at all, and a bracket may be part of a name."""
    glob = glob.removeprefix("./").rstrip("/")[:1000]
    forms = {glob, glob.replace("**/", ""), glob.replace("[", "[[]")}
    if "/" not in glob:
        forms |= {f"*/{form}" for form in forms}
    return forms | {f"{form}/*" for form in forms}
