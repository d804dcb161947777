"""What answers rest on: who may read what, the passages they were given, and how their citations held up."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from sbtui.core.model import Record


@dataclass(frozen=True)
class Scope:
    """The reader's rights. Every read of notes or files takes one."""

    private: bool
    """Whether private notes may be read: by the owner and by providers on the device."""
    folder: Path | None = None
    """The working folder, if it is a root beside the sources."""
    within: tuple[str, ...] | None = None
    """For a project member, who is never given `private`: the only files and folders that exist."""

    @property
    def is_members(self) -> bool:
        return self.within is not None

    def outside(self, files: Iterable[str]) -> set[str]:
        """Those of `files` that are not `within`, as they are named or where their links lead."""
        if self.within is None:
            return set()
        tops, readings = tuple(f"{top}/" for top in self.within), (os.path.normpath, os.path.realpath)
        return {file for file in files if not all(f"{read(file)}/".startswith(tops) for read in readings)}


OWNER = Scope(private=True)


class Filters(Record):
    """Narrows a search. A note must match every field that is set."""

    tags: list[str] = []
    paths: list[str] = []
    """Globs, with or without the source's name; any one may match."""
    also_paths: list[str] = []
    """The same, for a tool call that narrows a turn which has `paths` already."""
    where: dict[str, str] = {}
    since: date | None = None
    until: date | None = None
    project: str = ""
    """A project's id. `notes.membership` says what is of it."""


class Passage(Record):
    """Text that can be cited: lines of a note or file, a web page, or a total that a tool worked out."""

    n: int = 0
    """Its citation number in a session; 0 until a turn is given it."""
    kind: Literal["note", "web", "total"] = "note"
    path: str
    """The source's name and the path inside it; for a web page, its address."""
    anchor: str
    title: str
    line: int = 0
    end_line: int = 0
    text: str
    score: float = 0.0
    file: str = ""
    """The absolute path. It is the label that privacy checks, and what an editor opens."""
    about: str = ""
    """Facts from outside `text` that also hold for it, such as frontmatter, as `key: value` lines."""


CitationStatus = Literal["ok", "mismatch", "unknown"]


class Citation(Record):
    """A supplied passage that a reply cites."""

    passage: Passage
    status: CitationStatus


class CitationWarning(Record):
    marker: str
    """As written in the reply: `[7]`, or the name of a note."""
    status: CitationStatus
    reason: str
    offset: int
    """Where the marker starts in the reply, in characters."""
