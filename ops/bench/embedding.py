"""The model host, and embedding against stock sentence-transformers (which `ops/test --real` installs)."""

import asyncio
import os
import random
import re
import time

import psutil

from ops.bench.measure import scratch, seconds, show
from sbtui.core.home import bundled
from sbtui.providers import host
from sbtui.providers.catalog import open_provider
from sbtui.providers.embedding import embed
from sbtui.providers.interface import Message, Request
from tests.support.model_server import ModelServer

PASSAGES = 512
BATCH = 64


def passages() -> list[str]:
    """Runs of 40 to 150 words of the sample notes."""
    words = re.findall(r"\S+", " ".join(path.read_text() for path in sorted(bundled("vault").rglob("*.md"))))
    chance = random.Random(0)
    starts = [chance.randrange(len(words) - 150) for _ in range(PASSAGES)]
    return [" ".join(words[start : start + chance.randint(40, 150)]) for start in starts]


def main(arguments: list[str]) -> None:
    texts, server = passages(), ModelServer()
    os.environ.update(server.variables)
    with scratch():
        embed(["fetches the model"], query=True)
        host.stop_host()
        show("first query, host not running", seconds(lambda: embed(["tea"], query=True), runs=1), "s")
        show("query, host warm", 1000 * seconds(lambda: embed(["When is the launch?"], query=True), runs=51), "ms")
        batches = [texts[start : start + BATCH] for start in range(0, PASSAGES, BATCH)]
        ours = PASSAGES / seconds(lambda: [embed(batch, query=False) for batch in batches], runs=3)
        show("passages, through the host", ours, "/s")
        asyncio.run(replies(server))
        show(
            "host memory, with litellm and the embedder",
            psutil.Process(host.host_status().pid).memory_info().rss / 1e6,
            "MB",
        )

    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    stock = PASSAGES / seconds(lambda: model.encode(texts), runs=3)
    show("passages, stock sentence-transformers", stock, "/s")
    show("embedding speed against stock", ours / stock, "x", at_least=2.5)


async def replies(server: ModelServer) -> None:
    server.script(" ".join(passages())[:2048])
    times = []
    for _ in range(12):
        start = time.perf_counter()
        async for _piece in open_provider("openai", "gpt-4o").complete(Request([Message("user", "Go on")], [])):
            pass
        times.append(time.perf_counter() - start)
    show("first reply, litellm not loaded", times[0], "s")
    show("a 2 KB reply in 128 chunks, through litellm and the host", 1000 * sorted(times[1:])[5], "ms")
