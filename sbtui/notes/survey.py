"""All that is under a folder, hidden and ignored files too, as a program that runs there would find it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from sbtui.core.files import version_of
from sbtui.core.home import home_dir
from sbtui.policy.secrets import is_secret, protection

# Git's records, and other people's code, whose `.pem` and `.key` files are no secrets.
_NOT_ENTERED = frozenset({".git", "node_modules", "site-packages", "__pycache__"})


@dataclass
class Listing:
    """The paths in one folder. They are strings, because making a `Path` costs more than listing a file."""

    files: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """Those to go on into."""
    secrets: list[str] = field(default_factory=list)
    protected: list[str] = field(default_factory=list)
    """What grants permission or privacy, and `.git`."""


def survey(top: Path | str, depth: int = 1000) -> Iterator[Listing]:
    """The listing of each folder, down to `depth`. Links are not followed. The listings are shared: change none."""
    waiting = [(str(top), 1)]
    while waiting:
        folder, level = waiting.pop()
        with suppress(OSError):
            # Both, since a name can pass from a file to a folder, and some file systems never date a folder.
            listing = _listing(folder, version_of(Path(folder).stat()), "/".join(os.listdir(folder)))  # noqa: PTH208
            yield listing
            if level < depth:
                waiting += [(inner, level + 1) for inner in listing.folders]


def files_in(top: Path, follow_links: bool) -> set[str]:
    """The real path of each file under `top`, or of `top` itself if that is a file."""
    files, targets, walked = set[str](), [top], list[Path]()
    while targets:
        target = Path(os.path.realpath(targets.pop()))
        if os.path.isfile(target):  # noqa: PTH113
            files.add(str(target))
        elif not any(target.is_relative_to(folder) or folder.is_relative_to(target) for folder in walked):
            walked.append(target)
            for listing in survey(target):
                files.update(listing.files)
                targets += map(Path, listing.links if follow_links else [])
    return files


@lru_cache(maxsize=20_000)
def _listing(folder: str, version: object, names: str) -> Listing:
    listing, own_state = Listing(), str(home_dir() / "state")
    with os.scandir(folder) as entries:
        for entry in entries:
            secret = _is_secret(entry.path)
            if secret:
                listing.secrets.append(entry.path)
            elif protection(entry.name):
                listing.protected.append(entry.path)
            if entry.is_symlink():
                listing.links.append(entry.path)
            elif entry.is_file():
                listing.files.append(entry.path)
            elif entry.is_dir() and not secret and entry.name not in _NOT_ENTERED and entry.path != own_state:
                listing.folders.append(entry.path)
    return listing


def _is_secret(path: str) -> bool:
    """A folder that has a secret file's name is none: `.env` is often a virtual environment."""
    return is_secret(path) and (not os.path.isdir(path) or is_secret(f"{path}/"))  # noqa: PTH112
