"""What the tools that change files share: the preview, the reasons to ask, and a result that gives nothing away."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sbtui.context.labels import Labels
from sbtui.core.errors import SbError
from sbtui.core.text import well_formed
from sbtui.notes import readers
from sbtui.notes.privacy import in_private_place, is_private, private_among, private_files
from sbtui.notes.readers.frontmatter import read_properties
from sbtui.notes.sources import source_of
from sbtui.store import history
from sbtui.store.events import inode_of
from sbtui.store.sessions import Session
from sbtui.tools.base import Output, Prepared, ToolContext, in_thread
from sbtui.tools.files.text import unified_diff
from sbtui.tools.files.writing import Author, Change, WriteError, apply, is_read_only, write_action
from sbtui.tools.paths import Place, hidden_among

MAKES_PUBLIC = "a private note would no longer be private"
FROM_PRIVATE = "this session has read a private note, and this file is not private"
# As Codex's event format names them.
_KINDS = {"created": "add", "edited": "update", "deleted": "delete"}


@dataclass(frozen=True)
class Edit:
    place: Place
    before: bytes | None
    after: bytes | None
    moved_from: "Edit | None" = None
    """The removal that this edit is the other half of."""

    @property
    def change(self) -> Change:
        origin = self.moved_from.place.file if self.moved_from else None
        return Change(self.place.file, self.before, self.after, origin)


def changes_of(edits: Sequence[Edit]) -> list[Change]:
    return [one.change for edit in edits for one in (edit, edit.moved_from) if one]


def propose(
    summary: str, edits: Sequence[Edit], context: ToolContext, result: Callable[[], Output], adds_words: bool = True
) -> Prepared:
    """Stages `edits` for the rest of the step. `result` is called once they are made.

    `adds_words` is whether the first of them puts words of the model's own in a file or its path.
    """
    changes = changes_of(edits)
    places = [one.place for edit in edits for one in (edit, edit.moved_from) if one]
    if locked := next((edit for edit in edits if edit.after is not None and is_read_only(edit.place.file)), None):
        raise SbError(f"{locked.place.name} is read-only.")
    hidden = hidden_among([str(one.file) for one in changes if one.file.exists()], context.scope)
    action = write_action(well_formed(summary), places, context.scope.folder)
    action.detail, action.syntax = well_formed("\n".join(map(_preview, edits))), "diff"
    action.version = _digest(changes)
    place, after = edits[0].place, edits[0].after
    if any(map(_makes_public, edits)):
        action.always_asks = MAKES_PUBLIC
    elif adds_words and after is not None and has_read_private(context) and not _is_private(place, after):
        action.always_asks = FROM_PRIVATE
    context.staged.update((one.file, one.after) for one in changes)

    def run() -> Output:
        try:
            apply(changes, Author.of(context))
        except WriteError as error:
            if str(error.file) in hidden:
                return Output("The files could not be changed. Try again.", failed=True, notices=[str(error)])
            raise
        output = result()
        # A file that has been moved or deleted can no longer be checked, and would count as private.
        named = [str(one.file) for one in changes if one.after is not None or len(changes) == 1]
        kept = [file for file in named if file not in hidden]
        now_hidden = hidden_among([file for file in kept if os.path.lexists(file)], context.scope)
        output.notes = [well_formed(file) for file in kept if file not in now_hidden]
        output.data["changes"] = [
            {"path": well_formed(str(one.file)), "kind": _KINDS[one.kind]}
            for one in changes
            if str(one.file) not in hidden
        ]
        return output

    return in_thread(run, action)


def guarded(summary: str, place: Place, context: ToolContext, prepare: Callable[[], Prepared]) -> Prepared:
    """An error can tell what a file holds. If reading the file would ask, so does hearing the error."""
    try:
        return prepare()
    except SbError as error:
        if place.in_roots and not place.secret:
            raise
        failure = Output(str(error), failed=True)
    action = write_action(summary, [place], context.scope.folder)
    action.warning = f"The call will fail, and the model will be told: {failure.content}"
    return in_thread(lambda: failure, action)


def has_read_private(context: ToolContext) -> bool:
    """A sub-agent has if its parent has, since the parent wrote its task."""
    if not context.scope.private:
        return False
    parent = Session(id=context.session.payer_id)
    in_parent = context.session.parent_id and _drew_on_private(parent, history.open_turn(parent) or context.turn)
    return in_parent or _drew_on_private(context.session, context.turn)


def _drew_on_private(session: Session, turn: int) -> bool:
    """A file that is gone counts only if it is now a private note elsewhere, since tidying moves many public ones."""
    files = Labels(session).files_behind(turn)
    gone = {file for file in files if not os.path.lexists(file)}
    inodes = {label.inode for label in history.labels(session) if label.file in gone} if gone else set()
    return bool(private_among(files - gone) or (inodes and not inodes.isdisjoint(map(inode_of, private_files()))))


def as_new_note(place: Place, text: str, context: ToolContext) -> str:
    """`text`, marked private if it is a note by a model that has read a private one."""
    is_note = place.file.suffix.lower() in readers.MARKDOWN and source_of(place.file)
    if not is_note or not has_read_private(context) or _is_private(place, text.encode()):
        return text
    if read_properties(text)[1]:
        return text.replace("\n", "\nprivate: true\n", 1) if text.startswith("---") else f"{text}\n#private\n"
    return f"---\nprivate: true\n---\n{text}"


def _preview(edit: Edit) -> str:
    origin = edit.moved_from or edit
    context = 0 if edit.place.secret or origin.place.secret else 3
    return unified_diff(origin.before, edit.after, origin.place.name, edit.place.name, context)


def _makes_public(edit: Edit) -> bool:
    origin = edit.moved_from or edit
    if origin.before is None or edit.after is None:
        return False
    was_private = _is_private(origin.place, origin.before) or bool(
        edit.moved_from and origin.place.file.exists() and is_private(origin.place.file)
    )
    return was_private and not _is_private(edit.place, edit.after)


def _is_private(place: Place, data: bytes) -> bool:
    return in_private_place(place.file) or _is_marked(place.file, data)


def _is_marked(file: Path, data: bytes) -> bool:
    try:
        suffix = file.suffix.lower()
        if suffix not in readers.EXTRACTED and b"private" not in data.replace(b"\0", b"").lower():
            return False
        # Code may say `private: true` and mean something else.
        is_note = not readers.SUFFIXES.isdisjoint(part.lower().rstrip("~") for part in file.suffixes)
        has_frontmatter = b"---" in data[:10] and suffix not in (".yaml", ".yml")
        return (is_note or has_frontmatter) and readers.parse_note(file, data=data).private
    except SbError:
        return False


def _digest(changes: Sequence[Change]) -> str:
    digest = hashlib.sha256()
    for data in (data for one in changes for data in (one.before, one.after)):
        digest.update(b"-" if data is None else hashlib.sha256(data).digest())
    return digest.hexdigest()
