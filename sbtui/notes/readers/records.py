"""Decisions: whole records (Nygard's ADRs, MADR, decision notes) and `Decision:` lines."""

import re
from datetime import date

from sbtui.core.text import shorten
from sbtui.notes.readers.dates import date_in
from sbtui.notes.readers.document import Outline, numbered_matches
from sbtui.notes.readers.frontmatter import first, listed
from sbtui.notes.readers.links import targets_in
from sbtui.notes.readers.parsed import ParsedDecision
from sbtui.notes.readers.prose import plain, without_comments

RATIONALE_CHARS = 500
UNSTATED = "decided"
DECISIONS_FOLDER = re.compile(
    r"/[\d\W_]{0,8}(?:[a-z]+[-_ ])?(?:decisions?|adrs?|decision[-_ ](?:records|log))/", re.IGNORECASE
)
NOT_A_RECORD = re.compile(r"/(?:readme|_?index|decisions?(?:[-_ ]log)?|(?:adr-|[\d_-]*)template)\.\w+$", re.IGNORECASE)
_RECORD_FILE = re.compile(r"/adr[-_ ]?\d[^/]*$", re.IGNORECASE)
_TYPES = {"decision", "decisions", "adr", "decision record", "decision-record"}
_LABELLED = r"^[ \t>]*+(?:[-*+] +|\d+[.)] +)?(?:\*\*|__)?(?:{})(?:\*\*|__)?::?(?:\*\*|__)?[ \t]*+(?=\S)"
_DECISION_LINE = re.compile(_LABELLED.format("decision"), re.MULTILINE | re.IGNORECASE)
_FIELD_LINE = re.compile(_LABELLED.format("(status|date)") + "(.*)", re.MULTILINE | re.IGNORECASE)
# adr-tools long wrote "Superceded".
_RELATION = re.compile(r"\b(super[sc]edes|(?:super[sc]eded|replaced)[ _-]by)\b", re.IGNORECASE)
_NOTHING = re.compile(r"\W*+(?:(?:null|none|nothing|false|no|n/a|tbd)\W*+)?", re.IGNORECASE)
# In a line, only a remark after the decision counts: "v1 is superseded by v2" is itself a decision.
_REMARK = re.compile(r"[(\[.;—–-] ?[*_]{0,2}(super[sc]ede[sd]\b.*)", re.IGNORECASE)
_STATED_RELATION = re.compile(
    r"^[ \t>*_-]*+(?:this (?:decision|record|adr) (?:is |was |has been )?|this )?super[sc]ede[sd]\b.*", re.M | re.I
)
_NEXT_REMARK = re.compile(r"(?<=[\])\d])(?:[.;] (?![^\[\]]*\])|\n(?![-*] ))")
_NUMBER = re.compile(r"(?:\bADR[-_ ]?|^\W*)(\d{1,5})\b(?!-\d)", re.IGNORECASE)


def decisions_of(note: Outline, prose: str, path: str, dated: date | None) -> list[ParsedDecision]:
    if _is_record(note, path):
        return [_record(note, prose, dated)]
    decisions = []
    for line, match in numbered_matches(_DECISION_LINE, prose):
        text = without_comments(note.lines[line - 1][len(match[0]) :][: RATIONALE_CHARS * 4])
        section = note.section_at(line)
        decision = ParsedDecision(line, section.fragment, shorten(plain(text), RATIONALE_CHARS), UNSTATED, record=False)
        decision.date = date_in(section.heading) or dated
        remark = "".join(_REMARK.findall(text))
        _relate(decision, remark)
        if text.startswith("~~") or remark.lower().startswith("superseded"):
            decision.status = "superseded"
        if decision.title:
            decisions.append(decision)
    return decisions


def _is_record(note: Outline, path: str) -> bool:
    if _TYPES.intersection(kind.lower() for kind in listed(note.properties, "type")):
        return True
    if NOT_A_RECORD.search(path):
        return False
    names = {_name(section.heading) for section in note.sections}
    shaped = "decision outcome" in names or {"status", "context", "decision"} <= names
    return shaped or bool(note.text.strip() and (DECISIONS_FOLDER.search(f"/{path}") or _RECORD_FILE.search(path)))


def _name(heading: str) -> str:
    return heading.rpartition(" > ")[2].lower().rstrip(":")


def _record(note: Outline, prose: str, dated: date | None) -> ParsedDecision:
    bodies: dict[str, str] = {}
    for section, lines in note.spans():
        body = without_comments("\n".join(lines[1:] if section.heading else lines))
        bodies.setdefault(_name(section.heading), body.lstrip("=-\n ").strip()[: RATIONALE_CHARS * 8])
    fields = {key.lower(): value[:RATIONALE_CHARS] for key, value in reversed(_FIELD_LINE.findall(prose))}
    status = first(note.properties, "status") or bodies.get("status") or fields.get("status", "")
    word = re.search(r"[^\W\d_]+", plain(status))
    decision = ParsedDecision(
        note.sections[0].line if note.sections else 1,
        "",
        note.title,
        word[0].lower().replace("superceded", "superseded") if word else UNSTATED,
        date_in(first(note.properties, "date", "decided")) or date_in(fields.get("date", "")) or dated,
        _rationale(bodies),
    )
    if decision.status in ("supersedes", "supercedes"):
        decision.status = UNSTATED
    for text in (status, bodies.get("status", ""), *_STATED_RELATION.findall(prose)):
        _relate(decision, text)
    for key, values in note.properties.items():
        for value in values if _RELATION.fullmatch(key) else ():
            _relate(decision, f"{key} {value}", whole=True)
    return decision


def _rationale(bodies: dict[str, str]) -> str:
    """The opening of what was decided, then of why."""
    openings: list[str] = []
    for headings in (("decision outcome", "decision"), ("rationale", "why", "reasoning", "reasons")):
        written = [bodies[heading] for heading in headings if bodies.get(heading)]
        openings += map(_opening, written[:1])
    if not openings:
        openings = [opening for opening in map(_opening, bodies.values()) if opening][:1]
    return shorten(plain(" ".join(openings)), RATIONALE_CHARS)


def _opening(body: str) -> str:
    text = _STATED_RELATION.sub("", _FIELD_LINE.sub("", body)).strip()
    paragraphs = text.split("\n\n")
    return " ".join(paragraphs[: 2 if paragraphs[0].endswith(":") else 1])


def _relate(decision: ParsedDecision, text: str, whole: bool = False) -> None:
    """Notes what `text` says supersedes what. With `whole`, a bare name counts as a reference."""
    _, *parts = _RELATION.split(text[: RATIONALE_CHARS * 8])
    for relation, after in zip(parts[::2], parts[1::2], strict=True):
        rest = after.lstrip(":* \n").partition("\n\n")[0]
        if _NOTHING.fullmatch(rest):
            continue
        is_older = relation.lower().endswith("by")
        targets = decision.superseded_by if is_older else decision.supersedes
        # "Supersedes [[a]]. See also [[b]]" says nothing of b.
        rest = _NEXT_REMARK.split(rest)[0]
        found = targets_in(rest) or _NUMBER.findall(rest) or ([rest.strip()] if whole else [])
        targets += [target for target in found if target not in targets]
        if is_older:
            decision.status = "superseded"
