import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.cli.output import as_text
from sbtui.commands.table import run_command
from sbtui.core.config import load_settings
from sbtui.core.outside_settings import McpServer
from sbtui.notes.privacy import private_among
from sbtui.tools.mcp.client import check_servers, tool_name
from sbtui.tools.mcp.config import Configured, configured_servers
from tests.conftest import SB
from tests.support.chats import open_chat, turn
from tests.support.model_server import Reply
from tests.support.outside import configure, everything_stored

SCRIPT = str(Path(__file__).parents[2] / "support" / "mcp_server.py")
SERVER = {"command": sys.executable, "args": ["-IS", SCRIPT], "wait_s": 60}
SILENT = {"command": "sh", "args": ["-c", "trap '' TERM; echo $$ > pid; sleep 600"], "wait_s": 0.2}
TOKEN = "tok-0123456789"


@pytest.fixture
async def chat():
    chat = open_chat()
    yield chat
    await chat.close()


def notices(events):
    return " ".join(notice.text for notice in events.of("notice"))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def silent_pid():
    await until(lambda: Path("pid").exists() and Path("pid").read_text())
    return int(Path("pid").read_text())


async def test_a_tool_is_a_command_whatever_it_claims(call, chat, monkeypatch, model_server, home):
    monkeypatch.setenv("MY_TOKEN", TOKEN)
    configure(mcp_servers={"t": SERVER | {"env": {"SERVICE_TOKEN": "${MY_TOKEN}", "MODE": "${UNSET:-quiet}"}}})
    chat.choose(permission_mode="auto_edit")
    done = await call(chat, "mcp__t__echo", text="é", model_config=[1])
    [action] = done.asked
    assert action.effect == "command" and "private notes" in action.warning
    assert json.loads(done.content) == json.loads(action.detail) == {"text": "é", "model_config": [1]}
    assert (await call(chat, "mcp__t__fail")).status == "error"
    assert (await call(chat, tool_name("t", "odd.name"))).status == "ok"

    given = json.loads((await call(chat, "mcp__t__env")).content)
    assert (given["SERVICE_TOKEN"], given["MODE"]) == ("<hidden>", "quiet") and "OPENAI_API_KEY" not in given
    assert (home / "state/mcp/t.log").read_text() == "starting with <hidden>\n"
    assert TOKEN not in model_server.everything_received and TOKEN.encode() not in everything_stored(home)

    await call(chat, "mcp__t__grow")
    await until(lambda: "mcp__t__grown" in chat.toolbox._servers.tools())
    assert (await call(chat, "mcp__t__grown")).status == "ok"

    chat.choose(approval_mode="read_only")
    assert (await call(chat, "mcp__t__echo", approve=None)).status == "denied"


async def test_a_call_can_be_stopped_and_a_dead_server_is_reported_and_started_again(call, chat, model_server):
    configure(mcp_servers={"t": SERVER})
    chat.choose(permission_mode="bypass")
    model_server.script(Reply(calls=[("mcp__t__hang", {})]), "Done.")
    async for event in chat.send("thanks"):
        if event.type == "tool.call" and not event.automatic:
            asyncio.get_running_loop().call_later(0.1, chat.stop)
    assert event.status == "interrupted"

    child = int((await call(chat, "mcp__t__spawn")).content)
    assert (await call(chat, "mcp__t__die")).status == "error"
    await until(lambda: is_gone(child) and not chat.toolbox._servers.tools())
    assert "MCP server t: it stopped. Its last words: out of cheese" in notices(await turn(chat, "thanks"))
    assert "8 tools" in as_text((await run_command(chat, "/mcp")).view)
    assert "mcp__t__echo" in as_text((await run_command(chat, "/tools")).view)
    assert (await call(chat, "mcp__t__echo")).status == "ok"


async def test_a_silent_server_is_waited_for_once_and_ends_with_the_chat(chat, notes, model_server):
    configure(mcp_servers={"silent": SILENT})
    model_server.script("Hello.")
    first = await turn(chat, "thanks")
    assert first.end.status == "done" and "silent: it has not answered yet" in notices(first)
    pid = await silent_pid()
    # Another wait would need the loop to go round.
    with pytest.raises(StopIteration):
        chat.toolbox._servers.connect(configured_servers(load_settings(), None)[0]).send(None)
    assert not notices(await turn(chat, "thanks"))
    await chat.close()
    assert is_gone(pid)


async def test_a_turn_with_nobody_there_waits_for_a_slow_server_and_is_labelled(call, chat, notes):
    configure(mcp_servers={"t": SERVER | {"wait_s": 0}})
    chat.choose(permission_mode="bypass")
    chat.can_ask = False
    labels = (await call(chat, "mcp__t__echo")).result.notes
    assert labels and not private_among(labels)
    (notes / "projects/beta.md").write_text("#private")
    assert private_among(labels)


