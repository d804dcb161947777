"""Commands where there is no sandbox. Those in one are in tests/real/test_sandbox.py."""

import re
import sys
from pathlib import Path

import pytest

from sbtui.agent.approvals import add_rule
from sbtui.core.errors import SbError
from sbtui.notes.privacy import private_among, private_files
from sbtui.store.runtime import runtime
from sbtui.tools.commands import toolchain
from sbtui.tools.commands.codex import delegate_code
from sbtui.tools.commands.output import read_output
from sbtui.tools.commands.shell import install_library, run_script, run_tests, shell_exec
from sbtui.tools.sandbox.system import seatbelt_arguments
from sbtui.tools.sandbox.walls import walls_for
from tests.support.chats import MARKER, open_chat, tool_call, turn
from tests.support.commands import call, prepare, repository, running_in, tool_context, until, user_home  # noqa: F401
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("user_home")
FULL = {"approval_mode": "full"}
CODE = {"tool_sets": ["research", "code"], **FULL}


async def test_a_command_streams_and_reports_its_exit_code(model_server):
    model_server.script(tool_call("shell_exec", command="echo key=$OPENAI_API_KEY; exit 3"), "Done.")
    events = await turn(open_chat(**CODE), approve=True)
    assert "".join(log.text for log in events.of("tool.log")) == "key=\n"
    (result,) = events.results
    assert (result.status, result.content, result.data["exit_code"]) == ("error", "key=\n[exit code 3]", 3)


@pytest.mark.usefixtures("repository")
async def test_a_rule_covers_its_command_and_nothing_built_on_it(model_server):
    add_rule("shell_exec", "git status", "global", "general")
    more = [" && touch x", "; touch x", "\ntouch x", " > x", " $(touch x)", " `touch x`", " | tee x", " --short"]
    calls = [("shell_exec", {"command": f"git status{tail}"}) for tail in ["", *more]]
    model_server.script(Reply(calls=calls), "Done.")
    events = await turn(open_chat(**CODE), approve=False)
    assert [result.status for result in events.results] == ["ok"] + ["denied"] * len(more)
    assert len(events.of("tool_confirm")) == len(more)
    assert not Path("x").exists()


async def test_stopping_a_turn_ends_its_command_and_keeps_its_output(notes, model_server):
    model_server.script(tool_call("shell_exec", command="sleep 60 & echo started; sleep 60"), "Done.")
    chat, results = open_chat(permission_mode="bypass", **CODE), []
    async for event in chat.send("go on"):
        if event.type == "tool.log":
            chat.stop()
        results += [event] * (event.type == "tool.result" and event.name == "shell_exec")
    assert [result.status for result in results] == ["interrupted"]
    assert results[0].content.startswith("started\n[stopped]\n") and results[0].notes
    await until(lambda: not running_in(Path.cwd()), 2)


async def test_a_timeout_keeps_what_was_printed():
    output = await call(shell_exec, tool_context(**FULL), command="echo begun; sleep 60", timeout_s=0.5)
    assert (output.failed, output.content) == (True, "begun\n[stopped after 0.5 s]")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS always has its sandbox")
async def test_with_no_sandbox_a_command_always_asks_and_says_so(monkeypatch):
    monkeypatch.setenv("PATH", "")
    action = (await prepare(shell_exec, command="ls")).action
    assert "bubblewrap is not installed" in action.always_asks
    assert "private notes" in action.warning


async def test_leaving_the_sandbox_always_asks():
    asked = await prepare(shell_exec, command="ls", outside_sandbox=True)
    installing = await prepare(install_library, packages=["rich>=14"])
    for action in (asked.action, installing.action):
        assert "outside the sandbox" in action.always_asks and "private notes" in action.warning
    assert installing.action.detail == "python3 -m venv .venv && .venv/bin/python -m pip install 'rich>=14'"
    with pytest.raises(ValueError, match="pattern"):
        await prepare(install_library, packages=["--index-url=x"])


@pytest.mark.parametrize("command", ["", " ", "a\0b", "x" * 200_000])
async def test_a_command_that_cannot_run_is_refused(command):
    with pytest.raises(SbError, match="The command is"):
        await prepare(shell_exec, command=command)


async def test_long_output_is_cut_and_can_be_read_on_until_its_session_goes():
    context = tool_context(room=600, **FULL)
    output = await call(shell_exec, context, command="seq 5000")
    assert len(output.content) < 800 and output.content.endswith("5000\n[exit code 0]")
    output_id, text, offset = re.search(r"id=(\w+)", output.content)[1], "", 0
    while offset is not None:
        content = (await call(read_output, context, id=output_id, offset=offset)).content
        part, _, more = content.partition("\n… ")
        text, offset = text + part, int(re.search(r"offset=(\d+)", more)[1]) if more else None
    assert text.split() == [str(number) for number in range(1, 5001)]
    assert (await call(read_output, context, id=output_id, containing="2345")).content == "2345"
    with pytest.raises(SbError, match="no kept output"):
        await call(read_output, tool_context(), id=output_id)
    runtime.rows("DELETE FROM chat_sessions WHERE id = ?", context.session.id)
    assert runtime.rows("SELECT * FROM command_outputs") == []


async def test_output_kept_on_the_device_is_not_for_a_hosted_model(notes):
    context = tool_context(on_device=True, room=300, **FULL)
    output = await call(shell_exec, context, command=f"seq 500; cat {notes}/people/*; seq 500")
    output_id = re.search(r"id=(\w+)", output.content)[1]
    again = await call(read_output, context, id=output_id, containing=MARKER)
    assert MARKER in again.content and str(notes / "people/quokka-pay.md") in again.notes
    with pytest.raises(SbError, match="no kept output"):
        await call(read_output, tool_context(session=context.session), id=output_id)


