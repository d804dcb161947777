import io
import subprocess
import sys
import tarfile
import threading
from pathlib import Path

import pytest

from sbtui.agent.sessions import list_sessions
from sbtui.core.errors import SbError
from sbtui.notes.ingest import ingest
from sbtui.store.backup import MARK, back_up, restore
from sbtui.store.knowledge import knowledge
from sbtui.store.runtime import runtime
from tests.support.sessions import assert_databases_are_sound, assert_history_is_whole, stored

FILE = Path("backup.tar.gz")


def titles():
    return [session.title for session in list_sessions().sessions]


def test_a_restore_brings_home_back_and_keeps_the_one_it_replaces(home, tmp_path, write_notes):
    stored("before", "a")
    ingest([write_notes({"a.md": "# A\n\ntext\n"})], embed=False)
    (tmp_path / "dotfile.yaml").write_text("top_k: 3\n")
    (home / "config.yaml").symlink_to(tmp_path / "dotfile.yaml")
    script = write_notes({"skills/x/cache/run.sh": "true"}, folder="home") / "skills/x/cache/run.sh"
    script.chmod(0o700)
    assert back_up(FILE).sessions == 1
    stored("after", "b")
    script.unlink()

    result = restore(FILE)
    assert titles() == ["before"]
    assert knowledge.rows("SELECT count(*) FROM notes") == [(1,)]
    assert runtime.rows("PRAGMA journal_mode") == [("wal",)]
    assert (home / "config.yaml").readlink() == tmp_path / "dotfile.yaml"
    assert [path.stat().st_mode & 0o777 for path in (FILE, home, script)] == [0o600, 0o700, 0o700]
    assert b"after" in Path(result.replaced_home, "state/runtime.db").read_bytes()
    with pytest.raises(SbError, match="already exists"):
        back_up(FILE)


def test_a_backup_made_during_writes_is_consistent():
    session, stop = stored("q", "a"), threading.Event()

    def write():
        while not stop.is_set():
            stored("q" * 500, "a" * 500, session=session)

    writer = threading.Thread(target=write)
    writer.start()
    try:
        for _ in range(3):
            back_up(FILE, replace=True)
    finally:
        stop.set()
        writer.join()
    restore(FILE)
    assert_databases_are_sound()
    assert_history_is_whole(session)
    [(messages,)] = runtime.rows("SELECT count(*) FROM chat_messages")
    assert list_sessions().sessions[0].message_count == messages > 2


@pytest.mark.parametrize("database", ["runtime", "knowledge"])
def test_a_restore_is_refused_while_another_process_has_a_database_open(database):
    back_up(FILE)
    stored("newer", "a")
    code = f"from sbtui.store.{database} import {database} as db; db.connection(); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(SbError, match="is in use"):
            restore(FILE)
        other.kill()
    assert titles() == ["newer"]
    restore(FILE)
    assert titles() == []


def archive_of(files, headers):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", pax_headers=headers) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


DAMAGE = {
    "empty": lambda data: b"",
    "text": lambda data: b"hello",
    "cut in half": lambda data: data[: len(data) // 2],
    "cut at the end": lambda data: data[:-3],
    "a changed byte": lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
    "another archive": lambda data: archive_of({"state/runtime.db": b""}, {}),
    "no database": lambda data: archive_of({"config.yaml": b""}, MARK),
    "a broken database": lambda data: archive_of({"state/runtime.db": b"x" * 5000}, MARK),
    "a path outside": lambda data: archive_of({"../../outside": b"x"}, MARK),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_foreign_archive_changes_nothing(damage, tmp_path):
    back_up(FILE)
    stored("kept", "a")
    FILE.write_bytes(DAMAGE[damage](FILE.read_bytes()))
    with pytest.raises(SbError, match="Nothing was changed"):
        restore(FILE)
    assert titles() == ["kept"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "work"]


def test_a_backup_from_a_newer_version_is_refused():
    runtime.rows("PRAGMA user_version = 999")
    back_up(FILE)
    with pytest.raises(SbError, match="newer SecondBrain"):
        restore(FILE)
