"""Background sessions, with the queue run in this process."""

import asyncio
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from sbtui.agent.approvals import decide, inbox
from sbtui.agent.sessions import delete_sessions, existing_session, list_sessions
from sbtui.core.config import config_path
from sbtui.core.errors import SbError
from sbtui.store import background, history
from sbtui.store.background import checkpoints_of, enqueue, get_job
from sbtui.store.backup import back_up, restore
from sbtui.store.runtime import runtime
from sbtui.work import attempt, kinds
from sbtui.work.automations import create_automation, list_automations
from sbtui.work.request import make_request
from sbtui.work.runner import run_here
from sbtui.work.sessions import cancel_session, retry_session, show_session, start_session
from tests.support.chats import MARKER, assert_nothing_private_was_sent, open_chat, tool_call, turn
from tests.support.commands import until
from tests.support.job_groups import jobs_in
from tests.support.jobs import HOSTED, WRITING, artifacts, count, ran, start
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("notes")
WRITE = tool_call("write_file", path="made.md", content="one\n")


def ends(job_id):
    return list(history.events_of_type(existing_session(job_id), "turn.end"))[::-1]


async def interrupted_while(condition):
    running = asyncio.create_task(run_here())
    await until(condition)
    running.cancel()
    await asyncio.wait([running])


async def test_a_goal_gets_a_cited_answer_and_leaves_its_records():
    job = await ran(start("When does Alpha ship?", provider="local"))
    assert job.status == "completed" and job.heartbeat_at and ends(job.id)[0].citations
    assert "2031-05-14" in artifacts(job.id, "final_output")[0]
    assert [checkpoint.status for checkpoint in checkpoints_of(job.id)] == ["queued", "running", "completed"]
    assert runtime.rows("SELECT kind, name, outcome FROM observation_envelopes") == [("job", "native", "completed")]
    assert [one.status for one in list_sessions(with_background=True).sessions] == ["completed"]
    delete_sessions([job.id])
    assert not any(count(f"background_agent_{table}") for table in ("sessions", "checkpoints", "artifacts"))
    assert count("observation_envelopes", "session_id IS NULL") == 1


async def test_private_notes_stay_out_of_a_hosted_job(model_server, notes):
    model_server.script(tool_call("local_search", query="vendor bonus"), "Nothing.")
    assert (await ran(start("What is the Alpha vendor bonus?"))).status == "completed"
    labelled = make_request(f"Judge {MARKER}", HOSTED, notes=[str(notes / "people/quokka-pay.md")])
    assert (await ran(start_session(labelled).id)).status == "failed"
    assert_nothing_private_was_sent(model_server)


async def test_its_settings_and_folder_are_those_it_was_made_with(model_server, monkeypatch, tmp_path):
    model_server.script(WRITE, "Done.")
    monkeypatch.setenv("SB_PROVIDER", "openai")
    config_path().write_text("model: gpt-4o\ntool_sets: [code]\n")
    job = start_session(make_request("write it", {"tool_sets": ["code"]}, instructions=["Role SOPs: be brief."]))
    folder = Path.cwd()
    monkeypatch.setenv("SB_PROVIDER", "anthropic")
    monkeypatch.setenv("SB_PERMISSION_MODE", "bypass")
    config_path().write_text("model: another\nweb: on\n")
    monkeypatch.chdir(tmp_path)
    decide((await ran(job.id)).approval_ids[0], True)
    assert (await ran(job.id)).status == "completed" and (folder / "made.md").exists()
    assert {body["model"] for body in model_server.bodies} == {"gpt-4o"}
    assert "Role SOPs: be brief." in model_server.bodies[0]["messages"][0]["content"]


