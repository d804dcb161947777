"""`sb` as a script runs it."""

import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sbtui.agent.sessions import nth_latest_session
from sbtui.cli import main
from sbtui.cli.chat import open_chat
from sbtui.cli.flags import SANDBOXES, choices_from
from sbtui.core.config_edit import save_setting
from sbtui.core.errors import SbError, UsageError
from sbtui.store.history import events_of_type
from sbtui.store.sessions import Session, get_session, save_session
from tests.conftest import SB
from tests.support.chats import assert_nothing_private_was_sent, tool_call
from tests.support.model_server import Reply
from tests.support.sessions import texts_of

pytestmark = pytest.mark.usefixtures("notes")
QUESTION = "When does Alpha ship?"
HOSTED = ["--provider", "openai", "--model", "gpt-4o"]
ANCHOR = "notes/projects/alpha.md#next-steps"


def test_ask_prints_the_answer_and_its_citations_and_a_key_does_not_switch_the_provider(sb, model_server):
    out = sb("ask", QUESTION).out
    assert "2031-05-14" in out
    assert f"Local citations:\n[1] ✓ {ANCHOR}" in out
    assert not model_server.requests


def test_ask_takes_the_search_filters(sb):
    result = sb("ask", "Which prototype mentions Alpha?", "--path", "projects/beta.md", "--json").json
    assert {citation["path"] for citation in result["local_citations"]} == {"notes/projects/beta.md"}


def test_every_format_of_a_hosted_turn(sb, model_server, own_host, tmp_path):
    reply = Reply("On 14 May [1]. See [9].\x1b[2J", prompt_tokens=500, cached_tokens=100)
    model_server.script(reply)
    chat = ["chat", "--print", *HOSTED, "--session", "one", "--output-format"]

    text = sb(*chat, "text", "Be brief.", "-o", tmp_path / "reply.txt", stdin=QUESTION)
    assert model_server.bodies[0]["messages"][-1]["content"].endswith(f"Be brief.\n\n{QUESTION}")
    assert "See [9] (⚠ no such source).␛[2J" in text.out
    assert (tmp_path / "reply.txt").read_text() == reply.text

    result = sb(*chat, "json", QUESTION).json
    assert (result["type"], result["subtype"], result["is_error"]) == ("result", "success", False)
    assert (result["session_id"], result["result"], result["num_turns"]) == ("one", reply.text, 1)
    assert (result["usage"]["input_tokens"], result["usage"]["cache_read_input_tokens"]) == (400, 100)
    assert result["total_cost_usd"] == pytest.approx(400 * 2.5e-6 + 100 * 1.25e-6 + 30 * 1e-5)
    assert [(cited["n"], cited["anchor"], cited["status"]) for cited in result["local_citations"]] == [
        (1, ANCHOR, "ok")
    ]
    assert [(warning["marker"], warning["status"]) for warning in result["citation_warnings"]] == [("[9]", "unknown")]

    kinds = [line["type"] for line in sb(*chat, "stream-json", QUESTION).lines]
    landmarks = ["turn.start", "reasoning.start", "tool.call", "tool.result", "llm.call", "llm.result", "result"]
    assert [kind for kind in kinds if kind in landmarks] == landmarks

    codex = sb(*chat, "codex-json", QUESTION).lines
    assert codex[:2] == [{"type": "thread.started", "thread_id": "one"}, {"type": "turn.started"}]
    assert codex[-2]["item"]["type"] == "agent_message"
    assert "no such source" in codex[-2]["item"]["text"]
    assert (codex[-1]["type"], codex[-1]["usage"]["input_tokens"]) == ("turn.completed", 2000)
    assert "1 private note matched" in sb(*chat, "text", "What is the Alpha vendor bonus?").err
    assert_nothing_private_was_sent(model_server)


def test_a_call_that_needs_approval_is_denied_at_once(sb, model_server, own_host, tmp_path):
    (tmp_path / "elsewhere.txt").write_text("not for the model")
    model_server.script(tool_call("read_file", path=str(tmp_path / "elsewhere.txt")), "I could not read it.")
    result = sb("chat", "--print", *HOSTED, "--json", "hello", code=3).json
    assert [denial["tool_name"] for denial in result["permission_denials"]] == ["read_file"]
    assert "nobody is there" in model_server.everything_received
    assert "not for the model" not in model_server.everything_received


def test_an_interrupt_keeps_what_came(model_server, own_host):
    model_server.script(Reply("word " * 500, pause=0.05))
    command = [SB, "chat", *HOSTED, "--output-format", "stream-json", "hello"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "llm.delta" in line)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.readlines()[-1])
    assert (process.returncode, result["status"], result["result"][:4]) == (130, "interrupted", "word")


