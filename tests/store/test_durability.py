"""Nothing is lost to a kill, to other processes, or to an upgrade."""

import subprocess
from contextlib import closing

import cysqlite
import pytest

from sbtui.core.errors import SbError
from sbtui.store.runtime import runtime
from tests.support.chats import notes, open_chat, turn  # noqa: F401
from tests.support.sessions import (
    SB,
    assert_databases_are_sound,
    kill_turns,
    stored,
    texts_of,
)


@pytest.mark.usefixtures("notes", "own_host")
async def test_a_turn_killed_at_any_point_loses_nothing(model_server):
    assert await kill_turns(model_server, 20) >= 5


@pytest.mark.usefixtures("own_host")
def test_eight_processes_share_a_new_home():
    processes = [
        subprocess.Popen(
            [SB, "chat", "--session", f"s{number}", "When does Alpha ship?"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        for number in range(8)
    ]
    for process in processes:
        errors = process.communicate()[1]
        assert process.returncode == 0, errors
        assert "locked" not in errors
    assert runtime.rows("SELECT count(*), sum(message_count) FROM chat_sessions") == [(8, 16)]
    assert_databases_are_sound()


def upgrade():
    with closing(cysqlite.connect(str(runtime.path))) as newer:
        newer.execute("PRAGMA user_version = 999")


def test_a_newer_database_is_refused_untouched(sb):
    stored("q", "a")
    runtime.close_all()
    upgrade()
    before = runtime.path.read_bytes()
    assert "newer SecondBrain" in sb("chat", "hello", code=1).err
    assert runtime.path.read_bytes() == before


def test_a_running_process_stops_before_its_next_write():
    session = stored("q", "a")
    upgrade()
    with pytest.raises(SbError, match="newer SecondBrain"):
        stored("q2", "a2", session=session)
    assert texts_of(session) == ["q", "a"]


def test_a_damaged_database_is_named_with_the_way_out():
    runtime.path.write_bytes(b"x" * 9000)
    with pytest.raises(SbError, match=r"is damaged\. Run `sb restore"):
        stored("q", "a")


def test_an_upgrade_that_fails_says_why_and_changes_nothing(tmp_path, monkeypatch):
    session = stored("q", "a")
    runtime.close_all()
    (script := tmp_path / "999_wrong.sql").write_text("DELETE FROM chat_messages; DROP TABLE missing;")
    with monkeypatch.context() as patch:
        patch.setattr(runtime, "scripts", [*runtime.scripts, script])
        with pytest.raises(SbError, match=r"999_wrong\.sql: .*no such table: missing"):
            stored("q2", "a2")
    assert texts_of(session) == ["q", "a"]
