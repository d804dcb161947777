"""What `sb serve` records: where it listens, and who began each of its sessions."""

from collections.abc import Iterator
from contextlib import contextmanager

from sbtui.core.home import state_dir
from sbtui.core.locks import is_locked, lock
from sbtui.store.runtime import runtime
from sbtui.store.sessions import Session, get_session, save_session
from sbtui.store.sqlite import marks

DEFAULT_PORT = 18789


@contextmanager
def announcing(address: str, port: int) -> Iterator[None]:
    """The lock tells a running server from one that was killed."""
    with lock(state_dir("locks") / f"serve-{port}.lock") as file:
        file.truncate(0)
        print(address, file=file, flush=True)
        yield


def running_address() -> str | None:
    running = filter(is_locked, sorted(state_dir("locks").glob("serve-*.lock")))
    return next((path.read_text().strip() for path in running), None)


def claim(session: Session, member: str, user_id: str = "") -> None:
    """Stores a new session as a member's, or as the owner's if `member` is empty."""
    if member:
        session.origin = "member"
    with runtime.write():
        save_session(session, "origin")
        runtime.rows("INSERT OR IGNORE INTO served_sessions VALUES (?, ?, ?)", session.id, member, user_id)


def begun_by(session_id: str) -> tuple[str, str]:
    """The member, and the client's label."""
    found = runtime.rows("SELECT member, user_id FROM served_sessions WHERE session_id = ?", session_id)
    return (found[0][0], found[0][1]) if found else ("", "")


def sessions_of(member: str, project_ids: list[str], count: int, skip: int) -> list[Session]:
    """Theirs in those projects, the latest first."""
    sql = (
        "SELECT id FROM served_sessions JOIN chat_sessions ON id = session_id WHERE member = ?"
        f" AND choices_json ->> 'project' IN ({marks(project_ids)})"
        " ORDER BY updated_at DESC LIMIT ? OFFSET ?"
    )
    found = runtime.rows(sql, member, *project_ids, count, skip)
    return [session for (session_id,) in found if (session := get_session(session_id))]