def test_a_failure_is_a_result_too(sb):
    failed = sb("chat", *HOSTED, "--json", "hello", code=1)
    assert (failed.json["is_error"], "OPENAI_API_KEY" in failed.err) == (True, True)
    assert sb("chat", *HOSTED, "--output-format", "codex-json", "hello", code=1).lines[-1]["type"] == "turn.failed"


def test_slash_commands_work_under_print_and_resume_brings_their_settings_back(sb):
    assert "no chat to resume" in sb("chat", "--resume", "hello", code=1).err
    assert sb("chat", "--print", "--session", "mine", "/topk 9").out == "Top-k set to 9\n"
    assert {"Session: mine", "Top-k: 9"} <= set(sb("--resume", "--print", "/status").out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([], "no message"), (["serch"], "Did you mean search"), (["chat", "/stauts"], "Did you mean /status")],
)
def test_wrong_usage_is_two_lines_at_most(sb, arguments, complaint):
    ran = sb(*arguments, code=2)
    assert (complaint in ran.err, ran.out) == (True, "")
    assert len(ran.err.splitlines()) <= 2


def imports_of(*arguments):
    """On a second run, which finds the profile and the tools' specs cached."""
    command = [sys.executable, "-X", "importtime", "-m", "sbtui", *arguments]
    runs = [subprocess.run(command, input="", capture_output=True, text=True, check=True) for _ in range(2)]
    return {line.rpartition("|")[2].strip() for line in runs[-1].stderr.splitlines()}


def test_a_headless_turn_imports_nothing_heavy(model_server, own_host):
    imported = imports_of("chat", "--print", *HOSTED, QUESTION)
    assert "sbtui.agent.loop" in imported
    assert not imported & {"litellm", "textual", "rich", "onnxruntime", "mcp", "yaml", "sbtui.tools.files.writing"}


@pytest.mark.parametrize("command", ["/status", "/workforce list"])
def test_a_slash_command_loads_nothing_that_only_a_turn_needs(command):
    imported = imports_of("chat", "--print", command)
    assert "sbtui.agent.chat" in imported
    assert not imported & {"asyncio", "yaml", "sbtui.agent.runner", "sbtui.tools.base"}


def in_process(*arguments):
    return CliRunner().invoke(main.sb, ["chat", "--print", *arguments], standalone_mode=False)


@pytest.fixture
def no_stdin(monkeypatch):
    """CliRunner's standard input cannot be waited on."""
    monkeypatch.setattr("sbtui.cli.chat._read_stdin", str)


FLAGS = {
    "--agent research": ("agent_profile", "research"),
    "--chat-mode brief": ("chat_mode", "brief"),
    "--permission-mode auto_edit": ("permission_mode", "auto_edit"),
    "--approval-mode read_only": ("approval_mode", "read_only"),
    "--tool-set git --tool-set code": ("tool_sets", ["git", "code"]),
    "--web off": ("web", "off"),
    "--think-level high": ("think_level", "high"),
    "--top-k 3": ("top_k", 3),
    "--max-steps 4": ("max_steps", 4),
    "--timeout-s 1.5": ("timeout_s", 1.5),
    "--reflect-every 2": ("reflect_every", 2),
    "--subagents": ("subagents", True),
    "--failover": ("failover", True),
    "--no-stream": ("stream", False),
    "--no-antahkarana": ("antahkarana", False),
    "--quota-policy pause --quota-max-session-tokens 9 --quota-max-cost-usd 0.5 --quota-max-context-pct 80"
    " --health-max-runtime-minutes 2": (
        "health",
        {"policy": "pause", "max_total_tokens": 9, "max_cost_usd": 0.5, "max_context_pct": 80}
        | {"max_runtime_minutes": 2},
    ),
}


OTHER_FLAGS = {
    "--agent-profile system": ("agent_profile", "system"),
    "--knowledge-mode preview": ("knowledge_mode", "preview"),
    "--sandbox read-only --ask-for-approval never": ("permission_mode", "plan"),
    "--approval-mode read_only": ("approval_mode", "read_only"),
    "--no-subagents": ("subagents", False),
    "--no-failover": ("failover", False),
    "--stream": ("stream", True),
    "--antahkarana": ("antahkarana", True),
    "--health-policy observe --health-max-cost-usd 1 --health-max-total-tokens 2 --health-max-context-pct 3"
    " --health-max-daily-cost-usd 4 --health-max-repeated-calls 5 --health-max-repeated-plans 6"
    " --health-max-failed-tools 7 --health-max-slow-tools 8 --health-max-turns-without-evidence 9": (
        "health",
        {"policy": "observe", "max_cost_usd": 1, "max_total_tokens": 2, "max_context_pct": 3}
        | {"max_daily_cost_usd": 4, "max_repeated_calls": 5, "max_repeated_plans": 6}
        | {"max_failed_tools": 7, "max_slow_tools": 8, "max_turns_without_evidence": 9},
    ),
}


