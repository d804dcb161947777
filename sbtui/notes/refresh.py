"""Brings the index up to date before it is read, in two seconds at most."""

import shlex
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from sbtui.core.text import counted
from sbtui.notes import generated
from sbtui.notes.background import start_ingest
from sbtui.notes.changes import Changes, Look
from sbtui.notes.sources import Source, list_sources
from sbtui.store.knowledge import knowledge, self_repairing

WAIT_S = 1.8
SILENCE_S = 1.0
SAMPLE_NOTICE = "These are the sample notes. Add your own with `sb ingest FOLDER`."
Result = TypeVar("Result")
# Many looks side by side slow each other so much that none ends in time. So one runs beside a read, and one alone.
_reading_ahead, _looking = threading.Lock(), threading.RLock()


@dataclass
class Freshness:
    sources: list[Source]
    outdated: frozenset[str] = frozenset()
    """The paths of the changed files that there was no time to read."""
    unavailable: dict[str, str] = field(default_factory=dict)
    """What is wrong with a source, by its absolute path."""
    problems: dict[str, str] = field(default_factory=dict, compare=False)
    """Why links, folders and badly named files were passed over, by path."""
    notices: list[str] = field(default_factory=list)
    complete: bool = False
    """Whether every file was looked at and every change read."""
    began_at: float = field(default=0, compare=False)


@self_repairing
def refresh(read_s: float = WAIT_S) -> Freshness:
    """What there is no time for is left to an `sb ingest` in the background."""
    asked_at = time.monotonic()
    with _looking:
        # A look that began after this one was asked for has seen all that it would.
        if _latest.complete and _latest.began_at > asked_at:
            return _latest
        return _finish(Look(), asked_at + WAIT_S, read_s)


def read_fresh(read: Callable[[Freshness], Result]) -> Result:
    """`read(refresh())`, in the time of the slower of the two. `read` must touch only the index, not the files.

    It runs while the files are being looked at, and again if the look finds anything or another has indexed it first.
    """
    if not _reading_ahead.acquire(blocking=False):
        return read(refresh())
    try:
        look, revision = Look(), knowledge.revision()
        hoped = Freshness(look.sources, notices=source_notices(Changes(look.sources)), complete=True)
        early = read(hoped)
        found = _finish(look, time.monotonic() + WAIT_S, WAIT_S)
    finally:
        _reading_ahead.release()
    return early if found == hoped and knowledge.revision() == revision else read(found)


def _finish(look: Look, deadline: float, read_s: float) -> Freshness:
    global _latest
    changes = look.changes(SILENCE_S, deadline)
    generated.check_pages(changes)
    deadline = min(deadline, time.monotonic() + read_s)
    outdated = frozenset[str]()
    if changes.changed or changes.gone:
        # Most looks find nothing, and need none of the readers.
        from sbtui.notes.catching_up import apply_until

        outdated = apply_until(deadline, changes)
    notices = source_notices(changes)
    notices += [f"{source.name} is too large or slow to check for changes in time." for source in changes.unfinished]
    if outdated:
        notices.append(f"{counted(len(outdated), 'change')} still pending; indexing goes on in the background.")
    complete = not outdated and not changes.unfinished
    if not complete:
        start_ingest()
    _latest = Freshness(
        changes.sources, outdated, changes.unavailable, changes.problems, notices, complete, look.began_at
    )
    return _latest


_latest = Freshness([])


def last_known() -> Freshness:
    """What this process last found, with no look at the files."""
    sources = list_sources()
    return _latest if _latest.sources == sources else Freshness(sources, notices=source_notices(Changes(sources)))


def source_notices(changes: Changes) -> list[str]:
    notices = [SAMPLE_NOTICE] if changes.sources[0].sample else []
    for source in changes.sources:
        if why := changes.unavailable.get(str(source.path)):
            advice = f"Bring it back, or run `sb sources remove {shlex.quote(source.name)}`."
            notices.append(f"The source {source.name} ({source.path}) {why}, so its notes are left out. {advice}")
    return notices
