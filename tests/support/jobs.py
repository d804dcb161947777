"""Background sessions on the scripted server, and real workers that are ended with their test."""

import os
import signal
import subprocess
import time

import pytest

from sbtui.store.background import artifacts_of, get_job
from sbtui.store.runtime import runtime
from sbtui.store.worker import worker_command, worker_pid
from sbtui.work.request import make_request
from sbtui.work.runner import run_here
from sbtui.work.sessions import start_session

HOSTED = {"provider": "openai", "model": "gpt-4o"}
WRITING = {"tool_sets": ["research", "code"]}


def start(goal="go on", session_id=None, **choices):
    return start_session(make_request(goal, choices if "provider" in choices else HOSTED | choices), session_id).id


async def ran(job_id):
    """The job, once the queue has gone as far as it can."""
    await run_here()
    return get_job(job_id)


def artifacts(job_id, kind):
    return [artifact.content for artifact in artifacts_of(job_id) if artifact.kind == kind]


def count(table, where="1"):
    return runtime.rows(f"SELECT count(*) FROM {table} WHERE {where}")[0][0]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture
def start_worker(home):
    """Starts `sb worker run`. A worker that started itself is ended too."""
    started = []

    def run(*arguments):
        started.append(subprocess.Popen([*worker_command(), *arguments], stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()
    if home.exists() and (pid := worker_pid()):
        os.kill(pid, signal.SIGKILL)
