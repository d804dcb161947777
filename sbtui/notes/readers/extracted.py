"""Formats whose text has to be taken out of them: PDF, DOCX and Obsidian's canvas."""

import io
import json
import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from sbtui.core import limits
from sbtui.core.errors import SbError
from sbtui.core.text import well_formed
from sbtui.notes.readers.document import Outline
from sbtui.notes.readers.parsed import Properties, Section

_PDFIUM = threading.Lock()  # PDFium may be called by only one thread at a time.
_PLACEHOLDER_TITLE = re.compile(r"untitled|word document|microsoft \w+ - .*|.*\.\w{3,4}", re.IGNORECASE)


def _clean(text: str) -> str:
    return well_formed(text.replace("\r\n", "\n").replace("\r", "\n"))


def _described(title: str | None, author: str | None, keywords: str | None) -> Properties:
    """A document's own metadata, less the titles that programs make up."""
    title = "" if _PLACEHOLDER_TITLE.fullmatch(title or "") else title
    values = {"title": title, "author": author, "tags": (keywords or "").replace(";", ",")}
    return {key: [_clean(value)] for key, value in values.items() if value}


def read_pdf(data: bytes) -> Outline:
    import pypdfium2

    pages, size = [], 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            about = pdf.get_metadata_dict()
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as text:
                    # PDFium marks a hyphen at the end of a line with one of these.
                    pages.append(re.sub("[\x02\ufffe]", "", _clean(text.get_text_range())).strip())
                size += len(pages[-1])
                limits.check_size("its text", size, limits.DOCUMENT_BYTES)
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower():
            raise SbError("the PDF needs a password. Save a copy without one.") from None
        raise SbError("the PDF is damaged or cut off. Download or export it again.") from None
    if not size:
        raise SbError("the PDF has no text; it may be a scan. Run it through OCR first.")
    sections, line = [], 1
    for number, page_text in enumerate(pages, 1):
        sections.append(Section(line, f"Page {number}", f"page={number}"))
        line += page_text.count("\n") + 2
    properties = _described(about.get("Title"), about.get("Author"), about.get("Keywords"))
    return Outline("\n\n".join(pages), properties=properties, sections=sections)


def read_docx(data: bytes) -> Outline:
    import mammoth
    from lxml import etree

    from sbtui.notes.readers.html import read_html

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_size("unpacked, it", sum(part.file_size for part in archive.infolist()), limits.DOCUMENT_BYTES)
            core = archive.read("docProps/core.xml") if "docProps/core.xml" in archive.namelist() else b"<none/>"
        about = etree.fromstring(core, etree.XMLParser(resolve_entities=False))
        converted = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map="p[style-name='Title'] => h1:fresh",
            convert_image=lambda image: [],
            include_embedded_style_map=False,
        )
    except SbError:
        raise
    except Exception:  # What a damaged file makes the zip, XML and Word libraries raise has no common type.
        raise SbError("it is damaged, needs a password or is not a Word document. Save it again as .docx.") from None
    note = read_html(converted.value)
    note.properties |= _described(*(about.findtext(f"{{*}}{key}") for key in ("title", "creator", "keywords")))
    return note


def read_canvas(text: str) -> Outline:
    from sbtui.notes.readers.markdown import read_markdown

    try:
        cards = [_clean(card) for card in _cards(json.loads(text.strip() or "{}")) if card]
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        raise SbError("it is not a valid canvas. Open it in Obsidian and save it again.") from None
    # Each card is read by itself, so that code left open in one does not run on into the next.
    canvas, skipped = Outline("\n\n".join(cards)), 0
    headings = []
    for card in map(read_markdown, cards):
        canvas.code += [range(block.start + skipped, block.stop + skipped) for block in card.code]
        canvas.properties |= {key: card.properties[key] for key in ("private", "tags") if key in card.properties}
        headings += [Section(section.line + skipped, section.heading, "") for section in card.sections]
        skipped += len(card.lines) + 1
    canvas.sections = headings
    return canvas


def _cards(canvas: dict[str, Any]) -> Iterator[str]:
    """The cards from top to bottom, then the arrows that say something."""
    names = {}
    for node in sorted(canvas.get("nodes", ()), key=lambda node: (node.get("y", 0), node.get("x", 0))):
        text = f"[[{node['file']}]]" if "file" in node else node.get("text") or node.get("url") or node.get("label", "")
        names[node.get("id")] = text.strip().partition("\n")[0].strip("# ")[:100]
        yield text.strip()
    for edge in canvas.get("edges", ()):
        if label := edge.get("label"):
            yield f"{names.get(edge['fromNode'], '')} → {label} → {names.get(edge['toNode'], '')}"
