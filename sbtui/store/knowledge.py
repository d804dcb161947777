"""`knowledge.db` holds the index. All of it can be made again from the notes, so a damaged one is thrown away."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import cysqlite

from sbtui.core.locks import lock
from sbtui.store.sqlite import LOCK_WAIT_S, Database

P = ParamSpec("P")
T = TypeVar("T")

PLACE_BITS = 20
"""A passage's id is its note's id shifted by this much, plus its place in the note."""
_DAMAGE = (
    "malformed",
    "not a database",
    "corrupt",
    "no such table",
    "no such column",
    "vtable constructor",
    "fts5 file",
)


class Knowledge(Database):
    def _prepare(self, connection: cysqlite.Connection) -> None:
        self._thread.file = connection.database
        self._thread.inode = self._inode()
        # Importing sqlite_vec would import NumPy.
        spec = find_spec("sqlite_vec")
        assert spec and spec.origin
        connection.load_extension(str(Path(spec.origin).with_name("vec0")))
        connection.pragma("cache_size", -32_000)
        super()._prepare(connection)

    def many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        if batch := list(rows):
            self.connection().executemany(sql, batch)

    def fact(self, key: str) -> str:
        return next((value for (value,) in self.rows("SELECT value FROM facts WHERE key = ?", key)), "")

    def set_fact(self, key: str, value: str) -> None:
        self.rows("INSERT OR REPLACE INTO facts VALUES (?, ?)", key, value)

    @contextmanager
    def unless_busy_until(self, deadline: float) -> Iterator[None]:
        """Leaves the block quietly if another writer holds the lock past `deadline` (of `time.monotonic`)."""
        self.rows(f"PRAGMA busy_timeout = {max(1, int((deadline - time.monotonic()) * 1000))}")
        try:
            yield
        except cysqlite.Error as error:
            if "database is locked" not in str(error):
                raise
        finally:
            self.rows(f"PRAGMA busy_timeout = {LOCK_WAIT_S * 1000}")

    def revision(self) -> str:
        """Differs after any process has changed the notes in the index. Embedding them is no change."""
        return self.fact("revision")

    def revise(self) -> None:
        """Within each write that changes notes. It is random, since a count would start again in a rebuilt index."""
        self.set_fact("revision", os.urandom(8).hex())

    def is_sound(self) -> bool:
        return self.rows("PRAGMA quick_check(1)") == [("ok",)]

    def follow(self) -> None:
        """Lets go of this thread's connection if its file was replaced or deleted."""
        if self.is_open() and not self.in_transaction() and self._inode() != self._thread.inode:
            self.close()

    def discard(self) -> None:
        with lock(self.path.with_suffix(".migrating")):
            # Another process may have met the same damage, and be filling a new file already.
            if self._inode() == self._thread.inode:
                for suffix in ("-wal", "-shm", ""):
                    Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        self.close()

    def _inode(self) -> int | None:
        try:
            return os.stat(self._thread.file).st_ino  # noqa: PTH116  (`path` costs more than many a query)
        except FileNotFoundError:
            return None


knowledge = Knowledge("knowledge")


def self_repairing(operation: Callable[P, T]) -> Callable[P, T]:
    """If `operation` finds the index damaged, runs it again on an empty one, which its refresh then fills."""

    @wraps(operation)
    def run(*arguments: P.args, **options: P.kwargs) -> T:
        knowledge.follow()
        try:
            return operation(*arguments, **options)
        except cysqlite.Error as error:
            if knowledge.in_transaction() or not any(sign in str(error) for sign in _DAMAGE):
                raise
        knowledge.discard()
        return operation(*arguments, **options)

    return run
