"""Keeps on disk what every process needs and is slow to work out."""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sbtui import __version__
from sbtui.core.files import write_atomically
from sbtui.core.home import state_dir


def cached(kind: str, key: object, version: object, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """What `make` returns, which must be JSON. Each `key` has one file, made again when `version` or `sb` changes."""
    name = f"{kind}-{zlib.crc32(ascii(key).encode()):08x}"

    def stamp(body: bytes) -> bytes:
        """The file's first line. Its checksum catches damage that leaves valid JSON."""
        return ascii((key, version, __version__, zlib.crc32(body))).encode()

    with suppress(OSError):
        first, _, body = (state_dir("cache") / name).read_bytes().partition(b"\n")
        if first == stamp(body):
            kept: dict[str, Any] = json.loads(body)
            return kept
    value = make()
    body = json.dumps(value).encode()
    with suppress(OSError):  # a full disk only makes it slower
        write_atomically(state_dir("cache") / name, stamp(body) + b"\n" + body)
    return value
