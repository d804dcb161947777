"""Where `sb` keeps its files."""

import os
from functools import lru_cache
from pathlib import Path


def home_dir() -> Path:
    """`$SB_HOME`, made on first use and readable by its owner only."""
    path = _home()
    if not path.is_dir():
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def _home() -> Path:
    return _resolved(os.environ.get("SB_HOME") or "~/.secondbrain", os.environ.get("HOME"))


@lru_cache(maxsize=1)
def _resolved(given: str, user_home: str | None) -> Path:
    return Path(given).expanduser().resolve()


def state_dir(*parts: str) -> Path:
    state = home_dir() / "state"
    # The user may have made home themselves, open to others.
    state.mkdir(mode=0o700, exist_ok=True)
    path = state.joinpath(*parts)
    path.mkdir(parents=True, exist_ok=True)
    return path


def stages_in_use() -> list[Path]:
    """The sandbox's copies of folders that a command is using, or was when `sb` was killed. Makes no home."""
    return [mark.parent for mark in (_home() / "state/cache/stand-ins").glob("*/in-use")]


def is_too_wide(folder: Path) -> bool:
    """The user's home folder, and those above it, are never a root."""
    return Path.home().resolve().is_relative_to(folder)


def bundled(name: str) -> Path:
    """A folder that ships with the package: `ops`, `styles` or `vault`."""
    from importlib.resources import files

    return Path(str(files(f"sbtui.{name}")))
