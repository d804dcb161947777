"""Cuts a passage into what can stand in an answer: sentences, list items, table rows, code and properties."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.question import stems
from sbtui.context.sentences import split_sentences
from sbtui.core.evidence import Passage
from sbtui.notes.readers.frontmatter import read_properties

Kind = Literal["sentence", "item", "row", "code", "property"]
ANNOUNCING = (":", "：")
TO_DO, DONE, CANCELLED = "To do: ", "Done: ", "Cancelled: "
FILING = re.compile(r"tags?|alias(?:es)?|type|categories|(?:date.)?(?:created|updated|modified)")
"""Properties that say where a note is kept, and nothing of its subject."""
LONG_ITEM = 280
MOST_READ = 60_000
WRAPPED = range(60, 125)
WRAPPED_IN_PDF = range(30, 200)

_HIDDEN = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|:(?:LOGBOOK|PROPERTIES):.*?(?::END:|\Z)|#\+BEGIN_QUERY.*?(?:#\+END_QUERY|\Z)"
    r"|<(style|script)\b.*?(?:</\1>|\Z)",
    re.DOTALL,
)
_LINE = re.compile(r"(?P<indent>[ \t>]*+)(?P<bullet>(?:[-+•]|\*+|\d{1,3}[.)])(?: +|$))?(?P<body>.*)")
_FENCE = re.compile(r"(?:```+|~~~+|#\+(?:BEGIN|END)_(?:SRC|EXAMPLE) ?)(?P<language>[^`]*)$", re.IGNORECASE)
_QUERY_LANGUAGES = {"dataview", "dataviewjs", "tasks", "query", "base", "mermaid", "compressed-json"}
_HEADING = re.compile(r"#{1,6} +(.*)")
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(\w.*+)\n(?:={2,}|-{2,}) *$", re.MULTILINE)
_TASK = re.compile(r"\[(.)\] +|(TODO|LATER|NOW|DOING|WAITING|DONE|CANCELL?ED):? +")
_CLOSED = dict.fromkeys(["x", "X", "DONE"], DONE) | dict.fromkeys(["-", "CANCELED", "CANCELLED"], CANCELLED)
_BOOKKEEPING = (
    r"id|uid|title|collapsed|heading|icon|cover|image|banner|cssclass(?:es)?|permalink|publish|public|private|template"
    r"|background-color|(?:created|updated)-at|(?:logseq|query|card|ls|hl|excalidraw)[.-][\w.-]+|template-[\w-]+|filters"
)
_FIELD = re.compile(r"([\w./-]{1,40}):: ?(.*)|(SCHEDULED|DEADLINE): <(\S{10}).*>")
_PAGE_FIELDS = re.compile(r"(?:[ \t]*(?:- )?[\w./-]{1,80}::.*\n?)*")
_LINK = re.compile(r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^()]*\)|https?://\S+")
_NOISE = re.compile(rf"(?:{_BOOKKEEPING})::|#\+\w|CLOCK: |[-=*_ ]{{3,}}$|\|?[-:| ]+$|\[[^\]]+\]: \S+$", re.IGNORECASE)


@dataclass(eq=False)
class Piece:
    text: str
    kind: Kind
    passage: Passage
    heading: str = ""
    parent: "Piece | None" = None
    """The list item that it is nested in, or the sentence that announces it."""
    before: "Piece | None" = None
    """The sentence before it in its paragraph."""
    label: str = ""
    """A property's key, a numbered item's number, or the language of code."""
    aside: bool = False
    """A bare link, or a block's own fields: it points elsewhere rather than says something."""
    children: list["Piece"] = field(default_factory=list)

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.text)

    @property
    def is_task(self) -> bool:
        return self.text.startswith((TO_DO, DONE, CANCELLED))


def properties_of(passage: Passage) -> list[Piece]:
    """From `about`, or from the text if that starts with the frontmatter."""
    pairs = [line.partition(": ")[::2] for line in passage.about.split("\n")]
    if passage.line == 1:
        pairs += [(key, ", ".join(values)) for key, values in read_properties(passage.text[:MOST_READ])[0].items()]
    values = {key: clean(value[: LONG_ITEM * 2]) for key, value in reversed(pairs)}
    return [
        Piece(f"{clean(key[:1].upper() + key[1:])}: {value}", "property", passage, label=key)
        for key, value in reversed(values.items())
        if value.strip(", ") and not re.fullmatch(_BOOKKEEPING, key)
    ]


def pieces_of(passage: Passage) -> list[Piece]:
    text = passage.text[:MOST_READ]
    if passage.line == 1:
        text = _PAGE_FIELDS.sub("", text[read_properties(text)[1] :], count=1)
    reader = _Reader(passage)
    lines = _UNDERLINED.sub(r"# \1", _HIDDEN.sub("", text)).split("\n")
    reader.code = [] if _starts_in_code(lines) else None
    for line in lines:
        reader.take(line)
    reader.finish()
    return reader.pieces


def _starts_in_code(lines: list[str]) -> bool:
    """A passage may be cut from the middle of a code block: then its first fence closes one."""
    fences = [(index, fence) for index, line in enumerate(lines) if (fence := _FENCE.match(line.lstrip(" \t>-")))]
    if not fences or fences[0][1]["language"] or _HEADING.match(lines[0]):
        return False
    index = fences[0][0]
    return index > 0 and bool(lines[index - 1].strip()) and (len(fences) % 2 == 1 or bool(fences[1][1]["language"]))


