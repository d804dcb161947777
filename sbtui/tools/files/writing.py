"""The one way in which `sb` changes a user's files: whole or not at all, and journalled first for undo."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sbtui.core import limits
from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.files import write_atomically
from sbtui.core.home import state_dir
from sbtui.core.locks import lock
from sbtui.notes.privacy import private_among
from sbtui.store import changes as journal
from sbtui.store import history
from sbtui.store.changes import Change
from sbtui.store.sessions import Session, save_session
from sbtui.tools.base import ToolContext
from sbtui.tools.paths import Place, name_of, why_protected

__all__ = ["Author", "Change", "WriteError", "apply", "current", "on_disk", "write_action"]


@dataclass(frozen=True)
class Author:
    """Whose `/undo` a write belongs to. Without a turn, the write is undone on its own."""

    session: Session | None
    turn: int | None = None
    label: str = ""

    @classmethod
    def of(cls, context: ToolContext) -> "Author":
        session = context.session
        if not session.parent_id:
            return cls(session, context.turn)
        parent = Session(id=session.payer_id)
        return cls(parent, history.open_turn(parent) or context.turn)


class WriteError(SbError):
    def __init__(self, file: Path, reason: str) -> None:
        super().__init__(f"{name_of(file)}: {reason}")
        self.file = file


def on_disk(file: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        status = file.lstat()
        if not stat.S_ISREG(status.st_mode):
            raise WriteError(file, "it is a folder." if stat.S_ISDIR(status.st_mode) else "it is not a regular file.")
        if status.st_size > limits.DOCUMENT_BYTES:
            raise WriteError(file, f"it is over {limits.DOCUMENT_BYTES // limits.MB} MB, too big to keep for undo.")
        return file.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise WriteError(file, f"{error.strerror}.") from None


def current(file: Path, context: ToolContext) -> bytes | None:
    """What the file will hold once the earlier edits of this step are made."""
    return context.staged[file] if file in context.staged else on_disk(file)


def write_action(summary: str, places: Sequence[Place], folder: Path | None = None) -> Action:
    """What the policy needs to know of a write to `places`. `folder` is the working folder."""
    reasons = ("it may hold secrets" if place.secret else why_protected(place.given, folder) for place in places)
    return Action(
        effect="edit",
        summary=summary,
        targets=sorted({str(place.file.parent) for place in places}),
        writes=[str(place.file) for place in places],
        in_roots=all(place.in_roots for place in places),
        always_asks=next(filter(None, reasons), ""),
    )


def apply(changes: Sequence[Change], author: Author) -> int:
    """Makes all of `changes` or none, unless a file is no longer as `before` says. Returns their set's id."""
    if author.session:
        save_session(author.session)
    with exclusively():
        private = private_among(str(one.file) for one in changes if one.before is not None)
        described = [_checked(one, private) for one in changes]
        session_id = author.session.id if author.session else None
        set_id, write_id = journal.record(described, session_id, author.turn, author.label)
        try:
            carry_out(described)
        except SbError:
            # If a file could not be put back, the journal holds its only copy.
            if all(holds(one.file, one.before) for one in described):
                journal.forget(set_id, write_id)
            raise
    return set_id


@contextmanager
def exclusively() -> Iterator[None]:
    """Keeps other sessions from writing between a check and the write that rests on it."""
    with lock(state_dir() / "writing.lock"):
        yield


def holds(file: Path, data: bytes | None) -> bool:
    """Also false once a link has come between the path and the file."""
    try:
        return os.path.realpath(file) == str(file) and on_disk(file) == data
    except SbError:
        return False


def is_read_only(file: Path) -> bool:
    """A rename would replace such a file all the same, so the mode has to be looked at."""
    return file.exists() and not file.stat().st_mode & 0o222


def _checked(change: Change, private: set[str]) -> Change:
    file = change.file
    if not holds(file, change.before):
        raise WriteError(file, "it changed after the edit was prepared, so nothing was written. Read it again.")
    if change.after is not None and is_read_only(file):
        raise WriteError(file, "it is read-only.")
    limits.check_size(name_of(file), len(change.after or b""), limits.DOCUMENT_BYTES)
    origin = change.moved_from or file
    return replace(
        change,
        mode=stat.S_IMODE(origin.stat().st_mode) if origin.exists() else None,
        new_folders=sum(not folder.exists() for folder in file.parents),
        private=change.private or str(origin) in private,
    )


def carry_out(changes: Sequence[Change]) -> None:
    """Only for changes that the journal holds. If one fails, those before it are taken back."""
    done: list[Change] = []
    # Removals come last, so that a moved note is always somewhere.
    for change in sorted(changes, key=lambda one: one.after is None):
        try:
            _put(change)
        except OSError as error:
            _remove_new_folders(change)
            for made in reversed(done):
                with suppress(OSError):
                    _put(replace(made, after=made.before, moved_from=None))
            raise WriteError(change.file, f"{error.strerror}. Nothing was changed.") from None
        done.append(change)


def _put(change: Change) -> None:
    if change.after is None:
        change.file.unlink(missing_ok=True)
        _remove_new_folders(change)
        return
    change.file.parent.mkdir(parents=True, exist_ok=True)
    if change.moved_from and holds(change.moved_from, change.after):
        # The same file under a new name keeps its dates. Not every file system can do that.
        with suppress(OSError):
            change.file.hardlink_to(change.moved_from)
            return
    write_atomically(change.file, change.after, change.mode)


def _remove_new_folders(change: Change) -> None:
    with suppress(OSError):
        for folder in change.file.parents[: change.new_folders]:
            folder.rmdir()
