"""Bytes to text."""

from charset_normalizer import from_bytes

from sbtui.core.errors import SbError


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise SbError("it is not text")
    return str(match)
