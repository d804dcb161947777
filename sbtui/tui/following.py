"""Follows what any process writes to the sessions' database, for the cost of one integer read twice a second."""

import threading
from collections.abc import Callable
from itertools import count

from sbtui.agent.approvals import inbox
from sbtui.core.errors import explain
from sbtui.store.runtime import runtime

TICK_S = 0.5
RECOUNT_TICKS = 10
"""A request also lapses with no write, when it expires or its process dies."""


class Follower:
    def __init__(self, on_change: Callable[[set[str]], object]) -> None:
        """`on_change` is called from another thread, with the ids of the pending approvals."""
        self._on_change = on_change
        self._stopped, self._wake = False, threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def look_now(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        self._stopped = True
        self._wake.set()
        self._thread.join(1)

    def _run(self) -> None:
        seen, pending = None, set[str]()
        for tick in count():
            wait = TICK_S
            try:
                version = runtime.connection().execute_scalar("PRAGMA data_version")
                if version != seen or (pending and tick % RECOUNT_TICKS == 0):
                    seen, pending = version, {approval.id for approval in inbox().approvals}
                    self._on_change(pending)
            except Exception as error:
                # The user's next action meets the same fault, and reports it.
                explain(error)
                wait *= 20
            self._wake.wait(wait)
            self._wake.clear()
            if self._stopped:
                return
