"""Makes projects of a projects folder. Run again, it adds what is new and changes nothing that the user set."""

from functools import partial
from pathlib import Path

from sbtui.context.projects.knowledge import index, locate
from sbtui.core.errors import SbError
from sbtui.core.model import Record
from sbtui.notes.projects import implied_projects, name_key
from sbtui.notes.refresh import refresh
from sbtui.store import projects as store
from sbtui.store.projects import Project


class Imported(Record):
    created: list[Project] = []
    linked: list[Project] = []
    """Projects of the same name that had no note yet, or whose note has moved."""
    unchanged: list[Project] = []
    notices: list[str] = []


def import_projects(folder: str = "") -> Imported:
    """With no `folder`, the projects folders are found among the notes."""
    result, root = Imported(), locate(folder) if folder else None
    if root:
        if not root.is_dir():
            raise SbError(f"{folder} is a file. Give the folder that holds your projects.")
        result.notices += index(root)
    freshness = refresh()
    result.notices += freshness.notices
    if not (found := implied_projects(str(root or ""), freshness)):
        if root:
            raise SbError(f"{folder} holds no notes to make projects of. Check the path.")
        raise SbError("Your notes have no projects folder. Name one: sb projects import FOLDER")

    stored = store.all_projects()
    by_place = {place: project for project in stored for place in (project.id, project.origin)}
    unplaced = {name_key(one.name): one for one in stored if not (one.origin and Path(one.origin).exists())}
    for project in found:
        known = by_place.get(project.id) or by_place.get(project.origin)
        if known and known.origin == project.origin:
            result.unchanged.append(known)
            continue
        namesake = known if known and known.id == project.id else unplaced.pop(name_key(project.name), None)
        if namesake:
            result.linked.append(store.change_project(namesake.id, partial(_link, found=project)))
        else:
            result.created.append(project.model_copy(update={"stored": True}))
    store.add_projects(result.created)
    return result


def _link(project: Project, found: Project) -> None:
    kept = {item.file: item for item in project.knowledge if item.file != project.origin}
    project.knowledge = list(({item.file: item for item in found.knowledge} | kept).values())
    project.origin = found.origin
