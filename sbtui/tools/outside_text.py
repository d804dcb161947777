"""Text that came from outside: a page of it at a time, and without the keys that were sent to get it."""

import json
from collections.abc import Iterable
from urllib.parse import quote

from sbtui.core.errors import SbError
from sbtui.core.outside_settings import HIDDEN

SHORTEST_SECRET = 6


def page_of(text: str, offset: int, room: int) -> tuple[str, str]:
    """What fits from `offset` on, ending with a line where it can, and how to get the rest."""
    if offset and offset >= len(text):
        raise SbError(f"That offset is past the end: there are {len(text)} characters.")
    page = text[offset : offset + room]
    if offset + room >= len(text):
        return page, ""
    page = page[: page.rfind("\n", room // 2) + 1 or room]
    return page, f"There are {len(text)} characters in all. Read on with offset={offset + len(page)}."


def paged(text: str, offset: int, room: int) -> str:
    """`page_of` as one text."""
    page, more = page_of(text, offset, room)
    return f"{page}\n… {more}" if more else page


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    """Also as JSON or an address would spell them. A very short value would match ordinary words, so it stays."""
    for secret in sorted((secret for secret in secrets if len(secret) >= SHORTEST_SECRET), key=len, reverse=True):
        for spelling in (secret, json.dumps(secret)[1:-1], secret.replace("/", r"\/"), quote(secret, safe="")):
            text = text.replace(spelling, HIDDEN)
    return text