async def test_a_missing_key_fails_it_and_a_retry_with_the_key_works(model_server, monkeypatch):
    model_server.script("Here.")
    job_id = start()
    with monkeypatch.context() as without:
        without.delenv("OPENAI_API_KEY")
        without.setattr("sbtui.work.attempt.worker_pid", os.getpid)
        job = await ran(job_id)
    assert job.status == "failed" and "OPENAI_API_KEY" in job.reason and "sb worker stop" in job.reason
    retry_session(job_id)
    job = await ran(job_id)
    assert (job.status, job.retries, artifacts(job_id, "final_output")) == ("completed", 1, ["Here."])
    with pytest.raises(SbError, match="Only a failed"):
        retry_session(job_id)


@pytest.mark.parametrize("approved", [True, False])
async def test_it_waits_in_the_inbox_until_it_is_answered(model_server, approved):
    model_server.script(WRITE, "Done.")
    job = await ran(start(**WRITING))
    assert job.status == "waiting" and [one.id for one in inbox().approvals] == job.approval_ids
    assert not Path("made.md").exists() and (await ran(job.id)).status == "waiting"
    with pytest.raises(SbError, match="sb sessions cancel"):
        delete_sessions([job.id])
    decide(job.approval_ids[0], approved)
    assert (await ran(job.id)).status == "completed" and len(model_server.requests) == 2
    assert Path("made.md").exists() == approved
    assert [Path(file).name for file in artifacts(job.id, "claimed_file")] == ["made.md"] * approved


async def test_an_approval_that_is_late_does_nothing_even_with_no_worker(model_server, monkeypatch):
    model_server.script(WRITE)
    job = await ran(start(**WRITING))
    monkeypatch.setattr(time, "time", lambda: job.expires_at + 1)
    with pytest.raises(SbError, match="already cancelled"):
        decide(job.approval_ids[0], True)
    assert (await ran(job.id)).status == "expired" and not Path("made.md").exists()
    assert [end.status for end in ends(job.id)] == ["interrupted"] and not count("tool_calls", "status = 'running'")
    with pytest.raises(SbError, match=f"has expired.*sb sessions retry {job.id}"):
        decide(job.approval_ids[0], True)


async def test_cancelling_ends_a_queued_a_waiting_and_a_running_job(model_server):
    model_server.script(WRITE, Reply("Half of a reply, and much more to come.", piece=8, pause=30))
    waiting = (await ran(start(**WRITING))).id
    queued = start()
    for job_id in (waiting, queued):
        assert (await asyncio.to_thread(cancel_session, job_id)).status == "cancelled"
    assert not inbox().approvals and len(model_server.requests) == 1
    job_id, running = start(), asyncio.create_task(run_here())
    await until(lambda: len(model_server.requests) == 2)
    assert (await asyncio.to_thread(cancel_session, job_id)).status == "cancelled"
    await running
    assert ends(job_id)[0].status == "interrupted"


async def test_a_turn_that_is_set_aside_goes_on_from_its_last_step(model_server):
    model_server.script(WRITE, Reply("Late.", delay=30), "Done.")
    job_id = start(**WRITING, permission_mode="auto_edit")
    await interrupted_while(lambda: len(model_server.requests) == 2)
    assert get_job(job_id).status == "queued" and not ends(job_id)
    job = await ran(job_id)
    assert (job.status, job.retries, artifacts(job_id, "final_output")) == ("completed", 0, ["Done."])
    assert count("tool_calls", "tool_name = 'write_file'") == 1 and not model_server.refusals


async def test_a_crash_just_after_the_turn_ended_does_not_run_it_again(model_server):
    model_server.script("Once.")
    job = await ran(start())
    with background.changing(job.id) as job:
        job.status, job.closed = "running", False
    assert (await ran(job.id)).status == "completed" and len(model_server.requests) == 1


async def test_a_job_that_keeps_killing_its_worker_is_given_up():
    with background.changing(start(provider="local")) as job:
        job.status, job.crashes = "running", attempt.MOST_CRASHES
    assert (await ran(job.id)).reason == attempt.KEEPS_CRASHING


