"""What the Work Graph reads of sessions: what they drew on, and what they made."""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sbtui.store.runtime import runtime
from sbtui.store.sqlite import LISTED, listed

OUTPUT_CHARS = 400


class Made(NamedTuple):
    session_id: str
    kind: str
    """`file`, or `final_output`."""
    content: str
    """The file's path, or the start of the text."""


def files_behind(session_ids: Iterable[str]) -> defaultdict[str, set[str]]:
    """The files that each session drew on. A branch shares its history, so those of its whole family count."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for session_id, file in runtime.rows(
        "SELECT own.id, file FROM chat_sessions AS own JOIN chat_sessions AS kin USING (family_id)"
        f" JOIN session_files ON session_id = kin.id WHERE own.id IN {LISTED}",
        listed(session_ids),
    ):
        found[session_id].add(file)
    return found


def naming_private(session_ids: Iterable[str]) -> set[str]:
    """Those with a message from which a private note's name was struck. The title, as typed, may still have it."""
    rows = runtime.rows(
        f"SELECT own.id FROM chat_sessions AS own WHERE own.id IN {LISTED} AND EXISTS ("
        " SELECT 1 FROM chat_sessions AS kin JOIN session_events ON session_id = kin.id"
        " WHERE kin.family_id = own.family_id AND type = 'turn.context' AND payload_json ->> 'withheld')",
        listed(session_ids),
    )
    return {row[0] for row in rows}


def job_statuses(session_ids: Iterable[str]) -> dict[str, str]:
    sql = f"SELECT id, status FROM background_agent_sessions WHERE id IN {LISTED}"
    return dict(runtime.rows(sql, listed(session_ids)))


def made_by(session_ids: Iterable[str]) -> list[Made]:
    """The files that these sessions wrote, newest first; then the artifacts of those that ran in the background."""
    ids = listed(session_ids)
    written = runtime.rows(
        "SELECT session_id, file FROM file_changes JOIN change_sets ON change_sets.id = set_id"
        f" WHERE session_id IN {LISTED} AND NOT undone ORDER BY file_changes.id DESC",
        ids,
    )
    artifacts = runtime.rows(
        "SELECT session_id, iif(kind = 'claimed_file', 'file', kind),"
        f" iif(kind = 'claimed_file', content, substr(content, 1, {OUTPUT_CHARS}))"
        f" FROM background_agent_artifacts WHERE session_id IN {LISTED} ORDER BY id DESC",
        ids,
    )
    files = [Made(session_id, "file", os.fsdecode(file)) for session_id, file in written]
    return list(dict.fromkeys([*files, *map(Made._make, artifacts)]))
