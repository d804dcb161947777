"""How findings are named, worded and kept from flooding a list."""

import hashlib
import re
from collections.abc import Callable, Iterable
from datetime import date

from sbtui.core.findings import Evidence, Finding
from sbtui.core.text import counted, shorten, well_formed
from sbtui.notes.readers.prose import plain
from sbtui.notes.terms import fold
from sbtui.store.workforces import known_among

MOST_EVIDENCE = 20
_TAG = re.compile(r"(?<!\S)#[^\W\d][\w/-]*")
_ASIDES = re.compile(r"[\[(][\w -]{1,30}::[^\[\]()]*[\])]|[.:;,] [Ss]ee \[\[[^\[\]]*\]\]\.?$")
LAST_TAGS = re.compile(r"(?: (?:#[^\W\d][\w/-]*|\^[\w-]+))+$")


def key(kind: str, *cause: object) -> str:
    """The same for the same cause, whatever its case and spacing."""
    text = "\n".join(" ".join(fold(str(part)).split()) for part in cause)
    return f"{kind}:{hashlib.sha256(well_formed(text).encode()).hexdigest()[:16]}"


def said(markdown: str, width: int = 110) -> str:
    """A line of a note as one would say it: no markup, fields, closing tags, pointer or full stop."""
    text = LAST_TAGS.sub("", shorten(plain(_ASIDES.sub("", markdown[:1000])), 500))
    return shorten(_TAG.sub(lambda tag: tag[0][1:], text).rstrip(".。"), width)


def capital(text: str) -> str:
    """A first word such as `iPhone` is left as it is."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def span(days: int) -> str:
    for unit, length, least in (("year", 365, 730), ("month", 30, 60), ("week", 7, 21)):
        if days >= least:
            return counted(days // length, unit)
    return counted(days, "day")


def when(day: date) -> str:
    days = (day - date.today()).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    return near.get(days) or (f"in {span(days)}" if days > 0 else f"{span(-days)} ago")


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def days_since(day: date) -> int:
    return (date.today() - day).days


def listing(names: Iterable[str], most: int = 3) -> str:
    """`a, b and c`, or `a, b, c and 4 more`."""
    *first, last = [*dict.fromkeys(names)] or [""]
    if len(first) > most:
        first, last = first[:most], f"{len(first) + 1 - most:,} more"
    return f"{', '.join(first)} and {last}" if first else last


def record(kind: str, record_id: str, title: str, text: str = "") -> Evidence:
    return Evidence(record=kind, record_id=record_id, title=title, text=shorten(text, 400))


def split_off(findings: list[Finding], most: int) -> tuple[list[Finding], list[Finding]]:
    """The first `most` and those that were proposed before, then the rest. One left out would close as if solved."""
    known = {(key, kind) for key, kind, _ in known_among(finding.key for finding in findings[most:])}
    kept, rest = findings[:most], list[Finding]()
    for finding in findings[most:]:
        (kept if (finding.key, finding.kind) in known else rest).append(finding)
    return kept, rest


def fold_up(findings: list[Finding], most: int, group: str, title: Callable[[int], str], action: str) -> list[Finding]:
    """The first `most` as they are, and the rest as one. Give them in an order that the passing days do not change.

    `group` tells this list from others that have the same `title`.
    """
    kept, rest = split_off(findings, most)
    if len(rest) <= 1:
        return [*kept, *rest]
    whole = together(rest, key("rest", group, title(0)), title(len(rest)), action)
    whole.rank = 0.75 * min(whole.rank, *(finding.rank for finding in kept[:most]))
    return [*kept, whole]


def together(findings: list[Finding], key: str, title: str, action: str) -> Finding:
    """One finding that stands for many, with the first evidence of each."""
    shown = findings[:MOST_EVIDENCE]
    projects = {finding.project_id for finding in findings}
    return Finding(
        key=key,
        kind=findings[0].kind,
        title=title,
        detail=f"The first {len(shown)} are listed." if len(shown) < len(findings) else "",
        action=action,
        rank=max(finding.rank for finding in findings),
        project_id=projects.pop() if len(projects) == 1 else "",
        evidence=[finding.evidence[0] for finding in shown],
        notes=sorted({file for finding in shown for file in finding.notes}),
    )


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """Findings of one cause become one, with the evidence of them all."""
    by_key: dict[str, Finding] = {}
    for finding in findings:
        first = by_key.setdefault(finding.key, finding)
        if first is not finding and len(first.evidence) < MOST_EVIDENCE:
            first.evidence += [each for each in finding.evidence if each not in first.evidence]
            first.notes = sorted({*first.notes, *finding.notes})
    return list(by_key.values())
