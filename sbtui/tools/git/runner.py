"""Runs git so that nothing in a repository's config, attributes or hooks can start a program. Call it in a thread."""

import asyncio
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.limits import MB
from sbtui.tools.commands.process import run_process, trusted_program

TIMEOUT_S = 30
MOST_BYTES = 64 * MB
_INERT = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "core.splitIndex": "false",
    "color.ui": "false",
    "diff.autoRefreshIndex": "false",
    "diff.noprefix": "false",
    "diff.relative": "false",
    "log.follow": "false",
    "log.showRoot": "true",
    "log.showSignature": "false",
    "status.submoduleSummary": "false",
    "submodule.recurse": "false",
}
# A partial clone fetches what it lacks, through programs that its config names.
_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}
_INHERITED = ("PATH", "HOME", "XDG_CONFIG_HOME", "TZ", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM", "DEVELOPER_DIR")
# Renames are off so that a diff never holds text from a file other than the one it names.
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-renames", "--no-color", "--submodule=short")
SKIP_SUBMODULES = "--ignore-submodules=dirty"
_REVISION = re.compile(r"\w[\w./+-]*(?:@\{\d+\})?(?:[~^]\d*)*")


class GitFailed(SbError):
    pass


@dataclass(frozen=True)
class Change:
    name: str
    """Relative to the top of the repository."""
    status: str
    blobs: tuple[str, ...] = ()
    """The ids of its stored versions on either side of the change."""


@dataclass
class Repository:
    top: Path

    def run(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
        return _git(self.top, arguments, self.inert | dict(variables or {}), stdin)

    def text(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.run(*arguments, stdin=stdin, variables=variables)).removesuffix("\n")

    def own_path(self, name: str) -> Path:
        """Where git keeps `name`, such as `index` or `hooks`, under the repository's real config."""
        return self.top / os.fsdecode(_git(self.top, ("rev-parse", "--git-path", name), {})).removesuffix("\n")

    def inside(self, file: Path) -> str:
        return str(file.relative_to(self.top))

    def commit_id(self, revision: str) -> str:
        """Empty if there is no such commit. Only plain names pass, so never an option or a search of messages."""
        if not _REVISION.fullmatch(revision):
            return ""
        try:
            return self.text("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
        except GitFailed:
            return ""

    def status(self, *names: str) -> tuple[str, list[Change]]:
        """A line about the branch, and each changed or untracked file with its two status letters."""
        options = ("--porcelain=v2", "--branch", "-z", "--no-renames", "--untracked-files=all", SKIP_SUBMODULES)
        about, changes = {}, []
        for entry in filter(None, self.text("status", *options, "--", *names).split("\0")):
            if entry[0] == "#":
                key, _, about[key] = entry[2:].partition(" ")
            elif entry[0] == "?":
                changes.append(Change(entry[2:], "??"))
            else:
                *fields, name = entry.split(" ", 8 if entry[0] == "1" else 10)
                changes.append(Change(name, fields[1].replace(".", " "), _stored(fields[-2:])))
        ahead, behind = (abs(int(count)) for count in about.get("branch.ab", "0 0").split())
        distance = f", {ahead} ahead of {about['branch.upstream']} and {behind} behind" if ahead or behind else ""
        return about["branch.head"] + distance, changes

    @cached_property
    def inert(self) -> dict[str, str]:
        """The variables that switch off every program which the config names."""
        keys = os.fsdecode(_git(self.top, ("config", "--list", "--name-only", "-z"), {})).split("\0")
        config = dict(_INERT)
        for driver in {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}:
            config |= {f"{driver}.{step}": "" for step in ("clean", "smudge", "process", "required")}
        config |= {key: "" for key in keys if key.startswith("hook.") and key.endswith(".event")}
        # Unlike `-c`, these take a driver whose name holds `=`.
        variables = {"GIT_CONFIG_COUNT": str(len(config))}
        for number, (key, value) in enumerate(config.items()):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return variables


def repository_at(place: Path) -> Repository:
    """The repository whose work tree holds the real path `place`."""
    folder = place if place.is_dir() else place.parent
    version = tuple(map(int, re.findall(rb"\d+", _git(folder, ("--version",), {}))[:2]))
    if version < (2, 36):
        raise SbError("This git cannot be kept from running a repository's own programs. Install git 2.36 or newer.")
    top = Path(os.fsdecode(_git(folder, ("rev-parse", "--show-toplevel"), {})).removesuffix("\n"))
    if not place.is_relative_to(top):
        raise GitFailed(f"The repository at {folder} has its work tree somewhere else.")
    if not _has_own_history(repository := Repository(top)):
        raise GitFailed(f"The repository at {top} takes its history from another folder. Use git through shell_exec.")
    return repository


def _has_own_history(repository: Repository) -> bool:
    """Anyone who can write a `.git` could point it at a history that is out of their reach, such as the notes'."""
    own, shared = (path.resolve() for path in (repository.own_path("HEAD").parent, repository.own_path("info").parent))
    top, objects = repository.top, shared / "objects"
    if (objects / "info/alternates").exists() or any(path.is_symlink() for path in (objects, *objects.iterdir())):
        return False
    if own != shared:
        # A linked work tree is one that the main repository knows of.
        known = own / "gitdir"
        named = os.fsdecode(known.read_bytes()).strip() if known.is_file() else ""
        return own.parent.parent == shared and (own / named).resolve() == top / ".git"
    # A submodule's config names its work tree.
    return own == top / ".git" or bool(repository.text("config", "--local", "--default=", "core.worktree"))


def git_program() -> str:
    if program := trusted_program("git"):
        return program
    raise SbError("git is not installed. Install it to work with repositories.")


def raw_changes(raw: str) -> list[Change]:
    """Reads the output of `--raw -z --no-abbrev`."""
    found = re.findall(r":\d+ \d+ (\w+) (\w+) (\w+)\0([^\0]+)\0", raw)
    return [Change(name, status, _stored([old, new])) for old, new, status, name in found]


def _stored(ids: list[str]) -> tuple[str, ...]:
    return tuple(blob for blob in ids if blob.strip("0"))


def _git(folder: Path, arguments: tuple[str, ...], variables: Mapping[str, str], stdin: bytes = b"") -> bytes:
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | _VARIABLES | dict(variables)
    output, errors = bytearray(), bytearray()

    async def run() -> int:
        async with asyncio.timeout(TIMEOUT_S) as limit:

            def keep(data: bytes) -> None:
                if len(output) <= MOST_BYTES:
                    output.extend(data)
                elif not limit.expired():
                    limit.reschedule(0)

            argv = [git_program(), "--no-pager", *arguments]
            return await run_process(
                argv, folder, environment, keep, on_errors=errors.extend, stdin=stdin, may_detach=False
            )

    try:
        code = asyncio.run(run())
    except TimeoutError:
        code = None
    if code is None or len(output) > MOST_BYTES:
        raise SbError(f"git {arguments[0]} gave too much or took too long. Name a narrower path.")
    if code:
        reason = errors.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        if reason.startswith("not a git repository"):
            raise GitFailed(f"{folder} is not in a git repository.")
        # Its other messages may name a file, and that file may be private.
        told = f": {reason}" if arguments[0] in ("rev-parse", "config") else f" with exit code {code}"
        raise GitFailed(f"git {arguments[0]} failed{told}.")
    return bytes(output)
