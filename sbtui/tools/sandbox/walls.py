"""What a sandboxed command may write, and what it may not see. Worked out afresh for each command."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sbtui.core.evidence import Scope
from sbtui.core.home import home_dir
from sbtui.notes.privacy import private_among
from sbtui.notes.sources import list_sources
from sbtui.notes.survey import survey
from sbtui.providers.host import runtime_dir
from sbtui.tools.git.privacy import keeps_deleted_private_note
from sbtui.tools.paths import INDISCREET, roots, unused_name, why_protected

# Each hidden file is a mount, and mounting slows down with their number. Past this, whole folders are hidden.
MOST_HIDDEN = 600
# Where people export their keys.
_SHELL_FILES = re.compile(r"\.(bashrc|bash_profile|bash_login|profile|zshrc|zshenv|zprofile|\w+_history)")


@dataclass
class Walls:
    writable: list[Path] = field(default_factory=list)
    readable: list[Path] = field(default_factory=list)
    """Can be read even inside a folder that is hidden or replaced, such as /tmp."""
    read_only: list[Path] = field(default_factory=list)
    hidden: list[Path] = field(default_factory=list)
    unlisted: set[Path] = field(default_factory=set)
    """Private files and folders, and links to them, whose very names are to be hidden."""
    granting: set[tuple[Path, str]] = field(default_factory=set)
    """What grants permission or privacy, and where it leads if it is a link."""


def walls_for(scope: Scope, folder: Path, private: list[Path], only: tuple[str, ...] | None = None) -> Walls:
    """`private` is the private files of the sources and the working folder. `only` narrows the writable places."""
    places = [root for root in roots(scope) if root.exists()]
    walls = Walls(readable=[*places, folder], hidden=[home_dir(), runtime_dir(), *_secrets_of_home()])
    links: list[Path] = []
    for root in places:
        for listing in survey(root):
            links += map(Path, listing.links)
            walls.hidden += map(Path, listing.secrets)
            for path in map(Path, listing.protected):
                walls.granting.add(_granting(path))
                walls.read_only += _guarded_with(path, root)
    if not scope.private:
        walls.hidden += [*_fewest(private, places), *_copies_of(private)]
        walls.unlisted = _unlisted(private, links, [*places, folder])
    walls.hidden, walls.read_only = _real(walls.hidden), _real(walls.read_only)
    # Only the sample notes come back out of something hidden.
    sample = [source.path for source in list_sources() if source.sample]
    closed = [path for path in walls.hidden if path != home_dir()]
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
    protected = {Path(path) for top in walls.writable for listing in survey(top) for path in listing.protected}
    renamed = []
    for path in sorted(protected):
        if path.name != ".git" and _granting(path) not in walls.granting:
            with suppress(FileNotFoundError):
                renamed.append(path.rename(unused_name(path.with_name(f"{path.name}.proposed"))))
    return renamed


def _granting(path: Path) -> tuple[Path, str]:
    return path, os.path.realpath(path)


def _guarded_with(protected: Path, root: Path) -> list[Path]:
    if protected.name == ".git":
        return _git_folders(protected.parent)
    # A skill is its whole folder.
    return [protected.parent if protected.name == "SKILL.md" and protected.parent != root else protected]


def _unlisted(private: list[Path], links: list[Path], kept: list[Path]) -> set[Path]:
    """The outermost of what is private in or under the folders `kept`, which themselves stay in sight."""
    above = _with_parents(file.parent for file in private)
    holders = _with_parents(kept)
    inside = (str(folder) for folder in above if _under(folder, kept) and folder not in holders)
    found = {*private, *map(Path, private_among(inside))}
    found |= {link for link in links if Path(os.path.realpath(link)) in found}
    parents = {path.parent for path in found}
    in_sight = {folder for folder in parents if _under(folder, kept) and found.isdisjoint(_with_parents([folder]))}
    return {path for path in found if path.parent in in_sight}


def _with_parents(paths: Iterable[Path]) -> set[Path]:
    return {folder for path in set(paths) for folder in (path, *path.parents)}


def _under(path: Path, folders: Iterable[Path | str]) -> bool:
    return any(map(path.is_relative_to, folders))


def _real(paths: list[Path]) -> list[Path]:
    return sorted({Path(os.path.realpath(path)) for path in paths if os.path.exists(path)})  # noqa: PTH110


def _secrets_of_home() -> Iterator[Path]:
    home = Path.home()
    yield home / ".secondbrain"
    for listing in survey(home, depth=1):
        yield from map(Path, listing.secrets)
        for path in map(Path, [*listing.files, *listing.links, *listing.folders]):
            if _SHELL_FILES.fullmatch(path.name):
                yield path
            elif path.name.startswith(".") and path.name != ".cache":
                yield from (Path(secret) for inner in survey(path, depth=2) for secret in inner.secrets)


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
    for source in list_sources():
        for top in _with_parents([source.folder]) - above:
            if (top / ".git").exists() and keeps_deleted_private_note(top, source.path):
                yield from _git_folders(top)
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
    with suppress(OSError):
        return len(os.listdir(folder))  # noqa: PTH208
    return 0


def without_names(text: str, private: list[Path]) -> str:
    """For where a private file is still listed: outside the sandbox, and under Seatbelt."""
    for name in sorted({file.name for file in private}, key=len, reverse=True):
        if name in text:
            text = re.sub(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", "[private]", text)
    return text
