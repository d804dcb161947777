"""Links that lead nowhere. Many people link to notes that they have yet to write, so the likely mistakes come first."""

import os
import posixpath
import re
from collections import defaultdict
from difflib import get_close_matches
from functools import cache, cached_property
from typing import NamedTuple

from sbtui.core.findings import Finding
from sbtui.core.text import counted, shorten
from sbtui.notes.catalog import Catalog
from sbtui.notes.names import link_key, link_name
from sbtui.notes.readers.dates import date_in
from sbtui.notes.terms import fold
from sbtui.store.knowledge import knowledge
from sbtui.tools.findings import Report
from sbtui.tools.reports.notebook import Note, Notebook, notes_report
from sbtui.tools.reports.wording import MOST_EVIDENCE, fold_up, key, listing, split_off, together

MOST = 5
MOST_GUESSED = 100
_PLACEHOLDER = re.compile(r"\{\{|<%|\$\{|^\d{4}(?:-(?:\d\d|[WQ]\d\d?))?$|^\W*$")
_PROPERTY = re.compile(r"""[\w -]{1,40}::? |- +["']\[\[""")
_ATTACHMENT = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|heic|pdf|mp[34]|m4a|mov|webm|wav|zip|csv|docx?|xlsx?|pptx?)$", re.I
)


class Link(NamedTuple):
    note: Note
    line: int
    fragment: str
    target: str
    text: str


@notes_report("Links to notes or files that do not exist, one finding for each thing that is missing.")
def broken_links(notebook: Notebook) -> Report:
    notes = {note.id: note for note in notebook.select()}
    names, matches = _Names(notebook, list(notes.values())), cache(Catalog(notebook.freshness).matches)
    rows = knowledge.rows("SELECT note_id, line, fragment, target, text FROM links")
    links = [Link(notes[row[0]], *row[1:]) for row in rows if row[0] in notes and notebook.covers(notes[row[0]])]
    links.sort(key=lambda link: (link.note.path, link.line))
    broken = defaultdict(list)
    for link in links:
        found = matches(link.target, f"{posixpath.dirname(link.note.path)}/")
        if not found and _must_lead_somewhere(link) and not names.has_file(link):
            broken[link_key(link.target).lstrip("./")].append(link)
    causes = sorted(broken.items(), key=lambda cause: (-len({link.note.id for link in cause[1]}), cause[0]))
    findings = [
        _finding(target, found, names.meant_by(found[0], guess=place < MOST_GUESSED), notebook)
        for place, (target, found) in enumerate(causes)
    ]
    known, files = split_off([finding for finding in findings if finding.kind == "missing_attachment"], 0)
    if len(files) > 1:
        title = f"{len(files):,} linked pictures and other files are missing"
        files = [together(files, key("missing_attachments"), title, "Restore them, or remove the links")]
    findings = sorted((one for one in findings if one.kind == "broken_link"), key=lambda finding: -finding.rank)
    action = "Mend or remove the links that lead nowhere"
    few = fold_up(findings, MOST, "", lambda count: f"{count:,} more linked notes do not exist", action)
    checked = f"Checked {counted(len(links), 'link')} in {counted(len(notes), 'note')}."
    return notebook.report([*few, *known, *files], checked)


def _must_lead_somewhere(link: Link) -> bool:
    """Not so a date, a property's value, a link in Logseq, where every page exists, or one in another's article."""
    if link.note.is_clipping or link.note.is_over or _PLACEHOLDER.search(link.target):
        return False
    if f"[[{link.target}" not in link.text:
        return True
    in_logseq = posixpath.basename(posixpath.dirname(link.note.file)) in ("pages", "journals")
    is_property = not link.fragment and _PROPERTY.match(link.text) and re.search(r"""["']\[\[|:: """, link.text)
    return not (in_logseq or is_property or (len(link.target) < 20 and date_in(link.target)))


class _Names:
    def __init__(self, notebook: Notebook, notes: list[Note]) -> None:
        self._folders = [source.path for source in notebook.freshness.sources]
        self._notes = notes

    def has_file(self, link: Link) -> bool:
        """Whether it leads to something that is not indexed: a picture, a folder, an ignored note."""
        beside = posixpath.join(posixpath.dirname(link.note.file), link.target)
        if "\0" in beside or os.path.exists(beside) or os.path.exists(f"{beside}.md"):  # noqa: PTH110
            return True
        name = link_name(link.target)
        return name in self._files and not any(link_name(note.path) == name for note in self._alike(name))

    def meant_by(self, link: Link, guess: bool) -> Note | None:
        """The note that has its name in another folder or another spelling."""
        name = _bare(link_name(link.target))
        if name not in self._by_bare_name and guess and len(name) > 5:
            # Names that differ in a number, as two days or chapters do, are no slip of the hand.
            same = [
                other for other in self._by_start[name[:2]] if re.findall(r"\d+", other) == re.findall(r"\d+", name)
            ]
            name = next(iter(get_close_matches(name, same[:500], 1, 0.88)), "")
        return next((note for note in self._by_bare_name.get(name, ()) if note is not link.note), None)

    def _alike(self, name: str) -> list[Note]:
        return self._by_bare_name.get(_bare(name), [])

    @cached_property
    def _files(self) -> set[str]:
        found = set[str]()
        for top in self._folders:
            for _, folders, files in os.walk(top):
                folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
                found.update(map(link_name, files))
        return found

    @cached_property
    def _by_bare_name(self) -> dict[str, list[Note]]:
        found: dict[str, list[Note]] = {}
        for note in self._notes:
            if name := _bare(link_name(note.path)):
                found.setdefault(name, []).append(note)
        return found

    @cached_property
    def _by_start(self) -> defaultdict[str, list[str]]:
        found = defaultdict(list)
        for name in self._by_bare_name:
            found[name[:2]].append(name)
        return found


def _bare(name: str) -> str:
    return re.sub(r"[\s_.,'’-]+", "", fold(name))


def _finding(target: str, links: list[Link], meant: Note | None, notebook: Notebook) -> Finding:
    name, notes = shorten(links[0].target, 80), list({link.note.id: link.note for link in links}.values())
    who = f"“{shorten(notes[0].title, 60)}” links" if len(notes) == 1 else f"{len(notes):,} notes link"
    kind = "broken_link"
    if meant:
        place = meant.path.partition("/")[2]
        detail, action, rank = f"It probably means {place}.", f"Point the links to “{name}” at {place}", 46
    elif _ATTACHMENT.search(name):
        detail, action, rank = "No file of that name is among the notes.", f"Restore {name}, or remove its links", 20
        kind = "missing_attachment"
    else:
        detail = f"No note has that name, title or alias. It is linked from {listing(note.title for note in notes)}."
        action, rank = f"Write “{name}”, or remove its links", 34
    projects = {notebook.project_of(note) for note in notes}
    return Finding(
        key=key(kind, target),
        kind=kind,
        title=f"{who} to “{name}”, which does not exist",
        detail=detail,
        action=action,
        rank=rank + min(len(notes) - 1, 8),
        project_id=projects.pop() if len(projects) == 1 else "",
        evidence=[link.note.at(link.line, link.text, link.fragment) for link in links[:MOST_EVIDENCE]],
        notes=[*([meant.file] if meant else []), *(note.file for note in notes[:4])],
    )
