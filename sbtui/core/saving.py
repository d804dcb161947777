"""Files that the user asks for by name, and that hold their records: exports and backups."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from sbtui.core.errors import SbError


class WouldReplace(SbError):
    pass


def check_destination(file: Path, replace: bool) -> None:
    if file.exists() and not file.is_file():
        raise SbError(f"{file} is a folder or a device. Give the name of a file.")
    if not file.parent.is_dir():
        raise SbError(f"There is no folder {file.parent}. Make it first.")
    if os.path.lexists(file) and not replace:
        raise WouldReplace(f"{file} already exists. Give another name, or add --yes to replace it.")


@contextmanager
def private_file(file: Path) -> Iterator[IO[bytes]]:
    """What is written appears as `file` only once it is whole, readable by its owner alone."""
    target = file.resolve()
    with NamedTemporaryFile(dir=target.parent, prefix=".sb-", suffix=".tmp", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(target)
        finally:
            Path(draft.name).unlink(missing_ok=True)
