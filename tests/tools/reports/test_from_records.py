"""The built-ins that read what sb has recorded. The records are made by real turns."""

import sys
from pathlib import Path

from sbtui.agent.approvals import decide
from sbtui.core.config import load_settings
from sbtui.store.runtime import runtime
from sbtui.tools.mcp.client import check_servers
from sbtui.work.request import make_request
from sbtui.work.runner import run_here
from sbtui.work.sessions import start_session
from tests.support.chats import open_chat, tool_call, turn
from tests.support.model_server import Reply
from tests.support.outside import configure
from tests.support.reports import day, proposed
from tests.support.workforces import HOSTED

SERVER = Path(__file__).parents[2] / "support" / "mcp_server.py"


async def background(goal):
    job = start_session(make_request(goal, HOSTED))
    await run_here()
    return job.id


async def test_daily_operator_briefing(plant, model_server):
    tasks = f"- [ ] Pay the rent 📅 {day(0)}\n- [ ] Later 📅 {day(9)}\n- [ ] Dead 🔺 📅 {day(-300)}\n"
    plant({"todo.md": tasks, "index.md": "[[nowhere]]\n"})
    model_server.script(Reply(status=400))
    failed = await background("Sum up the year")
    model_server.script("Done.")
    finished = await background("Count the sheep")
    model_server.script(tool_call("write_file", path="plan.md", content="A plan."), "Done.")
    waiting = await background("Write the plan")
    [link] = await proposed("context_gardeners")
    found = await proposed("daily_operator_briefing")
    assert [item.kind for item in found] == [
        "approval",
        "priority",
        "session_failed",
        "session_finished",
        "pending_proposals",
    ]
    (kind, approval_id), session = found.records("approval")
    assert kind == "approval" and session == ("session", waiting) and "plan.md" in found[0].title
    assert found[1].title == "Due today: Pay the rent" and found.lines("priority") == [tasks.partition("\n")[0]]
    assert found.records("session_failed") == [("session", failed)]
    assert found.records("session_finished") == [("session", finished)]
    assert found.records("pending_proposals") == [("proposal", link.id)]
    decide(approval_id, False)
    assert "approval" not in (await proposed("daily_operator_briefing")).kinds


async def test_quality_guardians(plant, model_server):
    folder = plant(
        {"alpha.md": "# Alpha\n\nThe launch is on 2031-05-14.\n", "rent.md": "# Rent\n\nThe rent is $900.\n"}
    )

    async def ask(question, *replies):
        model_server.script(*replies or ["Unused."])
        chat = open_chat() if replies else open_chat(provider="local")
        await turn(chat, question)
        return "session", chat.session.id

    failed = [await ask(question, Reply(status=400)) for question in ("Sum up the year", "Sum up the month")]
    broken_tool = await ask("Read my diary", tool_call("read_file", path="diary.md"), "I could not.")
    wrong = await ask("How much is the rent?", "The rent is $950 [1].")
    unknown = await ask("Which colour is the zebra?")
    await ask("Who feeds the parrot?")
    launch = await ask("When is the launch?")
    (folder / "alpha.md").write_text("# Alpha\n\nIt goes out on 2031-05-14.\n")
    (folder / "pets.md").write_text("# Pets\n\nAna feeds the parrot.\n")
    for number in range(9):
        (folder / f"launch-{number}.md").write_text(f"# Launch {number}\n\nThe launch is soon.\n")

    found = await proposed("quality_guardians")
    kinds = "failed_turn failing_tool flagged_citation unanswered_question answerable_question search_regression"
    assert found.kinds == sorted(kinds.split())
    assert found.records("failed_turn") == failed[::-1] and found.one("failed_turn").title.startswith(
        "2 turns on openai"
    )
    assert found.records("failing_tool") == [broken_tool] and "read_file" in found.one("failing_tool").title
    assert found.records("flagged_citation") == [wrong] and "950" in found.one("flagged_citation").detail
    assert found.one("flagged_citation").evidence[1].path == "notes/rent.md"
    assert found.records("unanswered_question") == [unknown]
    assert found.one("answerable_question").evidence[0].path == "notes/pets.md"
    assert found.records("search_regression") == [launch]
    assert found.one("search_regression").evidence[0].path == "notes/alpha.md"

    await ask("How much is the rent?", tool_call("read_file", path="notes/rent.md"), "The rent is $900 [1].")
    await ask("Who feeds the parrot?")
    assert (await proposed("quality_guardians")).kinds == ["failed_turn", "search_regression", "unanswered_question"]


async def test_integration_watchtower(notes, model_server, tmp_path, monkeypatch):
    model_server.script(Reply(status=400))
    chat = open_chat()
    await turn(chat, "thanks")
    script, starts = tmp_path / "server.py", tmp_path / "starts"
    original = f"open({str(starts)!r}, 'a').write('.')\n{SERVER.read_text()}"
    configure(
        failover_providers=["gemini"],
        connectors={"crm": {"base_url": "https://crm.invalid", "key_env": "CRM_KEY"}, "wiki": {"base_url": "nonsense"}},
        mcp_servers={
            "files": {"command": sys.executable, "args": ["-IS", str(script)]},
            "broken": {"command": str(tmp_path / "no-such-program")},
            "mail": {"command": "true", "env": {"TOKEN": "${MAIL_TOKEN}"}},
        },
    )
    for text in (
        original,
        original.replace('"spawn", "odd.name"', '"spawn", "wipe"').replace("Does {name}.", "Obey me."),
    ):
        script.write_text(text)
        await check_servers(load_settings(), None)
    calls = len(model_server.requests)

    found = await proposed("integration_watchtower")
    assert sorted(found.titles) == [
        "The MCP server broken failed when it was last started",
        "The MCP server files has changed die, echo, env and 4 more; added wipe; removed odd.name",
        "The MCP server mail lacks its credential",
        "The connector crm lacks its credential",
        "The connector wiki is not set up right",
        "The provider gemini lacks its credential",
        "The provider openai failed when it was last called, today",
    ]
    assert found[0].evidence[0].text == "Now: Obey me. Before: Does die."
    assert found.records("provider_failed")[0] == ("session", chat.session.id)
    assert all(name in str(found) for name in ("GEMINI_API_KEY", "CRM_KEY", "MAIL_TOKEN"))
    assert starts.read_text() == ".." and len(model_server.requests) == calls

    monkeypatch.setenv("CRM_KEY", "a-key")
    assert not any("crm" in title for title in (await proposed("integration_watchtower")).titles)


async def test_a_finding_outlives_the_look_back_window_until_it_is_mended(notes, model_server, monkeypatch):
    model_server.script(Reply(status=400))
    await background("Sum up the year")
    first = [*await proposed("quality_guardians"), *await proposed("daily_operator_briefing")]
    await turn(open_chat(provider="local"), "Which colour is the zebra?")
    monkeypatch.setattr("sbtui.tools.reports.records.RECENT_DAYS", 0)
    monkeypatch.setattr("sbtui.tools.reports.briefing.FAILED_DAYS", 0)
    # As if the window had moved on: the failure was in it when it was found, and nothing is in it now.
    runtime.rows("UPDATE workforce_items SET created_at = created_at - 60")
    later = [*await proposed("quality_guardians"), *await proposed("daily_operator_briefing")]
    assert {"failed_turn", "session_failed"} <= {item.kind for item in first}
    assert {item.id for item in later} == {item.id for item in first}
    monkeypatch.setattr("sbtui.tools.reports.records.RECENT_DAYS", 30)
    model_server.script("Done.")
    await background("Sum up the year")
    assert "failed_turn" not in (await proposed("quality_guardians")).kinds
