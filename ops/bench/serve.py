"""`sb serve`: a warm turn beside Codex's, 100 streaming chats at once, and whether one client delays another."""

import asyncio
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

from ops.bench.measure import sb, scratch, seconds, show
from sbtui.core.home import bundled
from sbtui.providers.host import host_status
from tests.support.model_server import KEY, ModelServer, Reply
from tests.support.serving import Client, Started, serve_process

CHATS = 100
WORDS = 100
QUESTION = "What are the next steps for Project Alpha?"
CODEX_CONFIG = """
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics = {{ enabled = false }}
features = {{ plugins = false, apps = false }}
model_providers.scripted = {{ name = "scripted", base_url = "{url}/v1", env_key = "OPENAI_API_KEY" }}
"""


def main(arguments: list[str]) -> None:
    model = ModelServer()
    # Its default backlog of five would make most of a hundred callers wait a second and try again.
    model._http.socket.listen(2 * CHATS)
    os.environ |= model.variables | {"SB_PROVIDER": "openai", "SB_MODEL": "gpt-4o", "SB_WORKER": "off"}
    with scratch() as folder:
        sb("ingest", shutil.copytree(bundled("vault"), folder / "notes"))
        started_at = time.perf_counter()
        with serve_process() as server:
            headers = {"Authorization": f"Bearer {server.token}"}
            with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=120) as client:
                client.get("/api/v1/sessions").raise_for_status()
                show("start, to the first answer", time.perf_counter() - started_at, "s")
                _warm_turn(client, model, folder)
            asyncio.run(_many_at_once(server, model))
            asyncio.run(_beside_slow_ones(server, model))
    model.stop()


def _warm_turn(client: httpx.Client, model: ModelServer, folder: Path) -> None:
    def turn() -> None:
        assert client.post("/api/v1/chat", json={"text": QUESTION}).json()["result"] == "Done."

    turn()
    ours = seconds(turn, 15)
    show("warm POST /api/v1/chat", ours * 1000, "ms")
    codex = shutil.which("codex") or Path(__file__).parents[2] / ".real/npm/node_modules/.bin/codex"
    if not Path(codex).exists():
        print("Codex is not installed, so there is no comparison. `ops/test --real` installs it.")
        return
    (codex_home := folder / "codex").mkdir()
    (codex_home / "config.toml").write_text(CODEX_CONFIG.format(url=model.url))
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "CODEX_HOME": str(codex_home),
        "OPENAI_API_KEY": KEY,
    }

    def codex_turn() -> None:
        command = [codex, "exec", "--skip-git-repo-check", QUESTION]
        done = subprocess.run(command, cwd=folder / "notes", env=environment, input="", capture_output=True, text=True)
        assert "Done." in done.stdout, done.stderr

    codex_turn()
    theirs = seconds(codex_turn, 7)
    show("codex exec, on the same scripted model", theirs * 1000, "ms")
    show("ours as a share of Codex's", ours / theirs, at_most=0.5)


def _echo(body: dict[str, Any]) -> Reply:
    return Reply(f"{re.findall(r'chat-[0-9]+', str(body))[-1]} " * WORDS, pause=0.02)


async def _many_at_once(server: Started, model: ModelServer) -> None:
    model.script(_echo)
    processes = [psutil.Process(pid) for pid in (server.process.pid, host_status().pid)]
    used, started_at, peak = [sum(one.cpu_times()[:2]) for one in processes], time.perf_counter(), 0
    async with Client(server.url, server.token, limits=httpx.Limits()) as client:
        chats = asyncio.gather(*(client.turn(f"{QUESTION} chat-{n}", session_id=f"s{n}") for n in range(CHATS)))
        while not chats.done():
            peak = max(peak, sum(one.memory_info().rss for one in processes))
            await asyncio.wait([chats], timeout=0.1)
        show(f"{CHATS} streaming chats at once, until the last ends", time.perf_counter() - started_at, "s")
        for name, process, before in zip(("server", "host"), processes, used, strict=True):
            show(f"  CPU time of the {name}", sum(process.cpu_times()[:2]) - before, "s")
        wrong = 0
        for n, events in enumerate(await chats):
            text = "".join(event["text"] for event in events if event["type"] == "llm.delta")
            kept = [event for event in events if event.get("id") or event["type"] == "result"]
            wrong += (
                text != f"chat-{n} " * WORDS
                or any(event.get("session_id", f"s{n}") != f"s{n}" for event in events)
                or kept != await client.replay(f"s{n}")
            )
    show("  chats with a lost or misrouted event", wrong, at_most=0)
    show("  peak memory of the server and the host", peak / 1e6, "MB", at_most=600)


async def _beside_slow_ones(server: Started, model: ModelServer) -> None:
    async with Client(server.url, server.token) as client:

        async def turn_ms() -> float:
            times = []
            for _ in range(9):
                started_at = time.perf_counter()
                await client.chat(QUESTION)
                times.append(time.perf_counter() - started_at)
            return median(times) * 1000

        model.script("Done.")
        alone = await turn_ms()
        show("a turn, alone", alone, "ms")

        # More than a socket holds, sent to a client that reads none of it.
        model.script(Reply("word " * 400_000, piece=20_000), "Done.")
        async with client.streaming(QUESTION, session_id="stalled"):
            while len((await client.call("GET", "/api/v1/history/stalled"))["entries"]) < 2:
                await asyncio.sleep(0.2)
            show("a turn, beside a client that has stopped reading", await turn_ms(), "ms", at_most=round(2 * alone))

        async def search_on() -> None:
            text = " ".join(file.read_text() for file in sorted(bundled("vault").rglob("*.md")))
            while True:
                await client.call("GET", "/api/v1/search", params={"q": text[:8000], "top_k": 200})

        searching = asyncio.create_task(search_on())
        show("a turn, beside one long search after another", await turn_ms(), "ms", at_most=round(3 * alone))
        assert searching.cancel(), searching.exception()
