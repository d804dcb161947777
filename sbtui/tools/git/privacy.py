"""Which of a repository's changes touch a private note, as it is now or as it was."""

import os
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.notes import readers
from sbtui.notes.privacy import in_private_place, private_among
from sbtui.notes.sources import list_sources
from sbtui.tools.git.runner import PLAIN_DIFF, Change, Repository, raw_changes
from sbtui.tools.paths import hidden_among

_DELETIONS = ("--raw", "-z", "--no-abbrev", "--diff-filter=D", *PLAIN_DIFF)


@dataclass(frozen=True)
class Discretion:
    repository: Repository
    scope: Scope
    private: dict[str, str]
    """The name of each change that is private, and a label that privacy will also find private later."""
    present: set[str]
    """The names of those that exist now."""

    @property
    def withheld(self) -> set[str]:
        return set() if self.scope.private else set(self.private)

    def shown(self, changes: list[Change]) -> list[Change]:
        withheld = self.withheld
        return [change for change in changes if change.name not in withheld]

    def labels(self, shown: list[Change]) -> list[str]:
        names = {change.name for change in shown} & (self.present | set(self.private))
        return sorted(self.private.get(name) or str(self.repository.top / name) for name in names)


def discretion(repository: Repository, changes: list[Change], scope: Scope) -> Discretion:
    files = {change.name: str(repository.top / change.name) for change in changes}
    sources = tuple(f"{source.path}/" for source in list_sources())
    in_sources = {name for name, file in files.items() if f"{file}/".startswith(sources)}
    gone = {name for name, file in files.items() if not os.path.exists(file)}  # noqa: PTH110
    hidden = hidden_among([file for name, file in files.items() if name not in gone], Scope(private=False))
    now = private_among(hidden)
    private = {name: file for name, file in files.items() if file in now}
    private |= {name: files[name] for name in _may_have_been_private(repository, gone, in_sources)}
    copies = {name for name, file in files.items() if file in hidden}
    were = _marked_in_history(repository, [change for change in changes if change.name not in private])
    # No file has such a name, and a label that names no file counts as private.
    private = {name: f"{files[name]} (in git)" for name in copies | were} | private
    return Discretion(repository, scope, private, files.keys() - gone)


def keeps_deleted_private_note(top: Path, source: Path) -> bool:
    """Whether the repository at `top` still has a note of `source` that was private when it was deleted."""
    repository = Repository(top)
    try:
        if not (commits := repository.text("rev-list", "--all", "--reflog", "--no-walk")):
            return False
        unstaged = raw_changes(repository.text("diff-files", *_DELETIONS, "--", str(source)))
        staged = raw_changes(repository.text("diff", "--cached", *_DELETIONS, "--", str(source)))
        committed, marked = _deleted_by_commits(top, source, commits)
        if marked or _marked_in_history(repository, unstaged + staged):
            return True
    except SbError:
        return True
    return any(in_private_place(top / change.name) for change in unstaged + staged + committed)


@lru_cache(maxsize=8)
def _deleted_by_commits(top: Path, source: Path, commits: str) -> tuple[list[Change], bool]:
    """With whether one of them was marked private. The whole history is read again only when `commits` differs."""
    repository = Repository(top)
    deleted = raw_changes(repository.text("log", "--all", "--reflog", "--format=", *_DELETIONS, "--", str(source)))
    return deleted, bool(_marked_in_history(repository, deleted))


def _may_have_been_private(repository: Repository, gone: set[str], in_sources: set[str]) -> set[str]:
    """A file that is gone cannot be asked. It may also be the old name of a note that is private now."""
    notes = {name for name in gone - in_sources if _is_note(name)}
    if notes:
        listed = repository.text("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
        present = (repository.top / name for name in listed if _is_note(name))
        if not private_among(str(file) for file in present if file.exists()):
            notes = set()
    ruled = {name for name in gone - in_sources if in_private_place(repository.top / name)}
    return (gone & in_sources) | notes | ruled


def _marked_in_history(repository: Repository, changes: list[Change]) -> set[str]:
    versions = sorted({(blob, change.name) for change in changes if _is_note(change.name) for blob in change.blobs})
    if not versions:
        return set()
    stream = BytesIO(repository.run("cat-file", "--batch", stdin="".join(f"{blob}\n" for blob, _ in versions).encode()))
    with tempfile.TemporaryDirectory(prefix="sb-git-") as folder:
        names: dict[str, str] = {}
        for blob, name in versions:
            size = stream.readline().split()[-1]
            data, suffix = stream.read(int(size) + 1)[:-1] if size.isdigit() else b"", Path(name).suffix.lower()
            if suffix in readers.DOCUMENTS or b"private" in data.replace(b"\0", b"").lower():
                (copy := Path(folder, f"{len(names)}-{blob}{suffix}")).write_bytes(data)
                names[str(copy)] = name
        return {names[copy] for copy in private_among(names)}


def _is_note(name: str) -> bool:
    return Path(name).suffix.lower() in readers.SUFFIXES
