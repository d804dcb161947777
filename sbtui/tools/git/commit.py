"""`git_commit`. The approval shows a tree, and that tree is what gets committed."""

import asyncio
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.core.text import counted, shorten, well_formed
from sbtui.notes.reach import Reach
from sbtui.policy.secrets import is_secret
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.commands.command import UNCONFINED, Command, Run, is_confined
from sbtui.tools.commands.process import command_environment
from sbtui.tools.git.privacy import discretion
from sbtui.tools.git.reading import RAW, patch_of
from sbtui.tools.git.runner import Repository, git_program, raw_changes, repository_at
from sbtui.tools.paths import existing, roots

TIMEOUT_S = 600
_HOOKS = ("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "reference-transaction", "post-index-change")


class GitCommit(Strict):
    message: str = Field(pattern=r"^[^\x00]*[^\s\x00][^\x00]*$", max_length=20_000)
    paths: list[str] = Field([], description="Files or folders to commit as they are now; by default what is staged")


@dataclass(frozen=True)
class Draft:
    repository: Repository
    parent: str
    files: list[str]
    """Those taken from the work tree. With none, it is what is staged."""

    def stage(self, variables: dict[str, str]) -> str:
        """Fills the index that `variables` name, and returns the id of its tree."""
        if self.files:
            self.repository.run("read-tree", self.parent or "--empty", variables=variables)
            # `git add` would run a status in each submodule, under that one's config.
            adding = ("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
            self.repository.run(*adding, stdin=self.listed, variables=variables)
        elif (index := self.repository.own_path("index")).exists():
            shutil.copy2(index, variables["GIT_INDEX_FILE"])
        return self.repository.text("write-tree", variables=variables)

    @property
    def listed(self) -> bytes:
        return b"\0".join(map(os.fsencode, self.files))


def _prepare(given: GitCommit, context: ToolContext) -> Prepared:
    places = [_place(path, context) for path in given.paths]
    first = next(iter(places), context.folder)
    repository = repository_at(next(place for place in (first, *first.parents) if place.exists()))
    draft = Draft(repository, repository.commit_id("HEAD"), _chosen(repository, places, context))
    with tempfile.TemporaryDirectory(prefix="sb-git-") as folder:
        # New objects go to the temporary folder, so that a preview changes nothing in the repository.
        objects = str(repository.own_path("objects")).replace("\\", "\\\\").replace('"', '\\"')
        variables = {
            "GIT_INDEX_FILE": f"{folder}/index",
            "GIT_OBJECT_DIRECTORY": folder,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{objects}"',
        }
        tree = draft.stage(variables)
        changes = raw_changes(repository.text("diff", *RAW, "--cached", variables=variables))
        patch = patch_of(repository, ["--cached"], changes, changes, variables)
    if not changes:
        raise SbError("There is nothing to commit. Name the changed files in `paths`.")
    files = [repository.top / change.name for change in changes]
    judged = discretion(repository, changes, context.scope)
    allowed = roots(context.scope) if context.writable is None else context.writable
    if judged.withheld or not all(any(map(file.is_relative_to, allowed)) for file in files):
        raise SbError("That would commit files that are out of your reach. Name only your own in `paths`.")
    programs = _own_programs(repository)
    asks = f"it runs {programs} outside the sandbox" if programs and is_confined(context) else ""
    action = Action(
        effect="command",
        summary=f"Commit {counted(len(changes), 'file')}: {shorten(given.message, 60)}",
        detail=well_formed(f"{given.message.strip()}\n\n{patch}"),
        syntax="diff",
        targets=[well_formed(str(repository.top))],
        always_asks="it commits a file that may hold secrets" if any(is_secret(str(file)) for file in files) else asks,
        warning=f"It runs {programs}. {UNCONFINED}" if programs else "",
        version=f"{draft.parent} {tree}",
    )
    return Prepared(action, lambda: _commit(draft, tree, given.message, bool(programs), context))


def _place(path: str, context: ToolContext) -> Path:
    """A file that was deleted can be committed too, and a link is committed as a link."""
    written = context.folder / path
    found = existing(path, context)
    return found.file if found and not written.is_symlink() else written.parent.resolve() / written.name


def _chosen(repository: Repository, places: list[Path], context: ToolContext) -> list[str]:
    if not places:
        return []
    if not all(place.is_relative_to(repository.top) for place in places):
        raise SbError(f"All paths must be in one repository, {repository.top}.")
    if repository.own_path("MERGE_HEAD").exists():
        raise SbError("A merge is unfinished, so only what is staged can be committed. Leave `paths` out.")
    _, changes = repository.status(*map(repository.inside, places))
    files = {
        change.name
        for change in discretion(repository, changes, context.scope).shown(changes)
        if change.status != "AD" and ((file := repository.top / change.name) in places or not is_secret(str(file)))
    }
    if not files:
        raise SbError("There is nothing to commit in those paths.")
    listed = b"\0".join(map(os.fsencode, files))
    if set(repository.text("check-attr", "--stdin", "-z", "filter", stdin=listed).split("\0")[2::3]) - {"unspecified"}:
        raise SbError("One of those files goes through a git filter, such as LFS. Stage it with `git add` first.")
    return sorted(files)


def _own_programs(repository: Repository) -> str:
    """What a commit here would run besides git itself."""
    folder = repository.own_path("hooks")
    hooks = [name for name in _HOOKS if os.access(folder / name, os.X_OK)]
    if any(key.startswith("hook.") for key in repository.text("config", "--list", "--name-only", "-z").split("\0")):
        hooks.append("configured")
    programs = [f"the repository's hooks ({', '.join(hooks)})"] if hooks else []
    if repository.text("config", "--type=bool", "--default=false", "commit.gpgSign") == "true":
        programs.append("the signing program")
    return " and ".join(programs)


async def _commit(draft: Draft, tree: str, message: str, with_programs: bool, context: ToolContext) -> Output:
    repository = draft.repository
    reach = await asyncio.to_thread(Reach, context.scope.folder) if with_programs else None
    with tempfile.TemporaryDirectory(prefix="sb-git-") as folder:
        index = {"GIT_INDEX_FILE": f"{folder}/index"}
        if await asyncio.to_thread(draft.stage, index) != tree:
            raise SbError("The files changed after the commit was shown, so nothing was committed. Try again.")
        environment = {
            name: value
            for name, value in command_environment(context.settings).items()
            if name not in ("GIT_DIR", "GIT_WORK_TREE")
        }
        environment |= index | ({} if with_programs else repository.inert)
        argv = [git_program(), "-c", "maintenance.auto=false", "commit", "--quiet", "--message", message]
        run = Run(Command("git commit", timeout_s=TIMEOUT_S), reach, context)
        output = await run.result(run.start(argv, repository.top, environment))
    if not output.failed:
        await asyncio.to_thread(_settle, draft, tree, output)
    return output


def _settle(draft: Draft, tree: str, output: Output) -> None:
    repository = draft.repository
    commit, made = repository.text("rev-parse", "HEAD", "HEAD^{tree}").split()
    if made != tree:
        repository.run("update-ref", *(["HEAD", draft.parent] if draft.parent else ["-d", "HEAD"]), commit)
        output.content = "A hook changed what was to be committed, so the commit was taken back. Check, and try again."
        output.summary, output.failed = "taken back", True
        return
    if draft.files:
        repository.run("reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", stdin=draft.listed)
    output.summary = f"committed {commit[:8]}"
    output.content = f"Committed as {commit[:8]}.\n{output.content}"
    output.data["commit"] = commit


git_commit = Tool("git_commit", "Commit changes. It does not push.", GitCommit, _prepare)
