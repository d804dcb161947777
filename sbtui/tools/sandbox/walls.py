"""What a sandboxed command may write, and what it may not see. Worked out afresh for each command."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from sbtui.core.evidence import Scope
from sbtui.core.home import home_dir
from sbtui.notes.privacy import private_among, private_files
from sbtui.notes.sources import list_sources
from sbtui.policy.secrets import is_secret, protection
from sbtui.providers.host import runtime_dir
from sbtui.tools.paths import INDISCREET, roots, why_protected

# Each hidden file is a mount, and mounting slows down with their number. Past this, whole folders are hidden.
MOST_HIDDEN = 600
# Other people's code, whose `.pem` and `.key` files are no secrets.
_INSTALLED = frozenset({"node_modules", "site-packages", "__pycache__"})
# Where people export their keys.
_SHELL_FILES = re.compile(r"\.(bashrc|bash_profile|bash_login|profile|zshrc|zshenv|zprofile|\w+_history)")


@dataclass
class Walls:
    writable: list[Path] = field(default_factory=list)
    readable: list[Path] = field(default_factory=list)
    """Can be read even inside a folder that is hidden or replaced, such as /tmp."""
    read_only: list[Path] = field(default_factory=list)
    hidden: list[Path] = field(default_factory=list)
    private: list[Path] = field(default_factory=list)
    """The private files of the sources and the working folder, hidden or not."""
    unlisted: set[Path] = field(default_factory=set)
    """Private files and folders, and links to them, whose very names are to be hidden."""
    granting: set[tuple[Path, str]] = field(default_factory=set)
    """What grants permission or privacy, and where it leads if it is a link."""


def walls_for(scope: Scope, folder: Path, only: tuple[str, ...] | None = None) -> Walls:
    """`only` narrows the writable places."""
    own = home_dir()
    places = [root for root in roots(scope) if root.exists()]
    walls = Walls(readable=[*places, folder], hidden=[own, runtime_dir(), *_secrets_of_home()])
    working, links = [], []
    for root in places:
        for entry in _entries(str(root)):
            if _is_secret(entry):
                walls.hidden.append(Path(entry.path))
            elif entry.name == ".git":
                walls.read_only += _git_folders(Path(entry.path).parent)
            elif protection(entry.name):
                # A skill is its whole folder.
                path = Path(entry.path)
                walls.granting.add(_granting(entry))
                walls.read_only.append(path.parent if entry.name == "SKILL.md" and path.parent != root else path)
            if root == scope.folder and entry.is_file(follow_symlinks=False):
                working.append(entry.path)
            if entry.is_symlink():
                links.append(Path(entry.path))
    walls.private = sorted({*private_files(), *map(Path, private_among(working))})
    if not scope.private:
        walls.hidden += [*_fewest(walls.private, places), *_copies_of(walls.private)]
        walls.unlisted = _unlisted(walls.private, links, [*places, folder])
    walls.hidden, walls.read_only = _real(walls.hidden), _real(walls.read_only)
    # Only the sample notes come back out of something hidden.
    sample = [source.path for source in list_sources() if source.sample]
    closed = [path for path in walls.hidden if path != own]
    walls.readable = [path for path in walls.readable if not _under(path, closed if path in sample else walls.hidden)]
    wanted = places if only is None else _real(list(map(Path, only))) + [root for root in places if _under(root, only)]
    open_roots = [root for root in places if root in walls.readable]
    walls.writable = [
        path
        for path in dict.fromkeys(wanted)
        if _under(path, open_roots)
        and not _under(path, [*walls.read_only, *(closed if _under(path, sample) else walls.hidden)])
        and not why_protected(path, scope.folder)
    ]
    return walls


def set_aside_new_grants(walls: Walls) -> list[Path]:
    """Only what exists can be made read-only, so an `AGENTS.md` or the like that has appeared since is renamed."""
    entries = (entry for top in walls.writable for entry in _entries(str(top)))
    found = {_granting(entry) for entry in entries if entry.name != ".git" and protection(entry.name)}
    renamed = []
    for path, _ in sorted(found - walls.granting):
        names = (path.with_name(f"{path.name}.proposed{f'-{number}' * (number > 1)}") for number in count(1))
        with suppress(FileNotFoundError):
            renamed.append(path.rename(next(name for name in names if not os.path.lexists(name))))
    return renamed


def _granting(entry: os.DirEntry[str]) -> tuple[Path, str]:
    return Path(entry.path), os.path.realpath(entry.path)


def _unlisted(private: list[Path], links: list[Path], kept: list[Path]) -> set[Path]:
    """The outermost of what is private in or under the folders `kept`, which themselves stay in sight."""
    above = _with_parents(file.parent for file in private)
    holders = _with_parents(kept)
    inside = (str(folder) for folder in above if _under(folder, kept) and folder not in holders)
    found = {*private, *map(Path, private_among(inside))}
    found |= {link for link in links if Path(os.path.realpath(link)) in found}
    return {path for path in found if _under(path.parent, kept) and found.isdisjoint(path.parents)}


def _with_parents(paths: Iterable[Path]) -> set[Path]:
    return {folder for path in set(paths) for folder in (path, *path.parents)}


def _under(path: Path, folders: Iterable[Path | str]) -> bool:
    return any(map(path.is_relative_to, folders))


def _real(paths: list[Path]) -> list[Path]:
    return sorted({Path(os.path.realpath(path)) for path in paths if os.path.exists(path)})  # noqa: PTH110


def _entries(top: str, depth: int = 1000) -> Iterator[os.DirEntry[str]]:
    folders = [(top, 1)]
    while folders:
        folder, level = folders.pop()
        with suppress(OSError), os.scandir(folder) as listing:
            for entry in listing:
                yield entry
                deeper = level < depth and entry.name not in _INSTALLED and entry.name != ".git"
                if deeper and entry.is_dir(follow_symlinks=False) and not _is_secret(entry):
                    folders.append((entry.path, level + 1))


def _is_secret(entry: os.DirEntry[str]) -> bool:
    """A folder that has a secret file's name is none: `.env` is often a virtual environment."""
    return is_secret(entry.path) and (not os.path.isdir(entry.path) or is_secret(f"{entry.path}/"))  # noqa: PTH112