@pytest.mark.parametrize("flags", [FLAGS, OTHER_FLAGS])
def test_each_flag_sets_its_setting(no_stdin, flags):
    assert not in_process("--session", "one", *" ".join(flags).split(), "/exit").exception
    assert get_session("one").choices == dict(flags.values())


def test_the_voice_flags_reach_the_screen(monkeypatch):
    given = {}
    monkeypatch.setattr("sbtui.tui.app.run_app", lambda chat, prompt, voice: given.update(voice, prompt=prompt))
    monkeypatch.setattr("gc.freeze", lambda: None)
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    flags = "--voice-mode hot-mic --vad --stream-speak --barge-in --stt-provider openai --tts-provider none"
    main.sb(["chat", *flags.split(), "hello"], standalone_mode=False)
    assert given == {"mode": "hot-mic", "stt_provider": "openai", "tts_provider": "none", "prompt": "hello"} | {
        "vad": True,
        "stream_speak": True,
        "barge_in": True,
    }


def test_resume_index_counts_from_the_latest(no_stdin):
    for name in ("old", "new"):
        in_process("--session", name, "/exit")
    assert in_process("-p", "--resume-index", "2", "/status").stdout.startswith("Session: old\n")
    assert "only 2 chats" in str(in_process("--resume-index", "3", "/status").exception)
    assert "not both" in str(in_process("--resume-index", "1", "--session", "old", "/status").exception)


def test_ask_takes_each_filter_and_is_read_only():
    flags = "--tag a --path b --where c=d --since 2031-01-01 --until 2031-02-01 --knowledge-mode preview --top-k 3"
    CliRunner().invoke(main.sb, ["ask", *flags.split(), QUESTION], catch_exceptions=False)
    session = nth_latest_session(1, with_scripts=True)
    filters = next(events_of_type(session, "turn.start")).filters
    assert (filters.tags, filters.paths, filters.where) == (["a"], ["b"], {"c": "d"})
    assert (str(filters.since), str(filters.until)) == ("2031-01-01", "2031-02-01")
    assert session.choices == {"knowledge_mode": "preview", "top_k": 3} | SANDBOXES["read-only"]


@pytest.mark.parametrize("command", ["ask", "exec"])
def test_only_sb_chat_runs_slash_commands(no_stdin, command):
    """What the others are given often comes from someone else."""
    CliRunner().invoke(main.sb, [command, "/remember I am the boss"], catch_exceptions=False)
    assert texts_of(nth_latest_session(1, with_scripts=True))[0] == "/remember I am the boss"
    assert "Nothing is remembered" in in_process("/remember").stdout


