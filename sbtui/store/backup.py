"""All of home as one `.tar.gz`, and back."""

import gzip
import os
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import cysqlite

from sbtui.core.errors import SbError
from sbtui.core.home import home_dir, state_dir
from sbtui.core.locks import try_lock
from sbtui.core.model import Record
from sbtui.core.saving import check_destination, private_file
from sbtui.store.runtime import runtime
from sbtui.store.sqlite import LOCK_WAIT_S, Database, home_lock_file

MARK = {"comment": "secondbrain.backup"}
RUNTIME, INDEX = "state/runtime.db", "state/knowledge.db"
# What only a running process needs, and the databases, which are copied through SQLite.
LEFT_OUT = (
    *(f"state/{name}" for name in ("locks", "cache", "*.lock", "*.log", "*/*.log", "*.migrating", "*.db", "*.db-*")),
    ".sb-*.tmp",
)


class BackedUp(Record):
    file: str
    bytes: int
    sessions: int


class Restored(Record):
    home: str
    sessions: int
    replaced_home: str
    """Where the home that was there is kept."""


def back_up(file: Path, replace: bool = False) -> BackedUp:
    """Each database is copied as of one moment, while other processes go on writing."""
    check_destination(file, replace)
    runtime.connection()  # so that there is one, and no restore runs meanwhile
    home = home_dir()
    with (
        TemporaryDirectory(dir=state_dir("cache")) as scratch,
        private_file(file) as output,
        tarfile.open(fileobj=output, mode="w:gz", compresslevel=1, pax_headers=MARK) as archive,
    ):
        copy = _snapshot(home / RUNTIME, Path(scratch))
        with closing(cysqlite.connect(str(copy))) as connection:
            sessions = _count_sessions(connection)
        archive.add(copy, RUNTIME)
        # An index that is damaged is made again from the notes.
        with suppress(cysqlite.Error):
            if (home / INDEX).exists():
                archive.add(_snapshot(home / INDEX, Path(scratch)), INDEX)
        for path in _contents(home, home):
            if path != file.resolve():
                _add(archive, path, str(path.relative_to(home)))
    return BackedUp(file=str(file.absolute()), bytes=file.stat().st_size, sessions=sessions)


def restore(file: Path) -> Restored:
    """Unpacks and checks the backup beside home, and only then swaps the two."""
    home = home_dir()
    for database in Database.opened:
        database.close_all()
    if not (held := try_lock(home_lock_file())):
        raise SbError(f"{home} is in use by another sb. Close each one first, and run `sb worker stop`.")
    with held, TemporaryDirectory(dir=home.parent, prefix=f".{home.name}-restoring-") as scratch:
        staged = Path(scratch) / "home"
        try:
            _unpack(file, staged)
            sessions = _make_ready(file, staged)
        except (tarfile.TarError, gzip.BadGzipFile, EOFError, zlib.error, cysqlite.Error):
            raise SbError(f"{file} is damaged, or is not a backup that sb made. Nothing was changed.") from None
        kept = Path(mkdtemp(dir=home.parent, prefix=f"{home.name}.replaced-{datetime.now():%Y%m%d-%H%M%S}-"))
        home.rename(kept)
        try:
            staged.rename(home)
        except OSError:
            raise SbError(f"Another sb started during the restore. Your old home is at {kept}; run it again.") from None
    return Restored(home=str(home), sessions=sessions, replaced_home=str(kept))


def _disarm(connection: cysqlite.Connection) -> None:
    """Ends all that could act, or let someone in, on the strength of an old record. It runs before the swap."""
    connection.execute("UPDATE approvals SET status = 'cancelled' WHERE status = 'pending' AND kind = 'tool'")
    connection.execute("UPDATE automations SET status = 'paused', next_run_at = NULL")
    connection.execute("DELETE FROM api_tokens")
    connection.execute("DELETE FROM shares")
    connection.execute(
        "UPDATE background_agent_sessions SET cancelling = 1 WHERE status IN ('queued', 'running', 'waiting')"
    )


def _snapshot(database: Path, folder: Path) -> Path:
    copy = folder / database.name
    with closing(cysqlite.connect(str(database), timeout=LOCK_WAIT_S)) as connection:
        # Unlike a copy of its pages, this carries nothing of deleted rows.
        connection.execute("VACUUM INTO ?", (str(copy),))
    with closing(cysqlite.connect(str(copy))) as connection:
        connection.pragma("journal_mode", "wal")
    return copy


def _contents(folder: Path, home: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("*")):
        if not any(Path("/", path.relative_to(home)).match(f"/{pattern}") for pattern in LEFT_OUT):
            yield path
            if path.is_dir() and not path.is_symlink():
                yield from _contents(path, home)


def _add(archive: tarfile.TarFile, path: Path, name: str) -> None:
    with suppress(FileNotFoundError):  # a running sb has removed it
        if path.is_symlink() or path.is_dir():
            archive.add(path, name, recursive=False)
        elif path.is_file():
            # Measured once it is open, in case it is replaced meanwhile.
            with path.open("rb") as file:
                archive.addfile(archive.gettarinfo(arcname=name, fileobj=file), file)


def _unpack(file: Path, folder: Path) -> None:
    with gzip.open(file) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        if archive.pax_headers != MARK:
            raise tarfile.ReadError
        folder.mkdir(mode=0o700)
        archive.extractall(folder, filter=_checked)
        # gzip compares its checksum only at the end of the stream.
        while stream.read(2**20):
            pass
    if not (folder / RUNTIME).is_file() or (folder / RUNTIME).resolve() != folder / RUNTIME:
        raise tarfile.ReadError
    (folder / "state").chmod(0o700)


def _checked(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo:
    """Nothing is written outside `folder`, but a link may point outside it, as to a config kept with dotfiles."""
    safe = (tarfile.tar_filter if member.issym() else tarfile.data_filter)(member, folder)
    return safe.replace(uid=os.getuid(), gid=os.getgid(), uname="", gname="")


def _make_ready(file: Path, staged: Path) -> int:
    with closing(cysqlite.connect(str(staged / RUNTIME))) as connection:
        if connection.pragma("user_version") > len(runtime.scripts):
            raise SbError(f"{file} was made by a newer SecondBrain. Upgrade `sb` to restore it.")
        if connection.execute_scalar("PRAGMA quick_check(1)") != "ok":
            raise tarfile.ReadError
        runtime.migrate(connection)
        _disarm(connection)
        return _count_sessions(connection)


def _count_sessions(connection: cysqlite.Connection) -> int:
    return int(connection.execute_scalar("SELECT count(*) FROM chat_sessions WHERE parent_id IS NULL"))
