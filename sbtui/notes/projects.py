"""Which project a name means, and the projects that the notes themselves imply."""

import hashlib
import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sbtui.core.errors import NotFound, SbError
from sbtui.core.evidence import OWNER, Scope
from sbtui.core.home import home_dir
from sbtui.core.text import did_you_mean, shorten, well_formed
from sbtui.notes.privacy import withheld_from
from sbtui.notes.refresh import Freshness, last_known, refresh
from sbtui.notes.selection import condition, under
from sbtui.notes.sources import source_of
from sbtui.notes.terms import fold
from sbtui.notes.vaults import Vaults
from sbtui.store import projects as store
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.store.projects import Knowledge, Project


def _named(names: str) -> re.Pattern[str]:
    """Also with a number or an emoji, as in `01_projects` or `📁 Projects`."""
    return re.compile(rf"[\d\W_]*(?:{names})[\d\W_]*", re.IGNORECASE)


_PROJECTS_WORDS = ("project", "projekte", "projets", "proyectos", "projetos", "progetti", "项目", "プロジェクト")
_PROJECTS = _named(f"(?:my |active |current )?projects?|{'|'.join(_PROJECTS_WORDS)}")
# Roughly the same test, on the index of paths, spares reading each note's row.
_NEAR_PROJECTS = "id IN (SELECT id FROM notes WHERE {})".format(
    " OR ".join(f"path LIKE '%{word}%/%'" for word in _PROJECTS_WORDS)
)
_OVER = _named("archives?|archived|done|completed?|finished|closed|cancell?ed|dropped|abandoned|inactive|归档|已完成")
_SHELF = _named("active|current|ongoing|in[ _-]progress|on[ _-]hold|paused|planned|someday|backlog|进行中")
_INDEX = _named("readme|index|overview|moc|agents|claude|about(?: projects?)?|projects?(?: index| moc| overview)?")
_NOT_A_PROJECT = _named("(?:project[ _-])?templates?|attachments|assets|模板")
_MARKED = """id IN (SELECT note_id FROM facets
    WHERE key IN ('type', 'category', 'categories', '#') AND value IN ('project', 'projects'))"""


class _Note(NamedTuple):
    path: str
    file: str
    title: str
    properties: str


def name_key(name: str) -> str:
    """`Project Alpha`, `project-alpha`, `project/alpha` and `alpha` are one name."""
    key = re.sub(r"[\W_]+", " ", fold(name)).strip()
    return re.sub(r"^projects? ", "", key) or name


def is_id(name: str) -> bool:
    return name.startswith("proj_")


def project_with(project_id: str, freshness: Freshness) -> Project | None:
    """Stored or implied, with no look at the files."""
    stored = store.get_project(project_id)
    return stored or next((one for one in implied_projects("", freshness) if one.id == project_id), None)


def find_project(name: str, scope: Scope = OWNER) -> Project:
    """By id, or by a name that only one has. To `scope`, one made from a private note does not exist."""
    name = well_formed(name).strip()
    if is_id(name) and (project := project_with(name, last_known())) and visible_projects([project], scope):
        return project
    stored = visible_projects(stored_projects(), scope)
    found, known = _called(name, stored), stored
    if not found:
        ids = {project.id for project in stored}
        implied = [project for project in visible_projects(implied_projects(), scope) if project.id not in ids]
        found, known = _called(name, implied), stored or implied
    if len(found) > 1:
        ids_text = ", ".join(project.id for project in found[:8])
        raise SbError(f"{len(found)} projects are called “{shorten(name, 80)}”. Give an id: {ids_text}.")
    if not found:
        advice = did_you_mean(name[:200], [project.name for project in known]) or " `sb projects list` shows them."
        raise NotFound(f"There is no project “{shorten(name, 80)}”.{advice}")
    return found[0]


def known_projects(scope: Scope, archived: bool = False, freshness: Freshness | None = None) -> list[Project]:
    """The projects that exist or, if there are none, those that an import would make."""
    projects = stored_projects() or implied_projects("", freshness)
    return visible_projects([project for project in projects if archived or project.status == "active"], scope)


def stored_projects() -> list[Project]:
    """Those that were imported from the sample notes, and given nothing else, go when the sample does."""
    sample = home_dir() / "vault"
    if source_of(sample):
        return store.all_projects()
    return [
        project
        for project in store.all_projects()
        if not all(file.startswith(f"{sample}/") for file in [project.origin, *(k.file for k in project.own_knowledge)])
    ]


def visible_projects(projects: list[Project], scope: Scope) -> list[Project]:
    hidden = withheld_from(scope, [project.origin for project in projects if project.origin])
    return [project for project in projects if project.origin not in hidden]


