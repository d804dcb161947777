"""`move_note`: renames or moves a note, and mends the links to it and in it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.core.text import counted
from sbtui.notes import readers
from sbtui.notes.sources import file_of, source_of
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.files.editing import refuse_link
from sbtui.tools.files.proposals import Edit, guarded, propose
from sbtui.tools.files.text import TextFile
from sbtui.tools.files.walking import files_under
from sbtui.tools.files.writing import current, is_read_only
from sbtui.tools.paths import Place, check_path, hidden_among, locate, place_of, vacant
from sbtui.tools.vault.relinking import Move

LINKING = (*readers.MARKDOWN, ".txt", ".text", ".org", ".canvas")


class MoveNote(Strict):
    path: str
    to: str = Field(description="The new path, or a folder ending in /, or just a new name")


def _prepare(given: MoveNote, context: ToolContext) -> Prepared:
    old = locate(given.path, context)
    return guarded(f"Move {old.name}", old, context, lambda: _move(old, given, context))


def _move(old: Place, given: MoveNote, context: ToolContext) -> Prepared:
    refuse_link(old, given.path)
    source = source_of(old.file)
    vault = source.folder if source and source.path == source.folder else context.scope.folder
    if not vault or not old.file.is_relative_to(vault):
        raise SbError(f"{old.name} is not in a folder of notes or the working folder.")
    data = current(old.file, context)
    new = _new_place(old, given.to, vault, context)
    files = {*files_under([vault], ignoring=False), str(old.file)}
    files |= {str(file) for file in context.staged if file.is_relative_to(vault)}
    files -= {str(file) for file, staged in context.staged.items() if staged is None}
    start = len(str(vault)) + 1
    move = Move(str(old.file)[start:], str(new.file)[start:], [file[start:] for file in files])

    moved = data
    if old.file.name.lower().endswith(LINKING):
        with suppress(SbError):
            note = TextFile(data or b"", old.name)
            moved = note.holding(move.relinked(note.text, str(old.file)[start:])[0])
    edits, counts, skipped = [Edit(new, None, moved, Edit(old, data, None))], {}, []
    for file, before, note in _notes_that_may_link(sorted(files - {str(old.file)}), move, context):
        text, count = move.relinked(note.text, str(file)[start:])
        if not count:
            continue
        place = place_of(file, context)
        with suppress(SbError):
            if not is_read_only(file) and not place.secret:
                edits.append(Edit(place, before, note.holding(text)))
                counts[str(file)] = count
                continue
        skipped.append(f"{place.name} could not be changed, so its link to {old.name} is broken.")

    hidden = hidden_among([file for file in counts if os.path.lexists(file)], context.scope)
    told = [count for file, count in counts.items() if file not in hidden]
    done = f"Moved {old.name} to {new.name}"
    links = f" Updated {counted(sum(told), 'link')} in {counted(len(told), 'note')}." if told else ""
    output = Output(f"{done}.{links}", done, notices=skipped)
    adds_words = new.file.name != old.file.name or not new.file.parent.exists()
    return propose(f"Move {old.name} to {new.name}", edits, context, lambda: output, adds_words)


def _new_place(old: Place, to: str, vault: Path, context: ToolContext) -> Place:
    check_path(to)
    if to.startswith(("/", "~", "./", "../")):
        file = context.folder / os.path.expanduser(to)  # noqa: PTH111
    elif "/" in to or _is_folder(vault / to, context) or file_of(to):
        file = file_of(to) or vault / to
    else:
        file = old.file.with_name(to) if to not in (".", "..") else vault / to
    if to.endswith("/") or _is_folder(file, context):
        file /= old.file.name
    elif file.suffix.lower() != old.file.suffix.lower():
        if file.suffix.lower() in readers.SUFFIXES:
            raise SbError(f"A note keeps its format: the new name must end in {old.file.suffix}.")
        file = file.with_name(file.name + old.file.suffix)
    if any(sign in file.name and sign not in old.file.name for sign in "#|^[]"):
        raise SbError("A link cannot lead to a name with any of # | ^ [ ] in it. Choose another.")
    if not Path(os.path.realpath(file)).is_relative_to(vault):
        raise SbError(f"{to} is outside {vault}, where the links to the note could not follow it.")
    return vacant(file, context)


def _is_folder(path: Path, context: ToolContext) -> bool:
    return os.path.isdir(path) and not hidden_among([str(path)], context.scope)  # noqa: PTH112


def _notes_that_may_link(files: list[str], move: Move, context: ToolContext) -> Iterator[tuple[Path, bytes, TextFile]]:
    for file in (Path(file) for file in files if file.lower().endswith(LINKING)):
        with suppress(SbError):
            data = current(file, context) or b""
            # Finding the encoding is slow, and nearly every note is UTF-8.
            with suppress(UnicodeError):
                if not move.may_touch(data.decode()):
                    continue
            yield file, data, TextFile(data, file.name)


move_note = Tool(
    "move_note", "Move or rename a note. The links to it and in it are updated.", MoveNote, _prepare, "edits"
)