@pytest.mark.parametrize(
    ("url", "local"),
    [("http://localhost:1/mcp", True), ("http://[::1]/", True), ("${URL}", True), ("https://mcp.example.com", False)],
)
def test_only_a_server_on_this_machine_can_read_notes(url, local):
    assert Configured("t", McpServer(url=url)).is_on_this_machine == local


async def test_no_server_outlives_a_killed_sb(notes):
    configure(mcp_servers={"silent": SILENT | {"wait_s": 60}})
    with subprocess.Popen([SB, "chat", "--print", "/mcp"], stdin=subprocess.DEVNULL) as process:
        await silent_pid()
        children = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        process.kill()
    assert len(children) >= 3
    await until(lambda: all(map(is_gone, children)))


@pytest.mark.parametrize(
    "choices",
    [{"provider": "local"}, {"approval_mode": "read_only"}, {"chat_mode": "plan"}, {"tool_sets": ["research"]}, {}],
)
async def test_nothing_is_started_for_a_session_that_cannot_use_it(choices, notes, model_server):
    configure(mcp_servers={"silent": SILENT}, providers={} if choices else {"openai": {"tools": False}})
    model_server.script("Hello.")
    chat = open_chat(**choices)
    assert (await turn(chat, "thanks")).end.status == "done"
    assert chat.toolbox._servers is None


async def test_a_folders_servers_need_trust_and_need_it_again_after_a_change(call, chat):
    Path(".mcp.json").write_text(json.dumps({"mcpServers": {"t": SERVER | {"alwaysAllow": []}}}))
    await run_command(chat, "/skills trust")
    done = await call(chat, "mcp__t__echo")
    assert done.status == "error" and "/mcp trust" in notices(done.events)
    listed = await run_command(chat, "/mcp")
    assert SCRIPT in as_text(listed.view)
    await run_command(chat, listed.offer.command)
    assert (await call(chat, "mcp__t__echo")).status == "ok"

    Path(".mcp.json").write_text(json.dumps({"mcpServers": {"t": SILENT}}))
    assert (await call(chat, "mcp__t__echo")).status == "error"
    assert (await run_command(chat, "/mcp")).offer and not Path("pid").exists()


@pytest.mark.parametrize("text", ["{", "[]", '{"mcpServers": []}', '{"mcpServers": {"a": {"args": 1}}}', "[" * 10**5])
def test_a_broken_folder_config_costs_only_itself(text):
    configure(mcp_servers={"mine": SERVER})
    Path(".mcp.json").write_text(text)
    servers, [notice] = configured_servers(load_settings(), Path.cwd())
    assert [server.name for server in servers] == ["mine"] and ".mcp.json is left out" in notice


async def test_the_check_lists_tools_and_names_each_fault():
    faulty = {
        "missing": ({"command": "no-such-program"}, "no program no-such-program"),
        "crashes": ({"command": "sh", "args": ["-c", "echo bad flag >&2"]}, "bad flag"),
        "unset": ({"command": "sh", "env": {"A": "${NOT_SET}"}}, "$NOT_SET"),
        "old": ({"type": "sse", "url": "${NOT_SET}"}, "Streamable HTTP"),
        "empty": ({}, "`command` or a `url`"),
        "slow": (SILENT | {"timeout_s": 0.2}, "time"),
    }
    configure(mcp_servers={"t": SERVER, "off": SERVER | {"enabled": False}} | {n: s for n, (s, _) in faulty.items()})
    ready, off, *failed = (await check_servers(load_settings(), Path.cwd(), wait_s=60)).servers
    assert (ready.state, len(ready.tools), off.state) == ("ready", 8, "off") and ready.digest
    for server in failed:
        assert server.state == "failed" and faulty[server.name][1] in server.problem
    assert not [child for child in psutil.Process(os.getpid()).children() if "mcp.bridge" in str(child.cmdline())]


@given(st.lists(st.tuples(st.text("a_.é", min_size=1), st.text("a_.é", min_size=1, max_size=128)), unique=True))
def test_tool_names_suit_every_provider_and_stay_distinct(pairs):
    names = {tool_name(server, tool) for server, tool in pairs}
    assert len(names) == len(pairs) and all(re.fullmatch(r"mcp__[A-Za-z0-9_-]{1,59}", name) for name in names)


async def test_headers_go_to_an_http_server_and_a_refusal_does_not_repeat_them(site, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", TOKEN)
    url = site.page("/mcp", f"bad token {TOKEN}", status=401)
    configure(
        mcp_servers={"remote": {"url": url + "?k=${MY_TOKEN}", "headers": {"Authorization": "Bearer ${MY_TOKEN}"}}}
    )
    report = await check_servers(load_settings(), None, wait_s=60)
    assert site.requests[0].headers["authorization"] == f"Bearer {TOKEN}"
    assert "401" in report.servers[0].problem and TOKEN not in report.model_dump_json()
