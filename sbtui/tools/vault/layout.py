"""Where a vault keeps new notes and daily notes, going by its own settings and what is already there."""

import os
import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.notes.formats import read_plain
from sbtui.notes.sources import list_sources
from sbtui.notes.vaults import obsidian_settings

NAME_BYTES = 120
_INBOX = re.compile(r"[\d\W_]{0,8}inbox\W*", re.IGNORECASE)
_DAY_FILE = re.compile(r"((?:19|20)\d\d)([-_.]?)(0\d|1[0-2])\2([0-3]\d)\.md")
_MOMENT = re.compile(r"\[([^\]]*)\]|YYYY|YY|GGGG|gggg|M{1,4}|Do|DDDD|DD?|d{2,4}|WW?|ww?|Q|HH|mm")
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\x7f\\/:*?"<>|#^\[\]%]')


def main_vault(working_folder: Path | None = None) -> Path:
    """The source that gets new notes: the one that `sb` was started in, else a vault, else the first."""
    folders = [source.folder for source in list_sources() if source.path == source.folder and source.path.is_dir()]
    if not folders:
        raise SbError("There is no folder of notes to write to. Add one with `sb ingest FOLDER`.")
    return min(
        folders,
        key=lambda folder: (
            not ((folder / ".obsidian").is_dir() or is_logseq(folder) or existing_inbox(folder)),
            not (working_folder and working_folder.is_relative_to(folder)),
        ),
    )


def is_logseq(vault: Path) -> bool:
    return (vault / "logseq/config.edn").is_file()


def inbox(vault: Path) -> Path:
    return existing_inbox(vault) or inside(vault, "pages" if is_logseq(vault) else "inbox")


def existing_inbox(vault: Path) -> Path | None:
    app = obsidian_settings(vault, "app.json")
    if app.get("newFileLocation") == "folder" and app.get("newFileFolderPath"):
        return inside(vault, str(app["newFileFolderPath"]))
    named = (path for path in sorted(vault.iterdir()) if _INBOX.fullmatch(path.name))
    return next((path for path in named if path.is_dir() and not path.is_symlink()), None)


def inside(vault: Path, path: str) -> Path:
    """`path` comes from the vault's settings, which someone else may have written."""
    real = Path(os.path.realpath(vault / path.replace("\0", "").strip("/")))
    if not real.is_relative_to(vault) or any(part.startswith(".") for part in real.relative_to(vault).parts):
        raise SbError(f"{path} leads out of the notes in {vault}. Check the vault's settings and links.")
    return real


def file_name(title: str) -> str:
    """`title` without what a file system or a wikilink cannot hold."""
    name = " ".join(_UNSAFE_IN_NAMES.sub(" ", title).split())
    return name.encode(errors="ignore")[:NAME_BYTES].decode(errors="ignore").strip(". …") or "Untitled"


def daily_note(vault: Path, now: datetime) -> tuple[Path, str]:
    """Today's note, and what it starts with if it is new."""
    if daily := obsidian_settings(vault, "daily-notes.json"):
        name = moment(str(daily.get("format") or "YYYY-MM-DD"), now)
        file = inside(vault, f"{daily.get('folder') or ''}/{name}.md")
        return file, _from_template(vault, str(daily.get("template") or ""), file.stem, now)
    if is_logseq(vault):
        config = read_plain(vault / "logseq/config.edn")
        form = _edn(config, "journal/file-name-format") or "yyyy_MM_dd"
        name = moment(form.replace("y", "Y").replace("d", "D").replace("E", "d"), now)
        return inside(vault, f"{_edn(config, 'journals-directory') or 'journals'}/{name}.md"), ""
    file = inside(vault, now.strftime(_usual_daily_path(vault)))
    return file, f"# {now:%Y-%m-%d}\n\n"


def _edn(config: str, key: str) -> str:
    found = re.search(rf'^[^;\n]*:{re.escape(key)}\s+"([^"]*)"', config, re.MULTILINE)
    return found[1] if found else ""


def _usual_daily_path(vault: Path) -> str:
    """As a `strftime` format: the form that most of the notes named after a day have."""
    from sbtui.tools.files.walking import folders_under

    forms = Counter[str]()
    for folder, names in folders_under(vault, ignoring=False):
        for found in filter(None, map(_DAY_FILE.fullmatch, names)):
            year, dash, month, day = found.groups()
            with suppress(ValueError):
                then = datetime(int(year), int(month), int(day))
                dated = {then.strftime(form): form for form in ("%Y", "%m", "%Y-%m", "%B", "%m-%B", "%m %B")}
                parts = [dated.get(part, part.replace("%", "%%")) for part in folder[len(str(vault)) :].split("/")]
                forms["/".join([*parts, f"%Y{dash}%m{dash}%d.md"])] += 1
    # Meetings are often named after their day too.
    likely = [form for form, _ in forms.most_common() if re.search("daily|journal|diary", form, re.IGNORECASE)]
    return next(iter([*likely, *dict(forms.most_common())]), "daily/%Y-%m-%d.md")


def _from_template(vault: Path, template: str, title: str, now: datetime) -> str:
    try:
        text = read_plain(inside(vault, template.removesuffix(".md") + ".md"))
    except SbError:
        return ""
    usual = {"date": "YYYY-MM-DD", "time": "HH:mm"}
    return re.sub(
        r"\{\{ *(date|time|title) *(?::([^{}\n]+))?\}\}",
        lambda field: title if field[1] == "title" else moment(field[2] or usual[field[1]], now),
        text,
    )


def moment(form: str, now: datetime) -> str:
    """`now` in a moment.js format, which is what Obsidian's settings hold."""
    year, week, _ = now.isocalendar()
    # moment's own weeks start on Sunday, and the first is the one with 1 January in it.
    saturday = datetime.fromordinal(now.toordinal() + (5 - now.weekday()) % 7)
    local_week = (saturday.timetuple().tm_yday + 6) // 7
    ordinal = "th" if now.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(now.day % 10, "th")
    codes = {"YYYY": "Y", "YY": "y", "MMMM": "B", "MMM": "b", "MM": "m", "DDDD": "j", "DD": "d"}
    codes |= {"dddd": "A", "ddd": "a", "HH": "H", "mm": "M"}
    values: dict[str, object] = {token: now.strftime(f"%{code}") for token, code in codes.items()}
    values |= {"M": now.month, "D": now.day, "Do": f"{now.day}{ordinal}", "dd": f"{now:%a}"[:2]}
    values |= {"Q": (now.month + 2) // 3, "GGGG": year, "W": week, "WW": f"{week:02}"}
    values |= {"gggg": saturday.year, "w": local_week, "ww": f"{local_week:02}"}
    return _MOMENT.sub(lambda token: str(values.get(token[0], token[1])), form)