@self_repairing
def implied_projects(folder: str = "", freshness: Freshness | None = None) -> list[Project]:
    """One for each note and subfolder of `folder`, an absolute path; by default, of each projects folder.

    In a vault with no such folder, one for each note that says it is a project. An id depends only on the path.
    """
    where, parameters = condition(None, freshness or refresh())
    select = f"SELECT path, file, title, properties FROM notes WHERE {where}"
    inside: defaultdict[str, list[_Note]] = defaultdict(list)
    roots: dict[str, str] = {}
    near, places = under([folder]) if folder else (_NEAR_PROJECTS, [])
    for note in map(_Note._make, knowledge.rows(f"{select} AND {near} ORDER BY path", *parameters, *places)):
        parent = note.path.rpartition("/")[0]
        if parent not in roots:
            roots[parent] = folder or _projects_folder(note)
        if roots[parent] and note.file != folder:
            inside[roots[parent]].append(note)
    projects = [project for root, notes in inside.items() for project in _projects_in(root, notes, over=False)]
    if not projects and not folder:
        vaults = Vaults()
        marked = map(_Note._make, knowledge.rows(f"{select} AND {_MARKED}", *parameters))
        projects = [
            _project(note.path, note.title, note, [note.file], over=False)
            for note in marked
            if not vaults.is_template(note.path, note.file)
        ]
    return sorted(projects, key=lambda project: (project.name.casefold(), project.id))


def _called(name: str, projects: list[Project]) -> list[Project]:
    """Those that fit `name` most exactly; of these, the active ones if there are any."""
    key = name_key(name)
    found = (
        [project for project in projects if name in (project.id, project.name)]
        or [project for project in projects if fold(name) == fold(project.name)]
        or [project for project in projects if key and key in names_of(project)]
    )
    return [project for project in found if project.status == "active"] or found


def names_of(project: Project) -> set[str]:
    return {name_key(name) for name in (project.name, _stem(project.origin)) if name}


def _projects_folder(note: _Note) -> str:
    """The outermost one that holds `note`, unless that is itself in an archive or among templates."""
    names = note.path.split("/")[:-1]
    for depth, name in enumerate(names):
        if _PROJECTS.fullmatch(name):
            return note.file.rsplit("/", len(names) - depth)[0]
        if depth and (_OVER.fullmatch(name) or _NOT_A_PROJECT.fullmatch(name)):
            break
    return ""


def _projects_in(folder: str, notes: list[_Note], over: bool) -> Iterator[Project]:
    loose: dict[str, _Note] = {}
    folders: defaultdict[str, list[_Note]] = defaultdict(list)
    for note in notes:
        name, slash, _ = note.file[len(folder) + 1 :].partition("/")
        if slash:
            folders[name].append(note)
        else:
            loose[name] = note
    for name, held in folders.items():
        if _OVER.fullmatch(name) or _SHELF.fullmatch(name):
            yield from _projects_in(f"{folder}/{name}", held, over or bool(_OVER.fullmatch(name)))
        elif not _NOT_A_PROJECT.fullmatch(name):
            # `Alpha.md` beside the folder `Alpha` is that project's main note.
            beside = loose.pop(f"{name}.md", None)
            files = [f"{folder}/{name}", *([beside.file] if beside else [])]
            path = held[0].path.removesuffix(held[0].file[len(files[0]) :])
            own = (note for note in held if note.path.count("/") == path.count("/") + 1 and _fronts(note, name))
            yield _project(path, name, beside or next(own, None), files, over)
    for note in loose.values():
        if not _fronts(note, posixpath.basename(folder)) and not _NOT_A_PROJECT.fullmatch(_stem(note.file)):
            yield _project(note.path, note.title, note, [note.file], over)


def _fronts(note: _Note, folder_name: str) -> bool:
    """Whether `note` is the front page of its folder. `Project 2` is no such page."""
    stem = _stem(note.file)
    return (bool(_INDEX.fullmatch(stem)) and not stem[-1].isdigit()) or fold(stem) == fold(folder_name)


def _project(path: str, name: str, main: _Note | None, files: list[str], over: bool) -> Project:
    sample = f"{home_dir()}/vault/"
    statuses = json.loads(main.properties).get("status", []) if main else []
    return Project(
        # The user's own folder may be called `vault` too.
        id=_stable_id("proj", f"sample:{path}" if files[0].startswith(sample) else path),
        name=shorten(name, 200),
        status="archived" if over or any(map(_OVER.fullmatch, statuses)) else "active",
        origin=files[0],
        stored=False,
        knowledge=[Knowledge(id=_stable_id("know", file), file=file, title=name) for file in files],
    )


def _stable_id(prefix: str, path: str) -> str:
    return f"{prefix}_{hashlib.sha256(path.encode()).hexdigest()[:12]}"


def _stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file))[0]
