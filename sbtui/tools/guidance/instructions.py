"""Standing instructions: the `AGENTS.md` files of home, of trusted sources and of the working folder."""

import os
import stat
from dataclasses import dataclass, field
from pathlib import Path

from sbtui.context.workspace import instructions_file
from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.home import home_dir, is_too_wide
from sbtui.core.text import well_formed
from sbtui.notes.formats import read_plain
from sbtui.notes.sources import list_sources
from sbtui.store import trust
from sbtui.tools.guidance.skills import is_own_file
from sbtui.tools.paths import is_hidden

MOST_BYTES = 32 * 1024


@dataclass
class Standing:
    texts: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def standing_instructions(scope: Scope) -> Standing:
    """The most general first, so that the nearest has the last word."""
    found, room = Standing(), MOST_BYTES
    for folder, top in _folders(scope).items():
        if not (file := instructions_file(folder)):
            continue
        name, real = well_formed(str(file)), well_formed(os.path.realpath(file))
        if real in found.files:
            continue
        try:
            if top and not is_own_file(file, top):
                raise SbError("it is a link to a secret, or to a file outside the folder.")
            text = read_plain(file).strip().encode()
            if is_hidden(file, scope):
                raise SbError("it is private, and this provider is hosted.")
        except SbError as error:
            found.notices.append(f"{name} is left out: {error}")
            continue
        if len(text) > room:
            found.notices.append(
                f"{name} is cut short: standing instructions may take {MOST_BYTES // 1024} KiB in all."
            )
        if text := text[:room]:
            room -= len(text)
            found.texts.append(f"Standing instructions from {name}:\n\n{text.decode(errors='ignore')}")
            found.files.append(real)
    return found


def _folders(scope: Scope) -> dict[Path, Path | None]:
    """Each folder to look in, with the one that its file may not lead out of."""
    trusted = trust.trusted("instructions")
    folders: dict[Path, Path | None] = {home_dir(): None}
    folders |= {source.path: source.path for source in list_sources() if source.path in trusted}
    if scope.folder:
        upward = [folder for folder in (scope.folder, *scope.folder.parents) if not is_too_wide(folder)]
        top = next((folder for folder in upward if _is_repository(folder)), scope.folder)
        folders |= {folder: top for folder in reversed(upward) if folder.is_relative_to(top)}
    return folders


def _is_repository(folder: Path) -> bool:
    """Not in a shared folder such as /tmp, where anyone could have put one."""
    marked = os.path.isfile(folder / ".git") or os.path.isfile(folder / ".git/HEAD")  # noqa: PTH113
    return marked and not folder.stat().st_mode & stat.S_ISVTX