class _Reader:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.pieces: list[Piece] = []
        self.code: list[str] | None = None
        fragment = passage.anchor.removeprefix(passage.path).lstrip("#")
        self._heading = "" if "=" in fragment else re.sub(r"-\d$", "", fragment).replace("-", " ").strip().capitalize()
        self._wrapped = WRAPPED_IN_PDF if passage.path.lower().endswith(".pdf") else WRAPPED
        self._language = ""
        self._columns: list[str] = []
        self._cells: list[str] = []
        self._open: list[tuple[int, Piece]] = []
        """The pieces that a line would be nested in, each with its indent."""
        self._block: list[str] = []
        self._fields: dict[str, str] = {}
        self._bullet, self._indent = "", 0

    def take(self, line: str) -> None:
        parts = _LINE.match(line)
        assert parts
        bullet, body, indent = parts["bullet"] or "", parts["body"].strip(), len(parts["indent"].expandtabs(4))
        fence = _FENCE.match(body)
        if self.code is not None:
            if fence:
                self.finish()
            else:
                self.code.append(line)
            return
        heading = _HEADING.match(body)
        is_row = body.startswith("|") and body.count("|") > 2
        named = _FIELD.fullmatch(body)
        if bullet or fence or heading or is_row or not body or named or indent < self._indent:
            self._end_block()
        if bullet or not named:
            self._end_fields()
        if fence:
            self.code, self._language = [], fence["language"].strip().lower()
        elif heading:
            self._heading, self._open = clean(heading[1]).strip("# "), []
        elif _NOISE.match(body):
            if is_row and self.pieces and self.pieces[-1].kind == "row":
                self._take_header()
        elif is_row:
            self._take_row(body)
        elif named:
            if not self._fields:
                self._indent = indent
            self._fields[(named[1] or named[3]).lower()] = clean(named[2] or named[4] or "")
        elif body:
            if not self._block:
                # An Org heading's stars give its depth.
                self._bullet, self._indent = bullet, indent + max(bullet.count("*") - 1, 0)
            self._block.append(body)
            if line.endswith("  ") or len(line) not in self._wrapped or not body[-1].isascii():
                self._end_block()  # no editor wraps a line there, so the break was meant

    def finish(self) -> None:
        self._end_block()
        self._end_fields()
        if self.code and self._language not in _QUERY_LANGUAGES and (code := "\n".join(self.code).strip("\n")).strip():
            self._add(Piece(code, "code", self.passage, label=self._language), self._indent + 1)
        self.code = None

    def _take_row(self, body: str) -> None:
        cells = [clean(cell) for cell in re.split(r"(?<!\\)\|(?![^\[\]]*\]\])", body.strip("|"))]
        names = self._columns if len(self._columns) == len(cells) else [""] * len(cells)
        rest = [f"{name}: {cell}" if name else cell for name, cell in zip(names[1:], cells[1:], strict=True) if cell]
        self._cells = cells
        self._add(Piece(" · ".join(filter(None, [cells[0], *rest])), "row", self.passage), 0)

    def _take_header(self) -> None:
        header = self.pieces.pop()
        if header.parent:
            header.parent.children.remove(header)
        self._columns = [name.lower() if name.istitle() or name[1:].islower() else name for name in self._cells]

    def _end_fields(self) -> None:
        """A Logseq block's `key:: value` lines, as one item. A description speaks for the rest."""
        fields, self._fields = {key: value for key, value in self._fields.items() if value}, {}
        if "description" in fields:
            text = ": ".join(fields[key] for key in ("name", "description") if key in fields)
            self._add(Piece(text, "item", self.passage), self._indent)
        elif fields:
            text = " · ".join(f"{key}: {value}" for key, value in fields.items())
            self._add(Piece(text, "item", self.passage, aside=True), self._indent)

    def _end_block(self) -> None:
        text, self._block = " ".join(self._block), []
        aside = len(_LINK.sub("", text)) < len(text) / 6
        if task := _TASK.match(text):
            text = _CLOSED.get(task[1] or task[2], TO_DO) + text[task.end() :]
        text = clean(text)
        if not re.search(r"[^\W_]", re.sub(r"(?<!\S)#\S+|^To do:", "", text)):
            return
        if self._bullet and len(text) <= LONG_ITEM:
            number = self._bullet.strip() if self._bullet[0].isdigit() else ""
            item = self._add(Piece(text, "item", self.passage, label=number, aside=aside), self._indent)
            self._open.append((self._indent, item))
            return
        # A paragraph that ends in a colon holds the list at its own indent.
        before, depth = None, self._indent if self._bullet else self._indent - 1
        for start, end in split_sentences(text):
            before = Piece(text[start:end].strip(), "sentence", self.passage, before=before, aside=aside)
            self._add(before, depth)
        if before and (self._bullet or text.endswith(ANNOUNCING)):
            self._open.append((depth, before))

    def _add(self, piece: Piece, indent: int) -> Piece:
        self._open = [(depth, parent) for depth, parent in self._open if depth < indent]
        piece.heading = "" if stems(self._heading) == stems(self.passage.title) else self._heading
        if self._open:
            piece.parent = self._open[-1][1]
            piece.parent.children.append(piece)
        self.pieces.append(piece)
        return piece
