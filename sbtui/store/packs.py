"""The context packs that were built, each with the notes that it drew on."""

import json
import time
from collections.abc import Iterable

from sbtui.store.runtime import runtime


def save_pack(pack_id: str, intent: str, pack_json: str, notes: Iterable[str]) -> None:
    with runtime.write():
        runtime.rows(
            "INSERT INTO context_packs (id, intent, pack_json, notes_json, created_at) VALUES (?, ?, ?, ?, ?)",
            *(pack_id, intent, pack_json, json.dumps(sorted(notes)), time.time()),
        )
