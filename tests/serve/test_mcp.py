"""`sb mcp`, through the official client."""

import os

import pytest
from mcp import Client, StdioServerParameters

from sbtui.notes.ingest import ingest
from sbtui.serve.mcp import build_server
from tests.conftest import SB


@pytest.fixture(autouse=True)
def notes(write_notes):
    files = {
        "plan.md": "# Launch plan\n\nThe launch is in May.\n\n- [ ] book the launch venue\n\nDecision: launch in May\n",
        "MARKER.md": "---\nprivate: true\n---\nThe launch bonus.\n- [ ] MARKER launch\n\nDecision: MARKER launch",
        "long.md": "".join(f"row {number}\n" for number in range(10_000)),
        ".env": "KEY=MARKER",
    }
    ingest([folder := write_notes(files)], embed=False)
    return folder


async def answer(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def test_it_serves_read_only_tools_over_stdio():
    async with Client(StdioServerParameters(command=SB, args=["mcp"], env=dict(os.environ))) as client:
        tools = (await client.list_tools()).tools
        assert len(tools) == 6 and all(tool.annotations.read_only_hint and tool.description for tool in tools)
        loops = await answer(client, "open_loops")
    assert [(loop["path"], loop["line"]) for loop in loops["open_loops"]] == [("notes/plan.md", 5)]


async def test_nothing_private_is_served_or_counted(notes):
    async with Client(build_server()) as client:
        answers = [
            await answer(client, "search", query="launch bonus"),
            await answer(client, "context_pack", intent="prepare the launch"),
            *[await answer(client, tool) for tool in ("list_notes", "open_loops", "decisions")],
        ]
        assert all("plan.md" in str(found) for found in answers)
        assert not any(word in str(answers) for word in ("MARKER", "withheld", str(notes)))
        assert [found["count"] for found in answers[2:]] == [2, 1, 1]
        pages = [await answer(client, "list_notes", offset=offset, limit=1) for offset in (0, 1)]
        assert [note for page in pages for note in page["notes"]] == answers[2]["notes"] and pages[1]["count"] == 2
        assert answers[1]["allowed_actions"] == ["read", "plan"]

        (notes / "plan.md").write_text("#private now")
        for path in ("notes/MARKER.md", "MARKER", str(notes / "MARKER.md"), "notes/.env", "notes/plan.md", __file__):
            result = await client.call_tool("read_note", {"path": path})
            assert result.is_error and f"There is no note at {path}." in result.content[0].text


async def test_a_filter_that_a_tool_lacks_is_refused_not_ignored():
    async with Client(build_server()) as client:
        result = await client.call_tool("list_notes", {"tags": "launch"})
    assert result.is_error and "no argument tags. It takes tag, path," in result.content[0].text


async def test_a_long_note_is_read_in_parts(notes):
    async with Client(build_server()) as client:
        first = await answer(client, "read_note", path="long")
        rest = await answer(client, "read_note", path="notes/long.md", line=first["next_line"])
    assert f"{first['text']}\n{rest['text']}" == (notes / "long.md").read_text() and rest["next_line"] is None


async def test_so_is_one_long_line(notes):
    (notes / "long.md").write_text(line := " ".join(map(str, range(20_000))))
    async with Client(build_server()) as client:
        first = await answer(client, "read_note", path="long")
        rest = await answer(client, "read_note", path="long", line=first["next_line"], column=first["next_column"])
    assert first["text"] + rest["text"] == line and rest["next_line"] is None
