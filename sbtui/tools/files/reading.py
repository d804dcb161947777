"""`read_file`, `grep` and `list_files`."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from threading import Event

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.model import Strict
from sbtui.core.text import counted, well_formed
from sbtui.notes import readers
from sbtui.policy.secrets import is_secret
from sbtui.tools.base import READ, Output, Prepared, Tool, ToolContext, in_thread
from sbtui.tools.files.matching import Matcher, is_raw, text_of
from sbtui.tools.files.seen import seen
from sbtui.tools.files.walking import Globs, folders_under
from sbtui.tools.paths import Place, hidden_among, locate, name_of, reading, roots

LINE_WIDTH = 300
MOST_MATCHES = 200
MOST_FILES = 500
# Privacy is decided for this many files at a time.
CHECKED_AT_ONCE = 50


class ReadFile(Strict):
    path: str = Field(description="A note's path, or a path relative to the working folder, or an absolute one")
    line: int = Field(1, ge=1, description="The first line to read")
    end_line: int | None = Field(None, ge=1)
    column: int = Field(1, ge=1, description="Where to start in that line, if it is very long")
    raw: bool = Field(False, description="For an HTML note or a canvas: its markup, which is what edits apply to")


class ListFiles(Strict):
    path: str | None = Field(None, description="A file or folder; by default the working folder and the notes")
    glob: str | None = Field(None, description="Only the files that match, such as *.py or src/**/*.ts")
    offset: int = Field(0, ge=0, description="Results to skip")


class Grep(ListFiles):
    pattern: str = Field(min_length=1, description="A regular expression; case counts only if it has a capital")


def passage_of(file: Path, name: str, line: int, end_line: int, text: str, raw: bool) -> Passage:
    note = readers.outline(file) if file.suffix.lower() in readers.SUFFIXES and not raw else None
    name = well_formed(name)
    return Passage(
        path=name,
        anchor=readers.anchor(name, note.fragment_at(line)) if note and line > 1 else name,
        title=note.title if note else well_formed(file.name),
        line=line,
        end_line=end_line,
        text=text,
        file=well_formed(str(file)),
    )


def _prepare_read(given: ReadFile, context: ToolContext) -> Prepared:
    place = locate(given.path, context)
    return in_thread(lambda: _read(place, given, context.room), reading(place))


def _read(place: Place, given: ReadFile, room: int) -> Output:
    raw = is_raw(place.file, given.raw)
    try:
        whole = text_of(place.file, raw)
    except SbError as error:
        raise SbError(f"{place.name}: {error}") from None
    lines = whole.removesuffix("\n").split("\n")
    if given.line > min(len(lines), given.end_line or len(lines)):
        raise SbError(f"Those lines are not there: {place.name} has {counted(len(lines), 'line')}.")
    skipped = min(given.column - 1, len(lines[given.line - 1]))
    wanted = "\n".join(lines[given.line - 1 : given.end_line])[skipped:]
    text = wanted if len(wanted) <= room else wanted[:room].rpartition("\n")[0] or wanted[:room]
    start = sum(map(len, lines[: given.line - 1])) + given.line - 1 + skipped
    end = start + len(text) + whole.startswith("\n", start + len(text))
    end_line = given.line + text.count("\n")
    more = ""
    if end < len(whole):
        line, column = whole.count("\n", 0, end) + 1, end - whole.rfind("\n", 0, end)
        onward = f"line={line}, column={column}" if column > 1 else f"line={line}"
        more = f"The file has {len(lines)} lines. Read on with {onward}."
    passage = passage_of(place.file, place.name, given.line, end_line, text, raw)
    return Output(more, counted(end_line - given.line + 1, "line"), [passage], data=seen(whole, start, end))


class _Search:
    """One walk for a call. It goes only as far as the result has room for, and ends when the turn is stopped."""

    def __init__(self, given: ListFiles, context: ToolContext) -> None:
        self._place = locate(given.path, context) if given.path else None
        self._given, self._context = given, context
        self.stop = Event()
        self.withheld = 0

    def prepared(self, work: Callable[[], Output]) -> Prepared:
        async def run() -> Output:
            try:
                return await asyncio.to_thread(work)
            finally:
                self.stop.set()

        return Prepared(reading(self._place) if self._place else READ, run)

    def folders(self) -> Iterator[tuple[str, list[str]]]:
        tops = [self._place.file] if self._place else roots(self._context.scope)[::-1]
        for top in dict.fromkeys(tops):
            globs = self._given.glob and Globs([self._given.glob.removeprefix("./")], str(top))
            for folder, names in folders_under(top, apart=tops, stop=self.stop):
                if globs and top.is_dir():
                    names = [name for name, matches in globs.verdicts(folder, names).items() if matches]
                yield folder, names

    def readable(self, files: Iterator[str]) -> Iterator[tuple[str, bool]]:
        """Each file, and whether the reader may know of it."""
        while not self.stop.is_set() and (some := list(islice(files, CHECKED_AT_ONCE))):
            hidden = hidden_among(some, self._context.scope)
            yield from ((file, file not in hidden) for file in some)

    def paths(self) -> Iterator[str]:
        files = (f"{folder}/{name}" for folder, names in self.folders() for name in names)
        return (file for file, allowed in self.readable(files) if allowed)

    def matches(self, matcher: Matcher) -> Iterator[tuple[str, int, str]]:
        approved = bool(self._place and self._place.secret)
        files = (file for folder, names in self.folders() for file in matcher.candidates(folder, names, self.stop))
        for file, allowed in self.readable(file for file in files if approved or not is_secret(file)):
            if self.stop.is_set():
                return
            if allowed:
                yield from ((file, number, _around(line, column)) for number, line, column in matcher.lines(file))
                continue
            try:
                self.withheld += any(matcher.lines(file))
            except SbError:
                # That the pattern was slow on it would tell something of what it holds.
                self.withheld += 1


def _around(line: str, column: int) -> str:
    start = max(0, min(column - LINE_WIDTH // 3, len(line) - LINE_WIDTH))
    return "…" * (start > 0) + line[start : start + LINE_WIDTH] + "…" * (start + LINE_WIDTH < len(line))


def _prepare_grep(given: Grep, context: ToolContext) -> Prepared:
    matcher, search = Matcher(given.pattern), _Search(given, context)

    def work() -> Output:
        output, room, more = Output(), context.room, False
        for file, number, line in islice(search.matches(matcher), given.offset, None):
            if more := room <= 0 or len(output.passages) == MOST_MATCHES:
                break
            path = Path(file)
            passage = passage_of(path, name_of(path, context.folder), number, number, line, is_raw(path))
            output.passages.append(passage)
            room -= len(passage.text) + len(passage.anchor) + len(passage.title)
        output.summary, output.content = _tally(len(output.passages), ("match", "matches"), given.offset, more)
        output.withheld = search.withheld
        return output

    return search.prepared(work)


def _prepare_list(given: ListFiles, context: ToolContext) -> Prepared:
    search = _Search(given, context)

    def work() -> Output:
        output, names, room, more = Output(), list[str](), context.room, False
        folder_names: dict[str, str] = {}
        for file in islice(search.paths(), given.offset, None):
            if more := room <= 0 or len(names) == MOST_FILES:
                break
            folder, _, name = file.rpartition("/")
            if folder not in folder_names:
                folder_names[folder] = name_of(Path(file), context.folder).removesuffix(name)
            names.append(folder_names[folder] + name)
            output.notes.append(well_formed(file))
            room -= len(names[-1]) + 1
        output.summary, tally = _tally(len(names), ("file", "files"), given.offset, more)
        output.content = "\n".join([*names, tally])
        return output

    return search.prepared(work)


def _tally(count: int, noun: tuple[str, str], offset: int, more: bool) -> tuple[str, str]:
    """For the user, and for the model."""
    summary = counted(count, *noun) + " and more" * more
    return summary, f"{summary}." + (f" Go on with offset={offset + count}." if more else "")


_SKIPS = "Hidden files and those that git ignores are left out, unless `path` names them."
read_file = Tool("read_file", "Read a note or a file.", ReadFile, _prepare_read, "side by side")
grep = Tool("grep", f"Find the lines that match a pattern. {_SKIPS}", Grep, _prepare_grep, "side by side")
list_files = Tool("list_files", f"List the files under a folder. {_SKIPS}", ListFiles, _prepare_list, "side by side")
