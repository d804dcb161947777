"""`write_file`, `edit_file` and `delete_file`."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from pydantic import Field

from sbtui.core import limits
from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.notes import readers
from sbtui.notes.readers.frontmatter import read_properties
from sbtui.store import history
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.files.proposals import Edit, as_new_note, guarded, propose
from sbtui.tools.files.seen import has_seen_all, seen
from sbtui.tools.files.text import TextFile, with_newlines
from sbtui.tools.files.writing import current, on_disk
from sbtui.tools.paths import Place, destination, locate

PLACES_NAMED = 5


class WriteFile(Strict):
    path: str = Field(description="For a new note, just its file name: it goes to the inbox. ./name is in the folder")
    content: str


class EditFile(Strict):
    path: str
    old: str = Field(min_length=1, description="Exact text, with enough around it to occur only once")
    new: str
    replace_all: bool = False


class DeleteFile(Strict):
    path: str


def _prepare_write(given: WriteFile, context: ToolContext) -> Prepared:
    if given.path.rpartition("/")[2] in ("", ".", ".."):
        raise SbError(f"“{given.path}” does not end in a file's name.")
    place = destination(given.path, context)

    def prepare() -> Prepared:
        before = current(place.file, context)
        content = given.content.removeprefix("\ufeff")
        if before is not None:
            return _replacement(place, before, with_newlines(content), context)
        text = as_new_note(place, content, context)
        done = f"Created {place.name}" + ", marked private" * (text != content)
        edit = Edit(place, None, TextFile(b"", place.name).holding(text))
        known = seen(with_newlines(text))
        return propose(f"Create {place.name}", [edit], context, lambda: Output(f"{done}.", done, data=known))

    return guarded(f"Write {place.name}", place, context, prepare)


def _replacement(place: Place, before: bytes, text: str, context: ToolContext) -> Prepared:
    file, stored = TextFile(before, place.name), on_disk(place.file)
    # What was read in this same step has not reached the model yet.
    [asked_at] = history.latest_ids(context.session, "llm.call", 1) or [0]
    if stored is None or not has_seen_all(context.session, place.file, TextFile(stored, place.name).text, asked_at):
        raise SbError(
            f"{place.name} exists, and you have not read all of it as it now is. Read it first, or use edit_file."
        )
    remark = ""
    if place.file.suffix.lower() in readers.MARKDOWN and not read_properties(text)[1]:
        frontmatter = file.text[: read_properties(file.text)[1]]
        if frontmatter:
            text = frontmatter.removesuffix("\n") + "\n" + text
            remark = " Its frontmatter was kept; edit_file can remove it."
    if text == file.text:
        raise SbError(f"{place.name} already holds that.{remark}")
    done = Output(f"Replaced {place.name}.{remark}", f"Replaced {place.name}", data=seen(text))
    return propose(f"Replace {place.name}", [Edit(place, before, file.holding(text))], context, lambda: done)


def _prepare_edit(given: EditFile, context: ToolContext) -> Prepared:
    import regex

    place = locate(given.path, context)
    old, new = with_newlines(given.old), with_newlines(given.new)

    def change(text: str) -> str:
        starts = [found.start() for found in islice(regex.finditer(regex.escape(old), text, overlapped=True), 100)]
        if not starts:
            raise SbError(f"`old` is not in {place.name}. Read the file and copy the text exactly, spaces included.")
        if len(starts) > 1 and not given.replace_all:
            lines = dict.fromkeys(str(text.count("\n", 0, start) + 1) for start in starts[:PLACES_NAMED])
            raise SbError(
                f"`old` occurs more than once in {place.name} (line {', '.join(lines)})."
                " Give more of the text around it, or set replace_all."
            )
        if old == new:
            raise SbError("`old` and `new` are the same.")
        limits.check_size(place.name, len(text) + text.count(old) * (len(new) - len(old)), limits.TEXT_NOTE_BYTES)
        return text.replace(old, new)

    return rewrite(f"Edit {place.name}", f"Edited {place.name}", place, context, change, adds_words=new not in old)


def rewrite(
    summary: str, done: str, place: Place, context: ToolContext, change: Callable[[str], str], adds_words: bool
) -> Prepared:
    """Proposes `change` to the text of a file that exists."""

    def prepare() -> Prepared:
        before = current(place.file, context)
        file = TextFile(before or b"", place.name)
        text = change(file.text)

        def result() -> Output:
            knows_all = has_seen_all(context.session, place.file, file.text)
            return Output(f"{done}.", done, data=seen(text) if knows_all else {})

        return propose(summary, [Edit(place, before, file.holding(text))], context, result, adds_words)

    return guarded(summary, place, context, prepare)


def _prepare_delete(given: DeleteFile, context: ToolContext) -> Prepared:
    place = locate(given.path, context)
    summary, done = f"Delete {place.name}", f"Deleted {place.name}"

    def prepare() -> Prepared:
        refuse_link(place, given.path)
        edit = Edit(place, current(place.file, context), None)
        return propose(summary, [edit], context, lambda: Output(f"{done}.", done))

    prepared = guarded(summary, place, context, prepare)
    return replace(prepared, action=prepared.action.model_copy(update={"effect": "destroy"}))


def refuse_link(place: Place, path: str) -> None:
    """Removing a link would otherwise remove the file that it leads to."""
    if place.given.is_symlink():
        raise SbError(f"{path} is a link to {place.name}. Give the file's own path if you mean the file.")


write_file = Tool(
    "write_file",
    "Create a file, or replace one that you have read in full. For part of a file, use edit_file.",
    WriteFile,
    _prepare_write,
    "edits",
)
edit_file = Tool("edit_file", "Replace a piece of a note or a text file.", EditFile, _prepare_edit, "edits")
delete_file = Tool("delete_file", "Delete one file.", DeleteFile, _prepare_delete, "edits")
