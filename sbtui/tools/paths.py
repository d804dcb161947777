"""Which file a path means, whether it is in the roots, and whether the reader may know of it."""

# `os.path` answers False where `Path` raises: for a name that is too long, a loop of links or an unknown `~user`.
# ruff: noqa: PTH110, PTH111, PTH112, PTH113, PTH114
import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.home import home_dir, is_too_wide
from sbtui.core.text import shorten, well_formed
from sbtui.notes import privacy
from sbtui.notes.formats import MARKDOWN
from sbtui.notes.privacy import in_private_place
from sbtui.notes.sources import file_of, list_sources, path_of
from sbtui.policy.secrets import PROTECTED_FILES, PROTECTED_FOLDERS, is_secret, protection
from sbtui.tools.base import ToolContext
from sbtui.tools.vault import layout

# These name private notes or hold copies of them.
INDISCREET = (
    *(".git", ".obsidian", ".sbignore", ".trash", ".stversions"),
    *(f"logseq/{name}" for name in ("bak", "version-files", ".recycle", "config.edn", "pages-metadata.edn")),
)
LONGEST_PATH = 1000
LONGEST_NAME = 255


@dataclass(frozen=True)
class Place:
    file: Path
    """Absolute, with links resolved."""
    name: str
    """As the user and the model see it: a note's path, or relative to the working folder, or absolute."""
    in_roots: bool
    secret: bool
    given: Path
    """Absolute, before links are resolved."""


def roots(scope: Scope) -> list[Path]:
    places = [*(source.path for source in list_sources()), *filter(None, [scope.folder])]
    return [place for place in places if not is_too_wide(place)]


def locate(path: str, context: ToolContext) -> Place:
    """The existing file or folder that `path` means. One that the reader may not know of is simply not there."""
    if found := existing(path, context):
        return found
    raise SbError(f"There is no file or folder at {path}.")


def existing(path: str, context: ToolContext) -> Place | None:
    for candidates in (_as_written(path, context), _in_notes(path, context)):
        if found := _only(_known(candidates, context), path):
            return found
    return None


def destination(path: str, context: ToolContext) -> Place:
    """The file that a write to `path` goes to, which need not exist."""
    written = _as_written(path, context)
    # In a code project, README.md is the project's even if only the notes have one so far.
    in_notes = [] if "/" not in path and _is_for_project(context) else _in_notes(path, context)
    for candidates in (written, in_notes):
        if found := _only(_known(candidates, context), path):
            return found
    is_note = bool(in_notes) and Path(path).suffix.lower() in MARKDOWN and not _is_for_project(context)
    if is_note and "/" not in path:
        return vacant(layout.inbox(layout.main_vault(context.folder)) / path, context)
    for candidates in (written, in_notes if "/" in path else []):
        if found := _only([place_of(file, context) for file in candidates if _is_there(file.parent, context)], path):
            return vacant(found.given, context)
    return vacant(layout.main_vault(context.folder) / path if is_note and len(written) == 1 else written[0], context)


def vacant(file: Path, context: ToolContext) -> Place:
    """A place for a new file. A hosted model is refused a private place in the same words, taken or not."""
    place = place_of(file, context)
    nearest = next(path for path in (place.file, *place.file.parents) if os.path.lexists(path))
    is_gone = context.staged.get(place.file, b"") is None
    barred = (nearest == place.file and not is_gone) or (nearest != place.file and not os.path.isdir(nearest))
    if not context.scope.private:
        barred = barred or any(in_private_place(path) or _is_indiscreet(str(path)) for path in (file, place.file))
    if barred or context.staged.get(place.file) is not None:
        raise SbError(f"A new file cannot be made at {place.name}. Choose another path.")
    return place


def check_path(path: str) -> None:
    if not path.strip() or any(sign < " " for sign in path):
        raise SbError("The path is empty or not valid.")
    if len(path) > LONGEST_PATH or any(len(os.fsencode(name)) > LONGEST_NAME for name in path.split("/")):
        raise SbError(f"The path {shorten(path, 60)} is too long.")


def _as_written(path: str, context: ToolContext) -> list[Path]:
    check_path(path)
    return [*filter(None, [file_of(path)]), context.folder / os.path.expanduser(path)]


def _in_notes(path: str, context: ToolContext) -> list[Path]:
    """Lists of tasks leave out the source's name, and a new note is called by its name alone."""
    if path.startswith(("/", "~", "./")) or ".." in path.split("/"):
        return []
    files = [file for source in list_sources() if (file := file_of(f"{source.name}/{path}"))]
    if "/" not in path and not any(_is_there(file, context) for file in files):
        with suppress(SbError, OSError):
            return [layout.inbox(layout.main_vault(context.folder)) / path]
    return files


