"""A file's text as a model sees it, the way back to its own bytes, and the difference between two versions."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any

from sbtui.core import limits
from sbtui.core.decoding import encoding_of
from sbtui.core.errors import SbError
from sbtui.notes import readers

# Beyond this many pairs of lines, the search for the smallest difference takes seconds.
MOST_PAIRS = 9_000_000
# Their text is taken out of them, so there is no way to put it back.
NOT_EDITABLE = frozenset({".pdf", ".docx"})
_LINE_END = re.compile(r"\r\n?|\n")


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class TextFile:
    """`text` has no byte order mark and "\\n" for newlines. An `SbError` names the file as `name`."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        try:
            if Path(name).suffix.lower() in NOT_EDITABLE:
                raise SbError("it is a document, not a text file, so it cannot be written as text.")
            limits.check_size("it", len(data), limits.TEXT_NOTE_BYTES)
            self.text = readers.text_of(data)
            self._codec, self._bom = encoding_of(data)
            self._endings = _LINE_END.findall(data[len(self._bom) :].decode(self._codec))
        except UnicodeError:
            raise SbError(f"{name}: part of it is not valid text. Save it as UTF-8.") from None
        except SbError as error:
            raise SbError(f"{name}: {error}") from None

    def holding(self, text: str) -> bytes:
        """The file's bytes with `text` in it: the same encoding, and each line that stays ends as it did."""
        usual = Counter(self._endings).most_common(1)[0][0] if self._endings else "\n"
        raw = text.replace("\n", usual) if len(set(self._endings)) <= 1 else self._mixed(text, usual)
        try:
            data = self._bom + raw.encode(self._codec)
        except UnicodeEncodeError as error:
            raise SbError(
                f"{self._name} is saved as {self._codec}, which has no “{error.object[error.start]}”."
                " Use other characters, or save the file as UTF-8."
            ) from None
        limits.check_size(self._name, len(data), limits.TEXT_NOTE_BYTES)
        return data

    def _mixed(self, text: str, usual: str) -> str:
        old, new = self.text.split("\n"), text.split("\n")
        known, endings = [*self._endings, usual], list[str]()
        for _, start, end, new_start, new_end in _Comparison(old, new).get_opcodes():
            kept = known[start:end][: new_end - new_start]
            endings += kept + [known[max(end - 1, 0)]] * (new_end - new_start - len(kept))
        return "".join(line + ending for line, ending in zip(new[:-1], endings, strict=False)) + new[-1]


class _Comparison(SequenceMatcher[str]):
    """Compares only the lines between the first change and the last, and a very long stretch only roughly."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        head = _alike(old, new)
        tail = _alike(old[head:][::-1], new[head:][::-1])
        old_end, new_end = len(old) - tail, len(new) - tail
        middle = [
            (tag, *(head + index for index in span)) for tag, *span in _compare(old[head:old_end], new[head:new_end])
        ]
        steps = [("equal", 0, head, 0, head), *middle, ("equal", old_end, len(old), new_end, len(new))]
        self._steps: list[Any] = [step for step in steps if step[1] != step[2] or step[3] != step[4]]

    def get_opcodes(self) -> list[Any]:
        return list(self._steps)


def _alike(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _compare(old: list[str], new: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    if len(old) * len(new) <= MOST_PAIRS:
        yield from SequenceMatcher(None, old, new).get_opcodes()
    elif len(old) != len(new):
        yield "replace", 0, len(old), 0, len(new)
    else:
        start = 0
        for same, run in groupby(map(str.__eq__, old, new)):
            end = start + len(list(run))
            yield "equal" if same else "replace", start, end, start, end
            start = end


def unified_diff(before: bytes | None, after: bytes | None, old_name: str, name: str, context: int = 3) -> str:
    """None stands for no file."""
    lines = [f"--- {'/dev/null' if before is None else old_name}", f"+++ {'/dev/null' if after is None else name}"]
    try:
        old, new = (_lines(TextFile(data or b"", name).text) for data in (before, after))
    except SbError:
        sizes = f"@@ not text: {len(before or b''):,} bytes before, {len(after or b''):,} after @@"
        return "\n".join(lines if before == after else [*lines, sizes])
    for group in _Comparison(old, new).get_grouped_opcodes(context):
        first, last = group[0], group[-1]
        lines.append(f"@@ -{_range(first[1], last[2])} +{_range(first[3], last[4])} @@")
        for tag, start, end, new_start, new_end in group:
            lines += [(" " if tag == "equal" else "-") + line for line in old[start:end]]
            lines += [f"+{line}" for line in new[new_start:new_end] if tag != "equal"]
    return "\n".join(lines)


def _lines(text: str) -> list[str]:
    *lines, rest = text.split("\n")
    return [*lines, f"{rest}\n\\ No newline at end of file"] if rest else lines


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
