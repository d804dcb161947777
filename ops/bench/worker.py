"""The worker: how soon it picks a job up, what it costs while idle, and whether jobs wait for each other."""

import os
import time
from statistics import median

import psutil

from ops.bench.measure import sb, scratch, seconds, show
from sbtui.store.background import Job, enqueue, existing_job
from sbtui.store.runtime import runtime
from sbtui.store.worker import worker_pid
from sbtui.work.automations import create_automation
from sbtui.work.request import make_request
from sbtui.work.service import stop_worker
from sbtui.work.sessions import start_session, wait_for
from tests.support.model_server import ModelServer, Reply

IDLE_S = 20
MODEL_S = 3
PAST_JOBS = 10_000


def main(arguments: list[str]) -> None:
    server = ModelServer()
    os.environ.update(server.variables)
    with scratch():
        try:
            _measure(server)
        finally:
            stop_worker()
            server.stop()


def _measure(server: ModelServer) -> None:
    question = "When does Alpha ship?"
    sb("ingest")
    show("sb ask", seconds(lambda: sb("ask", question), 3), "s")
    show(
        "sb sessions start --wait, with no worker", seconds(lambda: sb("sessions", "start", question, "--wait"), 3), "s"
    )
    request = make_request(question, {"provider": "local"})
    with runtime.write():
        for _ in range(PAST_JOBS):
            enqueue(request)
        runtime.rows("UPDATE background_agent_sessions SET status = 'completed', closed = 1")
    for _ in range(20):
        create_automation("interval:1d", request=request)
    time.sleep(2)
    worker = psutil.Process(worker_pid())
    show("memory of a worker that only waits", worker.memory_info().rss / 1e6, "MB")
    delays = []
    for number in range(12):
        time.sleep(0.037 * number)
        job = wait_for(start_session(request).id)
        delays.append((job.started_at or 0) - job.created_at)
    show(f"pick-up after {PAST_JOBS:,} jobs, median", median(delays), "s", at_most=1)
    show("pick-up, slowest (the first loads the engine)", max(delays), "s", at_most=1)
    worker.cpu_percent()
    time.sleep(IDLE_S)
    show("idle, with 20 automations", worker.cpu_percent(), "% CPU", at_most=1)
    server.script("Warm.", Reply("Done.", delay=MODEL_S))
    hosted = make_request(question, {"provider": "openai", "model": "gpt-4o"})
    wait_for(start_session(hosted).id)
    for size in (1, 4, 16):
        show(
            f"{size} at once on a model that takes {MODEL_S} s",
            _span([start_session(hosted) for _ in range(size)]),
            "s",
        )


def _span(started: list[Job]) -> float:
    for job in started:
        assert wait_for(job.id).status == "completed"
    jobs = [existing_job(job.id) for job in started]
    return max(job.finished_at or 0 for job in jobs) - min(job.started_at or 0 for job in jobs)