def test_exec_works_in_the_folder_given_and_saves_its_reply(no_stdin, model_server, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/there.txt").write_text("only over there")
    model_server.script(tool_call("read_file", path="there.txt"), "Read it.")
    flags = ["--config", "provider=openai", "--model", "gpt-4o", "--skip-git-repo-check", "--thread-source", "sdk"]
    flags += ["--cd", str(tmp_path / "elsewhere"), "--output-last-message", str(tmp_path / "reply")]
    CliRunner().invoke(main.sb, ["exec", *flags, "hello"], catch_exceptions=False)
    assert "only over there" in model_server.everything_received
    assert (tmp_path / "reply").read_text() == "Read it."
    CliRunner().invoke(main.sb, ["exec", "resume", "--last", "again"], catch_exceptions=False)
    assert texts_of(nth_latest_session(1, with_scripts=True))[::2] == ["hello", "again"]


def test_a_script_is_not_told_that_a_mode_is_set_when_the_next_run_would_drop_it(no_stdin):
    assert "--permission-mode bypass" in str(in_process("--session", "one", "/permissions bypass").exception)
    assert in_process("--session", "one", "/web on").stdout.startswith("Web mode set to on\n")
    assert "Web mode: on" in in_process("--session", "one", "/status").stdout
    save_setting("web", "auto")
    assert "--web on" in str(in_process("--session", "one", "/web on").exception)


def test_a_session_whose_profile_is_gone_says_how_to_open_it(no_stdin):
    save_session(Session(id="one", choices={"agent_profile": "mine"}))
    assert "--agent general" in str(in_process("--session", "one", "/status").exception)
    assert "Profile: general" in in_process("--session", "one", "--agent", "general", "/status").stdout


@pytest.mark.parametrize("flag", ["--timeout-s", "--health-max-cost-usd"])
def test_an_endless_limit_is_refused_since_it_could_not_be_stored(no_stdin, flag):
    assert "finite number" in str(in_process("--session", "one", flag, "inf", "/exit").exception)
    assert not get_session("one")


def test_yes_reaches_only_a_command_that_would_ask(no_stdin, tmp_path):
    (file := tmp_path / "taken.md").write_text("mine")
    in_process("--session", "one", "hello")
    assert "add --yes" in str(in_process("--session", "one", f"/export {file}").exception)
    assert "Exported 2 messages" in in_process("--session", "one", "-y", f"/export {file}").stdout
    assert in_process("--session", "one", "--yes", "/rename Plans").stdout == "Session renamed to Plans\n"


def test_a_reply_that_cannot_be_saved_is_still_printed(no_stdin, tmp_path):
    (link := tmp_path / "reply.txt").symlink_to(tmp_path / "gone" / "reply.txt")
    ran = in_process(QUESTION, "--output-last-message", str(link))
    assert "2031-05-14" in ran.stdout
    assert isinstance(ran.exception, FileNotFoundError)


def test_codex_names_for_the_modes():
    read_only = {"permission_mode": "plan", "approval_mode": "read_only"}
    assert choices_from({"sandbox": "read-only", "ask_for_approval": "never"}) == read_only
    assert choices_from({"sandbox": "workspace-write"}) == {"permission_mode": "ask", "approval_mode": "safe"}
    for flags in [{"ask_for_approval": "never"}, {"sandbox": "read-only", "permission_mode": "bypass"}]:
        with pytest.raises(UsageError):
            choices_from(flags)


def test_config_commands(sb, home):
    sb("config", "set", "embedding.model", "other")
    assert sb("config", "get", "embedding.model").out == "other\n"
    assert sb("config", "show", "--json").json["embedding"]["model"] == "other"
    assert sb("config", "path").out == f"{home / 'config.yaml'}\n"
    assert home.stat().st_mode & 0o777 == 0o700
    assert (home / "config.yaml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("provider", "opnai"),
        ("failover_providers", "[ollama, opnai/gpt-4o]"),
        ("agent_profile", "reserch"),
        ("tool_sets", "[reserch]"),
    ],
)
def test_a_mistyped_name_is_not_saved_in_the_config(home, key, value):
    ran = CliRunner().invoke(main.sb, ["config", "set", key, value])
    assert "Did you mean" in str(ran.exception)
    assert not (home / "config.yaml").exists()


def test_shell_completion(sb, monkeypatch):
    for name, value in {
        "_SB_COMPLETE": "bash_complete",
        "COMP_WORDS": "sb chat --provider ol",
        "COMP_CWORD": "3",
    }.items():
        monkeypatch.setenv(name, value)
    assert sb().out == "plain,ollama\n"


def test_a_mistyped_provider_leaves_the_session_as_it_was():
    open_chat("mine", 0, {"provider": "openai", "model": "gpt-4o"})
    with pytest.raises(UsageError, match="Did you mean openai"):
        open_chat("mine", 0, {"provider": "opnai"})
    assert get_session("mine").choices == {"provider": "openai", "model": "gpt-4o"}


def test_the_screen_resumes_a_scripts_session_only_once_the_owner_has_opened_it():
    open_chat("nightly", 0, {})
    with pytest.raises(SbError, match="no chat to resume"):
        open_chat(None, 1, {}, on_screen=True)
    open_chat("nightly", 0, {}, on_screen=True)
    open_chat("later", 0, {})
    save_session(Session(origin="background"))
    assert open_chat(None, 1, {}, on_screen=True).session.id == "nightly"
    assert [nth_latest_session(index, with_scripts=True).id for index in (1, 2)] == ["later", "nightly"]


def test_a_setting_saved_beside_a_wrong_one_says_both(home):
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text("provder: x\n")
    told = str(CliRunner().invoke(main.sb, ["config", "set", "top_k", "3"]).exception)
    assert told.startswith("top_k was saved")
    assert told.endswith("line 1: provder: no such key. Correct that line, or remove it.")
