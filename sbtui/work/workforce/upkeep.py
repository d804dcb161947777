"""What the worker keeps in step between runs, since specs and notes are edited by hand."""

import sys
import time
from contextlib import suppress

from sbtui.core.errors import SbError, explain
from sbtui.core.home import home_dir
from sbtui.store.automations import all_automations

PAGES_EVERY_S = 60


class Upkeep:
    """Imports what it needs only when there is something to do, so that an idle worker stays small."""

    def __init__(self) -> None:
        self._overlays: dict[str, int] | None = None
        self._pages_due = time.monotonic()

    def look(self) -> None:
        try:
            self._follow_schedules()
            self._check_pages()
        except Exception as error:
            print(f"Workforce upkeep: {explain(error)}", file=sys.stderr, flush=True)

    def _follow_schedules(self) -> None:
        overlays = {file.name: file.stat().st_ctime_ns for file in home_dir().glob("workforces/*") if file.is_file()}
        if overlays == self._overlays:
            return
        self._overlays = overlays
        for automation in (one for one in all_automations() if one.kind == "workforce"):
            from sbtui.work.workforce.catalog import find_workforce, sound_spec
            from sbtui.work.workforce.deploying import follow_schedule

            # One that is broken or gone keeps its schedule, and says why when it is due.
            with suppress(SbError):
                follow_schedule(sound_spec(find_workforce(automation.payload["workforce_id"])))

    def _check_pages(self) -> None:
        if time.monotonic() >= self._pages_due and (home_dir() / "state/workforce").is_dir():
            from sbtui.work.workforce.pages import withdraw_private

            self._pages_due = time.monotonic() + PAGES_EVERY_S
            withdraw_private()
