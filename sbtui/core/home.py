"""Where `sb` keeps its files."""

import os
from pathlib import Path


def home_dir() -> Path:
    """`$SB_HOME`, made on first use and readable by its owner only."""
    path = Path(os.environ.get("SB_HOME") or "~/.secondbrain").expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def state_dir(*parts: str) -> Path:
    state = home_dir() / "state"
    # The user may have made home themselves, open to others.
    state.mkdir(mode=0o700, exist_ok=True)
    path = state.joinpath(*parts)
    path.mkdir(parents=True, exist_ok=True)
    return path


def bundled(name: str) -> Path:
    """A folder that ships with the package: `ops`, `styles` or `vault`."""
    from importlib.resources import files

    return Path(str(files(f"sbtui.{name}")))
