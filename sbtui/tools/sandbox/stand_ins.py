"""Folders that hold private notes among others, as bubblewrap shows them.

A mount can cover a file, but not take its name out of its folder. So the command gets a copy of the folder without
those names, with the real subfolders and large files mounted into it. What it changes in the copy is carried over to
the real folder when it ends. The copies are kept, so the next command needs only what has changed to be copied.
"""

import hashlib
import json
import os
import shutil
import stat
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import IO

from sbtui.core.files import version_of, write_atomically
from sbtui.core.home import stages_in_use, state_dir
from sbtui.core.locks import try_lock
from sbtui.tools.paths import name_of, unused_name
from sbtui.tools.sandbox.walls import MOST_HIDDEN, Walls

# Copying this much takes about as long as one mount.
MOUNT_BYTES = 256 * 1024
BLOCK_BYTES = 4096
Statuses = dict[str, os.stat_result]
Copied = dict[str, list[str]]
"""For each name in a copy, the versions of the real file and of its copy."""
_MOUNT_POINT = "mount point"


class StandIns:
    """The copies for one command at a time. `finish` must be called."""

    def __init__(self) -> None:
        self.copies: dict[Path, Path] = {}
        """The copy of each folder."""
        self.mounted: list[Path] = []
        """What is to be mounted into the copies."""
        self.too_large: list[Path] = []
        """Folders that would take too long to copy, and are to be hidden whole."""
        self.stage, self._lock = _free_stage()
        self._record, self._in_use = self.stage / "copied.json", self.stage / "in-use"
        self._copied: dict[str, Copied] = {}
        self._notices: list[str] = []

    def recover(self) -> None:
        with suppress(OSError, ValueError):
            self._copied = json.loads(self._record.read_bytes())
        if self._in_use.exists():
            # `sb` was killed during a command. A copy that is missing by now may have been cleaned away, not deleted.
            self._carry_over(with_deletions=False)

    def make(self, walls: Walls) -> None:
        self.recover()
        hidden, spent, before = set(walls.hidden), 0, self._copied
        hidden_names = _names_by_folder(hidden)
        listings = {
            folder: _shown(folder, unlisted)
            for folder, unlisted in _names_by_folder(walls.unlisted).items()
            if not _is_covered(folder, hidden, walls)
        }
        costs = {folder: sum(map(_cost, listing.values())) for folder, listing in listings.items()}
        self._copied = {}
        for folder in sorted(costs, key=costs.__getitem__):
            spent += costs[folder]
            if spent > MOST_HIDDEN * MOUNT_BYTES:
                self.too_large.append(folder)
                continue
            mounted = _to_mount(listings[folder], hidden_names[folder])
            self.mounted += [folder / name for name in mounted]
            self.copies[folder] = copy = self._copy_of(folder)
            self._copied[str(folder)] = _refresh(folder, copy, listings[folder], mounted, before.get(str(folder), {}))
        for unused in set(self.stage.glob("copy-*")) - set(self.copies.values()):
            shutil.rmtree(unused, ignore_errors=True)
        if self._copied != before:
            write_atomically(self._record, json.dumps(self._copied).encode())
        self._in_use.touch()

    def finish(self) -> list[str]:
        """Carries the command's changes over. Returns what to tell the user."""
        with self._lock:
            if self.copies and self._in_use.exists():
                self._carry_over(with_deletions=True)
            self._in_use.unlink(missing_ok=True)
        return self._notices

    def _copy_of(self, folder: Path) -> Path:
        return self.stage / f"copy-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"

    def _carry_over(self, with_deletions: bool) -> None:
        for name, copied in self._copied.items():
            folder = Path(name)
            copy = self._copy_of(folder)
            if not copy.exists():
                continue
            try:
                self._notices += _carry_over(copy, folder, copied, with_deletions)
            except OSError as error:
                kept = copy.rename(unused_name(state_dir("rescued") / folder.name))
                self._notices.append(f"A command's changes to {folder} failed ({error}). They are kept in {kept}.")
        self._in_use.unlink()


def recover_changes() -> list[str]:
    """Carries over what commands had changed when `sb` was killed. Returns what to tell the user."""
    notices = []
    for _ in stages_in_use():
        stand_ins = StandIns()
        stand_ins.recover()
        notices += stand_ins.finish()
    return notices


