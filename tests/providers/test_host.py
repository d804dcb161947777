"""The model host as a real process."""

import asyncio
import os
import signal
import socket
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import psutil
import pytest

from sbtui.core.errors import SbError
from sbtui.providers import host, host_server
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.catalog import open_provider
from sbtui.providers.embedding import ModelUnavailable, embed, warm
from sbtui.providers.interface import Delta, Request
from tests.support.model_server import KEY, Reply
from tests.support.replies import QUESTION, ask


@pytest.fixture(autouse=True)
def real_host(home, monkeypatch):
    monkeypatch.delenv("SB_HOST")
    yield
    host.stop_host()


def test_it_starts_once_for_many_callers_and_again_after_a_kill(monkeypatch):
    assert host.host_status() == host.HostStatus(running=False, pid=None)
    before = set(psutil.Process().children())
    with ThreadPoolExecutor(8) as pool:
        vectors = list(pool.map(lambda _: embed(["tea"], query=True), range(8)))
    [first] = set(psutil.Process().children()) - before
    assert host.host_status().pid == first.pid
    assert stat.S_IMODE(host.socket_path().stat().st_mode) == 0o600
    first.kill()
    assert embed(["tea"], query=True) == vectors[0]
    assert host.host_status().pid != first.pid
    monkeypatch.setenv("SB_HOST", "off")
    assert vectors == [embed(["tea"], query=True)] * 8


async def test_a_frozen_one_is_replaced(monkeypatch, model_server):
    vectors = embed(["tea"], query=True)
    monkeypatch.setattr(host, "FROZEN_AFTER_S", host.HEARTBEAT_S + 1)
    frozen = [psutil.Process(host.host_status().pid)]
    frozen[0].suspend()
    assert embed(["tea"], query=True) == vectors
    monkeypatch.setattr(host, "FROZEN_AFTER_S", 0.2)
    frozen.append(psutil.Process(host.host_status().pid))
    frozen[1].suspend()
    async with aclosing(open_provider("openai", "gpt-4o").complete(Request(QUESTION, []))) as pieces:
        assert "Starting it again" in (await anext(pieces)).text
    assert psutil.wait_procs(frozen, timeout=5)[1] == []


def test_it_outlives_a_light_client_and_holds_none_of_its_pipes(sb, tmp_path):
    (tmp_path / "work" / "numpy.py").write_text("raise SystemExit('the working folder is not a library')")
    script = (
        "import sys; from sbtui.providers.embedding import embed; embed(['tea'], query=True);"
        "print({'numpy', 'asyncio', 'litellm', 'huggingface_hub'} & set(sys.modules))"
    )
    reading, writing = os.pipe()
    ran = subprocess.run([sys.executable, "-Pc", script], capture_output=True, text=True, pass_fds=[writing])
    os.close(writing)
    with os.fdopen(reading) as pipe:
        assert (ran.stdout, ran.stderr, pipe.read()) == ("set()\n", "", "")
    assert sb("host", "status", "--json").json["running"]
    assert sb("host", "stop", "--json").json == {"running": False, "pid": None}
    assert not host.host_status().running
    assert not host.socket_path().exists()


def test_each_environment_has_its_own_and_stop_ends_them_all_even_if_stuck(monkeypatch):
    pids = []
    for key in ("one", "two"):
        monkeypatch.setenv("GROQ_API_KEY", key)
        host.connect().close()
        pids.append(host.host_status().pid)
    assert pids[0] != pids[1]
    processes = [psutil.Process(pid) for pid in pids]
    processes[0].suspend()
    host.stop_host()
    assert psutil.wait_procs(processes, timeout=5)[1] == []


async def test_it_exits_when_idle_but_not_during_a_request():
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(host.socket_path()))
    listener.listen()
    with host.connect():
        running = asyncio.create_task(host_server.Server().run(listener, idle_seconds=0.1))
        await asyncio.sleep(0.3)
        assert not running.done()
    await asyncio.wait_for(running, 5)
    assert not host.socket_path().exists()


def test_a_runtime_folder_that_others_can_enter_is_refused(monkeypatch, tmp_path_factory):
    base = tmp_path_factory.mktemp("r")
    (base / f"sb-{os.getuid()}").mkdir()
    (base / f"sb-{os.getuid()}").chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setattr(host, "LONGEST_RUNTIME_BASE", 1000)
        patch.setenv("XDG_RUNTIME_DIR", str(base))
        with pytest.raises(SbError, match="only you can open"):
            host.connect()


def test_a_query_does_not_wait_for_bulk_work():
    embed(["tea"], query=True)
    bulk = threading.Thread(target=embed, args=[["A long passage. " * 60] * 40], kwargs={"query": False})
    bulk.start()
    answered = 0
    while bulk.is_alive():
        answered += len(embed(["tea"], query=True))
    assert answered > 5


def test_no_model_and_no_network_is_not_waited_for_twice(monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as hub:
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.getsockname()[1]}")
        threading.Thread(target=lambda: hub.accept()[0].close(), daemon=True).start()
        for _ in range(2):
            with pytest.raises(ModelUnavailable, match="cannot be reached"):
                embed(["tea"], query=True)
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()


async def test_replies_stream_stop_and_survive_errors_until_it_is_killed(model_server, home, monkeypatch):
    """One test, since each host takes seconds to load litellm."""
    warm("openai")
    provider = open_provider("openai", "gpt-4o")
    model_server.script("Ünïcode\n" * 300, Reply(f"Bad {KEY}", status=400))
    assert (await ask(provider)).text == "Ünïcode\n" * 300
    with pytest.raises(ProviderError, match="Bad REDACTED"):
        await ask(provider)

    model_server.script(Reply("Late", delay=30))
    waiting = asyncio.create_task(ask(provider))
    while len(model_server.requests) < 3:
        await asyncio.sleep(0.01)
    waiting.cancel()
    assert await asyncio.to_thread(model_server.hung_up.wait, 5)

    model_server.hung_up.clear()
    model_server.script(Reply("word " * 5000, pause=0.01))
    async with aclosing(provider.complete(Request(QUESTION, []))) as pieces:
        assert isinstance(await anext(pieces), Delta)
    assert await asyncio.to_thread(model_server.hung_up.wait, 5)

    with monkeypatch.context() as patch:
        patch.setattr(host, "FROZEN_AFTER_S", host.HEARTBEAT_S + 1)
        model_server.script(Reply("Slow, not frozen.", delay=host.FROZEN_AFTER_S + 0.2))
        pid = host.host_status().pid
        assert (await ask(provider)).text == "Slow, not frozen."
        assert host.host_status().pid == pid

    model_server.script(Reply("word " * 5000, pause=0.01))
    with pytest.raises(ProviderError, match="model host stopped") as caught:
        async for _ in provider.complete(Request(QUESTION, [])):
            if pid := host.host_status().pid:
                os.kill(pid, signal.SIGKILL)
    assert caught.value.kind == "unavailable"
    assert (home / "state" / "host.log").read_text() == ""
