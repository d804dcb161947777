"""`read_file` and `grep`."""

import os
from collections.abc import Iterator
from pathlib import Path

import regex
from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.model import Strict
from sbtui.core.text import counted, shorten, well_formed
from sbtui.notes import readers
from sbtui.policy.secrets import is_secret
from sbtui.tools.base import READ, Output, Prepared, Tool, ToolContext, in_thread
from sbtui.tools.paths import Place, is_hidden, locate, place_of, reading, roots

SKIPPED_FOLDERS = {"node_modules", "__pycache__"}
MATCH_TIMEOUT_S = 2
LINE_WIDTH = 300


class ReadFile(Strict):
    path: str = Field(description="A note's path, or a path relative to the working folder, or an absolute one")
    line: int = Field(1, ge=1, description="The first line to read")
    end_line: int | None = Field(None, ge=1)


class Grep(Strict):
    pattern: str = Field(description="A regular expression; case counts only if it has a capital")
    path: str | None = Field(None, description="A file or folder; by default the notes and the working folder")
    offset: int = Field(0, ge=0, description="Matches to skip")


def passage_of(place: Place, line: int, end_line: int, text: str) -> Passage:
    note = readers.outline(place.file) if place.file.suffix.lower() in readers.SUFFIXES else None
    name = well_formed(place.name)
    return Passage(
        path=name,
        anchor=readers.anchor(name, note.fragment_at(line)) if note and line > 1 else name,
        title=note.title if note else well_formed(place.file.name),
        line=line,
        end_line=end_line,
        text=text,
        file=well_formed(str(place.file)),
    )


def _prepare_read(given: ReadFile, context: ToolContext) -> Prepared:
    place = locate(given.path, context)
    return in_thread(lambda: _read(place, given, context.room), reading(place))


def _read(place: Place, given: ReadFile, room: int) -> Output:
    try:
        lines = readers.read_text(place.file).removesuffix("\n").split("\n")
    except SbError as error:
        raise SbError(f"{place.name}: {error}") from None
    if given.line > min(len(lines), given.end_line or len(lines)):
        raise SbError(f"Those lines are not there: {place.name} has {counted(len(lines), 'line')}.")
    wanted = "\n".join(lines[given.line - 1 : given.end_line])
    text = wanted if len(wanted) <= room else wanted[:room].rpartition("\n")[0] or wanted[:room]
    end_line = given.line + text.count("\n")
    more = f"The file has {len(lines)} lines. Read on with line={end_line + 1}." if end_line < len(lines) else ""
    return Output(more, counted(end_line - given.line + 1, "line"), [passage_of(place, given.line, end_line, text)])


def _prepare_grep(given: Grep, context: ToolContext) -> Prepared:
    try:
        pattern = regex.compile(given.pattern, regex.M | (regex.I if given.pattern == given.pattern.lower() else 0))
    except regex.error as error:
        raise SbError(f"The pattern is not a valid regular expression: {error}.") from None
    place = locate(given.path, context) if given.path else None
    tops = [place.file] if place else roots(context.scope)
    return in_thread(lambda: _grep(pattern, tops, given.offset, context), reading(place) if place else READ)


def _grep(pattern: regex.Pattern[str], tops: list[Path], offset: int, context: ToolContext) -> Output:
    output, count, room = Output(), 0, context.room
    for file in dict.fromkeys(file for top in tops for file in _files_under(top)):
        if not (matches := _matching_lines(pattern, file)):
            continue
        if is_hidden(file, context.scope):
            output.withheld += 1
            continue
        for number, line in matches[max(offset - count, 0) :]:
            if room > 0:
                passage = passage_of(place_of(file, context), number, number, shorten(line, LINE_WIDTH))
                output.passages.append(passage)
                room -= len(passage.text) + len(passage.anchor) + len(passage.title)
        count += len(matches)
    end = offset + len(output.passages)
    output.summary = counted(count, "match", "matches")
    output.content = f"{output.summary}." + (f" Go on with offset={end}." if end < count else "")
    return output


def _files_under(top: Path) -> Iterator[Path]:
    if top.is_file():
        yield top
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in SKIPPED_FOLDERS)
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in files if not file.is_symlink() and not is_secret(str(file)))


def _matching_lines(pattern: regex.Pattern[str], file: Path) -> list[tuple[int, str]]:
    try:
        text = readers.read_text(file)
        if not pattern.search(text, timeout=MATCH_TIMEOUT_S):
            return []
        numbered = enumerate(text.split("\n"), 1)
        return [(number, line) for number, line in numbered if pattern.search(line, timeout=MATCH_TIMEOUT_S)]
    except SbError:
        return []
    except TimeoutError:
        raise SbError("The pattern takes too long to match. Make it simpler.") from None


read_file = Tool("read_file", "Read a note or a file.", ReadFile, _prepare_read, "side by side")
grep = Tool("grep", "Find the lines that match a pattern, in notes and files.", Grep, _prepare_grep, "side by side")