def _free_stage() -> tuple[Path, IO[str]]:
    """One that a killed `sb` left in use comes first, since it may hold changes."""
    stages = chain(stages_in_use(), (state_dir("cache", "stand-ins", str(number)) for number in count()))
    return next((stage, held) for stage in stages if (held := try_lock(stage / "lock")))


def _is_covered(folder: Path, hidden: set[Path], walls: Walls) -> bool:
    """Whether it is in a hidden folder. One that is readable, as the sample notes are, comes back out of that."""
    for path in (folder, *folder.parents):
        if path in hidden or path in walls.readable:
            return path in hidden
    return False


def _names_by_folder(paths: Iterable[Path]) -> defaultdict[Path, set[str]]:
    names = defaultdict[Path, set[str]](set)
    for path in paths:
        names[path.parent].add(path.name)
    return names


def _statuses(folder: Path) -> Statuses:
    found = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                found[entry.name] = entry.stat(follow_symlinks=False)
    return found


def _shown(folder: Path, unlisted: set[str]) -> Statuses:
    with suppress(OSError):
        return {name: status for name, status in _statuses(folder).items() if name not in unlisted}
    return {}


def _cost(status: os.stat_result) -> int:
    return MOUNT_BYTES if stat.S_ISDIR(status.st_mode) else min(status.st_size + BLOCK_BYTES, MOUNT_BYTES)


def _to_mount(listing: Statuses, hidden: set[str]) -> set[str]:
    large = {name for name, status in listing.items() if _cost(status) == MOUNT_BYTES}
    return large | {name for name in hidden & listing.keys() if not stat.S_ISLNK(listing[name].st_mode)}


def _version(status: os.stat_result | None) -> str:
    return str(version_of(status)) if status else ""


def _refresh(folder: Path, copy: Path, listing: Statuses, mounted: set[str], before: Copied) -> Copied:
    """Makes `copy` hold what `listing` does, and nothing else."""
    copy.mkdir(exist_ok=True)
    wanted = {name: _MOUNT_POINT if name in mounted else _version(status) for name, status in listing.items()}
    copied: Copied = {}
    for name, status in _statuses(copy).items():
        if name in wanted and name not in mounted and before.get(name) == [wanted[name], _version(status)]:
            copied[name] = before[name]
        else:
            _remove(copy / name)
    for name in wanted.keys() - copied.keys():
        mode = listing[name].st_mode
        if name in mounted:
            (copy / name).mkdir() if stat.S_ISDIR(mode) else (copy / name).touch()
            copied[name] = [_MOUNT_POINT, ""]
        elif stat.S_ISREG(mode) or stat.S_ISLNK(mode):
            with suppress(FileNotFoundError, PermissionError):
                shutil.copy2(folder / name, copy / name, follow_symlinks=False)
                copied[name] = [wanted[name], _version((copy / name).lstat())]
    return copied


def _carry_over(copy: Path, folder: Path, copied: Copied, with_deletions: bool) -> list[str]:
    """Nothing is replaced or deleted that the command did not see as it is: a private note, or the user's edit."""
    copy.chmod(0o700)
    now, notices = _statuses(copy), []

    def is_as_copied(name: str) -> bool:
        real = folder / name
        return not os.path.lexists(real) or (name in copied and _version(real.lstat()) == copied[name][0])

    for name, status in now.items():
        real_version, copy_version = copied.get(name, ["", ""])
        if real_version == _MOUNT_POINT or copy_version == _version(status):
            continue
        target = folder / name
        if not is_as_copied(name):
            target = unused_name(folder / f"{name}.from-command")
            notices.append(f"A command wrote over a file that it had not seen. Its version is {name_of(target)}.")
        # By way of the folder itself, so that a move between file systems cannot leave half a file.
        arrived = Path(shutil.move(copy / name, unused_name(folder / ".sb-command.tmp")))
        if stat.S_ISDIR(status.st_mode):
            target.unlink(missing_ok=True)
        arrived.replace(target)
    for name in copied.keys() - now.keys() if with_deletions else ():
        if is_as_copied(name):
            (folder / name).unlink(missing_ok=True)
    return notices


def _remove(path: Path) -> None:
    if stat.S_ISDIR(path.lstat().st_mode):
        shutil.rmtree(path)
    else:
        path.unlink()
