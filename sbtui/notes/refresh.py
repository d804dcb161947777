"""Brings the index up to date before it is read, in two seconds at most."""

import shlex
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from sbtui.core.text import counted
from sbtui.notes import background, generated, writer
from sbtui.notes.changes import Changes, find_changes, indexed_digests
from sbtui.notes.sources import Source, list_sources
from sbtui.notes.walk import stamp_of
from sbtui.store.knowledge import knowledge, self_repairing

WAIT_S = 1.8
RECHECK_S = 0.2
SILENCE_S = 1.0
BATCH = 200
LARGE_FILE_BYTES = 2_000_000
SAMPLE_NOTICE = "These are the sample notes. Add your own with `sb ingest FOLDER`."
Item = TypeVar("Item")


@dataclass
class Freshness:
    sources: list[Source]
    pending: int = 0
    """Changed files that there was no time to read."""
    unavailable: dict[str, str] = field(default_factory=dict)
    """What is wrong with a source, by its absolute path."""
    problems: dict[str, str] = field(default_factory=dict)
    """Why links, folders and badly named files were passed over, by path."""
    notices: list[str] = field(default_factory=list)
    complete: bool = False
    """Whether every file was looked at and every change read."""
    outdated: frozenset[str] = frozenset()
    """The paths behind `pending`. What the index says of them may no longer be so."""


@self_repairing
def refresh(read_s: float = WAIT_S) -> Freshness:
    """What there is no time for is left to an `sb ingest` in the background."""
    global _latest
    deadline = time.monotonic() + WAIT_S
    changes = find_changes(SILENCE_S, deadline)
    generated.check_pages(changes)
    deadline = min(deadline, time.monotonic() + read_s)
    outdated = _apply(changes, deadline) if changes.changed or changes.gone else frozenset()
    pending = len(outdated)
    notices = source_notices(changes)
    notices += [f"{source.name} is too large or slow to check for changes in time." for source in changes.unfinished]
    if pending:
        notices.append(f"{counted(pending, 'change')} still pending; indexing goes on in the background.")
    complete = not pending and not changes.unfinished
    if not complete:
        background.start_ingest()
    _latest = Freshness(changes.sources, pending, changes.unavailable, changes.problems, notices, complete, outdated)
    return _latest


_latest = Freshness([])


def last_known() -> Freshness:
    """What this process last found, with no look at the files."""
    sources = list_sources()
    return _latest if _latest.sources == sources else Freshness(sources, notices=source_notices(Changes(sources)))


def recheck(paths: set[str]) -> tuple[bool, set[str]]:
    """Reads again those of these notes that have changed. Says whether any was, and which are still out of date."""
    sources = {str(source.path): source for source in list_sources()}
    sql = "SELECT source, path, stamp FROM notes JOIN files USING (source, path) WHERE path = ?"
    rows = [row for path in paths for row in knowledge.rows(sql, path) if row[0] in sources]
    changed = [(sources[key], path) for key, path, stamp in rows if _stamp(sources[key].file(path)) != stamp]
    if not changed:
        return False, set()
    deadline, stale = time.monotonic() + RECHECK_S, {path for _, path in changed}
    # One that is gone is only left out: its whole source may be away for a while.
    readings = [reading for reading in _read_until(deadline, changed) if not reading.problem]
    with knowledge.unless_busy_until(deadline):
        writer.write(readings)
        stale -= {reading.path for reading in readings}
    return True, stale


def _stamp(file: Path) -> int | None:
    try:
        return stamp_of(file.stat())
    except OSError:
        return None


def source_notices(changes: Changes) -> list[str]:
    notices = [SAMPLE_NOTICE] if changes.sources[0].sample else []
    for source in changes.sources:
        if why := changes.unavailable.get(str(source.path)):
            advice = f"Bring it back, or run `sb sources remove {shlex.quote(source.name)}`."
            notices.append(f"The source {source.name} ({source.path}) {why}, so its notes are left out. {advice}")
    return notices


def _apply(changes: Changes, deadline: float) -> frozenset[str]:
    """Returns the paths that it left undone."""
    left = {path for _, path in changes.changed}.union(*changes.gone.values())
    with knowledge.unless_busy_until(deadline):
        for source, paths in changes.gone.items():
            for batch in _batches_until(deadline, paths):
                writer.remove(source, batch)
                left.difference_update(batch)
        # A path that has moved to another source is both gone and new.
        left.update(path for _, path in changes.changed)
        for changed in _batches_until(deadline, changes.changed):
            readings = _read_until(deadline, changed)
            writer.write(readings)
            left.difference_update(reading.path for reading in readings)
    return frozenset(left)


def _batches_until(deadline: float, items: list[Item]) -> Iterator[list[Item]]:
    for start in range(0, len(items), BATCH):
        if time.monotonic() < deadline:
            yield items[start : start + BATCH]


def _read_until(deadline: float, changed: list[tuple[Source, str]]) -> list[writer.Reading]:
    """Reads in a thread, since one file on a slow drive, or one long PDF, can outlast the wait."""
    digests = indexed_digests(changed)
    readings: list[writer.Reading] = []

    def read_all() -> None:
        for source, path in changed:
            if time.monotonic() < deadline and not _is_large(source.file(path)):
                readings.append(writer.read(source, path, digests.get((str(source.path), path))))

    thread = threading.Thread(target=read_all, daemon=True)
    thread.start()
    thread.join(deadline - time.monotonic())
    return readings.copy()


def _is_large(file: Path) -> bool:
    try:
        return file.stat().st_size > LARGE_FILE_BYTES
    except OSError:
        return False
