"""The system's sandbox: bubblewrap on Linux, Seatbelt on macOS."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

from sbtui.core.model import Record
from sbtui.tools.commands.process import trusted_program
from sbtui.tools.sandbox.stand_ins import StandIns
from sbtui.tools.sandbox.walls import Walls

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_SYSTEM = ("--ro-bind", "/", "/", "--dev", "/dev")
# Replaced by empty folders, since other programs' sockets are there and a socket needs no network.
_SCRATCH = (Path("/tmp"), Path("/var/tmp"), Path("/run"))
_SEATBELT = """(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read* pseudo-tty ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/ptmx") (subpath "/dev/fd"))"""


class SandboxStatus(Record):
    kind: Literal["bubblewrap", "seatbelt"]
    works: bool
    problem: str = ""
    fix: str = ""
    program: str = ""
    has_proc: bool = True
    """Some containers refuse a new /proc. The sandbox then has an empty one."""


def sandbox_status() -> SandboxStatus:
    """Tries the sandbox, once for each program that is found."""
    if sys.platform == "darwin":
        return _tried_seatbelt()
    if program := trusted_program("bwrap"):
        return _tried_bubblewrap(program)
    fix = "Install bubblewrap, for example with `sudo apt install bubblewrap`."
    return SandboxStatus(kind="bubblewrap", works=False, problem="bubblewrap is not installed", fix=fix)


@cache
def _tried_bubblewrap(program: str) -> SandboxStatus:
    for has_proc in (True, False):
        if not (problem := _failure([program, *_ISOLATION, *_SYSTEM, *_proc(has_proc), "/bin/sh", "-c", ":"])):
            return SandboxStatus(kind="bubblewrap", works=True, program=program, has_proc=has_proc)
    fix = "Allow unprivileged user namespaces, or on Ubuntu load the AppArmor profile for bwrap."
    return SandboxStatus(kind="bubblewrap", works=False, problem=f"bubblewrap does not start ({problem})", fix=fix)


@cache
def _tried_seatbelt() -> SandboxStatus:
    if problem := _failure([SANDBOX_EXEC, "-p", _SEATBELT, "/bin/sh", "-c", ":"]):
        fix = "Start sb from a terminal that is not itself in a sandbox."
        return SandboxStatus(kind="seatbelt", works=False, problem=f"Seatbelt does not start ({problem})", fix=fix)
    return SandboxStatus(kind="seatbelt", works=True, program=SANDBOX_EXEC)


def _failure(argv: list[str]) -> str:
    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=10, env={}, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
    return (reason or f"exit code {done.returncode}") if done.returncode else ""


class Confinement:
    """One command's time in the sandbox: `enter` before it starts, and `leave` however that or the command ended."""

    def __init__(self, status: SandboxStatus, walls: Walls) -> None:
        self._status, self._walls = status, walls
        self._stand_ins = StandIns()
        self.scratch = Path(tempfile.mkdtemp(prefix="sb-command-")).resolve()
        """Its TMPDIR."""

    def enter(self, folder: Path) -> list[str]:
        """What to put before the command."""
        status = self._status
        if status.kind == "seatbelt":
            return [status.program, *seatbelt_arguments(self._walls, self.scratch)]
        mounts = _mounts(self._walls, self.scratch, self._stand_ins)
        return [status.program, *_ISOLATION, *_SYSTEM, *_proc(status.has_proc), *mounts, "--chdir", str(folder), "--"]

    def leave(self) -> list[str]:
        """Returns what to tell the user."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        return self._stand_ins.finish()


def _proc(has_proc: bool) -> tuple[str, str]:
    # The system's own /proc would show `sb`'s environment, keys and all.
    return "--proc" if has_proc else "--tmpfs", "/proc"


def _layers(walls: Walls, stand_ins: StandIns | None = None) -> list[tuple[Path, str]]:
    """Each place and its access, outermost first, without those that a hidden folder already covers."""
    access = dict.fromkeys(walls.readable, "read")
    access = {path: kind for path, kind in access.items() if not any(map(path.is_relative_to, walls.writable))}
    access |= dict.fromkeys(walls.writable, "write")
    reopened = set(access)
    access |= dict.fromkeys(walls.read_only, "read") | dict.fromkeys(walls.hidden, "hide")
    if stand_ins:
        # A copy, and what is mounted into it, keep the access that they would have had.
        access |= {path: _access_at(path, access) for path in [*stand_ins.mounted, *stand_ins.copies]}
        access |= dict.fromkeys(stand_ins.too_large, "hide")
        access = {path: kind for path, kind in access.items() if walls.unlisted.isdisjoint((path, *path.parents))}
    layers: dict[Path, str] = {}
    for path in sorted(access):
        outer = _access_at(path.parent, layers)
        if outer == "hide" and path not in reopened:
            continue
        if outer == "write" and (access[path] != "write" or (stand_ins and path in stand_ins.copies)):
            # Moving a folder would take a private note out from under its pattern, or put a new file in a guarded
            # one's place. A folder that is itself a layer cannot be moved.
            between = path.parents[: next(at for at, folder in enumerate(path.parents) if folder in layers)]
            layers |= dict.fromkeys(reversed(between), "write")
        layers[path] = access[path]
    return list(layers.items())


def _access_at(path: Path, access: dict[Path, str]) -> str:
    return next((access[place] for place in (path, *path.parents) if place in access), "read")


def _mounts(walls: Walls, scratch: Path, stand_ins: StandIns) -> list[str]:
    replaced = [folder for folder in _SCRATCH if folder.is_dir() and not folder.is_symlink()]
    mounts = [word for folder in replaced for word in ("--tmpfs", str(folder))]
    mounts += ["--ro-bind-try", "/run/current-system", "/run/current-system"]  # NixOS keeps its programs there
    mounts += ["--bind", str(scratch), str(scratch)]
    seen = [*walls.readable, *walls.writable, *walls.read_only]
    hidden = [
        path
        for path in {*walls.hidden, *_sockets()}
        if any(map(path.is_relative_to, seen))
        or any(place.is_relative_to(path) for place in seen)
        or not any(map(path.is_relative_to, [*replaced, Path("/dev")]))
    ]
    # A working folder such as / or /tmp must not bring back what was replaced.
    readable = [path for path in walls.readable if not any(folder.is_relative_to(path) for folder in replaced)]
    # Programs that load `.env` or `.npmrc` carry on with an empty one, but fail on one that they cannot open.
    empty = stand_ins.stage / "hidden"
    empty.write_text("# hidden by the sandbox\n")
    walls = replace(walls, readable=readable, hidden=hidden)
    stand_ins.make(walls)
    sealed = []
    for path, access in _layers(walls, stand_ins):
        if access != "hide":
            mounts += ["--bind" if access == "write" else "--ro-bind", str(stand_ins.copies.get(path, path)), str(path)]
        elif path.is_dir():
            mounts += ["--tmpfs", str(path)]
            sealed += ["--remount-ro", str(path)]
        else:
            mounts += ["--ro-bind", str(empty), str(path)]
    return mounts + sealed


def _sockets() -> list[Path]:
    with suppress(OSError):
        rows = (row.split(maxsplit=7) for row in os.fsdecode(Path("/proc/net/unix").read_bytes()).split("\n"))
        named = {row[7] for row in rows if len(row) == 8 and row[7].startswith("/")}
        return [Path(os.path.realpath(name)) for name in named if os.path.exists(name)]  # noqa: PTH110
    return []


def seatbelt_arguments(walls: Walls, scratch: Path) -> list[str]:
    """The last rule that matches wins. Paths go in as parameters, so no name can change the profile."""
    rules, parameters = [_SEATBELT], []
    for number, (path, access) in enumerate([(scratch, "write"), *_layers(walls)]):
        parameters += ["-D", f"P{number}={path}"]
        inside, itself = f'(subpath (param "P{number}"))', f'(literal (param "P{number}"))'
        rules += {
            "write": [f"(allow file-read* file-write* {inside})", f"(deny file-write-unlink {itself})"],
            "read": [f"(allow file-read* {inside})", f"(deny file-write* {inside})"],
            "hide": [f"(deny file-read* file-write* {inside})", f"(allow file-read-metadata {itself})"],
        }[access]
    return ["-p", "\n".join(rules), *parameters, "--"]
