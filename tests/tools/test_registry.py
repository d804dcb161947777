import subprocess
import sys
from pathlib import Path

import pytest

from sbtui.agent.profiles import load_profile
from sbtui.tools.registry import tools_in
from sbtui.tools.sets import READ_TOOLS, TOOL_SETS, WEB_TOOLS
from tests.support.chats import open_chat


def test_every_tool_loads_under_its_own_name():
    tools = tools_in(list(TOOL_SETS))
    assert all(tool.spec.name == name and tool.spec.parameters["type"] == "object" for name, tool in tools.items())
    assert {entry for entries in TOOL_SETS.values() for entry in entries} >= READ_TOOLS


def test_the_built_in_profiles():
    execution, system = load_profile("execution"), load_profile("system")
    assert set(execution.tool_sets) == set(system.tool_sets) == set(TOOL_SETS)
    assert set(system.confirm_tools) <= set(tools_in(system.tool_sets))
    general, research = open_chat().settings, open_chat(agent_profile="research").settings
    assert (general.web, general.max_steps, general.timeout_s) == ("off", 30, 600)
    assert (research.web, research.top_k, research.think_level) == ("auto", 8, "medium")
    assert (research.max_steps, research.timeout_s) == (8, 120)


@pytest.mark.parametrize("choices", [{"approval_mode": "read_only"}, {"permission_mode": "plan"}])
async def test_a_read_only_session_is_offered_only_reads_and_is_denied_the_rest(call, model_server, choices):
    chat = open_chat(agent_profile="execution", web="on", **choices)
    for tool in ("write_file", "shell_exec", "web_search", "mcp__any__tool"):
        done = await call(chat, tool, approve=None, path="a.md")
        assert done.status == "denied" and "can only read" in done.content
    offered = {tool["function"]["name"] for tool in model_server.bodies[0]["tools"]}
    assert "read_file" in offered and offered.isdisjoint({"write_file", *(e.split(".")[1] for e in WEB_TOOLS)})
    assert not Path("a.md").exists()


def test_equipping_imports_nothing_heavy():
    script = """
import asyncio, sys
from pathlib import Path
from sbtui.core.evidence import Scope
from sbtui.core.settings import Settings
from sbtui.tools.toolbox import Toolbox
from sbtui.tools.sets import TOOL_SETS
settings = Settings(provider="openai", web="on", tool_sets=list(TOOL_SETS))
assert "web_fetch" in asyncio.run(Toolbox(Path.cwd()).equip(settings, Scope(False, Path.cwd()))).tools
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"mcp", "httpx", "ddgs", "lxml", "litellm", "numpy", "sbtui.tools.mcp.client"}.intersection(loaded)
