"""Files to notes. An `SbError` from here gives a reason that reads well after the file's name."""

import os
import re
import stat
from functools import lru_cache
from pathlib import Path

from sbtui.core import limits
from sbtui.core.decoding import decode
from sbtui.core.errors import SbError
from sbtui.core.files import version_of
from sbtui.core.text import well_formed
from sbtui.notes.readers.dates import note_date
from sbtui.notes.readers.document import HEADING_CHARS, Outline, anchor
from sbtui.notes.readers.frontmatter import first, listed, read_properties
from sbtui.notes.readers.links import links_of, page_name, tags_of
from sbtui.notes.readers.parsed import ParsedNote
from sbtui.notes.readers.prose import prose_of, without_code
from sbtui.policy.privacy import marks_private

__all__ = ["SUFFIXES", "Outline", "anchor", "marked_private", "outline", "parse_note", "read_bytes", "read_text"]

MARKDOWN = frozenset({".md", ".markdown", ".mdx"})
DOCUMENTS = frozenset({".pdf", ".docx", ".html", ".htm"})
EXTRACTED = DOCUMENTS | {".canvas"}
"""Formats whose lines are those of the text taken out of them, not of the file."""
SUFFIXES = MARKDOWN | EXTRACTED | {".txt", ".text", ".org"}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def parse_note(file: Path, path: str = "", data: bytes | None = None) -> ParsedNote:
    """`path` is the note's path from its source's name on; `data` is `read_bytes(file)`, if that is at hand."""
    from sbtui.notes.readers.passages import passages_of
    from sbtui.notes.readers.records import decisions_of
    from sbtui.notes.readers.tasks import tasks_of

    note = outline_of(file, read_bytes(file) if data is None else data, file.suffix.lower())
    path = path or f"{file.parent.name}/{file.name}"
    prose, uncoded = prose_of(note), without_code(note)
    tags = tags_of(note, uncoded)
    date = note_date(note.properties, path)
    aliases = [*note.properties.get("aliases", ()), *listed(note.properties, "alias")]
    return ParsedNote(
        title=note.title,
        aliases=list(dict.fromkeys(filter(None, aliases))),
        tags=tags,
        properties=note.properties,
        date=date,
        private=marks_private(note.properties, tags, _frontmatter(note), uncoded),
        sections=note.sections,
        passages=passages_of(note),
        tasks=tasks_of(note, prose),
        decisions=decisions_of(note, prose, path, date),
        links=links_of(note, prose),
    )


def marked_private(file: Path, suffix: str) -> bool:
    """`parse_note(file).private` with less work, for a file in the format of `suffix`."""
    data = read_bytes(file)
    if suffix not in EXTRACTED and "private" not in text_of(data).lower():
        return False
    note = outline_of(file, data, suffix)
    uncoded = without_code(note)
    return marks_private(note.properties, tags_of(note, uncoded), _frontmatter(note), uncoded)


def read_text(file: Path) -> str:
    """The text that line numbers refer to. A file of an unknown kind is read as plain text."""
    return outline(file).text if file.suffix.lower() in EXTRACTED else text_of(read_bytes(file))


def outline(file: Path) -> Outline:
    """The file's text, title and sections. The result is shared: do not change it."""
    return _outline(file, version_of(_status(file)))


@lru_cache(maxsize=16)
def _outline(file: Path, version: object) -> Outline:
    return outline_of(file, read_bytes(file), file.suffix.lower())


def read_bytes(file: Path) -> bytes:
    status = _status(file)
    if not stat.S_ISREG(status.st_mode):
        raise SbError("it is a folder." if stat.S_ISDIR(status.st_mode) else "it is not a regular file.")
    limit = limits.DOCUMENT_BYTES if file.suffix.lower() in DOCUMENTS else limits.TEXT_NOTE_BYTES
    limits.check_size("it", status.st_size, limit)
    try:
        return file.read_bytes()
    except OSError as error:
        raise _unreadable(error) from None


def _status(file: Path) -> os.stat_result:
    try:
        return file.stat()
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: OSError) -> SbError:
    return SbError(f"it cannot be read ({(error.strerror or str(error)).lower()}).")


def text_of(data: bytes) -> str:
    text = decode(data)
    sample = text[:8000]
    # A stray control character comes with text pasted from a PDF; many mean a binary file.
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50:
        raise SbError("it is a binary file, not text. If it is a note, save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _frontmatter(note: Outline) -> str:
    return "\n".join(note.lines[: note.body_line - 1])


def outline_of(file: Path, data: bytes, suffix: str) -> Outline:
    if suffix in MARKDOWN:
        from sbtui.notes.readers.markdown import read_markdown

        note = read_markdown(text_of(data), in_graph=file.parent.name in ("pages", "journals"))
    elif suffix in (".html", ".htm"):
        from sbtui.notes.readers.html import read_html

        text = text_of(data)
        note = read_html(text)
        note.properties |= read_properties(text)[0]  # a static site's pages have frontmatter
    elif suffix in EXTRACTED:
        from sbtui.notes.readers.extracted import read_canvas, read_docx, read_pdf

        note = (
            read_canvas(text_of(data))
            if suffix == ".canvas"
            else read_pdf(data)
            if suffix == ".pdf"
            else read_docx(data)
        )
    else:
        from sbtui.notes.readers.plaintext import read_org, read_plain

        note = read_org(text_of(data)) if suffix == ".org" else read_plain(text_of(data))
    title = first(note.properties, "title") or note.title or page_name(file.stem)
    # A file name need not be valid Unicode.
    note.title = well_formed(" ".join(title[:HEADING_CHARS].split()))
    return note
