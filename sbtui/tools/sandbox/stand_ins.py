"""Folders that hold private notes among others, as bubblewrap shows them.

A mount can cover a file, but not take its name out of its folder. So the command gets a read-only copy of the folder
without those names, with the real subfolders and large files mounted into it.
"""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sbtui.tools.sandbox.walls import MOST_HIDDEN, Walls

# Copying this much takes about as long as one mount.
MOUNT_BYTES = 256 * 1024
BLOCK_BYTES = 4096


@dataclass
class StandIns:
    copies: dict[Path, Path] = field(default_factory=dict)
    """The copy of each folder."""
    mounted: list[Path] = field(default_factory=list)
    """What is to be mounted into the copies."""
    too_large: list[Path] = field(default_factory=list)
    """Folders that would take too long to copy, and are to be hidden whole."""


def make_stand_ins(walls: Walls, into: Path) -> StandIns:
    hidden, made, spent = set(walls.hidden), StandIns(), 0
    folders = {path.parent for path in walls.unlisted}
    listings = {folder: _listed(folder, walls) for folder in folders if not _is_covered(folder, hidden, walls)}
    costs = {folder: sum(map(_cost, entries)) for folder, entries in listings.items()}
    for number, folder in enumerate(sorted(costs, key=costs.__getitem__)):
        if (spent := spent + costs[folder]) > MOST_HIDDEN * MOUNT_BYTES:
            made.too_large.append(folder)
            continue
        (copy := into / str(number)).mkdir()
        made.copies[folder] = copy
        for entry in listings[folder]:
            with suppress(FileNotFoundError, PermissionError):
                if not entry.is_symlink() and (_cost(entry) == MOUNT_BYTES or folder / entry.name in hidden):
                    (copy / entry.name).mkdir() if entry.is_dir() else (copy / entry.name).touch()
                    made.mounted.append(folder / entry.name)
                elif entry.is_symlink() or entry.is_file():
                    shutil.copy2(entry.path, copy / entry.name, follow_symlinks=False)
    return made


def _is_covered(folder: Path, hidden: set[Path], walls: Walls) -> bool:
    """Whether it is in a hidden folder. One that is readable, as the sample notes are, comes back out of that."""
    return next(
        (path in hidden for path in (folder, *folder.parents) if path in hidden or path in walls.readable), False
    )


def _listed(folder: Path, walls: Walls) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as listing:
        return [entry for entry in listing if folder / entry.name not in walls.unlisted]
    return []


def _cost(entry: os.DirEntry[str]) -> int:
    with suppress(OSError):
        if not entry.is_dir(follow_symlinks=False):
            return min(entry.stat(follow_symlinks=False).st_size + BLOCK_BYTES, MOUNT_BYTES)
    return MOUNT_BYTES
