"""A project's knowledge: the notes and folders that its sessions draw on."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from sbtui.context.projects.operations import change
from sbtui.core.errors import NotFound, SbError
from sbtui.core.evidence import OWNER, Scope
from sbtui.core.home import home_dir
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.notes.catalog import resolve_link
from sbtui.notes.privacy import withheld_from
from sbtui.notes.projects import find_project
from sbtui.notes.sources import add_sources, file_of, list_sources, source_of
from sbtui.notes.walk import why_left_out
from sbtui.store import projects as store
from sbtui.store.projects import Knowledge, Project

State = Literal["ok", "generated", "missing", "not indexed"]
MOST_PREVIEWS = 60


class KnowledgeStatus(Knowledge):
    path: str
    """As notes are named, if it is in a source; otherwise the file."""
    state: State


class KnowledgeList(Record):
    project_id: str
    count: int
    knowledge: list[KnowledgeStatus]
    notices: list[str] = []


def list_knowledge(which: str) -> KnowledgeList:
    return _listed(find_project(which))


def knowledge_of(project: Project, scope: Scope) -> list[KnowledgeStatus]:
    """What `scope` may know of. A generated file is as private as the notes that it drew on."""
    hidden = withheld_from(scope, {file for item in project.knowledge for file in (item.file, *item.notes)})
    return [_status(item) for item in project.knowledge if hidden.isdisjoint([item.file, *item.notes])]


def add_knowledge(which: str, path: str, title: str = "") -> KnowledgeList:
    """`path` is a file, a folder or a note's name. What is in no source becomes one. Adding it again retitles it."""
    project, file = find_project(which), locate(path)
    generated = file.is_relative_to((home_dir() / "state/workforce").resolve())
    if generated and not any(item.file == str(file) for item in project.knowledge):
        raise SbError(f"{path} was written by a workforce, which adds its files to their projects by itself.")
    given = shorten(well_formed(title), 200)
    item = Knowledge(file=str(file), title=given or _title(file))
    notices = [] if generated else index(file)

    def apply(project: Project) -> None:
        if known := next((known for known in project.knowledge if known.file == item.file), None):
            known.title = given or known.title
        else:
            project.knowledge.append(item)

    return _listed(change(project, apply), notices)


def remove_knowledge(which: str, name: str) -> KnowledgeList:
    """By its id, path or title. The file is left alone."""
    project = find_project(which)
    listed = knowledge_of(project, OWNER)
    files = {str(file) for file in _readings(name)}
    found = [item for item in listed if name.rstrip("/") in (item.id, item.path) or item.file in files]
    found = found or [item for item in listed if item.title.casefold() == name.strip().casefold()]
    if len(found) != 1:
        count = "more than one piece of" if found else "no"
        advice = "Give an id from `sb projects knowledge list`."
        raise SbError(f"{project.name} has {count} knowledge “{shorten(name, 200)}”. {advice}")

    def apply(project: Project) -> None:
        project.knowledge = [item for item in project.knowledge if item.id != found[0].id]

    return _listed(change(project, apply))


def register_generated(project_id: str, titles: dict[Path, str], notes: Iterable[str]) -> None:
    """Lists files that a workforce wrote from `notes`. A project that is only implied has nowhere to keep them."""
    labels = sorted(set(notes))

    def apply(project: Project) -> None:
        known = {item.file: item for item in project.knowledge}
        for file, title in titles.items():
            item = known.setdefault(str(file.resolve()), Knowledge(file=str(file.resolve()), title=title))
            item.title, item.generated, item.notes = title, True, labels
        project.knowledge = list(known.values())

    if store.get_project(project_id):
        store.change_project(project_id, apply)


def locate(path: str) -> Path:
    """The file or folder that the user means. One that is in a source comes before one that is not."""
    existing = [file for file in _readings(path) if os.path.exists(file)]  # noqa: PTH110
    if existing:
        return next(filter(_is_indexed, existing), existing[0])
    if path.strip() and (note := resolve_link(well_formed(path), OWNER)):
        return Path(note.file)
    raise NotFound(f"There is no file, folder or note at “{shorten(path, 200)}”. Check the path.")


def index(file: Path) -> list[str]:
    """Makes `file` a source if no source reads it. Returns what to tell the user."""
    if _is_indexed(file):
        return []
    from sbtui.notes.ingest import ingest

    was_sample = list_sources()[0].sample
    add_sources([file])
    report = ingest([file], embed=False)
    replaced = ", in place of the sample notes" if was_sample else ""
    return [f"{file} was in no source, so it is now one{replaced}.", *report.notices]


def _readings(path: str) -> list[Path]:
    """From the working folder, as a note's path, and from each source's folder."""
    if not path.strip() or "\0" in path:
        return []
    given = os.path.expanduser(path)  # noqa: PTH111
    files = [Path(os.path.realpath(given)), file_of(path)]
    return list(filter(None, [*files, *(file_of(f"{source.name}/{path}") for source in list_sources())]))


def _is_indexed(file: Path) -> bool:
    source = source_of(file)
    return bool(source and not why_left_out(source, file))


def _title(file: Path) -> str:
    from sbtui.notes.readers import outline

    try:
        return file.name if file.is_dir() else outline(file).title
    except SbError as error:
        raise SbError(f"{file}: {error}") from None


def _status(item: Knowledge) -> KnowledgeStatus:
    file = Path(item.file)
    source = source_of(file)
    path = Path(source.name, file.relative_to(source.folder)).as_posix() if source else item.file
    state: State = "generated" if item.generated else "ok" if _is_indexed(file) else "not indexed"
    return KnowledgeStatus(**dict(item), path=path, state=state if os.path.exists(file) else "missing")  # noqa: PTH110


def _listed(project: Project, notices: Iterable[str] = ()) -> KnowledgeList:
    items = knowledge_of(project, OWNER)
    return KnowledgeList(project_id=project.id, count=len(items), knowledge=items, notices=list(notices))
