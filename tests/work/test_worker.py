"""The worker as a real process."""

import configparser
import shlex
import shutil
import signal
from pathlib import Path

import pytest

from sbtui.agent.approvals import decide, inbox
from sbtui.agent.calls import MAY_HAVE_RUN
from sbtui.commands.doctor import EXAMINATIONS
from sbtui.core.config import config_path
from sbtui.store.background import get_job
from sbtui.store.worker import sign, take_lock, wake_if_needed, worker_command, worker_pid
from sbtui.work.automations import create_automation, pause_automation
from sbtui.work.request import make_request
from sbtui.work.service import install_service, remove_service, stop_worker, worker_status
from tests.support.chats import tool_call
from tests.support.commands import user_home  # noqa: F401
from tests.support.jobs import WRITING, artifacts, count, eventually, start, start_worker  # noqa: F401
from tests.support.model_server import Reply

# ruff: noqa: F811
pytestmark = pytest.mark.usefixtures("notes", "start_worker")
UNASKED = WRITING | {"permission_mode": "bypass", "approval_mode": "full"}


def doctor():
    return [finding.status for finding in EXAMINATIONS["worker"]()]


def test_a_side_effect_cut_off_by_a_kill_is_asked_about_not_repeated(model_server, start_worker, own_host, monkeypatch):
    command = "echo ran >> marks; while [ ! -e release ]; do sleep 0.1; done"
    model_server.script(tool_call("shell_exec", command=command), "Left alone.")
    job_id, worker = start(**UNASKED), start_worker()
    try:
        eventually(Path("marks").exists)
        worker.kill()
        worker.wait()
    finally:
        Path("release").touch()
    assert worker_status().crashed and doctor() == ["fault"]
    worker = start_worker()
    [approval] = eventually(lambda: inbox().approvals)
    assert approval.actions[0].always_asks == MAY_HAVE_RUN
    eventually(lambda: get_job(job_id).status == "waiting")
    assert not stop_worker().running and worker.wait() == 0
    # The answer is what starts the third worker.
    monkeypatch.delenv("SB_WORKER")
    decide(approval.id, False)
    eventually(lambda: worker_pid() is None)
    job = get_job(job_id)
    assert (job.status, job.retries, Path("marks").read_text()) == ("completed", 1, "ran\n")
    assert count("observation_envelopes") == 1 and MAY_HAVE_RUN in model_server.bodies[1]["messages"][-1]["content"]


def test_sigterm_leaves_the_turn_and_a_deleted_home_ends_the_worker(model_server, start_worker, own_host, home):
    model_server.script(Reply("Late.", delay=60), "Done.", Reply("Never.", delay=60))
    job_id, worker = start(), start_worker()
    eventually(lambda: model_server.requests)
    worker.send_signal(signal.SIGTERM)
    assert worker.wait(30) == 0 and get_job(job_id).status == "queued" and not worker_status().crashed
    worker = start_worker("--stay")
    assert eventually(lambda: artifacts(job_id, "final_output")) == ["Done."]
    start()
    eventually(lambda: len(model_server.requests) == 3)
    shutil.rmtree(home)
    assert worker.wait(30) == 0 and not (home / "state" / "runtime.db").exists()


@pytest.mark.parametrize("look", [["logs", "ID", "--follow"], ["show", "ID"]], ids=["follow", "show"])
def test_looking_at_a_session_replaces_a_worker_that_died(sb, monkeypatch, look):
    job_id = start("open loops", provider="local")
    assert "worker is not running" in sb("sessions", "logs", job_id, "--follow", code=1).err
    with take_lock() as lock:
        sign(lock, 1)
    assert worker_status().crashed
    monkeypatch.delenv("SB_WORKER")
    sb("sessions", *(job_id if word == "ID" else word for word in look))
    eventually(lambda: get_job(job_id).status == "completed" and worker_pid() is None)


def test_two_workers_started_at_once_run_a_job_once(start_worker):
    job_id = start("When does Alpha ship?", provider="local")
    assert [worker.wait(60) for worker in [start_worker(), start_worker()]] == [0, 0]
    assert get_job(job_id).status == "completed" and count("session_events", "type = 'turn.start'") == 1


def test_it_starts_for_an_automation_keeps_a_restore_out_and_ends_with_the_last_one(sb, monkeypatch, tmp_path):
    made = create_automation("interval:1s", request=make_request("open loops", {}))
    assert doctor() == ["fault", "warning"]
    sb("backup", tmp_path / "home.tar.gz")
    monkeypatch.delenv("SB_WORKER")
    wake_if_needed()
    eventually(lambda: count("background_agent_sessions", "status = 'completed'") >= 2)
    assert doctor() == ["ok", "warning"] and "sb worker stop" in sb("restore", tmp_path / "home.tar.gz", code=1).err
    pause_automation(made.id)
    eventually(lambda: worker_pid() is None)


def test_wait_prints_the_reply_or_exits_3(sb, monkeypatch):
    monkeypatch.delenv("SB_WORKER")
    assert "2031-05-14" in sb("sessions", "start", "When does Alpha ship?", "--wait").out
    # Codex is asked about before it starts, so any program can stand in its place.
    config_path().write_text("codex: {command: 'false'}\n")
    flags = ["--engine", "codex", "--session-id", "mine"]
    waited = sb("sessions", "start", "Review [/b]\x1b[2J", *flags, "--wait", "--json", code=3)
    assert f"sb approvals approve {waited.json['approval_ids'][0]}" in waited.err
    assert sb("sessions", "cancel", "mine", "--json").json["status"] == "cancelled"
    assert "sb sessions retry mine" in sb("sessions", "show", "mine").out
    logs = sb("sessions", "logs", "mine", "--follow").out
    assert "\x1b" not in logs and logs.index("waiting") < logs.index("cancelled")


def test_install_writes_a_unit_for_this_home_with_no_key(user_home, home, model_server, monkeypatch, tmp_path):
    # With no service manager in reach, the machine's own is left alone.
    monkeypatch.setenv("PATH", str(tmp_path / "100% empty"))
    service = install_service()
    unit = configparser.ConfigParser()
    unit.read(service.file)
    assert shlex.split(unit["Service"]["ExecStart"]) == [*worker_command(), "--stay"]
    variables = dict(pair.split("=", 1) for pair in shlex.split(unit["Service"]["Environment"]))
    assert (variables["SB_HOME"], variables["PATH"]) == (str(home), str(tmp_path / "100% empty"))
    assert "OPENAI_API_KEY" not in variables and "systemctl" in service.problem and worker_status().installed
    remove_service()
    assert not worker_status().installed
