"""Checks the notes that a session's turns drew on against what is private now."""

import os
from pathlib import Path

from sbtui.core.events import Span
from sbtui.policy.taint import tainted_spans, within
from sbtui.store import history
from sbtui.store.events import inode_of
from sbtui.store.sessions import Session


class Labels:
    """Costs a `stat` for each note drawn on, however many turns did. Only a private one makes it look at turns."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_id = 0
        self._files: set[str] = set()
        self._left_out: dict[int, list[Span]] = {}
        """Of each turn from some turn on."""

    def private_turns(self) -> list[Span]:
        """The framed turns that drew on a private note, directly or through earlier turns."""
        from sbtui.notes.privacy import private_among

        self._catch_up()
        private = private_among(self._files)
        private -= self._merely_gone({file for file in private if not os.path.lexists(file)})
        direct = {label.turn for file in private for label in history.labels_of(self._session, file)}
        if not direct:
            return []
        # No turn before the first of those can be tainted, and a turn's context never changes.
        known = self._left_out
        since = max(known) if known and min(known) <= min(direct) else min(direct)
        left_out = self._left_out = known | history.context_by_turn(self._session, "left_out", since)
        return tainted_spans(sorted(left_out), direct, left_out)

    def files_behind(self, turn: int) -> set[str]:
        """Every file that `turn` drew on, directly or through the earlier turns that it was shown."""
        context = history.context_of(self._session, turn)
        left_out = context.left_out if context else []
        labels = history.labels(self._session)
        return {label.file for label in labels if label.turn <= turn and not within(label.turn, left_out)}

    def _merely_gone(self, missing: set[str]) -> set[str]:
        """A missing file counts as private, unless it was public when last read and has not become a private note."""
        from sbtui.notes.privacy import private_files

        last_read = [label for file in missing for label in history.labels_of(self._session, file)[-1:]]
        contexts = {turn: history.context_of(self._session, turn) for turn in {label.turn for label in last_read}}
        public = [label for label in last_read if (context := contexts[label.turn]) and context.hosted]
        marks = {mark for file in private_files() for mark in (file.name, inode_of(file))} if public else set()
        return {label.file for label in public if marks.isdisjoint({Path(label.file).name, label.inode})}

    def _catch_up(self) -> None:
        if fresh := history.files_drawn_on(self._session, self._last_id):
            self._files = self._files | {file for file, _ in fresh}
            self._last_id = max(event_id for _, event_id in fresh)