@pytest.mark.parametrize(("approved", "status"), [(True, "completed"), (False, "failed")])
async def test_the_health_gate_waits_in_the_inbox_too(model_server, approved, status):
    model_server.script(Reply(calls=[("open_loops", {})], prompt_tokens=6000), "Done.")
    job = await ran(start(health={"max_total_tokens": 5000}))
    assert job.status == "waiting" and [one.kind for one in inbox().approvals] == ["health"]
    decide(job.approval_ids[0], approved)
    assert (await ran(job.id)).status == status
    assert ("Continue." in model_server.everything_received) == approved


async def test_a_session_that_exists_is_branched_with_its_history(model_server):
    model_server.script("The word is heron.", "Heron.")
    chat = open_chat()
    await turn(chat, "Pick a word")
    job = await ran(start("Which word?", chat.session.id))
    assert (job.status, job.parent_session_id, job.branch) == ("completed", chat.session.id, "fork-1")
    assert "heron" in str(model_server.bodies[1]) and existing_session(chat.session.id).message_count == 2
    assert artifacts(job.id, "final_output") == ["Heron."] and len(show_session(job.id).transcript.messages) == 4


async def test_jobs_run_side_by_side_and_two_runners_run_each_once(model_server):
    def once_all_have_asked(body):
        deadline = time.monotonic() + 30
        while len(model_server.requests) < 5 and time.monotonic() < deadline:
            time.sleep(0.01)
        return Reply(str(len(model_server.requests)))

    model_server.script(once_all_have_asked)
    jobs = [start() for _ in range(5)]
    await asyncio.gather(run_here(), run_here())
    assert [artifacts(job_id, "final_output") for job_id in jobs] == [["5"]] * 5


async def test_a_kind_is_told_of_each_end_and_its_group_runs_alone(monkeypatch):
    request = make_request("When does Alpha ship?", {"provider": "local"})

    async def equip(job, turn):
        pass

    def finished(job):
        if job.id == "second":
            raise SbError("The spec is gone.")
        for _ in range(2):
            enqueue(request, "second", "relay", job.group_id)

    monkeypatch.setitem(sys.modules, "relay", SimpleNamespace(equip=equip, finished=finished))
    monkeypatch.setitem(kinds.KINDS, "relay", "relay")
    enqueue(request, "first", "relay", "run")
    other = enqueue(request)
    await run_here("run")
    assert [(job.id, job.status, job.closed) for job in jobs_in("run")] == [
        ("first", "completed", True),
        ("second", "completed", True),
    ]
    assert "The spec is gone." in get_job("second").reason and get_job(other.id).status == "queued"


async def test_a_folder_that_is_gone_fails_it(tmp_path):
    (folder := tmp_path / "gone").mkdir()
    job = start_session(make_request("hello", {}, folder))
    folder.rmdir()
    assert "is gone" in (await ran(job.id)).reason


async def test_a_restored_home_starts_nothing(model_server, tmp_path):
    job_id = start()
    create_automation("interval:1s", request=get_job(job_id).request)
    back_up(tmp_path / "home.tar.gz")
    restore(tmp_path / "home.tar.gz")
    assert (await ran(job_id)).status == "cancelled" and not model_server.requests
    assert [one.status for one in list_automations().automations] == ["paused"]


@pytest.mark.parametrize(
    ("goal", "choices", "fields", "said"),
    [
        (" ", {}, {}, "empty"),
        ("go", {"provider": "opnai"}, {}, "openai"),
        ("go", {"model": "gpt-4o"}, {}, "local has only"),
        ("go", {"tool_sets": ["cod"]}, {}, "code"),
        ("go", {"subagents": True}, {}, "sub-agents"),
        ("go", HOSTED, {"engine": "codex"}, "its own model"),
        ("go", {"approval_mode": "read_only"}, {"engine": "codex"}, "read-only"),
    ],
)
def test_a_wrong_request_is_refused_before_it_is_queued(goal, choices, fields, said):
    with pytest.raises(SbError, match=said):
        make_request(goal, choices, **fields)