@pytest.mark.parametrize("private", [True, False])
async def test_a_command_on_the_device_stays_there_if_private_notes_were_in_reach(notes, model_server, private):
    if not private:
        (notes / "people/quokka-pay.md").unlink()
    model_server.script(tool_call("shell_exec", command="echo $((6000 + 543))"), "Done.")
    chat = open_chat(provider="ollama", model="scripted", permission_mode="bypass", **CODE)
    assert "6543" in (await turn(chat, "count")).results[0].content
    model_server.requests.clear()
    chat.choose(provider="openai", model="gpt-4o")
    await turn(chat, "thanks")
    assert model_server.requests
    assert ("6543" in model_server.everything_received) != private


async def test_a_note_made_private_takes_with_it_a_command_that_left_no_trace_of_it(notes, model_server):
    model_server.script(tool_call("shell_exec", command=f"cd {notes}; cat p*s/b*a.m? | tr a-z A-Z"), "Done.")
    chat = open_chat(permission_mode="bypass", **CODE)
    assert "INES" in (await turn(chat, "shout")).results[0].content
    assert "INES" in await sent_with_the_next_turn(chat, model_server)
    mark_private(notes / "projects/beta.md")
    assert "INES" not in await sent_with_the_next_turn(chat, model_server)


async def sent_with_the_next_turn(chat, model_server):
    model_server.requests.clear()
    await turn(chat, "thanks")
    assert model_server.requests
    return model_server.everything_received


def mark_private(file, moved_to=None):
    """As an editor does that saves by replacing the file."""
    text = file.read_text()
    file.unlink()
    (moved_to or file).write_text(f"{text}\n#private\n")


@pytest.mark.parametrize(
    ("change", "private"),
    [
        (lambda notes: mark_private(notes / "projects/beta.md", notes / "other.md"), True),
        (lambda notes: mark_private(notes / "linked/far.md"), True),
        (lambda notes: mark_private(Path("made.md")), True),
        (lambda notes: Path(".sbignore").write_text("*.csv"), True),
        (lambda notes: (notes / "diary.md").write_text("#private"), False),
        (lambda notes: (notes / "projects/beta.md").unlink(), False),
        (lambda notes: (notes / "projects/beta.md").write_text("edited"), False),
        (lambda notes: (notes / "people/quokka-pay.md").rename(notes / "pay.md"), False),
    ],
    ids=["moved", "linked", "made", "pattern", "new", "deleted", "edited", "private-one-moved"],
)
async def test_a_command_draws_on_all_that_it_could_have_read_and_no_more(notes, write_notes, change, private):
    (notes / "linked").symlink_to(write_notes({"far.md": "far"}, "elsewhere"))
    Path("pay.csv").write_text("1,2")
    output = await call(shell_exec, tool_context(**FULL), command="echo a > made.md; echo '#private' > own.md")
    assert not private_among(output.notes)
    change(notes)
    assert bool(private_among(output.notes)) == private


async def test_a_script_runs_as_it_is_shown():
    script = "print('END', \"$HOME\")"
    prepared = await prepare(run_script, tool_context(**FULL), script=script)
    assert script in prepared.action.detail
    assert (await prepared.run()).content == "END $HOME\n[exit code 0]"
    assert (await prepare(run_script, script="import shutil; shutil.rmtree('a')")).action.effect == "destroy"


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"pyproject.toml": "[tool.pytest.ini_options]", ".venv/bin/python": ""}, ".venv/bin/python -m pytest"),
        ({"tests/test_a.py": "def test_a(): pass"}, "python3 -m pytest"),
        ({"package.json": '{"scripts": {"test": "jest"}}', "pnpm-lock.yaml": ""}, "pnpm run test"),
        ({"package.json": "[broken", "Makefile": "test: all\n"}, "make test"),
        ({"Cargo.toml": ""}, "cargo test"),
        ({"go.mod": ""}, "go test ./..."),
    ],
)
def test_the_test_command_is_found(write_notes, files, command):
    assert toolchain.test_commands(write_notes(files, "work"))[0] == command


async def test_tests_are_run(write_notes):
    with pytest.raises(SbError, match="No test command"):
        await prepare(run_tests)
    case = "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): self.assertEqual(1, 2)\n"
    write_notes({"tests/test_a.py": case}, "work")
    output = await call(run_tests, tool_context(**FULL), arguments=["-v"])
    assert output.failed and "1 != 2" in output.content


async def test_codex_needs_to_be_installed_and_full_auto_to_be_enabled(monkeypatch):
    with pytest.raises(SbError, match="full_auto"):
        await prepare(delegate_code, task="tidy", mode="full-auto")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SbError, match="npm install"):
        await prepare(delegate_code, task="tidy")


def test_the_seatbelt_profile_takes_paths_as_parameters_and_denies_last(notes, repository, tmp_path):  # noqa: F811
    context = tool_context()
    _, profile, *rest = seatbelt_arguments(
        walls_for(context.scope, context.folder, private_files()), tmp_path / "scratch"
    )
    names = {path: name for name, _, path in (word.partition("=") for word in rest)}

    def at(rule, path):
        return profile.index(f'({rule} (subpath (param "{names[str(path)]}")))')

    assert "(deny default)" in profile and "network" not in profile and str(tmp_path) not in profile
    assert at("allow file-read* file-write*", notes) < at("deny file-read* file-write*", notes / "people")
    assert at("allow file-read* file-write*", repository) < at("deny file-write*", repository / ".git")


async def test_an_approval_shows_the_folder_and_what_a_screen_would_drop():
    action = (await prepare(shell_exec, command="ls \r#; touch a")).action
    assert action.detail == "ls ␍#; touch a" and action.summary.endswith(f" in {Path.cwd()}")
