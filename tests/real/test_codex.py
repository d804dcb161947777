"""`delegate_code` with the real Codex CLI, whose model is a second scripted server."""

import asyncio
from contextlib import aclosing
from pathlib import Path

import pytest

from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.tools.commands.codex import delegate_code, run_codex
from tests.support.chats import open_chat, tool_call, turn
from tests.support.commands import call, prepare, running_in, tool_context, until, user_home  # noqa: F401
from tests.support.model_server import KEY, ModelServer, Reply

CONFIG = """
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics = {{ enabled = false }}
features = {{ plugins = false, apps = false }}

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"
http_headers = {{ Authorization = "Bearer {key}" }}
"""


@pytest.fixture(autouse=True)
def codex_model(user_home, monkeypatch):  # noqa: F811
    server = ModelServer()
    (folder := user_home / ".codex").mkdir()
    (folder / "config.toml").write_text(CONFIG.format(url=server.url, key=KEY))
    monkeypatch.setenv("CODEX_HOME", str(folder))
    yield server
    server.stop()


async def test_by_default_codex_answers_and_changes_nothing(codex_model, model_server):
    model_server.script(tool_call("delegate_code", task="Review the café code"), "Done.")
    codex_model.script(tool_call("exec_command", cmd="echo looked$((1 + 1)); touch made"), "Rename the variable.")
    events = await turn(open_chat(tool_sets=["code"]), approve=True)
    (action,) = events.of("tool_confirm")[0].actions.values()
    assert action.detail == "Review the café code" and "private notes" in action.warning
    assert "Review the café code" in codex_model.everything_received and "looked2" in codex_model.everything_received
    assert events.results[0].content == "Rename the variable." and events.results[0].data["thread_id"]
    assert "Rename the variable." in "".join(log.text for log in events.of("tool.log"))
    assert not Path("made").exists()


async def test_auto_edit_always_asks_and_then_changes_the_folder(codex_model):
    patch = "apply_patch <<'E'\n*** Begin Patch\n*** Add File: made.txt\n+hello\n*** End Patch\nE"
    codex_model.script(tool_call("exec_command", cmd=patch), "Added it.")
    prepared = await prepare(delegate_code, tool_context(approval_mode="full"), task="Add a file", mode="auto-edit")
    assert prepared.action.always_asks
    output = await prepared.run()
    assert Path("made.txt").read_text() == "hello\n"
    assert output.summary == "1 file changed" and "made.txt" in output.content


async def test_full_auto_runs_once_it_is_enabled(codex_model, monkeypatch):
    monkeypatch.setenv("SB_CODEX__FULL_AUTO", "true")
    codex_model.script(tool_call("exec_command", cmd="touch made"), "Made it.")
    prepared = await prepare(delegate_code, tool_context(approval_mode="full"), task="Make it", mode="full-auto")
    assert not prepared.action.always_asks and not (await prepared.run()).failed
    assert Path("made").exists()


async def test_failures_are_told(codex_model, monkeypatch):
    codex_model.script(Reply("No such model", status=400))
    output = await call(delegate_code, task="Look")
    assert output.failed and "No such model" in output.content
    monkeypatch.setenv("SB_CODEX__ARGS", "--no-such-flag")
    with pytest.raises(SbError, match=r"exit code 2.*--no-such-flag"):
        await call(delegate_code, task="Look")


async def test_a_thread_can_be_resumed(codex_model):
    async def events(prompt, thread_id=None):
        async with aclosing(run_codex(prompt, Path.cwd(), load_settings(), thread_id=thread_id)) as stream:
            return [event async for event in stream]

    first = await events("Remember the word heron")
    second = await events("Which word?", first[0]["thread_id"])
    assert second[0] == first[0] and second[-1]["type"] == "turn.completed"
    assert "heron" in codex_model.requests[-1].raw


async def test_cancelling_ends_codex_and_its_commands(codex_model):
    codex_model.script(tool_call("exec_command", cmd="touch ready; sleep 60"), Reply("Late.", delay=60))
    task = asyncio.create_task(call(delegate_code, task="Wait", mode="auto-edit"))
    await until(Path("ready").exists)
    task.cancel()
    await asyncio.wait([task])
    await until(lambda: not running_in(Path.cwd()), 5)
    assert [path.name for path in Path().iterdir()] == ["ready"]
