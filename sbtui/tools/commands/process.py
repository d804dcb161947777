"""The one way that tools run a program. Whatever it starts ends with it, or with `sb`."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from sbtui.core.settings import Settings
from sbtui.providers.endpoint import CLOUDS, SERVICES, SIGN_IN_VARIABLE, variable_stem

# Time to remove a lock file between being asked to end and being killed.
GRACE_S = 0.3
DRAIN_S = 2
# Leaves a watcher in the program's process group, reading a pipe that only `sb` holds. The pipe closes when the call
# ends or `sb` dies, however it dies. The watcher then kills the group and, on Linux, the processes that left the
# group but still carry this call's mark in their environment.
_WATCHED = r"""
exec 3<&0 <"$1"; mark=$2; shift 2
( (
  trap '' HUP INT TERM
  read -r _ <&3
  [ -n "$mark" ] && for found in $(command -p grep -lsF "SB_CALL=$mark" /proc/[0-9]*/environ); do
    found=${found%/*}; kill -9 "${found##*/}"
  done
  kill -9 0
) 2>/dev/null & )
[ -n "$mark" ] && export SB_CALL="$mark"
exec "$@" 3<&-
"""
# `sb` sets these for its own libraries.
OWN_VARIABLES = ("PYDANTIC_DISABLE_PLUGINS", "TEXTUAL_FPS")
_KEY_NAME = re.compile(r"_API_(KEY|TOKEN)$|^HF_TOKEN$|^HUGGING_FACE_HUB_TOKEN$")
_SYSTEM_FOLDERS = ("/usr/local/bin", "/opt/homebrew/bin", "/usr/bin", "/bin")
Sink = Callable[[bytes], None]


def trusted_program(name: str) -> str | None:
    """The system's copy before any other on PATH, since a command can write to a project's `.venv/bin`."""
    folders = [folder for folder in os.get_exec_path() if folder.startswith("/")]
    return shutil.which(name, path=os.pathsep.join(sorted(folders, key=lambda folder: folder not in _SYSTEM_FOLDERS)))


def command_environment(settings: Settings) -> dict[str, str]:
    """This process's environment without the keys of providers, connectors and `sb serve`, under any name."""
    providers = {*SERVICES, *settings.providers, settings.provider}
    providers |= {entry.partition("/")[0] for entry in settings.failover_providers}
    stems = tuple("AWS_" if name.startswith(CLOUDS) else f"{variable_stem(name)}_" for name in providers)
    named = set(_key_variables(settings.model_dump()))
    keys = {
        name: value
        for name, value in os.environ.items()
        if name in named or _KEY_NAME.search(name) or (name.startswith(stems) and SIGN_IN_VARIABLE.search(name))
    }
    # A short value is a placeholder such as `none`, which other variables may hold by chance.
    values = {value.strip() for value in keys.values() if len(value) >= 16}
    kept = ((name, value) for name, value in os.environ.items() if name not in keys and name not in OWN_VARIABLES)
    return {name: value for name, value in kept if not any(map(value.count, values))}


def _key_variables(section: Any) -> Iterator[str]:
    if isinstance(section, dict):
        for key, value in section.items():
            yield from [value] if key.endswith("_env") and isinstance(value, str) else _key_variables(value)


class _Watch(asyncio.SubprocessProtocol):
    def __init__(self, sinks: dict[int, Sink]) -> None:
        self.sinks = sinks
        self.exited, self.drained = asyncio.Event(), asyncio.Event()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.sinks[fd](data)

    def process_exited(self) -> None:
        self.exited.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.drained.set()


async def run_process(
    argv: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    on_output: Sink,
    *,
    on_errors: Sink | None = None,
    stdin: bytes = b"",
    may_detach: bool = True,
) -> int:
    """Returns the exit code. Cancelling it, as Esc and `asyncio.timeout` do, ends the program and all it started.

    Nothing is buffered here. Without `on_errors`, both streams go to `on_output` in the order they were written.
    """
    with ExitStack() as stack:
        given = []
        if stdin:
            file = stack.enter_context(tempfile.TemporaryFile())
            file.write(stdin)
            file.seek(0)
            given = [file.fileno()]
        source, mark = f"/dev/fd/{given[0]}" if given else os.devnull, os.urandom(8).hex() if may_detach else ""
        transport, watch = await asyncio.get_running_loop().subprocess_exec(
            lambda: _Watch({1: on_output, 2: on_errors or on_output}),
            *("/bin/sh", "-c", _WATCHED, "sb", source, mark, *argv),
            stderr=subprocess.PIPE if on_errors else subprocess.STDOUT,
            cwd=folder,
            env=environment,
            pass_fds=given,
            start_new_session=True,
        )
    try:
        await watch.exited.wait()
    finally:
        await _end(transport, watch)
    code = transport.get_returncode() or 0
    return code if code >= 0 else 128 - code


async def _end(transport: asyncio.SubprocessTransport, watch: _Watch) -> None:
    try:
        if not watch.exited.is_set():
            _signal_group(transport, signal.SIGTERM)
            await _wait(watch.exited, GRACE_S)
        if lifeline := transport.get_pipe_transport(0):
            lifeline.close()
        # The watcher holds the output open, so its end also means that the killing is done.
        if not await _wait(watch.drained, DRAIN_S):
            _signal_group(transport, signal.SIGKILL)
    finally:
        transport.close()


def _signal_group(transport: asyncio.SubprocessTransport, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(transport.get_pid(), number)


async def _wait(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
