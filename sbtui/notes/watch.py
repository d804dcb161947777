"""Keeps the index fresh in a long-lived process. Searches check for themselves, so a missed event is harmless."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sbtui.core.errors import explain
from sbtui.notes import background, vectors
from sbtui.notes.formats import SUFFIXES
from sbtui.notes.refresh import refresh
from sbtui.notes.sources import list_sources
from sbtui.notes.status import IndexStatus, status
from sbtui.providers.host import in_process

TICK_S = 1.0
# More than this is left to a child process, so that parsing never holds up the screen.
INLINE_S = 0.15


class Watcher:
    def __init__(self, on_change: Callable[[IndexStatus], None]) -> None:
        self._on_change = on_change
        self._stopped = threading.Event()
        self._told: IndexStatus | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(TICK_S)

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._follow(_places())
            except Exception as error:
                # A wrong config or a full disk is reported by the user's next search.
                explain(error)
                self._stopped.wait(10 * TICK_S)

    def _follow(self, places: list[Path]) -> None:
        """Returns when the sources are no longer `places`."""
        from watchfiles import watch

        self._update()
        options = {"stop_event": self._stopped, "rust_timeout": int(TICK_S * 1000), "yield_on_timeout": True}
        # With too many folders to watch, or none, it still looks at the sources each tick.
        with suppress(OSError):
            for changes in watch(*places, watch_filter=_matters, step=100, ignore_permission_denied=True, **options):  # type: ignore[arg-type]
                if not self._tick(places, bool(changes)):
                    return
        while not self._stopped.wait(TICK_S) and self._tick(places, False):
            pass

    def _tick(self, places: list[Path], changed: bool) -> bool:
        was_indexing = bool(self._told and self._told.indexing)
        if changed or (was_indexing and not background.is_indexing()):
            self._update()
        elif was_indexing or background.is_indexing():
            self._tell()
        return places == _places()

    def _update(self) -> None:
        refresh(read_s=INLINE_S)
        if vectors.unembedded_count() and not (in_process() or vectors.recent_failure() or background.is_indexing()):
            background.start_ingest()
        self._told = None  # an edit may move no figure
        self._tell()

    def _tell(self) -> None:
        if (now := status(fresh=False)) != self._told and not self._stopped.is_set():
            self._told = now
            self._on_change(now)


def watch(on_change: Callable[[IndexStatus], None]) -> Watcher:
    """Returns at once. `on_change` is called from another thread, at the start and on every change."""
    return Watcher(on_change)


def _places() -> list[Path]:
    return [source.path for source in list_sources() if source.path.exists()]


def _matters(_: object, path: str) -> bool:
    file = Path(path)
    return "/.git/" not in path and (file.suffix.lower() in SUFFIXES or not file.suffix)
