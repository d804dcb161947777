from pathlib import Path

import pytest
from click.testing import CliRunner

from sbtui.cli.exec import _choices
from sbtui.cli.main import sb as group
from sbtui.core.errors import SbError
from sbtui.store.sessions import get_session
from tests.support.chats import notes  # noqa: F401
from tests.support.sessions import stored, texts_of


def run(*arguments):
    return CliRunner().invoke(group, arguments, catch_exceptions=False).output


def test_sessions_are_listed_shown_searched_and_deleted():
    stored("Where is [b]old[/b] \x1b[31mred?", "In the shed.", id="shed")
    assert "Where is [b]old[/b] ␛[31mred?" in run("sessions", "list")
    assert "2 · " in run("sessions", "show", "shed", "--last", "1")
    assert "In the shed." in run("sessions", "search", "shed")
    with pytest.raises(SbError, match="--yes"):
        run("sessions", "delete", "shed")
    assert run("sessions", "delete", "shed", "--yes") == "Deleted shed.\n"
    assert "no sessions yet" in run("sessions", "list")


@pytest.mark.usefixtures("notes")
def test_a_session_moves_to_another_home(sb, monkeypatch, tmp_path):
    assert sb("chat", "--json", "--export", "a.jsonl", "When does Alpha ship?").json["type"] == "result"
    assert "already exists" in sb("chat", "--export", "a.jsonl", "never sent", code=1).err
    monkeypatch.setenv("SB_HOME", str(tmp_path / "other"))
    assert sb("chat", "--import", "a.jsonl", "--json").json["message_count"] == 2
    sb("chat", "--resume", "--export", "b.jsonl")
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()


@pytest.mark.usefixtures("notes")
def test_exec_resumes_with_options_before_the_word_resume(sb):
    stored("q", "a", id="thread")
    events = sb("exec", "--experimental-json", "-s", "read-only", "resume", "thread", stdin="Who owns Beta?").lines
    assert (events[0]["thread_id"], events[-1]["type"]) == ("thread", "turn.completed")
    assert texts_of(get_session("thread"))[2] == "Who owns Beta?"
    assert sb("exec", "--json", "resume", "nope", "hi", code=1).out == ""


def test_codex_settings_become_choices():
    overrides = ('model_reasoning_effort="xhigh"', 'web_search="live"', 'approval_policy="never"', "provider=ollama")
    assert _choices(overrides, {"sandbox": "read-only"}) == {
        "think_level": "high",
        "web": "on",
        "provider": "ollama",
        "permission_mode": "plan",
        "approval_mode": "read_only",
    }


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--sandbox", "danger-full-access"], "no sandbox mode danger-full-access"),
        (["--config", 'approval_policy="never"'], "only with --sandbox read-only"),
        (["--config", "sandbox_workspace_write.network_access=true"], "has no network"),
        (["--config", "mystery=1"], "does not support --config mystery"),
        (["--config", "web_search=[1]"], "Choose from"),
        (["--image", "a.png"], "does not support --image"),
        (["--output-schema", "s.json"], "does not support --output-schema"),
        (["--add-dir", "."], "does not support --add-dir"),
        (["--cyber-access-program", "x"], "does not support --cyber-access-program"),
        (["resume"], "resume ID"),
    ],
)
def test_what_exec_cannot_do_is_refused_by_name(arguments, error):
    with pytest.raises(SbError, match=error) as refusal:
        run("exec", *arguments)
    assert refusal.value.exit_code == 2
