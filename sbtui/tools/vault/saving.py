"""Notes that the user makes from the chat: a saved reply, and a line in today's daily note."""

import re
from collections import Counter
from datetime import date, datetime
from itertools import chain, count
from os.path import lexists
from pathlib import Path

from sbtui.context.labels import Labels
from sbtui.context.markers import find_markers, flag_warnings
from sbtui.core.errors import SbError, UsageError
from sbtui.core.events import TurnEnd, TurnStart
from sbtui.core.evidence import Passage
from sbtui.core.text import shorten, well_formed
from sbtui.notes import readers
from sbtui.notes.names import link_name
from sbtui.notes.sources import source_of
from sbtui.policy.taint import within
from sbtui.store import history
from sbtui.store.sessions import Session
from sbtui.tools.files.text import TextFile, with_newlines
from sbtui.tools.files.undo import Changes, by_user
from sbtui.tools.files.walking import files_under
from sbtui.tools.files.writing import Change, on_disk
from sbtui.tools.paths import name_of
from sbtui.tools.vault import layout

TITLE_WIDTH = 70
_BULLET = re.compile(r"[-*+] ")


def save_reply(session: Session, title: str = "", folder: Path | None = None) -> Changes:
    """Writes the last reply to the inbox. It is private if the reply drew on a private note."""
    reply: TurnEnd | None = next(history.events_of_type(session, "turn.end", 1), None)
    if not reply or not reply.text.strip():
        raise SbError("There is no reply to save yet.")
    turn = history.turn_of(reply.id)
    asked = history.event_by_id(turn)
    question = shorten(asked.text, TITLE_WIDTH) if isinstance(asked, TurnStart) else ""
    title = " ".join(well_formed(title).split()) or question
    private = within(turn, Labels(session).private_turns())
    vault = layout.main_vault(folder)
    inbox, name = layout.inbox(vault), layout.file_name(title)
    names = chain([name], (f"{name} {number}" for number in count(2)))
    file = next(inbox / f"{free}.md" for free in names if not lexists(inbox / f"{free}.md"))
    properties = f"date: {date.today()}\n" + ("private: true\n" if private else "")
    text = f"---\n{properties}---\n# {title}\n\n{_with_links(reply, vault).strip()}\n"
    label = f"Saved {name_of(file)}"
    if private:
        label += ", marked private because the reply drew on a private note"
    return by_user(label, [Change(file, None, text.encode(), private=private)], session)


def _with_links(reply: TurnEnd, vault: Path) -> str:
    text = flag_warnings(reply.text, reply.warnings)
    namesakes = Counter(link_name(file.rpartition("/")[2]) for file in files_under([vault], ignoring=False))
    links = {citation.passage.n: _link(citation.passage, namesakes) for citation in reply.citations}
    pieces, position, recent = [], 0, list[str]()
    for marker in find_markers(text):
        if not any(number in links for number in marker.numbers):
            continue
        before = text[position : marker.start]
        recent = [] if before.strip() else recent
        new = [link for link in dict.fromkeys(map(links.get, marker.numbers)) if link and link not in recent]
        at_line_start = not text[text.rfind("\n", 0, marker.start) + 1 : marker.start].strip()
        pieces += [before, " ".join(new)] if at_line_start else [before.rstrip(" "), *(f" {link}" for link in new)]
        position, recent = marker.end, recent + new
    return "".join(pieces) + text[position:]


def _link(passage: Passage, namesakes: Counter[str]) -> str:
    if passage.kind == "web":
        label = re.sub(r"[\[\]\s]+", " ", passage.title).strip() or "source"
        return f"[{label}](<{passage.path.replace('>', '%3E')}>)"
    if not passage.file:
        return ""
    file = Path(passage.file)
    if not (source := source_of(file)):
        return f"(`{passage.path}`)"
    path = file.name if namesakes[link_name(file.name)] <= 1 else file.relative_to(source.folder).as_posix()
    return f"[[{path.removesuffix('.md')}{_heading(file, passage.anchor.removeprefix(passage.path)[1:])}]]"


def _heading(file: Path, fragment: str) -> str:
    """A wikilink names a heading by its words, where an anchor has its slug."""
    if not fragment or file.suffix.lower() not in readers.MARKDOWN:
        return f"#{fragment}" if fragment.startswith("page=") else ""
    try:
        note = readers.outline(file)
    except SbError:
        return ""
    names = (section.heading.rpartition(" > ")[2] for section in note.sections if section.fragment == fragment)
    name = next(names, note.title)
    return "" if name == note.title else "#" + " ".join(re.sub(r"[#|^\[\]]", " ", name).split())


def _ready_for_an_item(text: str) -> str:
    """`text` with its last line ended, and a blank line after that unless it is part of a list."""
    if not text:
        return text
    text = text.removesuffix("\n")
    last_line = text.rpartition("\n")[2]
    in_list = last_line.startswith(("-", "* ", "+ ", " ", "\t")) and last_line != "---"
    return f"{text}\n" if in_list or not last_line.strip() else f"{text}\n\n"


def capture(text: str, session: Session | None = None, folder: Path | None = None) -> Changes:
    """Adds `text` to the end of today's daily note, as a list item."""
    text = with_newlines(well_formed(text)).strip()
    if not text:
        raise UsageError("Say what to add: /capture Call Ines about the deposit")
    file, opening = layout.daily_note(layout.main_vault(folder), datetime.now())
    before = on_disk(file)
    note = TextFile(before or b"", name_of(file))
    so_far = opening if before is None else note.text
    item = text if _BULLET.match(text) else "- " + text.replace("\n", "\n  ")
    after = note.holding(f"{_ready_for_an_item(so_far)}{item}\n")
    return by_user(f"Added to {name_of(file)}", [Change(file, before, after)], session)
