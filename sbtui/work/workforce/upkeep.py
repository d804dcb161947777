"""What the worker keeps in step between runs, since specs and notes are edited by hand."""

import sys
import time

from sbtui.core.errors import explain
from sbtui.core.files import version_of
from sbtui.core.home import home_dir
from sbtui.notes import generated
from sbtui.store.automations import all_automations

PAGES_EVERY_S = 15
SETTLE_S = 5
"""An editor or git may take a file away for a moment as it saves, and that must not end a deployment."""


class Upkeep:
    """Imports what it needs only when there is something to do, so that an idle worker stays small."""

    def __init__(self) -> None:
        self._overlays: dict[str, tuple[int, ...]] | None = None
        self._pages_due = self._rest_until = time.monotonic()

    def look(self) -> None:
        if time.monotonic() < self._rest_until:
            return
        try:
            self._follow_overlays()
            self._mend_pages()
        except Exception as error:
            print(f"Workforce upkeep: {explain(error)}", file=sys.stderr, flush=True)
            self._rest_until = time.monotonic() + PAGES_EVERY_S

    def _follow_overlays(self) -> None:
        folder = home_dir() / "workforces"
        if folder.is_dir() and 0 <= time.time() - folder.stat().st_ctime < SETTLE_S:
            return
        overlays = {file.name: version_of(file.stat()) for file in folder.glob("*") if file.is_file()}
        if overlays == self._overlays:
            return
        self._overlays = overlays
        if deployed := [one.payload["workforce_id"] for one in all_automations() if one.kind == "workforce"]:
            from sbtui.work.workforce.deploying import follow_spec

            for workforce_id in deployed:
                follow_spec(workforce_id)

    def _mend_pages(self) -> None:
        if time.monotonic() >= self._pages_due:
            self._pages_due = time.monotonic() + PAGES_EVERY_S
            generated.check_all_pages()
        if generated.emptied_workforces():
            from sbtui.work.workforce.pages import refill_emptied

            refill_emptied()
