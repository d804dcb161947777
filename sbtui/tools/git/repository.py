"""What a plan needs to know of a repository, gathered with no model."""

from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.home import is_too_wide
from sbtui.core.model import Record
from sbtui.core.text import counted, well_formed
from sbtui.tools.commands.toolchain import check_commands, test_commands
from sbtui.tools.git.reading import log_of, status_of
from sbtui.tools.git.relevance import RelevantFile, relevant_files
from sbtui.tools.git.runner import Repository, repository_at
from sbtui.tools.sandbox.system import sandbox_status

MOST_CHANGES = 20


class RepositoryContext(Record):
    top: str
    state: str
    """`On main: 2 changed files.`"""
    uncommitted: list[str]
    """Not `changes`, which in a tool's result are the files that the tool changed."""
    commits: list[str]
    files: list[RelevantFile]
    """Those that bear most on the request, best first."""
    validation: list[str]
    safety: list[str]
    notes: list[str]
    """Privacy labels for the turn."""
    withheld: int
    """For the user only."""

    def as_text(self) -> str:
        sections = {
            "Uncommitted changes": self.uncommitted,
            "Latest commits": self.commits,
            "Files that bear on the request": [f"{file.path}:{file.line}  {file.text}" for file in self.files],
            "Commands that validate a change": self.validation,
            "Safety checks": self.safety,
        }
        listed = ("\n- ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines)
        return "\n\n".join([f"Repository {self.top}. {self.state}", *listed])


def repository_context(folder: Path, request: str, scope: Scope) -> RepositoryContext | None:
    """None unless `folder` is a root and in a repository that git can read. Call it in a thread."""
    if scope.folder is None or is_too_wide(folder):
        return None
    try:
        repository = repository_at(folder)
        inside = repository.inside(folder)
        status, history = status_of(repository, inside, scope), log_of(repository, inside, scope, 5)
        files = relevant_files(repository, folder, request, scope)
    except SbError:
        return None
    state, *changes = well_formed(status.content).split("\n")
    tests = test_commands(folder)
    more = [f"and {len(changes) - MOST_CHANGES:,} more"] if len(changes) > MOST_CHANGES else []
    return RepositoryContext(
        top=well_formed(str(repository.top)),
        state=state,
        uncommitted=changes[:MOST_CHANGES] + more,
        commits=well_formed(history.content).split("\n"),
        files=files,
        validation=tests[:1] + check_commands(folder),
        safety=_safety(repository, folder, changes, files, tested=bool(tests)),
        notes=sorted({*status.notes, *history.notes, *(str(folder / file.path) for file in files)}),
        withheld=max(status.withheld, history.withheld),
    )


def _safety(
    repository: Repository, folder: Path, changes: list[str], files: list[RelevantFile], tested: bool
) -> list[str]:
    changed = {change[3:] for change in changes}
    overlap = [file.path for file in files if repository.inside(folder / file.path) in changed]
    unfinished = [name for name in ("MERGE_HEAD", "rebase-merge", "rebase-apply") if repository.own_path(name).exists()]
    sandbox = sandbox_status()
    checks = [
        unfinished and "A merge or rebase is unfinished. Finish it first.",
        changes and f"Keep the uncommitted work in {counted(len(changes), 'file')}: do not reset or overwrite it.",
        overlap and f"Already changed, so read the diff before editing: {', '.join(overlap)}.",
        not tested and "No test command was found, so say how the change will be checked.",
        "Commands run in the sandbox, with no network." if sandbox.works else "There is no sandbox, so commands ask.",
        "/undo covers the edits of file tools, not what commands change.",
    ]
    return [check for check in checks if isinstance(check, str)]
