"""Runs the server, with all that it needs beside it: the model host, the watcher and the worker."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import uvicorn

from sbtui.core import limits
from sbtui.core.config import load_settings
from sbtui.core.errors import explain
from sbtui.notes.watch import watch
from sbtui.providers.embedding import warm
from sbtui.serve.address import Address
from sbtui.serve.app import create_app
from sbtui.store import served, tokens, worker

# Well within the time after which an idle model host ends.
UPKEEP_S = 60
THREADS = 16
SHUTDOWN_S = 5


class Server(uvicorn.Server):
    def __init__(self, address: Address) -> None:
        self.app = create_app(address)
        config = uvicorn.Config(
            self.app,
            lifespan="off",
            log_level="error",
            # A path may hold a share's token.
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws_max_size=2 * limits.PROMPT_BYTES,
            timeout_graceful_shutdown=SHUTDOWN_S,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # The default is a few more than there are cores, which a handful of slow tools would use up.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Turns are stopped first, so that their streams end in good order."""
        self.app.state.turns.stop_all()
        await super().shutdown(sockets)
        await self.app.state.turns.close()


def run_server(listener: socket.socket, address: Address, say: Callable[[str], None]) -> None:
    warm(load_settings().provider)
    worker.wake()
    server, watcher = Server(address), watch(lambda _: None)
    try:
        with served.announcing(address.url, listener.getsockname()[1]):
            say(_greeting(address, tokens.first_token()))
            gc.freeze()
            # A turn needs the interpreter dozens of times, and a busy search gives it up only this often.
            sys.setswitchinterval(0.001)
            asyncio.run(_serve(server, listener))
    finally:
        watcher.stop()


async def _serve(server: Server, listener: socket.socket) -> None:
    upkeep = asyncio.create_task(_keep_ready())
    try:
        await server.serve([listener])
    finally:
        upkeep.cancel()


async def _keep_ready() -> None:
    while True:
        await asyncio.sleep(UPKEEP_S)
        try:
            await asyncio.to_thread(lambda: warm(load_settings().provider))
            await asyncio.to_thread(worker.wake_if_needed)
        except Exception as error:
            # A config that is wrong for the moment is reported by the next request.
            explain(error)


def _greeting(address: Address, first: tokens.NewToken | None) -> str:
    lines = [f"SecondBrain is at {address.url}, and the app at {address.url}/ui. Ctrl+C stops it."]
    if first:
        lines.append(f"Your token, shown only this once: {first.token}")
    else:
        lines.append("Your token is $SB_API_KEY." if tokens.owners_key() else "Use the token that you have.")
    lines.append("`sb serve tokens create` makes another, and with an email address, one for a project member.")
    if not address.on_loopback and not address.url.startswith("https"):
        lines.append("Other machines can reach this server, and nothing is encrypted. Put it behind HTTPS.")
    return "\n".join(lines)
