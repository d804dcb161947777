"""Which file a path means, whether it is in the roots, and whether the reader may know of it."""

import os
from dataclasses import dataclass
from pathlib import Path

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.home import home_dir
from sbtui.notes.privacy import is_private
from sbtui.notes.sources import file_of, list_sources, path_of
from sbtui.policy.secrets import is_secret
from sbtui.tools.base import ToolContext

# These name private notes or hold copies of them.
INDISCREET = frozenset({".git", ".obsidian", ".sbignore", ".trash", "logseq"})


@dataclass(frozen=True)
class Place:
    file: Path
    """Absolute, with links resolved."""
    name: str
    """As the user and the model see it: a note's path, or relative to the working folder, or absolute."""
    in_roots: bool
    secret: bool


def is_too_wide(folder: Path) -> bool:
    """The user's home folder, and those above it, are never a root."""
    return Path.home().resolve().is_relative_to(folder)


def roots(scope: Scope) -> list[Path]:
    places = [*(source.path for source in list_sources()), *filter(None, [scope.folder])]
    return [place for place in places if not is_too_wide(place)]


def locate(path: str, context: ToolContext) -> Place:
    """The existing file or folder that `path` means. One that the reader may not know of is simply not there."""
    if found := existing(path, context):
        return found
    raise SbError(f"There is no file or folder at {path}.")


def existing(path: str, context: ToolContext) -> Place | None:
    if not path or "\0" in path:
        raise SbError("The path is empty or not valid.")
    as_written = [file_of(path), context.folder / os.path.expanduser(path)]  # noqa: PTH111
    # Lists of tasks leave out the source's name, so such a path is understood too.
    without_source = [source.folder / path for source in list_sources()]
    for candidates in (as_written, without_source):
        found = {
            os.path.realpath(file): file
            for file in candidates
            if file and os.path.exists(file) and not is_hidden(file, context.scope)  # noqa: PTH110
        }
        if len(found) > 1:
            raise SbError(f"{path} could mean {' or '.join(found)}. Give the absolute path.")
        if found:
            return place_of(found.popitem()[1], context)
    return None


def place_of(file: Path, context: ToolContext) -> Place:
    real = Path(os.path.realpath(file))
    relative = real.relative_to(context.folder) if real.is_relative_to(context.folder) else real
    return Place(
        file=real,
        name=path_of(real) or str(relative),
        in_roots=any(real.is_relative_to(root) for root in roots(context.scope)),
        secret=is_secret(str(real)) or is_secret(str(file)),
    )


def is_hidden(file: Path, scope: Scope) -> bool:
    if scope.private:
        return False
    real = Path(os.path.realpath(file))
    if is_own_record(real):
        return True
    inside = (path_of(real) or "").split("/")[1:]
    return ".git" in real.parts or not INDISCREET.isdisjoint(inside[:1]) or is_private(file)


def is_own_record(real: Path) -> bool:
    """`sb`'s config and state, which hold what every note says."""
    home = home_dir()
    return real.is_relative_to(home / "state") or real == home / "config.yaml"


def reading(place: Place) -> Action:
    return Action(
        effect="read",
        summary=f"Read {place.name}",
        targets=[str(place.file if place.file.is_dir() else place.file.parent)],
        in_roots=place.in_roots,
        always_asks="it may hold secrets" if place.secret else "",
    )
