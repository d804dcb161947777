"""`record_decision`: a new record in the vault's decisions folder, in the form and numbering of those already there."""

import json
import os
import re
from datetime import date
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.notes import readers
from sbtui.notes.privacy import in_private_place
from sbtui.notes.readers import Outline
from sbtui.notes.readers.document import slug
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.files.proposals import Edit, as_new_note, propose
from sbtui.tools.files.seen import seen
from sbtui.tools.files.text import TextFile, with_newlines
from sbtui.tools.files.walking import folders_under
from sbtui.tools.files.writing import current, is_read_only
from sbtui.tools.paths import Place, hidden_among, is_hidden, locate, vacant
from sbtui.tools.vault import layout

_DATED = re.compile(r"\d{4}-\d\d-\d\d([-_ ]+)")
_NUMBERED = re.compile(r"((?:adr|dr|dec)[-_ ]?)?(\d{1,5})([-_. ]+)", re.IGNORECASE)
_NUMBERED_TITLE = re.compile(r"((?:adr|dr|dec)[-_ ]?)?(\d{1,5})(\W+)", re.IGNORECASE)
_STANDING = re.compile(
    r"""^([-*# ]{0,8}status[*: \n"']{1,20})(accepted|approved|active|decided|adopted|proposed)\b""", re.I | re.M
)
# Each part of a record, with the headings that it goes under. The first is used if the vault has none of them.
_HEADINGS = {
    "status": ("Status",),
    "context": ("Context", "Context and Problem Statement", "Background", "Problem"),
    "options": ("Options", "Considered Options", "Options Considered", "Alternatives"),
    "decision": ("Decision", "Decision Outcome", "Outcome"),
    "why": ("Why", "Rationale", "Reasoning", "Reasons"),
    "consequences": ("Consequences", "Implications"),
}


class RecordDecision(Strict):
    title: str = Field(min_length=1, max_length=200)
    decision: str = Field(min_length=1, description="What was decided")
    why: str = ""
    context: str = Field("", description="The problem that called for a decision")
    options: list[str] = Field([], description="The options that were weighed")
    consequences: str = ""
    status: Literal["accepted", "proposed"] = "accepted"
    supersedes: str | None = Field(None, description="The path of the record that this one replaces")


def _prepare(given: RecordDecision, context: ToolContext) -> Prepared:
    title = " ".join(given.title.split())
    if not title:
        raise SbError("The title is empty.")
    folder, names = _records(layout.main_vault(context.folder), context)
    numbers = [int(found[2]) for name in names if not _DATED.match(name) and (found := _NUMBERED.match(name))]
    number = max(numbers, default=0) + 1
    stored = [str(folder / name) for name in names if (folder / name).exists()]
    readable = set(stored) - hidden_among(stored, context.scope)
    latest = max(map(Path, readable), key=_recency, default=None)
    example = _outline(latest)
    place = vacant(folder / _file_name(title, number, latest.stem if latest else "0000-a"), context)
    older = _older(given.supersedes, context) if given.supersedes else None
    text = _record(given, _title(title, number, example), _link(older, folder, example), example)
    text = as_new_note(place, with_newlines(text), context)
    done = Output(f"Recorded the decision as {place.name}.", f"Created {place.name}", data=seen(text))
    edits = [Edit(place, None, TextFile(b"", place.name).holding(text))]
    # A proposal replaces nothing yet.
    if older and given.status == "accepted" and (retired := _retired(older, context)):
        edits.append(retired)
        done.content += f" {older.name} is now marked superseded."
    return propose(f"Record a decision in {place.name}", edits, context, lambda: done)


def _older(path: str, context: ToolContext) -> Place:
    place = locate(path, context)
    is_note = place.in_roots and not place.secret and place.file.suffix.lower() in readers.MARKDOWN
    if not is_note or len(readers.parse_note(place.file, place.name, current(place.file, context)).decisions) != 1:
        raise SbError(f"{place.name} is not the record of one decision. Give a path that `decisions` lists, or none.")
    return place


def _retired(older: Place, context: ToolContext) -> Edit | None:
    """Only the status word changes. A link to the new record would give away its name if that is private."""
    before = current(older.file, context) or b""
    note = TextFile(before, older.name)
    text = _STANDING.sub(
        lambda found: found[1] + ("S" if found[2][0].isupper() else "s") + "uperseded", note.text, count=1
    )
    return Edit(older, before, note.holding(text)) if text != note.text and not is_read_only(older.file) else None


