"""The folders that the user trusts, and for what."""

import time
from pathlib import Path
from typing import Literal

from sbtui.core.text import well_formed
from sbtui.store.runtime import runtime

Subject = Literal["instructions", "mcp"]


def trusted(subject: Subject) -> dict[Path, str]:
    """Each folder, with the digest of what was trusted in it."""
    rows = runtime.rows("SELECT folder, digest FROM trusted_folders WHERE subject = ? ORDER BY folder", subject)
    return {Path(folder): digest for folder, digest in rows}


def grant(folder: Path, digests: dict[Subject, str]) -> None:
    with runtime.write():
        for subject, digest in digests.items():
            row = (well_formed(str(folder)), subject, digest, time.time())
            runtime.rows("INSERT OR REPLACE INTO trusted_folders VALUES (?, ?, ?, ?)", *row)


def revoke(folder: Path) -> bool:
    """Whether it was trusted."""
    with runtime.write():
        return bool(runtime.rows("DELETE FROM trusted_folders WHERE folder = ? RETURNING 1", well_formed(str(folder))))
