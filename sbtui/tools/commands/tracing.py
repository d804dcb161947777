"""Which notes a program drew on, so that one which is made private later takes the turn with it.

Nobody sees what a program opens. So this goes by the files that it names, and by the lines that it prints.
"""

import os
import re
from glob import iglob
from itertools import islice
from pathlib import Path

from sbtui.notes.readers import SUFFIXES
from sbtui.notes.sources import list_sources
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.tools.base import ToolContext
from sbtui.tools.paths import roots

# A shorter line, such as a common heading, could be from anywhere.
TELLING_LENGTH = 16
MOST_EXPANDED = 2000
_FILE_NAME = re.compile(r"""^[^:\n]{1,300}|"[^"\n]{1,300}"|'[^'\n]{1,300}'|[^\s:'"<>|;&()]{1,300}""", re.MULTILINE)
# As `grep -n` and `cat -n` print it.
_LINE_NUMBER = re.compile(r"^ *\d+[:\t-]")


def notes_behind(asked: str, printed: str, context: ToolContext) -> set[str]:
    ends = f"{printed[: context.room]}\n{printed[-context.room :]}"
    return _named(asked, ends, context) | _quoted(printed)


def _named(asked: str, printed: str, context: ToolContext) -> set[str]:
    sources, patterns = list_sources(), _words(asked)
    files = {
        os.path.join(start, name)  # noqa: PTH118
        for start in {context.folder, *(source.folder for source in sources)}
        for names in (patterns | _words(printed), *(_expanded(word, start) for word in patterns if "*" in word))
        for name in names
        if name.lower().endswith(tuple(SUFFIXES))
    }
    places = [*roots(context.scope), *(source.path for source in sources)]
    real = {os.path.realpath(file) for file in files if os.path.isfile(file)}  # noqa: PTH113
    return {file for file in real if any(map(Path(file).is_relative_to, places))}


def _words(text: str) -> set[str]:
    """Each line up to its first colon, since a name may have spaces, and each word or quotation."""
    in_words = ":" + text.replace("\n", "\n:")
    return {word.strip("'\"") for lines in (text, in_words) for word in _FILE_NAME.findall(lines)}


def _expanded(pattern: str, start: Path) -> list[str]:
    return [] if "\0" in pattern else list(islice(iglob(pattern, root_dir=start), MOST_EXPANDED))  # noqa: PTH207


def _quoted(printed: str) -> set[str]:
    """The indexed notes of which a line, or the file's name, is a line of `printed`."""
    lines = {form.strip() for line in printed.split("\n") for form in (line, _LINE_NUMBER.sub("", line))}
    telling = {line for line in lines if len(line) >= TELLING_LENGTH or line.lower().endswith(tuple(SUFFIXES))}
    if not telling:
        return set()
    rows = self_repairing(knowledge.rows)("SELECT file, text FROM passages JOIN notes ON notes.id = note_id")
    return {
        file
        for file, text in rows
        if file.rpartition("/")[2] in telling or not telling.isdisjoint(map(str.strip, text.split("\n")))
        if os.path.isfile(file)  # noqa: PTH113
    }
