"""The built-in tools, each imported by its first call.

A turn offers a model some twenty tools and calls few. Importing them all and making their schemas would be a tenth of
a headless turn, so what a model is told of them is kept on disk for as long as `sb`'s source is unchanged.
"""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import sbtui
from sbtui.core.cache import cached
from sbtui.tools.base import Tool


class _OnDemand(Tool[Any]):
    def __init__(self, entry: str, described: dict[str, Any]) -> None:
        vars(self).update(described, entry=entry)

    def __getattr__(self, name: str) -> Any:
        """`arguments` and `prepare`."""
        return getattr(_load(vars(self)["entry"]), name)


def tools_at(entries: Iterable[str]) -> dict[str, Tool[Any]]:
    """By name. Each entry is `module.name` in this package."""
    return {tool.name: tool for tool in _tools_at(tuple(entries))}


@cache
def _tools_at(entries: tuple[str, ...]) -> list[Tool[Any]]:
    described = cached("tools", entries, _source_version(), lambda: {entry: _describe(entry) for entry in entries})
    return [_OnDemand(entry, fields) for entry, fields in described.items()]


def _describe(entry: str) -> dict[str, Any]:
    tool = _load(entry)
    return {"name": tool.name, "description": tool.description, "batch": tool.batch, "schema": tool.spec.parameters}


def _load(entry: str) -> Tool[Any]:
    module, _, name = entry.rpartition(".")
    tool: Tool[Any] = getattr(import_module(f"sbtui.tools.{module}"), name)
    return tool


@cache
def _source_version() -> int:
    return _last_change(Path(sbtui.__file__).parent)


def _last_change(folder: Path | os.DirEntry[str]) -> int:
    with os.scandir(folder) as entries:
        sources = [entry for entry in entries if entry.name != "__pycache__"]
    return max((_last_change(entry) if entry.is_dir() else entry.stat().st_ctime_ns for entry in sources), default=0)
