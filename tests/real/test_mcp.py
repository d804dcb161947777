"""The MCP client against the reference servers, which ops/real-mcp.sh installs."""
# ruff: noqa: F811  (the imported fixture)

import asyncio
import json
import os
import socket
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from sbtui.core.config import load_settings
from sbtui.tools.mcp.client import check_servers
from tests.conftest import SB
from tests.support.chats import open_chat
from tests.support.outside import call, configure  # noqa: F401

INSTALLED = Path(__file__).parents[2] / ".real/mcp"
EVERYTHING = INSTALLED / "node_modules/@modelcontextprotocol/server-everything/dist/index.js"
# The server has no setting for its interface, and would listen on all of them.
ON_LOOPBACK = """
const net = require("net"), listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, ...rest) { return listen.call(this, Number(port), "127.0.0.1", ...rest) };
"""


def server(program, *args):
    return {"command": str(INSTALLED / program), "args": list(args), "wait_s": 60}


@pytest.fixture
async def chat():
    chat = open_chat()
    yield chat
    started = psutil.Process().children(recursive=True)
    bridged = [p for p in started if any("mcp_bridge" in str(parent.cmdline()) for parent in [p, *p.parents()[:3]])]
    await chat.close()
    await asyncio.sleep(0.2)
    assert not [p for p in bridged if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


@pytest.fixture
def over_http(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (preload := tmp_path / "loopback.cjs").write_text(ON_LOOPBACK)
    command = ["node", "--require", preload, EVERYTHING, "streamableHttp"]
    with subprocess.Popen(command, env={"PATH": os.environ["PATH"], "PORT": str(port)}) as process:
        try:
            while not psutil.Process(process.pid).net_connections():
                assert process.poll() is None
                time.sleep(0.05)
            yield process, f"http://127.0.0.1:{port}/mcp"
        finally:
            process.kill()


async def test_the_python_servers(call, chat):
    subprocess.run(["git", "init", "-q"], check=True)
    Path("new.txt").write_text("new")
    configure(mcp_servers={"time": server("venv/bin/mcp-server-time"), "git": server("venv/bin/mcp-server-git")})
    zones = {"source_timezone": "UTC", "target_timezone": "Asia/Tokyo"}
    done = await call(chat, "mcp__time__convert_time", time="12:00", **zones)
    assert "T21:00" in json.loads(done.content)["target"]["datetime"] and done.asked
    assert (await call(chat, "mcp__time__get_current_time", timezone="Nowhere/Land")).status == "error"
    assert "new.txt" in (await call(chat, "mcp__git__git_status", repo_path=str(Path.cwd()))).content


async def test_the_node_servers(call, chat):
    files = server("node_modules/.bin/mcp-server-filesystem", ".")
    configure(mcp_servers={"files": files, "all": server("node_modules/.bin/mcp-server-everything")})
    writing = {"path": str(Path.cwd() / "a.txt"), "content": "héllo"}
    assert (await call(chat, "mcp__files__write_file", approve=False, **writing)).status == "denied"
    assert not Path("a.txt").exists()
    await call(chat, "mcp__files__write_file", **writing)
    assert (await call(chat, "mcp__files__read_text_file", path=writing["path"])).content == "héllo"
    assert "image content" in (await call(chat, "mcp__all__get-tiny-image")).content
    assert "OPENAI_API_KEY" not in json.loads((await call(chat, "mcp__all__get-env")).content)


async def test_a_server_over_http_that_goes_away(call, chat, over_http):
    process, url = over_http
    configure(mcp_servers={"all": {"type": "http", "url": url, "wait_s": 60}})
    assert "hello" in (await call(chat, "mcp__all__echo", message="hello")).content
    process.kill()
    process.wait()
    assert (await call(chat, "mcp__all__echo", message="hello")).status == "error"
    [checked] = (await check_servers(load_settings(), None)).servers
    assert checked.state == "failed"


async def test_sb_can_use_itself_as_a_server(call, chat, home):
    environment = {"SB_HOME": str(home), "SB_HOST": "off"}
    configure(mcp_servers={"notes": {"command": SB, "args": ["mcp"], "env": environment, "wait_s": 60}})
    assert "owned by Ines" in (await call(chat, "mcp__notes__read_note", path="notes/projects/beta.md")).content