def _secrets_of_home() -> Iterator[Path]:
    home = Path.home()
    yield home / ".secondbrain"
    for entry in _entries(str(home), depth=1):
        if _is_secret(entry) or _SHELL_FILES.fullmatch(entry.name):
            yield Path(entry.path)
        elif entry.name.startswith(".") and entry.name != ".cache":
            yield from (Path(inner.path) for inner in _entries(entry.path, depth=2) if _is_secret(inner))


def _git_folders(top: Path) -> list[Path]:
    """`.git`, and for a linked work tree or a submodule, the folders that it leads to."""
    found = [top / ".git"]
    with suppress(OSError, ValueError):
        if found[0].is_file():
            found.append(top / found[0].read_text().removeprefix("gitdir:").strip())
            found.append(found[1] / (found[1] / "commondir").read_text().strip())
    # Whoever could write `.git` must not be able to name just any folder here.
    return [found[0], *(folder for folder in found[1:] if (folder / "HEAD").exists())]


def _copies_of(private: list[Path]) -> Iterator[Path]:
    """Where old versions of private files, or their names, are kept."""
    above = _with_parents(file.parent for file in private)
    for folder in above:
        yield from _git_folders(folder)
    for folder in above | {source.folder for source in list_sources()}:
        yield from (folder / name for name in INDISCREET if name != ".git")


def _fewest(private: list[Path], places: list[Path]) -> list[Path]:
    """A folder that holds only private files is hidden whole, which also hides their names."""
    hidden = set(private)
    while True:
        crowded = Counter(path.parent for path in hidden)
        whole = {folder for folder, count in crowded.items() if folder not in places and count == _size(folder)}
        if not whole and len(hidden) > MOST_HIDDEN:
            whole = {crowded.most_common(1)[0][0]}
        if not whole:
            return sorted(hidden)
        hidden = {path for path in hidden if path.parent not in whole} | whole


def _size(folder: Path) -> int:
    return sum(1 for _ in _entries(str(folder), depth=1))


def without_names(text: str, private: list[Path]) -> str:
    """For where a private file is still listed: outside the sandbox, and under Seatbelt."""
    for name in sorted({file.name for file in private}, key=len, reverse=True):
        if name in text:
            text = re.sub(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", "[private]", text)
    return text
