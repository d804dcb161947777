"""Bytes to text, and back."""

import codecs
import math
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from sbtui.core.errors import SbError

# In order of preference. UTF-16 needs its byte order mark.
_CODECS = ["utf_8", "utf_16", "cp1252"]
_MARKED = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}


class Encoding(NamedTuple):
    """How a file was saved: `bom + decode(data).encode(codec)` is its bytes again."""

    codec: str
    bom: bytes = b""


def decode(data: bytes) -> str:
    """The text without its byte order mark. Line endings stay as they are."""
    return str(_match(data))


def encoding_of(data: bytes) -> Encoding:
    marked = (Encoding(codec, bom) for bom, codec in _MARKED.items() if data.startswith(bom))
    return next(marked, None) or Encoding(_match(data).encoding)


def _match(data: bytes) -> CharsetMatch:
    # The library's ranking, by how much the result looks like prose, misreads short notes such as "£5".
    # Since that ranking is not used, the sample that it is made from is as small as can be.
    matches = from_bytes(
        data, steps=1, chunk_size=16, cp_isolation=_CODECS, threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise SbError("it is not text in UTF-8, UTF-16 or Windows-1252. If it is a note, save it as UTF-8.")
    return min(matches, key=lambda match: _CODECS.index(match.encoding))
