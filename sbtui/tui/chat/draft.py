"""What the user has typed but not sent, kept on disk so that neither an exit nor a kill loses it."""

import json
from itertools import chain, count

from sbtui.core.home import state_dir
from sbtui.core.locks import try_lock


class Draft:
    """Each screen locks one slot, so two at once keep their own text. A new one takes over text left behind."""

    def __init__(self) -> None:
        folder = state_dir("drafts")
        left_behind = sorted(folder.glob("*.json"))
        for path in chain(left_behind, (folder / f"{number}.json" for number in count())):
            if held := try_lock(path.with_suffix(".lock")):
                self._path, self._lock = path, held
                return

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
