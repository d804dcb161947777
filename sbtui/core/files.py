"""The working folder, telling that a file has changed, and changing one safely."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from sbtui.core.errors import SbError


def working_folder(given: Path | None = None) -> Path:
    try:
        return (given or Path.cwd()).resolve()
    except FileNotFoundError:
        raise SbError("The working folder has been deleted. Change to another, and start sb again.") from None


def version_of(status: os.stat_result) -> tuple[int, ...]:
    """Differs after any change to a file, even one that puts its modification time back."""
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def write_atomically(path: Path, data: bytes, mode: int | None = None) -> None:
    """A crash or a full disk leaves the old file whole.

    Keeps the file's mode, owner and attributes, and writes through a link. `mode` is for a new file.
    """
    target = path.resolve()
    temporary = target.with_name(f".sb-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                status = target.stat()
                with suppress(PermissionError):
                    os.fchown(file.fileno(), status.st_uid, status.st_gid)
                shutil.copystat(target, temporary)
                os.utime(temporary)
            elif mode is not None:
                temporary.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        temporary.unlink(missing_ok=True)
