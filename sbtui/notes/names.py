"""How a note is named in a citation and in a link, and how a tag is written."""

import re
import unicodedata
from urllib.parse import unquote

_NOTE_SUFFIX = re.compile(r"\.(?:md|markdown|txt|org)$")
_EMOJI = "\u200d\ufe0f\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_MARKS = "\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e"
# Not compiled here: most commands meet no tag.
_TAG = rf"#(?<![^\s,;*_~=%>，。：、]#)(?:\[\[([^\[\]\n]{{1,200}})\]\]|([\w/{_MARKS}{_EMOJI}-]+))"


def anchor(path: str, fragment: str) -> str:
    return f"{path}#{fragment}" if fragment else path


def tags_in(text: str) -> list[str]:
    """In a note, a task or a question alike. `#12` is a number, not a tag."""
    found = re.findall(_TAG, text) if "#" in text else ()
    return [page or word for page, word in found if not word.isdigit()]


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
