"""What differs between the sources and the index."""

import json
import threading
import time
from dataclasses import dataclass, field

from sbtui.notes.sources import Source, list_sources
from sbtui.notes.walk import Walk
from sbtui.store.knowledge import knowledge

LOOK_S = 0.05
_stuck: dict[str, Walk] = {}
"""Walks that never came back, by source: a mount that hangs costs one thread and one wait, not one each search."""


@dataclass
class Changes:
    sources: list[Source]
    changed: list[tuple[Source, str]] = field(default_factory=list)
    """New and modified files, by their note's path."""
    gone: dict[str, list[str]] = field(default_factory=dict)
    """Paths to drop, by their source's absolute path."""
    unavailable: dict[str, str] = field(default_factory=dict)
    """What is wrong with a source, by its absolute path."""
    unfinished: list[Source] = field(default_factory=list)
    """Sources that answer, but are too large or slow to check in the time given."""
    problems: dict[str, str] = field(default_factory=dict)


def find_changes(silence_s: float, deadline: float = float("inf"), *, everything: bool = False) -> Changes:
    """Gives up on a source that is silent for `silence_s`, and on all at `deadline` (of `time.monotonic`)."""
    changes = Changes(list_sources())
    paths = frozenset(str(source.path) for source in changes.sources)
    walks = [_start(source, paths) for source in changes.sources]
    _wait(walks, silence_s, deadline)
    for walk, _ in walks:
        key = str(walk.source.path)
        if walk.done:
            _compare(walk, changes, everything)
        elif walk.silent_s >= silence_s / 2:  # the deadline may have cut the wait short
            _stuck[key] = walk
            changes.unavailable[key] = "is not answering"
        else:
            changes.unfinished.append(walk.source)
    for (removed,) in knowledge.rows("SELECT DISTINCT source FROM files"):
        if removed not in paths:
            changes.gone[removed] = list(_stamps(removed))
    return changes


def indexed_digests(changed: list[tuple[Source, str]]) -> dict[tuple[str, str], int]:
    sql = "SELECT source, path, digest FROM notes WHERE path IN (SELECT value FROM json_each(?))"
    rows = knowledge.rows(sql, json.dumps([path for _, path in changed]))
    return {(source, path): digest for source, path, digest in rows}


def _start(source: Source, paths: frozenset[str]) -> tuple[Walk, threading.Thread]:
    walk = Walk(source, paths - {str(source.path)})
    thread = threading.Thread(target=walk.run, daemon=True)
    earlier = _stuck.pop(str(source.path), None)
    if earlier and not earlier.done:
        return earlier, thread
    thread.start()
    return walk, thread


def _wait(walks: list[tuple[Walk, threading.Thread]], silence_s: float, deadline: float) -> None:
    """Silence is counted in looks, not by the clock: a busy machine stalls this thread and the walk's alike."""
    while time.monotonic() < deadline:
        waiting = [(walk, thread) for walk, thread in walks if thread.is_alive() and walk.silent_s < silence_s]
        if not waiting:
            return
        waiting[0][1].join(LOOK_S)
        for walk, _ in waiting:
            walk.silent_s += LOOK_S


def _stamps(source: str) -> dict[str, int]:
    return dict(knowledge.rows("SELECT path, stamp FROM files WHERE source = ?", source))


def _compare(walk: Walk, changes: Changes, everything: bool) -> None:
    key = str(walk.source.path)
    known = _stamps(key)
    changes.problems |= walk.problems
    # An unmounted drive or a cloud folder that has signed out looks like an empty folder.
    if walk.failure or (known and not (walk.stamps or walk.ignored)):
        changes.unavailable[key] = walk.failure or "is suddenly empty"
    elif everything or known != walk.stamps:
        found = walk.stamps.items()
        changes.changed += [(walk.source, path) for path, stamp in found if everything or known.get(path) != stamp]
        if gone := [path for path in known if path not in walk.stamps]:
            changes.gone[key] = gone
