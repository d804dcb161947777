"""`git_status`, `git_diff` and `git_log`. They are reads, so they run nothing that a repository brings."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.model import Strict
from sbtui.core.text import counted
from sbtui.policy.secrets import is_secret
from sbtui.tools.base import Output, Prepared, Tool, ToolContext, in_thread
from sbtui.tools.git.privacy import discretion
from sbtui.tools.git.runner import PLAIN_DIFF, SKIP_SUBMODULES, Change, Repository, raw_changes, repository_at
from sbtui.tools.outside_text import paged
from sbtui.tools.paths import locate, place_of, reading

RAW = ("--raw", "-z", "--no-abbrev", *PLAIN_DIFF, SKIP_SUBMODULES)
FILES_AT_ONCE = 500


class GitStatus(Strict):
    path: str | None = Field(None, description="A file or folder; by default the working folder")
    offset: int = Field(0, ge=0, description="Characters to skip")


class GitDiff(GitStatus):
    staged: bool = Field(False, description="Only what is staged; by default all changes since the last commit")
    revision: str | None = Field(None, description="A commit to compare with, or a range: main..HEAD, HEAD~1..HEAD")


class GitLog(GitStatus):
    revision: str | None = Field(None, description="A commit, branch or range; by default HEAD")
    count: int = Field(20, ge=1, le=200)


Given = TypeVar("Given", bound=GitStatus)


def status_of(repository: Repository, inside: str, scope: Scope) -> Output:
    branch, changes = repository.status(inside)
    judged = discretion(repository, changes, scope)
    shown = judged.shown(changes)
    summary = counted(len(shown), "changed file") if shown else "no changes"
    lines = [f"On {branch}: {summary}.", *(f"{change.status} {change.name}" for change in shown)]
    return Output("\n".join(lines), summary, notes=judged.labels(shown), withheld=len(judged.withheld))


def log_of(repository: Repository, inside: str, scope: Scope, count: int, revision: str | None = None) -> Output:
    if not revision and not repository.commit_id("HEAD"):
        return Output("There are no commits yet.", "no commits")
    # All of a commit's files are judged, since its message may be about any of them.
    options = (f"--max-count={count}", "--format=%x00%x00%H %as %an: %s%x00", "--full-diff", "--no-notes", *RAW)
    paths = [inside] if inside != "." else []
    raw = repository.text("log", *options, _resolved(repository, revision or "HEAD"), "--", *paths)
    commits: list[tuple[str, list[Change]]] = []
    fields = iter(raw.split("\0"))
    for field in fields:
        if field.lstrip("\n").startswith(":"):
            commits[-1][1].extend(raw_changes(f"{field}\0{next(fields)}\0"))
        elif field.strip():
            commits.append((f"{field[:10]} {field.partition(' ')[2]}", []))
    judged = discretion(repository, [change for _, changes in commits for change in changes], scope)
    shown = [(line, changes) for line, changes in commits if judged.shown(changes) == changes]
    return Output(
        "\n".join(line for line, _ in shown) or "There are no commits to show.",
        counted(len(shown), "commit"),
        notes=judged.labels([change for _, changes in shown for change in changes]),
        withheld=len(judged.withheld),
    )


def patch_of(
    repository: Repository,
    sides: list[str],
    changes: list[Change],
    shown: list[Change],
    variables: dict[str, str] | None = None,
) -> str:
    """The diff of the files `shown`, of all the `changes` between `sides`. A secret is only named."""
    secrets = [change.name for change in shown if is_secret(str(repository.top / change.name))]
    barred = {change.name for change in changes} - {change.name for change in shown} | set(secrets)
    # A file that has become a folder would bring in everything under it.
    barred |= {str(folder) for name in barred for folder in Path(name).parents}
    names = [change.name for change in shown if change.name not in barred]
    options = ("diff", *PLAIN_DIFF, SKIP_SUBMODULES, *sides, "--")
    parts = [
        repository.run(*options, *names[start : start + FILES_AT_ONCE], variables=variables).decode(errors="replace")
        for start in range(0, len(names), FILES_AT_ONCE)
    ]
    return "".join([*(f"{name} may hold secrets, so its changes are not shown.\n" for name in secrets), *parts])


def _diff(repository: Repository, inside: str, given: GitDiff, scope: Scope) -> Output:
    sides = ["--cached"] if given.staged or not repository.commit_id("HEAD") else []
    if given.revision or not sides:
        sides.append(_resolved(repository, given.revision or "HEAD"))
    changes = raw_changes(repository.text("diff", *RAW, *sides, "--", inside))
    judged = discretion(repository, changes, scope)
    shown = judged.shown(changes)
    patch = patch_of(repository, sides, changes, shown)
    return Output(
        patch or "No changes. Files that git does not track yet are listed by git_status.",
        counted(f"\n{patch}".count("\ndiff --git "), "file"),
        notes=judged.labels(shown),
        withheld=len(judged.withheld),
    )


def _resolved(repository: Repository, revision: str) -> str:
    dots = "..." if "..." in revision else ".."
    ids = [repository.commit_id(name or "HEAD") for name in revision.split(dots, 1)]
    if not all(ids):
        raise SbError(f"{revision} is not a commit or a range of commits here.")
    return dots.join(ids)


def _tool(
    name: str, description: str, arguments: type[Given], read: Callable[[Repository, str, Given, Scope], Output]
) -> Tool[Given]:
    def prepare(given: Given, context: ToolContext) -> Prepared:
        place = locate(given.path, context) if given.path else place_of(context.folder, context)

        def work() -> Output:
            repository = repository_at(place.file)
            output = read(repository, repository.inside(place.file), given, context.scope)
            output.content = paged(output.content, given.offset, context.room)
            return output

        return in_thread(work, reading(place))

    return Tool(name, description, arguments, prepare, "side by side")


git_status = _tool(
    "git_status",
    "The branch, and the changed and untracked files.",
    GitStatus,
    lambda repository, inside, _, scope: status_of(repository, inside, scope),
)
git_diff = _tool("git_diff", "The changes to tracked files, as a diff.", GitDiff, _diff)
git_log = _tool(
    "git_log",
    "The latest commits.",
    GitLog,
    lambda repository, inside, given, scope: log_of(repository, inside, scope, given.count, given.revision),
)
