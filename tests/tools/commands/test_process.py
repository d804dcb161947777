import asyncio
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from sbtui.core.settings import Settings
from sbtui.tools.commands.output import Capture
from sbtui.tools.commands.process import command_environment, run_process
from tests.support.commands import running_in, until

# One child ignores the request to end, and one leaves the process group.
DETACHED = f'{sys.executable} -S -c \'import os, time; os.setsid(); open("ready", "w"); time.sleep(60)\''
FAMILY = f"(trap '' TERM; sleep 60) & {DETACHED if sys.platform == 'linux' else 'touch ready'} & "


async def run(command, on_output=lambda data: None, **options):
    return await run_process(["sh", "-c", command], Path.cwd(), os.environ, on_output, **options)


async def test_output_keeps_its_order_and_input_is_closed():
    seen = bytearray()
    assert await run("echo a; echo b >&2; cat; echo c; exit 3", seen.extend) == 3
    assert seen == b"a\nb\nc\n"


async def test_given_input_is_read():
    seen = bytearray()
    await run("wc -c", seen.extend, stdin=b"x" * 300_000)
    assert seen.strip() == b"300000"


async def test_cancelling_ends_every_process():
    task = asyncio.create_task(run(FAMILY + "sleep 60"))
    await until(Path("ready").exists)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    await until(lambda: not running_in(Path.cwd()), 2)


async def test_what_a_command_leaves_running_ends_with_it():
    assert await run(FAMILY + "until [ -e ready ]; do sleep 0.02; done") == 0
    await until(lambda: not running_in(Path.cwd()), 2)


async def test_nothing_outlives_a_killed_sb():
    code = "import asyncio, os, sys; from sbtui.tools.commands.process import run_process as run; "
    code += "asyncio.run(run(['sh', '-c', sys.argv[1]], '.', os.environ, print))"
    with subprocess.Popen([sys.executable, "-c", code, FAMILY + "sleep 60"]) as parent:
        await until(Path("ready").exists)
        assert "sleep" in running_in(Path.cwd())
        parent.kill()
    await until(lambda: not running_in(Path.cwd()), 5)


async def test_a_flood_keeps_memory_flat_and_the_log_short():
    logged = []
    capture = Capture(logged.append)
    tracemalloc.start()
    await run("echo first; yes 0123456789 | head -c 100000000; echo; echo last", capture.add)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    capture.flush()
    assert peak < 5_000_000
    assert sum(map(len, logged)) < 1_000_000
    assert logged[-1].endswith("last\n")
    text = capture.text()
    assert text.startswith("first\n") and text.endswith("last\n") and "were not kept" in text


async def test_colours_go_and_a_split_character_stays_whole():
    logged = []
    capture = Capture(logged.append)
    for piece in (b"\x1b[31mcaf\xc3", b"\xa9\x1b[0m\r\n"):
        capture.add(piece)
        capture.flush()
    assert "".join(logged) == capture.text() == "café\n"


def test_no_key_is_in_the_environment(monkeypatch):
    keys = [
        "OPENAI_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "GROQ_API_KEY",
        "SB_API_KEY",
        "LAB",
        "CRM",
        "AWS_SECRET_ACCESS_KEY",
    ]
    for name in keys:
        monkeypatch.setenv(name, f"the-value-of-the-key-{name}")
    monkeypatch.setenv("COPY", "Bearer the-value-of-the-key-LAB")
    monkeypatch.setenv("EDITOR", "vi")
    settings = Settings(providers={"own": {"key_env": "LAB"}, "bedrock": {}}, connectors={"crm": {"key_env": "CRM"}})
    environment = command_environment(settings)
    assert "the-value-of-the-key" not in str(environment)
    assert environment["EDITOR"] == "vi"
