"""How both databases are opened, written and migrated."""

import atexit
import json
import os
import threading
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, ClassVar

import cysqlite

from sbtui.core.errors import SbError
from sbtui.core.home import state_dir
from sbtui.core.locks import lock

LOCK_WAIT_S = 30
# With `secure_delete`, deleted text is overwritten rather than left in free pages.
PRAGMAS = {"synchronous": "normal", "foreign_keys": 1, "secure_delete": "fast"}
LISTED = "(SELECT value FROM json_each(?))"
"""What follows `IN` for any number of values. Its parameter is `listed(values)`."""


def listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def marks(values: Sized) -> str:
    """A `?` for each of `values`, as `IN (…)` and `VALUES (…)` take them."""
    return ", ".join("?" * len(values))


def home_lock_file() -> Path:
    """Every process with a database open shares this lock; a restore takes it alone."""
    return state_dir("locks") / "home.lock"


def _share_home() -> IO[str]:
    while True:
        path = home_lock_file()
        held = lock(path, shared=True)
        # A restore that ended meanwhile has put another home in its place.
        if path.exists() and os.path.samestat(path.stat(), os.fstat(held.fileno())):
            return held
        held.close()


class Database:
    """`state/<name>.db`, opened on first use, with one connection a thread.

    Its schema is the numbered SQL files in `migrations/<name>/`; `user_version` counts those applied.
    """

    opened: ClassVar[set["Database"]] = set()

    def __init__(self, name: str) -> None:
        self.name = name
        self._thread = threading.local()
        self._connections: list[cysqlite.Connection] = []
        self._home_lock: IO[str] | None = None
        # The last connection to close folds the write-ahead log into the file.
        atexit.register(self.close)

    @property
    def path(self) -> Path:
        return state_dir() / f"{self.name}.db"

    def connection(self) -> cysqlite.Connection:
        if not self.is_open():
            self._thread.connection = self._connect()
        return self._thread.connection

    def is_open(self) -> bool:
        return hasattr(self._thread, "connection")

    def in_transaction(self) -> bool:
        return self.is_open() and self.connection().in_transaction

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return list(self.cursor(sql, *parameters))

    def cursor(self, sql: str, *parameters: Any) -> cysqlite.Cursor:
        """For rows that are read one by one, or by the names of their columns."""
        return self.connection().execute(sql, parameters)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Every read in the block sees the database as of one moment."""
        with self.connection().atomic():
            yield

    @contextmanager
    def write(self) -> Iterator[None]:
        """One whole transaction. It takes the write lock at once: a deferred one fails rather than waits."""
        with self.connection().atomic("IMMEDIATE"):
            # A newer `sb` may have migrated the file since this process opened it.
            self._version(self.connection())
            yield

    def close(self) -> None:
        """Closes this thread's connection."""
        if self.is_open():
            self._thread.connection.close()
            del self._thread.connection

    def close_all(self) -> None:
        """Closes every thread's connection, so that the next use opens the file that is then at `path`."""
        while self._connections:
            self._connections.pop().close()
        if self._home_lock:
            self._home_lock.close()
            self._home_lock = None
        self._thread = threading.local()

    def _connect(self) -> cysqlite.Connection:
        self._home_lock = self._home_lock or _share_home()
        self.opened.add(self)
        connection = cysqlite.connect(str(self.path), timeout=LOCK_WAIT_S, extensions=True)
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        self._connections.append(connection)
        return connection

    def _prepare(self, connection: cysqlite.Connection) -> None:
        for name, value in PRAGMAS.items():
            connection.pragma(name, value)
        self.migrate(connection)

    @cached_property
    def scripts(self) -> list[Path]:
        return sorted((Path(__file__).parent / "migrations" / self.name).glob("*.sql"))

    def migrate(self, connection: cysqlite.Connection) -> None:
        if self._version(connection) == len(self.scripts):
            return
        # Switching to WAL does not wait for other processes as a transaction does.
        with lock(self.path.with_suffix(".migrating")):
            done = self._version(connection)
            connection.pragma("journal_mode", "wal")
            for number, script in enumerate(self.scripts[done:], done + 1):
                self._apply(connection, script, number)

    def _apply(self, connection: cysqlite.Connection, script: Path, number: int) -> None:
        with connection.atomic("IMMEDIATE"):
            connection.executescript(script.read_text(encoding="utf-8"))
            connection.pragma("user_version", number)

    def _version(self, connection: cysqlite.Connection) -> int:
        version = int(connection.execute_scalar("PRAGMA user_version"))
        if version > len(self.scripts):
            raise SbError(f"{self.path} was written by a newer SecondBrain. Upgrade `sb` to open it.")
        return version
