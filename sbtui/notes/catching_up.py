"""Reads changed notes into the index while a search waits, and stops at a deadline (of `time.monotonic`)."""

import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from sbtui.notes import generated, writer
from sbtui.notes.changes import Changes, indexed_digests
from sbtui.notes.sources import Source, list_sources
from sbtui.notes.walk import stamp_of
from sbtui.store.knowledge import knowledge
from sbtui.store.sqlite import LISTED, listed

RECHECK_S = 0.2
BATCH = 200
LARGE_FILE_BYTES = 2_000_000
Item = TypeVar("Item")


def apply_until(deadline: float, changes: Changes) -> frozenset[str]:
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


def recheck(paths: set[str]) -> tuple[bool, set[str]]:
    """Reads again those of these notes that have changed. Says whether any has, and which are still out of date."""
    sources = {str(source.path): source for source in list_sources()}
    sql = f"SELECT source, path, stamp FROM notes CROSS JOIN files USING (source, path) WHERE notes.path IN {LISTED}"
    changed = [
        (sources[key], path)
        for key, path, stamp in knowledge.rows(sql, listed(paths))
        if key in sources and _stamp(sources[key].file(path)) != stamp
    ]
    if not changed:
        return False, set()
    deadline, stale = time.monotonic() + RECHECK_S, {path for _, path in changed}
    # One that is gone is only left out: its whole source may be away for a while.
    readings = [reading for reading in _read_until(deadline, changed) if not reading.problem]
    with knowledge.unless_busy_until(deadline):
        writer.write(readings)
        stale -= {reading.path for reading in readings}
    generated.check_pages(Changes(list(sources.values()), changed))
    return True, stale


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


def _stamp(file: Path) -> int | None:
    try:
        return stamp_of(file.stat())
    except OSError:
        return None
