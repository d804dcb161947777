"""The sample notes: a copy of the bundled vault, moved in time to the present."""

import os
import re
import shutil
from datetime import date, datetime, time, timedelta
from hashlib import blake2b
from pathlib import Path

from sbtui.core.home import bundled, home_dir, state_dir
from sbtui.core.locks import lock

WRITTEN_ON = date(2027, 1, 4)
_ISO_DATE = r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)"


def sample_folder(today: date | None = None) -> Path:
    """Makes the copy on first use, and again each week for as long as nobody has changed it."""
    folder, marker = home_dir() / "vault", state_dir() / "sample"
    shift = timedelta(weeks=((today or date.today()) - WRITTEN_ON).days // 7)
    if folder.is_dir() and _marked(marker)[0] == str(shift.days):
        return folder
    with lock(marker.with_suffix(".lock")):
        days, digest = _marked(marker)
        if not folder.is_dir() or (days != str(shift.days) and digest == _digest(folder)):
            draft = state_dir() / "sample-draft"
            shutil.rmtree(draft, ignore_errors=True)
            _copy(draft, shift)
            digest = _digest(draft)
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
        marker.write_text(f"{shift.days} {digest}")
    return folder


def _marked(marker: Path) -> tuple[str, str]:
    days, _, digest = (marker.read_text() if marker.exists() else "").partition(" ")
    return days, digest


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def _digest(folder: Path) -> str:
    contents = [(str(file.relative_to(folder)), file.read_bytes()) for file in _files(folder)]
    return blake2b(repr(contents).encode(), digest_size=16).hexdigest()


def _copy(target: Path, shift: timedelta) -> None:
    def moved(text: str) -> str:
        return re.sub(_ISO_DATE, lambda day: str(date.fromisoformat(day[0]) + shift), text)

    origin = bundled("vault")
    target.mkdir()
    for file in _files(origin):
        if file.suffix in (".py", ".pyc"):
            continue
        copy = target / moved(str(file.relative_to(origin)))
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = moved(file.read_text(encoding="utf-8"))
        copy.write_text(text, encoding="utf-8")
        # "What changed last week?" should have an answer other than "everything, today".
        days = re.findall(rf"(?mi)^(?:updated|date|created): *({_ISO_DATE})", text) or re.findall(_ISO_DATE, copy.name)
        if days:
            written = min(datetime.combine(date.fromisoformat(max(days)), time(12)), datetime.now()).timestamp()
            os.utime(copy, (written, written))
