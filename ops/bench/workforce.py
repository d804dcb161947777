"""What a workforce run, a wave and the dashboard cost: workforce [NOTES]"""

import asyncio
import os
import random
import time
from datetime import date, timedelta
from pathlib import Path

from ops.bench.measure import sb, scratch, seconds, show
from sbtui.context.projects.importing import import_projects
from sbtui.core.findings import Evidence, Finding
from sbtui.notes.ingest import ingest
from sbtui.store import workforces as store
from sbtui.store.runtime import runtime
from sbtui.work.workforce import authoring, runs
from sbtui.work.workforce.dashboard import dashboard
from tests.support.model_server import ModelServer, Reply

NOTES_IN_A_PROJECT = 10
PROPOSALS = 10_000
ROLE_SECONDS = (1, 2, 3, 3)
WORDS = "plan budget vendor design review launch customer draft meeting contract report test hire travel".split()  # noqa: SIM905


def main(arguments: list[str]) -> None:
    notes = int(arguments[0]) if arguments else 10_000
    os.environ["SB_WORKER"] = "off"
    with scratch() as folder:
        (folder / "notes").mkdir()
        ingest([folder / "notes"], embed=False)
        sb("ask", "hello")
        empty = seconds(lambda: sb("ask", "hello"))
        show("an empty `sb ask`", empty, "s")
        _dashboard()
        _wave()
    beyond = {}
    for projects in (20, 200):
        with scratch() as folder:
            write_vault(folder / "notes", notes, projects)
            ingest([folder / "notes"], embed=False)
            import_projects()
            first, again = (seconds(lambda: sb("workforce", "run", "portfolio_scouts", "--no-detach"), 1) for _ in "12")
            name = f"portfolio_scouts, {projects} projects, {notes:,} notes"
            beyond[projects] = first - empty
            show(f"{name}: beyond that", first - empty, "s", at_most=3 if projects == 20 else None)
            show(f"{name}: run again", again - empty, "s")
            show(f"{name}: findings", len(store.list_items()))
    show("ten times the projects take", beyond[200] / beyond[20], "x", at_most=10)


def write_vault(folder: Path, notes: int, projects: int) -> None:
    """One note in five has a task, and a project's notes also have risks and lessons."""
    chance = random.Random(0)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS, k=count))

    for number in range(notes):
        project = number // NOTES_IN_A_PROJECT
        lines = [f"# Note {number}", *(f"{words(60).capitalize()}." for _ in range(4))]
        if number % 5 == 0:
            lines.append(f"- [ ] {words(5)} 📅 {date.today() + timedelta(days=chance.randint(-60, 60))}")
        if project < projects and number % 4 == 0:
            lines += [f"Risk: {words(8)}.", f"Lesson: {words(8)}."]
        place = f"projects/project-{project}" if project < projects else f"area-{number % 100}"
        (folder / place).mkdir(parents=True, exist_ok=True)
        (folder / place / f"note-{number}.md").write_text("\n\n".join(lines) + "\n")


def _dashboard() -> None:
    def times() -> tuple[float, float]:
        return seconds(dashboard, 21), seconds(lambda: sb("workforce", "dashboard"))

    empty, state = times(), runs.dry_run("portfolio_scouts")
    evidence = [Evidence(title="A note", path="notes/a.md", line=1, text="A line of it")]
    findings = [
        Finding(key=str(n), kind="risk", title=f"Risk {n}", rank=n % 100, project_id=f"p{n % 20}", evidence=evidence)
        for n in range(PROPOSALS)
    ]
    with runtime.write():
        store.keep_findings(state, state.roles[0], "project_risks", findings, False, time.time())
    for name, full, bare in zip(("the operation", "the whole command"), times(), empty, strict=True):
        show(f"dashboard with {PROPOSALS:,} proposals against none, {name}", full / bare, "x", at_most=1.5)


def _wave() -> None:
    def timed(name: str, delays: tuple[int, ...]) -> float:
        roles = ", ".join(f"{{id: r{n}, goal: Wait {delay} s., skills: []}}" for n, delay in enumerate(delays))
        authoring.create_workforce(f"{{id: {name}, title: A wave, roles: [{roles}]}}")
        start = time.perf_counter()
        run_id = runs.start_run(name, provider="openai", model="gpt-4o", detach=False).id
        assert asyncio.run(runs.finish_run(run_id)).status == "completed"
        return time.perf_counter() - start

    server = ModelServer()
    os.environ.update(server.variables)
    server.script(lambda body: Reply("Done.", delay=int(body["messages"][-1]["content"].split()[-2])))
    try:
        timed("warm_up", (0,))
        slowest = timed("alone", (max(ROLE_SECONDS),))
        ratio = timed("together", ROLE_SECONDS) / slowest
        show(f"a wave of {len(ROLE_SECONDS)} roles against its slowest alone", ratio, "x", at_most=1.1)
    finally:
        server.stop()
        for name in server.variables:
            del os.environ[name]
