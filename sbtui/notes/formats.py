"""The kinds of file that are notes, and their bytes as text. The check before every search needs no more than this."""

import os
import re
import stat
from pathlib import Path

from sbtui.core import limits
from sbtui.core.errors import SbError

MARKDOWN = frozenset({".md", ".markdown", ".mdx"})
DOCUMENTS = frozenset({".pdf", ".docx", ".html", ".htm"})
EXTRACTED = DOCUMENTS | {".canvas"}
"""Formats whose lines are those of the text taken out of them, not of the file."""
SUFFIXES = MARKDOWN | EXTRACTED | {".txt", ".text", ".org"}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_plain(file: Path) -> str:
    """For a file that is known to be text."""
    return text_of(read_bytes(file))


def read_bytes(file: Path) -> bytes:
    status = status_of(file)
    if not stat.S_ISREG(status.st_mode):
        raise SbError("it is a folder." if stat.S_ISDIR(status.st_mode) else "it is not a regular file.")
    limit = limits.DOCUMENT_BYTES if file.suffix.lower() in DOCUMENTS else limits.TEXT_NOTE_BYTES
    limits.check_size("it", status.st_size, limit)
    try:
        return file.read_bytes()
    except OSError as error:
        raise _unreadable(error) from None


def status_of(file: Path) -> os.stat_result:
    try:
        return file.stat()
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: OSError) -> SbError:
    return SbError(f"it cannot be read ({(error.strerror or str(error)).lower()}).")


def text_of(data: bytes) -> str:
    from sbtui.core.decoding import decode

    text = decode(data)
    sample = text[:8000]
    # A stray control character comes with text pasted from a PDF; many mean a binary file.
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50:
        raise SbError("it is a binary file, not text. If it is a note, save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
