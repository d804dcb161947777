"""Checks everything that `sb` depends on, and says how to mend each fault."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import cysqlite

from sbtui.agent.choices import resolve
from sbtui.agent.profiles import profile_files, read_profile
from sbtui.core.checkup import Check, Checkup, Finding
from sbtui.core.config import config_path, load_settings
from sbtui.core.errors import explain
from sbtui.core.files import working_folder
from sbtui.core.home import home_dir, is_too_wide
from sbtui.core.text import counted
from sbtui.notes.privacy import pattern_warnings
from sbtui.notes.status import status
from sbtui.providers.embedding import embed, embedding_model, rerank, reranker_model
from sbtui.providers.overview import check_provider, list_providers
from sbtui.store.automations import all_automations
from sbtui.store.runtime import runtime
from sbtui.store.sessions import last_model
from sbtui.tools.sandbox.system import sandbox_status
from sbtui.tools.sets import check_tool_sets
from sbtui.voice.checkup import examine_voice
from sbtui.work.service import worker_status


def checkup() -> Checkup:
    checks = _run("config", _config)
    # The other checks all read the settings, and would only repeat a fault in them.
    if checks[0].status != "fault":
        with ThreadPoolExecutor() as pool:
            checks += [check for found in pool.map(_run, EXAMINATIONS, EXAMINATIONS.values()) for check in found]
    return Checkup(ok=all(check.status != "fault" for check in checks), checks=checks)


def _run(name: str, examine: Callable[[], Iterator[Finding]]) -> list[Check]:
    checks = []
    try:
        for finding in examine():
            checks.append(Check(name=name, **finding._asdict()))
    except Exception as error:
        # Every error of sb's own already ends in what to do.
        cause, _, fix = explain(error).replace("\n", " ").rpartition(". ")
        checks.append(Check(name=name, status="fault", detail=f"{cause}." if cause else fix, fix=fix if cause else ""))
    return checks


def _config() -> Iterator[Finding]:
    load_settings()
    yield Finding("ok", str(config_path()) if config_path().exists() else "no config file; the defaults hold")
    if home_dir().stat().st_mode & 0o077:
        yield Finding("warning", f"Others can open {home_dir()}.", f"Run: chmod 700 {home_dir()}")
    check_tool_sets(resolve({})[0].tool_sets)
    for file in profile_files().values():
        check_tool_sets(read_profile(file).tool_sets or [])


def _databases() -> Iterator[Finding]:
    try:
        [(verdict,), *_] = runtime.rows("PRAGMA quick_check")
    except cysqlite.DatabaseError as error:
        verdict = str(error)
    if verdict == "ok":
        yield Finding("ok", f"{runtime.path} is sound")
    else:
        fix = "Bring back a backup with `sb restore FILE`, or move the file away to start anew."
        yield Finding("fault", f"{runtime.path} is damaged: {verdict}", fix)


def _index() -> Iterator[Finding]:
    index = status()
    yield Finding("ok", f"{counted(index.notes, 'note')}, {index.embedded:,} of {index.passages:,} passages embedded")
    if index.sample:
        yield Finding("warning", "These are the sample notes.", "Add your own: sb ingest FOLDER")
    for source in index.sources:
        if source.problem:
            fix = f"Bring it back, or run: sb sources remove {source.name}"
            yield Finding("fault", f"{source.path} {source.problem}.", fix)
    if index.skipped:
        yield Finding("warning", f"{counted(len(index.skipped), 'file')} cannot be read.", "See why: sb context status")
    for warning in pattern_warnings():
        yield Finding("fault", warning, f"Edit privacy.private in {config_path()}.")


def _embedder() -> Iterator[Finding]:
    [vector] = embed(["a check"], query=True)
    yield Finding("ok", f"{embedding_model()}, {len(vector) // 4} dimensions")
    if reranker := reranker_model():
        rerank("a check", ["a check"])
        yield Finding("ok", f"reranker {reranker}")


def _providers() -> Iterator[Finding]:
    settings, _ = resolve({})
    spare = [entry.partition("/")[::2] for entry in settings.failover_providers]
    for name, model in [(settings.provider, settings.model), *spare]:
        record = check_provider(name, model or None, last_used=last_model(name))
        if record.ready:
            yield Finding("ok", f"{name} ({record.model}) is ready")
        else:
            yield Finding("fault", f"{name} is not ready.", record.setup)
    others = [one.provider for one in list_providers("ready").providers if one.provider != settings.provider]
    if others:
        yield Finding("ok", f"also set up: {', '.join(others)}")


def _sandbox() -> Iterator[Finding]:
    sandbox = sandbox_status()
    if sandbox.works:
        yield Finding("ok", f"{sandbox.kind} works")
    else:
        yield Finding("warning", f"Every command will ask, and run unconfined: {sandbox.problem}", sandbox.fix)


def _outside() -> Iterator[Finding]:
    from sbtui.tools.mcp.client import check_servers
    from sbtui.tools.web.connectors import check_connectors

    settings, folder = load_settings(), working_folder()
    report = asyncio.run(check_servers(settings, None if is_too_wide(folder) else folder))
    yield from (Finding("warning", notice) for notice in report.notices)
    for server in report.servers:
        if server.state == "untrusted":
            yield Finding("warning", f"{server.name} belongs to this folder and is not trusted.", "Review it: sb trust")
        elif server.state in ("ready", "off"):
            yield Finding(
                "ok", f"{server.name}: {counted(len(server.tools), 'tool') if server.tools else server.state}"
            )
        else:
            yield Finding("fault", f"{server.name} does not work.", server.problem)
    if not report.servers:
        yield Finding("ok", "no server is configured")
    for connector in check_connectors(settings).connectors:
        if not connector.ready:
            yield Finding("fault", f"The connector {connector.name} is not ready.", connector.problem)


def _worker() -> Iterator[Finding]:
    worker = worker_status()
    jobs = worker.queued + worker.in_progress
    if worker.running:
        yield Finding("ok", f"running, process {worker.pid}")
    elif jobs or worker.automations:
        waiting = f"{counted(jobs, 'session')} and {counted(worker.automations, 'automation')}"
        died = f" The last one died: see {worker.log}." if worker.crashed else ""
        yield Finding("fault", f"It is not running, and {waiting} wait for it.{died}", "Run: sb worker run")
    else:
        yield Finding("ok", "not running; it starts when there is work")
    if worker.automations and not worker.installed:
        yield Finding("warning", "After a restart, automations wait until you open sb.", "Run: sb worker install")
    for automation in all_automations():
        if automation.problem and automation.status == "active":
            yield Finding("fault", f"The automation {automation.id} could not start.", automation.problem)


EXAMINATIONS: dict[str, Callable[[], Iterator[Finding]]] = {
    "databases": _databases,
    "index": _index,
    "embedder": _embedder,
    "providers": _providers,
    "sandbox": _sandbox,
    "mcp": _outside,
    "worker": _worker,
    "voice": examine_voice,
}