def _records(vault: Path, context: ToolContext) -> tuple[Path, list[str]]:
    """The decisions folder with the most records, and their names."""
    from sbtui.notes.readers.records import DECISIONS_FOLDER, NOT_A_RECORD

    found = {
        Path(folder): [name for name in names if name.endswith(".md") and not NOT_A_RECORD.search(f"/{name}")]
        for folder, names in folders_under(vault, ignoring=False)
        if DECISIONS_FOLDER.fullmatch(f"/{folder.rpartition('/')[2]}/") and not is_hidden(Path(folder), context.scope)
    }
    public_first = sorted(found, key=lambda folder: (in_private_place(folder / "a.md"), -len(found[folder])))
    folder = public_first[0] if found else layout.inside(vault, "decisions")
    return folder, [*found.get(folder, []), *(file.name for file in context.staged if file.parent == folder)]


def _recency(file: Path) -> tuple[int, str, float]:
    numbered, dated = _NUMBERED.match(file.name), _DATED.match(file.name)
    return int(numbered[2]) if numbered else 0, dated[0] if dated else "", file.stat().st_mtime


def _outline(file: Path | None) -> Outline:
    """Without a record to follow, the form is Michael Nygard's."""
    try:
        if file:
            return readers.outline(file)
    except SbError:
        pass
    return Outline("# 1. Title\n\nDate: 2000-01-01\n", title="1. Title")


def _file_name(title: str, number: int, example: str) -> str:
    prefix, rest = "", example
    if dated := _DATED.match(example):
        prefix, rest = f"{date.today()}{dated[1]}", example[dated.end() :]
    elif numbered := _NUMBERED.match(example):
        prefix, rest = _renumbered(numbered, number), example[numbered.end() :]
    name = layout.file_name(title)
    if " " not in rest and rest == rest.lower():
        joiner = "_" if "_" in rest else "-"
        name = re.sub("-+", joiner, slug(name).strip("-")) or "decision"
    return f"{prefix}{name}.md"


def _renumbered(example: re.Match[str], number: int) -> str:
    return f"{example[1] or ''}{number:0{len(example[2])}}{example[3]}"


def _title(title: str, number: int, example: Outline) -> str:
    numbered = not _DATED.match(example.title) and _NUMBERED_TITLE.match(example.title)
    is_counter = numbered and (numbered[1] or numbered[3].strip())
    return _renumbered(numbered, number) + title if numbered and is_counter else title


def _link(place: Place | None, folder: Path, example: Outline) -> str:
    if not place:
        return ""
    older = place.file
    if "[[" in example.text:
        return f"Supersedes [[{older.stem}]]"
    return f"Supersedes [{older.stem}]({quote(os.path.relpath(older, folder))})"


def _record(given: RecordDecision, title: str, supersedes: str, example: Outline) -> str:
    used = {name.lower(): name for section in example.sections if (name := section.heading.rpartition(" > ")[2])}
    headings = {
        part: next((used[name.lower()] for name in names if name.lower() in used), "")
        for part, names in _HEADINGS.items()
    }
    has_frontmatter = example.body_line > 1
    in_line = re.search(r"^([-*] +)?(\*\*)?status:", "\n".join(example.lines[example.body_line - 1 :]), re.M | re.I)
    bullet = in_line[1] or "" if in_line else ""
    top, facts = [], []
    if has_frontmatter:
        kinds = [f"type: {kind}" for kind in example.properties.get("type", [])[:1] if kind.isalpha()]
        titles = [f"title: {json.dumps(title, ensure_ascii=False)}"] * ("title" in example.properties)
        top = ["---", *titles, *kinds, f"status: {given.status}", f"date: {date.today()}", "---"]
    else:
        facts = [f"{bullet}Status: {given.status}"] * bool(in_line) + [f"{bullet}Date: {date.today()}"]
    status_section = bool(headings["status"] or not (has_frontmatter or in_line))
    bodies = {
        "status": f"{given.status.capitalize()}\n\n{supersedes}" if status_section else "",
        "context": given.context,
        "options": "\n".join(f"- {option}" for option in given.options),
        "decision": given.decision if headings["why"] or not given.why else f"{_sentence(given.decision)} {given.why}",
        "why": given.why if headings["why"] else "",
        "consequences": given.consequences,
    }
    blocks = ["\n".join([*top, f"# {title}"]), "\n".join(facts), "" if status_section else supersedes]
    for part, body in bodies.items():
        if body.strip():
            blocks += [f"## {headings[part] or _HEADINGS[part][0]}", body.strip()]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _sentence(text: str) -> str:
    text = text.strip()
    return text + "." * text[-1:].isalnum()


record_decision = Tool(
    "record_decision", "Record a decision as a new note in the decisions folder.", RecordDecision, _prepare, "edits"
)
