"""The file in a folder that holds its standing instructions."""

import os
from pathlib import Path

FILE_NAMES = ("AGENTS.override.md", "AGENTS.md", "CLAUDE.md")


def instructions_file(folder: Path) -> Path | None:
    files = (folder / name for name in FILE_NAMES)
    return next((file for file in files if os.path.isfile(file) and file.stat().st_size), None)  # noqa: PTH113
