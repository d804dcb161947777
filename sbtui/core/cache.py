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
    file = state_dir("cache") / f"{kind}-{zlib.crc32(ascii(key).encode()):08x}.json"
    stamp = ascii((key, version, __version__))
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept: dict[str, dict[str, Any]] = json.loads(file.read_bytes())
        return kept[stamp]
    value = make()
    with suppress(OSError):  # a full disk only makes it slower
        write_atomically(file, json.dumps({stamp: value}).encode())
    return value
