"""`sb`'s end of the pipe to the process that `bridge.py` runs."""

import asyncio
import itertools
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sbtui.core.home import state_dir

Json = dict[str, Any]
LONGEST_ANSWER = 1 << 27


class Bridge:
    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._listeners: dict[int, Callable[[Json], None]] = {}
        self._requests: asyncio.Queue[Json | None] = asyncio.Queue()
        self.running = asyncio.create_task(self._run())

    def ask(self, request: Json, listener: Callable[[Json], None]) -> int:
        request_id = next(self._ids)
        self._listeners[request_id] = listener
        self._requests.put_nowait({"id": request_id, **request})
        return request_id

    def cancel(self, request_id: int) -> None:
        self._listeners.pop(request_id, None)
        self._requests.put_nowait({"id": request_id, "cancel": True})

    async def close(self) -> None:
        self._requests.put_nowait(None)
        await asyncio.shield(self.running)

    async def _run(self) -> None:
        log = state_dir() / "sb.log"
        try:
            with suppress(OSError, ValueError), log.open("ab") as errors:
                await self._talk(errors.fileno())
        finally:
            for listener in list(self._listeners.values()):
                listener({"error": f"the connection to it was lost. See {log}."})

    async def _talk(self, errors: int) -> None:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "sbtui.tools.mcp.bridge"),
            stdin=pipe,
            stdout=pipe,
            stderr=errors,
            cwd="/",
            limit=LONGEST_ANSWER,
            start_new_session=True,  # a signal meant for `sb` must not stop it from ending the servers
        )
        assert process.stdin and process.stdout
        writing = asyncio.create_task(self._write(process.stdin))
        try:
            async for line in process.stdout:
                message = json.loads(line)
                if listener := self._listeners.get(message["id"]):
                    listener(message)
            await process.wait()
        finally:
            writing.cancel()
            process.stdin.close()

    async def _write(self, pipe: asyncio.StreamWriter) -> None:
        while request := await self._requests.get():
            pipe.write(json.dumps(request).encode() + b"\n")
        pipe.close()
