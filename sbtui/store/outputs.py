"""Command output that was too long for its result."""

import json
from typing import NamedTuple

from sbtui.store.runtime import new_id, runtime
from sbtui.store.sessions import Session

KEPT_A_SESSION = 10


class KeptOutput(NamedTuple):
    text: str
    notes: list[str]
    on_device: bool
    """Whether it was made for a reader of private notes."""


def keep_output(session: Session, output: KeptOutput) -> str:
    output_id = new_id("out")
    with runtime.write():
        runtime.rows(
            "INSERT INTO command_outputs VALUES (?, ?, ?, ?, ?)",
            *(output_id, session.id, output.on_device, json.dumps(output.notes), output.text),
        )
        runtime.rows(
            "DELETE FROM command_outputs WHERE rowid IN "
            "(SELECT rowid FROM command_outputs WHERE session_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(session.id, KEPT_A_SESSION),
        )
    return output_id


def kept_output(session: Session, output_id: str) -> KeptOutput | None:
    sql = "SELECT session_id, text, notes_json, on_device FROM command_outputs WHERE id = ?"
    for session_id, text, notes, on_device in runtime.rows(sql, output_id):
        if session_id in dict(session.segments):
            return KeptOutput(text, json.loads(notes), bool(on_device))
    return None