def _is_for_project(context: ToolContext) -> bool:
    """Whether a new Markdown file belongs to the working folder rather than to the notes."""
    folder = context.scope.folder
    if not folder or "code" not in context.settings.tool_sets:
        return False
    return not any(source.path == folder and layout.existing_inbox(folder) for source in list_sources())


def _is_there(file: Path, context: ToolContext) -> bool:
    real = Path(os.path.realpath(file))
    if not os.path.exists(real):
        return context.staged.get(real) is not None
    # What a hosted model sees of `a/../b` must not depend on whether a private `a` exists.
    named = file if os.path.exists(file) else real
    return context.staged.get(real, b"") is not None and not is_hidden(named, context.scope)


def _known(candidates: list[Path], context: ToolContext) -> list[Place]:
    places = [place_of(file, context) for file in candidates if _is_there(file, context)]
    context.located.update(
        well_formed(str(one.file)) for one in places if one.in_roots and not one.secret and os.path.isfile(one.file)
    )
    return places


def _only(places: list[Place], path: str) -> Place | None:
    found = {str(place.file): place for place in places}
    if len(found) > 1:
        raise SbError(f"{path} could mean {' or '.join(found)}. Give the absolute path.")
    return places[-1] if places else None


def place_of(file: Path, context: ToolContext) -> Place:
    real = Path(os.path.realpath(file))
    return Place(
        file=real,
        name=name_of(real, context.folder),
        in_roots=any(real.is_relative_to(root) for root in roots(context.scope)),
        secret=is_secret(str(real)) or is_secret(str(file)),
        given=file,
    )


def name_of(real: Path, folder: Path | None = None) -> str:
    return path_of(real) or str(real.relative_to(folder) if folder and real.is_relative_to(folder) else real)


def unused_name(path: Path) -> Path:
    """`path`, or if that is taken, the first that is free of `path-2`, `path-3`…"""
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if not os.path.lexists(name))


def is_hidden(file: Path, scope: Scope) -> bool:
    return bool(hidden_among([str(file)], scope))


def hidden_among(files: Collection[str], scope: Scope) -> set[str]:
    """Those of `files` that the reader may not know of."""
    if scope.private:
        return set()
    telling = {file for file in files if _is_indiscreet(os.path.realpath(file))}
    return telling | privacy.withheld_from(scope, files)


def _is_indiscreet(real: str) -> bool:
    folded = f"{real.casefold()}/"
    return any(f"/{name}/" in folded for name in INDISCREET) or is_own_record(Path(real))


def is_own_record(real: Path) -> bool:
    """`sb`'s config and state, which hold what every note says."""
    home = home_dir()
    return real.is_relative_to(home / "state") or real == home / "config.yaml"


def why_protected(file: Path, folder: Path | None = None) -> str:
    """Why a write to `file` always asks; empty if it does not. `folder` is the working folder."""
    real, home = Path(os.path.realpath(file)), home_dir()
    # The folders above a root do not count: a project may well be checked out under ~/.codex.
    tops = [*(source.folder for source in list_sources()), *filter(None, [folder])]
    holders = [top for top in tops if real.is_relative_to(top) and not is_too_wide(top)]
    top = min(holders, key=lambda holder: len(holder.parts), default=Path("/"))
    if Path(str(real).casefold()).is_relative_to(str(home).casefold()) and not real.is_relative_to(home / "vault"):
        return "it is one of sb's own files"
    if why := protection(str(real.relative_to(top))) or protection(file.name):
        return why
    if ".git" in real.parts:
        return PROTECTED_FOLDERS[".git"]
    if any(os.path.exists(parent / "SKILL.md") for parent in real.parents if parent.is_relative_to(top)):
        return "it is part of a skill"
    # AGENTS.md is often a link, and then its target grants as much.
    for name, why in (PROTECTED_FILES | PROTECTED_FOLDERS).items():
        links = (holder / name for holder in {*tops, real.parent} if os.path.islink(holder / name))
        if any(real.is_relative_to(os.path.realpath(link)) for link in links):
            return why
    return ""


def reading(place: Place) -> Action:
    return Action(
        effect="read",
        summary=f"Read {place.name}",
        targets=[str(place.file if os.path.isdir(place.file) else place.file.parent)],
        in_roots=place.in_roots,
        always_asks="it may hold secrets" if place.secret else "",
    )
