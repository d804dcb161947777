"""What the user has typed but not sent, kept on disk so that neither an exit nor a kill loses it."""

import fcntl
import json
from itertools import count

from sbtui.core.home import state_dir


class Draft:
    """Each screen locks one slot, so two at once keep their own text. A new one takes over text left behind."""

    def __init__(self) -> None:
        folder = state_dir("drafts")
        left_behind = sorted(folder.glob("*.json"))
        for self._path in (path for paths in (left_behind, (folder / f"{n}.json" for n in count())) for path in paths):
            self._lock = self._path.with_suffix(".lock").open("w")
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            except BlockingIOError:
                self._lock.close()

    def load(self) -> tuple[str, dict[str, str]]:
        """The text, and the long pastes that markers in it stand for."""
        try:
            text, pastes = json.loads(self._path.read_bytes())
        except (FileNotFoundError, ValueError):
            return "", {}
        return text, pastes

    def save(self, text: str, pastes: dict[str, str]) -> None:
        if not text.strip():
            self._path.unlink(missing_ok=True)
            return
        fresh = self._path.with_suffix(".new")
        fresh.write_text(json.dumps([text, pastes]))
        fresh.replace(self._path)

    def close(self) -> None:
        self._lock.close()
