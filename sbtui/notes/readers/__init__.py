"""Files to notes. An `SbError` from here gives a reason that reads well after the file's name."""

from functools import lru_cache
from pathlib import Path

from sbtui.core.files import version_of
from sbtui.core.text import well_formed
from sbtui.notes.formats import DOCUMENTS, EXTRACTED, MARKDOWN, SUFFIXES, read_bytes, read_plain, status_of, text_of
from sbtui.notes.names import anchor, page_name
from sbtui.notes.readers.dates import note_date
from sbtui.notes.readers.document import HEADING_CHARS, Outline
from sbtui.notes.readers.frontmatter import first, listed, read_properties
from sbtui.notes.readers.links import links_of, tags_of
from sbtui.notes.readers.parsed import ParsedNote
from sbtui.notes.readers.prose import prose_of, without_code
from sbtui.policy.privacy import marks_private

__all__ = ["DOCUMENTS", "EXTRACTED", "MARKDOWN", "SUFFIXES", "Outline", "anchor", "read_bytes", "text_of"]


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
    return outline(file).text if file.suffix.lower() in EXTRACTED else read_plain(file)


def outline(file: Path) -> Outline:
    """The file's text, title and sections. The result is shared: do not change it."""
    return _outline(file, version_of(status_of(file)))


@lru_cache(maxsize=16)
def _outline(file: Path, version: object) -> Outline:
    return outline_of(file, read_bytes(file), file.suffix.lower())


def _frontmatter(note: Outline) -> str:
    return "\n".join(note.lines[: note.body_line - 1])


def outline_of(file: Path, data: bytes, suffix: str) -> Outline:
    note = _read_as(suffix, data, in_graph=file.parent.name in ("pages", "journals"))
    title = first(note.properties, "title") or note.title or page_name(file.stem)
    # A file name need not be valid Unicode.
    note.title = well_formed(" ".join(title[:HEADING_CHARS].split()))
    return note


def _read_as(suffix: str, data: bytes, in_graph: bool) -> Outline:
    if suffix in MARKDOWN:
        from sbtui.notes.readers.markdown import read_markdown

        return read_markdown(text_of(data), in_graph)
    if suffix in (".html", ".htm"):
        from sbtui.notes.readers.html import read_html

        text = text_of(data)
        note = read_html(text)
        note.properties |= read_properties(text)[0]  # a static site's pages have frontmatter
        return note
    if suffix in EXTRACTED:
        from sbtui.notes.readers.extracted import read_canvas, read_docx, read_pdf

        if suffix == ".canvas":
            return read_canvas(text_of(data))
        return read_pdf(data) if suffix == ".pdf" else read_docx(data)
    from sbtui.notes.readers.plaintext import read_org, read_plain

    return read_org(text_of(data)) if suffix == ".org" else read_plain(text_of(data))
