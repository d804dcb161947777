"""How both databases are opened, written and migrated."""

import atexit
import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, ClassVar

import cysqlite
from playhouse.cysqlite_ext import CySqliteDatabase

from sbtui.core.errors import SbError
from sbtui.core.home import state_dir

LOCK_WAIT_S = 30


def lock_home(mode: int) -> IO[str]:
    """Every process with a database open shares this lock until it closes the file; a restore takes it alone."""
    while True:
        path = state_dir("locks") / "home.lock"
        file = path.open("a")
        try:
            fcntl.flock(file, mode)
        except BlockingIOError:
            file.close()
            raise
        # A restore that ended meanwhile has put another home in its place.
        if path.exists() and os.path.samestat(path.stat(), os.fstat(file.fileno())):
            return file
        file.close()


class Database(CySqliteDatabase):  # type: ignore[misc]
    """`state/<name>.db`, opened on first use, with one connection a thread.

    Its schema is the numbered SQL files in `migrations/<name>/`; `user_version` counts those applied.
    """

    opened: ClassVar[set["Database"]] = set()

    def __init__(self, name: str, prepare: Callable[[cysqlite.Connection], None] | None = None) -> None:
        # Deleted text is overwritten, not left in free pages.
        pragmas = {"synchronous": "normal", "foreign_keys": 1, "secure_delete": "fast"}
        super().__init__(f"{name}.db", rank_functions=False, timeout=LOCK_WAIT_S, pragmas=pragmas)
        self.name = name
        self._prepare = prepare
        self._connections: list[cysqlite.Connection] = []
        self._in_use: IO[str] | None = None
        # The last connection to close folds the write-ahead log into the file.
        atexit.register(self.close)

    @property
    def path(self) -> Path:
        return state_dir() / f"{self.name}.db"

    @contextmanager
    def write(self) -> Iterator[None]:
        """One whole transaction. It takes the write lock at once: a deferred one fails rather than waits."""
        with self.atomic("IMMEDIATE"):
            # A newer `sb` may have migrated the file since this process opened it.
            self._version(self.connection())
            yield

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return list(self.execute_sql(sql, parameters))

    def close_all(self) -> None:
        """Closes every thread's connection, so that the next use opens the file that is then at `path`."""
        while self._connections:
            self._connections.pop().close()
        if self._in_use:
            self._in_use.close()
            self._in_use = None
        self._state = type(self._state)()  # type: ignore[has-type]

    def _connect(self) -> cysqlite.Connection:
        self._in_use = self._in_use or lock_home(fcntl.LOCK_SH)
        self.opened.add(self)
        self.database = str(self.path)
        try:
            connection: cysqlite.Connection = super()._connect()
        except cysqlite.DatabaseError as error:
            # A damaged index is simply made again, by a caller that looks for this error.
            if self.name == "runtime" and ("not a database" in str(error) or "malformed" in str(error)):
                raise SbError(
                    f"{self.path} is damaged. Run `sb restore FILE`, or move it away to start anew."
                ) from None
            raise
        try:
            if self._prepare:
                self._prepare(connection)
            self.migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._connections.append(connection)
        return connection

    @cached_property
    def scripts(self) -> list[Path]:
        return sorted((Path(__file__).parent / "migrations" / self.name).glob("*.sql"))

    def migrate(self, connection: cysqlite.Connection) -> None:
        if self._version(connection) == len(self.scripts):
            return
        from filelock import FileLock

        # Switching to WAL does not wait for other processes as a transaction does.
        with FileLock(self.path.with_suffix(".migrating")):
            done = self._version(connection)
            connection.pragma("journal_mode", "wal")
            for number, script in enumerate(self.scripts[done:], done + 1):
                sql = f"BEGIN IMMEDIATE; {script.read_text(encoding='utf-8')}; PRAGMA user_version={number}; COMMIT"
                try:
                    connection.executescript(sql)
                except cysqlite.Error as error:
                    # The index is left to the caller that makes it again.
                    if self.name != "runtime":
                        raise
                    raise SbError(
                        f"{self.path} could not be upgraded by {script.name}: {error}.\n"
                        "Nothing in it was lost. Check that the disk has room, or run `sb restore FILE`."
                    ) from None
                finally:
                    if connection.in_transaction:
                        connection.rollback()

    def _version(self, connection: cysqlite.Connection) -> int:
        version = int(connection.execute_scalar("PRAGMA user_version"))
        if version > len(self.scripts):
            raise SbError(f"{self.path} was written by a newer SecondBrain. Upgrade `sb` to open it.")
        return version
