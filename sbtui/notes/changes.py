"""What differs between the sources and the index."""

import json
import os
import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

from sbtui.core.cache import cached
from sbtui.notes.sources import Source, list_sources
from sbtui.notes.walk import Walk
from sbtui.store.knowledge import knowledge
from sbtui.store.sqlite import LISTED, listed

WAIT_STEP_S = 0.05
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


class Look:
    """One look at every file. It starts at once, in a thread for each source."""

    def __init__(self) -> None:
        self.began_at, self.sources = time.monotonic(), list_sources()
        self._revision = knowledge.revision()
        self._paths = frozenset(str(source.path) for source in self.sources)
        self._walks = [self._start(source) for source in self.sources]

    def changes(self, silence_s: float, deadline: float = float("inf"), *, everything: bool = False) -> Changes:
        """Gives up on a source that is silent for `silence_s`, and on all at `deadline` (of `time.monotonic`)."""
        self._wait(silence_s, deadline)
        changes, walks = Changes(self.sources), [walk for walk, _ in self._walks]
        with knowledge.snapshot():
            revision = knowledge.revision()
            if not everything and _are_indexed(walks, revision):
                changes.problems = {path: why for walk in walks for path, why in walk.problems.items()}
                return changes
            indexed = _indexed_stamps(knowledge.path, revision)
        for walk in walks:
            key = str(walk.source.path)
            if walk.done:
                _compare(walk, indexed.get(key, {}), changes, everything, revision != self._revision)
            elif walk.silent_s >= silence_s / 2:  # the deadline may have cut the wait short
                _stuck[key] = walk
                changes.unavailable[key] = "is not answering"
            else:
                changes.unfinished.append(walk.source)
        changes.gone |= {removed: list(indexed[removed]) for removed in indexed.keys() - self._paths}
        return changes

    def _start(self, source: Source) -> tuple[Walk, threading.Thread]:
        walk = Walk(source, self._paths - {str(source.path)})
        thread = threading.Thread(target=walk.run, daemon=True)
        earlier = _stuck.get(str(source.path))
        if earlier and not earlier.done:
            return earlier, thread
        thread.start()
        return walk, thread

    def _wait(self, silence_s: float, deadline: float) -> None:
        """Silence is counted in waits, not by the clock: a busy machine stalls this thread and the walk's alike."""
        while time.monotonic() < deadline:
            waiting = [
                (walk, thread) for walk, thread in self._walks if thread.is_alive() and walk.silent_s < silence_s
            ]
            if not waiting:
                return
            waiting[0][1].join(WAIT_STEP_S)
            for walk, _ in waiting:
                walk.silent_s += WAIT_STEP_S


def indexed_digests(changed: list[tuple[Source, str]]) -> dict[tuple[str, str], int]:
    sql = f"SELECT source, path, digest FROM notes WHERE path IN {LISTED}"
    rows = knowledge.rows(sql, listed(path for _, path in changed))
    return {(source, path): digest for source, path, digest in rows}


def _are_indexed(walks: list[Walk], revision: str) -> bool:
    """The usual case. The answer is kept on disk, since loading every stamp costs a third as much as the walk."""
    if not all(walk.done and not walk.failure for walk in walks):
        return False
    found = {str(walk.source.path): walk.stamps for walk in walks if walk.stamps}
    version = revision, [(source, _fingerprint(stamps)) for source, stamps in found.items()]
    answer = cached("look", "", version, lambda: {"same": found == _indexed_stamps(knowledge.path, revision)})
    return bool(answer["same"])


def _fingerprint(stamps: dict[str, int]) -> tuple[str, int]:
    return blake2b("\0".join(stamps).encode(errors="surrogatepass")).hexdigest(), hash(tuple(stamps.values()))


@lru_cache(maxsize=1)
def _indexed_stamps(index: Path, revision: str) -> dict[str, dict[str, int]]:
    """By source and path. As one row a source, since fetching each row would hold up the walks' threads."""
    rows = knowledge.rows("SELECT source, json_group_object(path, stamp) FROM files GROUP BY source")
    return {source: json.loads(stamps) for source, stamps in rows}


def _compare(walk: Walk, known: dict[str, int], changes: Changes, everything: bool, overtaken: bool) -> None:
    """`overtaken`: the index has changed since the walk began, and may hold notes that came too late for it."""
    key = str(walk.source.path)
    changes.problems |= walk.problems
    # An unmounted drive or a cloud folder that has signed out looks like an empty folder.
    if walk.failure or (known and not (walk.stamps or walk.ignored)):
        changes.unavailable[key] = walk.failure or "is suddenly empty"
    elif everything or known != walk.stamps:
        found = walk.stamps.items()
        changes.changed += [(walk.source, path) for path, stamp in found if everything or known.get(path) != stamp]
        unseen = [path for path in known if path not in walk.stamps]
        if gone := [path for path in unseen if not (overtaken and os.path.lexists(walk.source.file(path)))]:
            changes.gone[key] = gone
