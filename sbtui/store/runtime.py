"""`runtime.db` holds all that must last, in one file, because a commit is not atomic across two."""

import os
from pathlib import Path

import cysqlite

from sbtui.core.errors import SbError
from sbtui.store.sqlite import Database


class Runtime(Database):
    """Unlike the index it cannot be made again, so each fault in it is put to the user."""

    def _prepare(self, connection: cysqlite.Connection) -> None:
        try:
            super()._prepare(connection)
        except cysqlite.DatabaseError as error:
            if "not a database" not in str(error) and "malformed" not in str(error):
                raise
            raise SbError(f"{self.path} is damaged. Run `sb restore FILE`, or move it away to start anew.") from None

    def _apply(self, connection: cysqlite.Connection, script: Path, number: int) -> None:
        try:
            super()._apply(connection, script, number)
        except cysqlite.Error as error:
            raise SbError(
                f"{self.path} could not be upgraded by {script.name}: {error}.\n"
                "Nothing in it was lost. Check that the disk has room, or run `sb restore FILE`."
            ) from None


runtime = Runtime("runtime")


def new_id(prefix: str) -> str:
    return f"{prefix}_{os.urandom(6).hex()}"
