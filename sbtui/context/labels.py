"""Checks the notes that a session's turns drew on against what is private now."""

import os
from collections import defaultdict
from pathlib import Path

from sbtui.core.events import Span
from sbtui.notes.privacy import private_among, private_files
from sbtui.policy.taint import tainted_spans, within
from sbtui.store import history
from sbtui.store.events import inode_of
from sbtui.store.sessions import Session


class Labels:
    """Reads each label from the store once, so that checking again costs only a `stat` for each note."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_id = 0
        self._by_file: defaultdict[str, list[history.Label]] = defaultdict(list)

    def private_turns(self) -> list[Span]:
        """The framed turns that drew on a private note, directly or through earlier turns."""
        self._catch_up()
        private = private_among(self._by_file)
        private -= self._merely_gone({file for file in private if not os.path.lexists(file)})
        if not private:
            return []
        direct = {label.turn for file in private for label in self._by_file[file]}
        left_out = history.context_by_turn(self._session, "left_out")
        return tainted_spans(sorted(left_out), direct, left_out)

    def files_behind(self, turn: int) -> set[str]:
        """Every file that `turn` drew on, directly or through the earlier turns that it was shown."""
        self._catch_up()
        left_out = history.context_by_turn(self._session, "left_out").get(turn, [])
        return {
            file
            for file, labels in self._by_file.items()
            if any(label.turn <= turn and not within(label.turn, left_out) for label in labels)
        }

    def _merely_gone(self, missing: set[str]) -> set[str]:
        """A missing file counts as private, unless it was public when last read and has not become a private note."""
        if not missing:
            return missing
        hosted = history.context_by_turn(self._session, "hosted")
        last_read = [self._by_file[file][-1] for file in missing]
        public = [label for label in last_read if hosted.get(label.turn)]
        marks = {mark for file in private_files() for mark in (file.name, inode_of(file))} if public else set()
        return {label.file for label in public if marks.isdisjoint({Path(label.file).name, label.inode})}

    def _catch_up(self) -> None:
        for label in history.labels(self._session, self._last_id):
            self._by_file[label.file].append(label)
            self._last_id = max(self._last_id, label.event_id)
