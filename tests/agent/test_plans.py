import subprocess
from pathlib import Path

import pytest

from sbtui.commands.table import run_command
from sbtui.core.errors import SbError
from tests.support.chats import MARKER, open_chat, tool_call, turn

pytestmark = pytest.mark.usefixtures("notes")
GOAL = "round the invoice total to cents"
EDIT = tool_call("edit_file", path="billing.py", old="sum(rows)", new="round(sum(rows), 2)")


@pytest.fixture
def repository(write_notes):
    files = {
        "billing.py": "def invoice_total(rows):\n    return sum(rows)\n",
        "weather.py": "def forecast():\n    return 'rain'\n",
        "Makefile": "test:\n\tpython -m unittest\n",
    }
    folder = write_notes(files, "work")
    subprocess.run(["git", "init", "-q", folder], check=True)
    subprocess.run(["git", "-C", folder, "add", "."], check=True)
    return folder


async def command(chat, line, **options):
    outcome = await run_command(chat, line)
    return await turn(chat, outcome.send, plan_id=outcome.plan_id, **options)


async def test_plan_then_apply(model_server, repository):
    model_server.script(EDIT, tool_call("update_plan", steps=["Round the sum"], risks=["None"]), "Planned.")
    chat = open_chat(permission_mode="bypass", approval_mode="full")
    planning = await command(chat, f"/plan {GOAL}")
    assert "billing.py:1" in model_server.requests[0].raw
    assert "make test" in model_server.requests[0].raw
    assert "weather.py:" not in model_server.requests[0].raw
    assert planning.results[0].status == "denied"
    [plan] = planning.of("plan_artifact")
    assert (plan.goal, plan.steps[0].title, plan.risks) == (GOAL, "Round the sum", ["None"])
    assert {"summary", "expected_changes", "worker_hints", "verification", "assumptions"} <= plan.model_dump().keys()

    progress = tool_call("update_plan", steps=[{"step": "Round the sum", "status": "completed"}])
    model_server.script(EDIT, progress, "Applied.")
    applying = await command(chat, f"/apply {plan.plan_id}", approve=True)
    assert len(applying.of("tool_confirm")) == 1
    assert "1. Round the sum" in model_server.requests[-1].raw
    assert "shell_exec" in model_server.requests[-1].raw
    assert [(event.plan_id, event.steps[0].status) for event in applying.of("plan.progress")] == [
        (plan.plan_id, "completed")
    ]
    assert "round(sum(rows), 2)" in Path("billing.py").read_text()


async def test_a_plan_written_as_prose_is_stored_too(model_server, repository):
    model_server.script("Two steps.\n\n1. Edit **billing.py**\n2. Run the tests")
    [plan] = (await command(open_chat(), f"/plan {GOAL}")).of("plan_artifact")
    assert [step.title for step in plan.steps] == ["Edit billing.py", "Run the tests"]
    assert (plan.expected_changes, plan.verification) == (["billing.py"], ["make test"])


async def test_local_plans_from_the_repository_and_says_that_applying_needs_a_model(repository):
    chat = open_chat(provider="local")
    events = await command(chat, f"/plan {GOAL}")
    [plan] = events.of("plan_artifact")
    assert (plan.expected_changes, plan.verification, events.end.warnings) == (["billing.py"], ["make test"], [])
    with pytest.raises(SbError, match="needs a model"):
        await run_command(chat, "/apply")


async def test_local_plans_from_the_notes():
    events = await command(open_chat(provider="local"), "/plan ship Alpha once the vendor contract is signed")
    assert any("sign the vendor contract" in step.title for step in events.of("plan_artifact")[0].steps)
    assert events.end.citations[0].passage.path == "notes/projects/alpha.md"


async def test_apply_never_lifts_a_read_only_that_the_user_set(model_server):
    chat = open_chat(approval_mode="read_only")
    with pytest.raises(SbError, match="no plan"):
        await run_command(chat, "/apply")
    await command(chat, "/plan tidy up")
    with pytest.raises(SbError, match="read-only"):
        await run_command(chat, "/apply")


async def test_a_plan_that_drew_on_a_private_note_is_not_applied_by_a_hosted_model(model_server):
    model_server.script(f"1. Pay {MARKER}")
    chat = open_chat(provider="ollama")
    await command(chat, "/plan pay the vendor bonus")
    chat.choose(provider="openai", model="gpt-4o")
    assert "private note" in (await command(chat, "/apply")).end.reason
    assert len(model_server.requests) == 1
