"""The real Codex SDK drives `sb exec`, with nothing changed but the path of the program."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.chats import notes, tool_call  # noqa: F401
from tests.support.model_server import KEY, Reply
from tests.support.sessions import SB

SDK = Path(__file__).parents[2] / ".real/npm/node_modules/@openai/codex-sdk/dist/index.js"
HOSTED = {"provider": "openai", "model": "gpt-4o"}
pytestmark = pytest.mark.usefixtures("notes")


def drive(script, **options):
    """Runs the body of an async JavaScript function that has `codex`, and returns what it does."""
    program = (
        f"import {{ Codex }} from {json.dumps(SDK.as_uri())};"
        f"const codex = new Codex({json.dumps({'codexPathOverride': SB, **options})});"
        f"console.log(JSON.stringify(await (async () => {{ {script} }})()));"
    )
    done = subprocess.run(["node", "--input-type=module", "-e", program], capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_thread_starts_and_answers_from_the_notes():
    turn = drive("""
        const options = {sandboxMode: "read-only", approvalPolicy: "never", skipGitRepoCheck: true,
                         networkAccessEnabled: false, webSearchEnabled: false, modelReasoningEffort: "high"};
        return codex.startThread(options).run("When does Alpha ship?");
    """)
    assert "2031-05-14" in turn["finalResponse"]
    assert turn["items"][-1]["local_citations"][0]["path"] == "notes/projects/alpha.md"


def test_a_thread_resumes_with_its_history_and_running_total(model_server, monkeypatch):
    model_server.script("First answer.", "Second answer.")
    address = model_server.variables["OPENAI_BASE_URL"]
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.delenv("OPENAI_API_KEY")
    turn = drive(
        """
        const thread = codex.startThread({model: "gpt-4o"});
        await thread.run("Who owns Beta?");
        return codex.resumeThread(thread.id).run("And Alpha?");
        """,
        config={"model_provider": "openai"},
        baseUrl=address,
        apiKey=KEY,
    )
    assert turn["finalResponse"] == "Second answer."
    assert (turn["usage"]["input_tokens"], turn["usage"]["output_tokens"]) == (240, 60)
    assert "First answer." in model_server.requests[-1].raw


def test_a_stream_has_codexs_own_items(model_server, tmp_path):
    (folder := tmp_path / "project").mkdir()
    steps = [{"title": "Write", "status": "completed"}, {"title": "Check", "status": "pending"}]
    model_server.script(
        tool_call("update_plan", steps=steps),
        tool_call("write_file", path=str(folder / "hello.txt"), content="hello\n"),
        tool_call("shell_exec", command="cat hello.txt; exit 3"),
        Reply("Done."),
    )
    events = drive(
        f"""
        const thread = codex.startThread({{workingDirectory: {json.dumps(str(folder))}}});
        const {{events}} = await thread.runStreamed("Do it");
        const all = [];
        for await (const event of events) all.push(event);
        return all;
        """,
        config=HOSTED | {"permission_mode": "bypass", "tool_sets": ["code", "workflow"]},
    )
    assert [event["type"] for event in (*events[:2], events[-1])] == [
        "thread.started",
        "turn.started",
        "turn.completed",
    ]
    items = {event["item"]["type"]: event["item"] for event in events if event["type"] == "item.completed"}
    assert items["todo_list"]["items"] == [{"text": "Write", "completed": True}, {"text": "Check", "completed": False}]
    assert items["file_change"]["changes"] == [{"path": str(folder / "hello.txt"), "kind": "add"}]
    command = items["command_execution"]
    assert (command["command"], command["exit_code"], command["status"]) == ("cat hello.txt; exit 3", 3, "failed")
    assert command["aggregated_output"].startswith("hello")


def test_a_command_that_needs_approval_is_declined(model_server):
    model_server.script(tool_call("shell_exec", command="touch made"), "I could not.")
    turn = drive(
        'return codex.startThread({sandboxMode: "workspace-write"}).run("Do it");',
        config=HOSTED | {"tool_sets": ["code"]},
    )
    assert [item["status"] for item in turn["items"] if item["type"] == "command_execution"] == ["declined"]
    assert not Path("made").exists()


def test_failures_reach_the_caller_as_errors(model_server):
    model_server.script(Reply("No such model.", status=404))
    errors = drive(
        """
        const unconfined = codex.startThread({sandboxMode: "danger-full-access"});
        const threads = [codex.startThread(), codex.resumeThread("nope"), unconfined];
        return Promise.all(threads.map(thread => thread.run("Hello").catch(error => error.message)));
        """,
        config=HOSTED,
    )
    assert "gpt-4o" in errors[0]
    assert "code 1: sb: There is no session nope" in errors[1]
    assert "code 2: sb: sb exec has no sandbox mode danger-full-access" in errors[2]
