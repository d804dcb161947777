"""A project's knowledge as passages, where search does not reach: the start of each note, and generated files."""

from pathlib import Path

from sbtui.context.memory import shared_terms
from sbtui.context.projects.knowledge import MOST_PREVIEWS, KnowledgeStatus, knowledge_of
from sbtui.core.errors import SbError
from sbtui.core.evidence import Filters, Passage, Scope
from sbtui.core.model import Record
from sbtui.notes.listing import list_notes
from sbtui.notes.names import anchor
from sbtui.notes.readers import outline, parse_note
from sbtui.notes.terms import terms
from sbtui.store.projects import Project

PREVIEW_CHARS = 1500
LEAST_CHARS = 200
MOST_GENERATED = 2
GENERATED = "generated: by a workforce, from the notes, which may have changed since"


class Previews(Record):
    passages: list[Passage]
    more: int = 0
    """Notes that there was no room for."""
    notes: list[str] = []
    """The files behind the generated ones."""
    withheld: int = 0


def previews(project: Project, scope: Scope, filters: Filters, room: int, generated: bool = True) -> Previews:
    """The start of each note, in about `room` characters: the notes named one by one first, then the newest."""
    listed = list_notes(scope, filters.model_copy(update={"project": project.id}))
    titles = {item.file: item.title for item in project.own_knowledge}
    notes = sorted(listed.notes, key=lambda note: note.file not in titles)
    made = _generated(project, scope) if generated else []
    wanted = [(note.path, note.file, titles.get(note.file, note.title), "") for note in notes]
    wanted += [(_path(project, item), item.file, item.title, GENERATED) for item in made]
    shown = wanted[: max(1, min(MOST_PREVIEWS, room // (2 * LEAST_CHARS)))]
    size = max(LEAST_CHARS, min(PREVIEW_CHARS, room // max(len(shown), 1) - LEAST_CHARS))
    passages = [passage for note in shown if (passage := _start(*note, size))]
    behind = [file for item in made for file in item.notes]
    return Previews(passages=passages, more=len(wanted) - len(shown), notes=behind, withheld=listed.withheld)


def generated_passages(project: Project, scope: Scope, query: str) -> Previews:
    """The few that have at least half the words of `query`."""
    found, needed = [], max(1, len(set(terms(query))) / 2)
    for item in _generated(project, scope):
        path = _path(project, item)
        try:
            parts = parse_note(Path(item.file), path).passages
        except SbError:
            continue
        for part in parts:
            if (shared := shared_terms(query, f"{item.title} {part.heading} {part.text}")) >= needed:
                passage = Passage(
                    path=path,
                    anchor=anchor(path, part.fragment),
                    title=item.title,
                    line=part.line,
                    end_line=part.end_line,
                    text=part.text,
                    file=item.file,
                    about=GENERATED,
                )
                found.append((shared, passage, item.notes))
    best = sorted(found, key=lambda each: -each[0])[:MOST_GENERATED]
    return Previews(passages=[each[1] for each in best], notes=[file for each in best for file in each[2]])


def _generated(project: Project, scope: Scope) -> list[KnowledgeStatus]:
    return [item for item in knowledge_of(project, scope) if item.state == "generated"]


def _path(project: Project, item: KnowledgeStatus) -> str:
    return f"generated/{project.id}/{Path(item.file).name}"


def _start(path: str, file: str, title: str, about: str, size: int) -> Passage | None:
    try:
        text = outline(Path(file)).text.rstrip()
    except SbError:
        return None
    start = text[:size]
    if len(text) > size:
        # Whole lines, unless that would lose half the room.
        cut = start.rfind("\n")
        start = (start[:cut] if cut > size // 2 else start).rstrip()
        about = "\n".join(filter(None, [about, "shown: only the start"]))
    lines = start.count("\n") + 1
    return Passage(path=path, anchor=path, title=title, line=1, end_line=lines, text=start, file=file, about=about)
