"""The folders and files that the user registered, and the record of each ingest."""

import time
from pathlib import Path

from sbtui.store.runtime import runtime

KEPT_RUNS = 100


def registered() -> list[tuple[str, str, str]]:
    """Name, path and folder of each source, oldest first."""
    return runtime.rows("SELECT name, path, folder FROM sources ORDER BY id")


def register(path: Path, folder: Path) -> None:
    """Names the source after `folder`; another folder of that name gets `-2`. Single files of one folder share it."""
    with runtime.write():
        owners = {name.casefold(): owner for name, _, owner in registered()}
        name = base = folder.name or "root"
        number = 1
        while owners.get(name.casefold(), str(folder)) != str(folder):
            number += 1
            name = f"{base}-{number}"
        runtime.rows("DELETE FROM sources WHERE folder = ? AND path != folder", str(path))
        runtime.rows(
            "INSERT OR IGNORE INTO sources (name, path, folder, added_at) VALUES (?, ?, ?, ?)",
            *(name, str(path), str(folder), time.time()),
        )


def unregister(path: Path) -> None:
    with runtime.write():
        runtime.rows("DELETE FROM sources WHERE path = ?", str(path))


def start_run() -> int:
    with runtime.write():
        run: int = runtime.rows("INSERT INTO ingest_runs (started_at) VALUES (?) RETURNING id", time.time())[0][0]
        runtime.rows("DELETE FROM ingest_runs WHERE id <= ?", run - KEPT_RUNS)
    return run


def finish_run(run: int, report_json: str) -> None:
    with runtime.write():
        runtime.rows(
            "UPDATE ingest_runs SET finished_at = ?, report_json = ? WHERE id = ?", time.time(), report_json, run
        )


def last_finished() -> float | None:
    finished: float | None = runtime.rows("SELECT max(finished_at) FROM ingest_runs")[0][0]
    return finished
