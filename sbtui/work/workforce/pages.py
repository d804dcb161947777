"""The Markdown that a run writes. It is made anew from the database each time, and holds nothing private."""

import re
from functools import partial
from pathlib import Path

from sbtui.core.evidence import Scope
from sbtui.core.files import write_atomically
from sbtui.core.home import state_dir
from sbtui.core.locks import lock
from sbtui.core.text import counted, well_formed
from sbtui.notes import generated
from sbtui.notes.privacy import private_among
from sbtui.notes.projects import known_projects
from sbtui.store import workforces as store
from sbtui.store.projects import Project, change_project, get_project
from sbtui.store.runtime import runtime
from sbtui.store.workforces import Item, Run

PUBLIC = Scope(private=False)
FINDINGS = "findings.md"
PORTFOLIO_PAGES = ("portfolio-dashboard.md", "lessons-learned.md")
PROJECT_PAGES = ("evergreen.md", "task-registry.md", "flow.md")
HEADER = generated.HEADER_START + (
    "the {} workforce. It is regenerated from the database, so edits made here are lost.\n\n"
)


def folder_of(workforce_id: str) -> Path:
    return generated.pages_folder() / workforce_id


def planned_files(run: Run) -> list[str]:
    return [str(folder_of(run.workforce_id) / name) for name in _names(run, _projects(run))]


def write_pages(run: Run, only_existing: bool = False) -> list[str]:
    """A run of some projects leaves the others' pages as they are, and keeps those projects in the shared ones."""
    with lock(state_dir("locks") / f"workforce-{run.workforce_id}.lock"):
        folder = state_dir("workforce", run.workforce_id)
        projects, items = _projects(run), _public_items(run)
        names = _names(run, projects)
        labels: dict[str, set[str]] = {}
        if names == [FINDINGS]:
            texts = {FINDINGS: _findings_page(run, items)}
        else:
            from sbtui.work.workforce.portfolio import pages

            texts, labels = pages(projects, list(items))
        names = [name for name in names if name in texts and (not only_existing or (folder / name).exists())]
        files = {folder / name: HEADER.format(run.workforce_id) + texts[name] for name in names}
        sources = set[str]().union(*labels.values(), *(item.labels for item in items))
        if run.scope.only:
            sources.update(generated.sources_of(folder))
        else:
            (folder / generated.EMPTIED).unlink(missing_ok=True)
            _remove_others(folder, set(files))
        for file, text in files.items():
            _write(file, well_formed(text).encode())
        generated.save_sources(folder, sources)
        _register(folder, labels, set(files))
    return list(map(str, files))


def withdraw(key: str) -> None:
    """Takes a finding that was rejected out of the pages."""
    for workforce_id in store.finders_of(key):
        _rewrite(workforce_id)


def refill_emptied() -> None:
    """Writes anew the pages that were emptied because a note behind them became private."""
    for workforce_id in generated.emptied_workforces():
        _rewrite(workforce_id)


def _rewrite(workforce_id: str) -> None:
    latest = store.latest_runs(workforce_id, 1)
    if latest and folder_of(workforce_id).is_dir():
        latest[0].scope.only = False
        write_pages(latest[0], only_existing=True)


def _register(folder: Path, labels: dict[str, set[str]], written: set[Path]) -> None:
    """With the notes behind each page, so that one made private later takes the page with it."""
    from sbtui.context.projects.knowledge import register_generated

    with runtime.write():
        for project_id, notes in labels.items():
            files = (folder / "projects" / project_id / name for name in PROJECT_PAGES)
            if titles := {file: file.stem.replace("-", " ").capitalize() for file in files if file in written}:
                register_generated(project_id, titles, notes)


def _projects(run: Run) -> list[Project]:
    if set(run.pages).isdisjoint([*PORTFOLIO_PAGES, *PROJECT_PAGES]):
        return []
    named, skipped = set(run.scope.projects or []), set(run.skipped_projects)
    projects = [project for project in known_projects(PUBLIC, archived=True) if project.id not in skipped]
    return [project for project in projects if project.status == "active" or project.id in named]


def _names(run: Run, projects: list[Project]) -> list[str]:
    names = [name for name in PORTFOLIO_PAGES if name in run.pages]
    covered = (project for project in projects if _is_covered(project, run))
    names += [f"projects/{project.id}/{name}" for project in covered for name in PROJECT_PAGES if name in run.pages]
    return names or [FINDINGS]


def _is_covered(project: Project, run: Run) -> bool:
    return not run.scope.only or project.id in (run.scope.projects or [])


def _public_items(run: Run) -> list[Item]:
    statuses = ("proposed", "reviewed", "promoted")
    items = [item for status in statuses for item in store.list_items(workforce_id=run.workforce_id, status=status)]
    private = private_among({file for item in items for file in item.labels})
    return sorted((item for item in items if private.isdisjoint(item.labels)), key=lambda item: -item.rank)


def _findings_page(run: Run, items: list[Item]) -> str:
    lines = [f"# {inline(run.title)}"]
    for category in ("proposal", "lesson", "draft"):
        if chosen := [item for item in items if item.category == category]:
            lines += ["", f"## {counted(len(chosen), category)}", ""]
        for item in chosen:
            said = " ".join(filter(None, [item.detail, item.action and f"Next: {item.action}"]))
            places = ", ".join(evidence.place for evidence in item.evidence)
            lines.append(f"- **{inline(item.title)}** {inline(said)} ({inline(places)}; `{item.id}`)")
    return "\n".join(lines if items else [*lines, "", "Nothing to report."]) + "\n"


def inline(text: str) -> str:
    """On one line, and with no link, image or tag of its own."""
    return re.sub(r"[\\*\[\]<`]", r"\\\g<0>", " ".join(text.split()))


def _write(file: Path, data: bytes) -> None:
    if file.is_symlink():
        file.unlink()
    if not file.is_file() or file.read_bytes() != data:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)


def _remove_others(folder: Path, kept: set[Path]) -> None:
    """Such as those of a project that was archived, or has become private."""
    for file in set(generated.pages_in(folder)) - kept:
        if get_project(file.parent.name):
            change_project(file.parent.name, partial(_forget, str(file)))
        file.unlink()


def _forget(file: str, project: Project) -> None:
    project.knowledge = [item for item in project.knowledge if item.file != file]
