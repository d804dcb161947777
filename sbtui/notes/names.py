"""How a note is named in a citation and in a link."""

import re
import unicodedata
from urllib.parse import unquote

_NOTE_SUFFIX = re.compile(r"\.(?:md|markdown|txt|org)$")


def anchor(path: str, fragment: str) -> str:
    return f"{path}#{fragment}" if fragment else path


def page_name(stem: str) -> str:
    """The page that a file stands for: Logseq saves `a/b?` as `a___b%3F`."""
    decoded = unquote(stem)
    return (stem if "\ufffd" in decoded else decoded).replace("___", "/")


def link_key(target: str) -> str:
    """A link, a path or a title in the form in which they are compared."""
    key = unicodedata.normalize("NFC", page_name(target)).replace("\N{NO-BREAK SPACE}", " ")
    return _NOTE_SUFFIX.sub("", key.strip().casefold())


def link_name(target: str) -> str:
    """The last part of the key, by which the index pairs links with notes."""
    return link_key(target).rpartition("/")[2]
