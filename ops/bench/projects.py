"""How the state of every project, the Work Graph and one project's lists grow with the number of projects."""

import argparse
from functools import partial
from pathlib import Path

from ops.bench.measure import scratch, seconds, show
from sbtui.context.projects.brief import brief
from sbtui.context.projects.importing import import_projects
from sbtui.context.projects.state import survey
from sbtui.context.work_graph import work_graph
from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.notes.ingest import ingest
from sbtui.notes.loops import open_loops
from sbtui.notes.search import search
from sbtui.store.projects import all_projects

PROJECTS = 200
NOTES_EACH = 10


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--notes", type=int, default=10_000)
    with scratch() as folder:
        _write_vault(folder / "notes", parser.parse_args(arguments).notes)
        ingest([folder / "notes"], embed=False)
        show(f"state of {PROJECTS} projects, not imported", seconds(partial(survey, OWNER), 3), "s")
        show("import", seconds(import_projects, 1), "s")
        projects, hosted = all_projects(), Scope(private=False)
        one = seconds(partial(survey, hosted, projects[0]), 3)
        show("state of one project, private notes withheld", one, "s", at_most=1)
        show(f"state of {PROJECTS}", seconds(partial(survey, hosted), 3), "s", at_most=2)
        show("the whole Work Graph", seconds(partial(work_graph, OWNER), 3), "s", at_most=2)
        show("one brief", seconds(partial(brief, projects[0].id, OWNER), 3), "s", at_most=1)
        for name, filters in (("all notes", Filters()), ("one project", Filters(project=projects[0].id))):
            show(f"open loops, {name}", seconds(partial(open_loops, OWNER, filters), 3), "s")
            find = partial(search, "supplier", OWNER, mode="keyword", filters=filters)
            show(f"keyword search, {name}", seconds(find, 3), "s")


def _write_vault(root: Path, count: int) -> None:
    """Each project is a folder. Of the other notes, one in three has a task that links to a project."""
    for n in range(count):
        project = f"work-{n % PROJECTS}"
        text = f"# Note {n}\n\nThe supplier of part {n} answered. See [[note-{n // 2}]].\n"
        if n < PROJECTS * NOTES_EACH:
            file = root / "projects" / project / f"{project if n < PROJECTS else f'note-{n}'}.md"
            text += f"\n- [ ] order part {n}\n" + f"\nDecision: keep part {n}\n" * (n % 7 == 0)
        else:
            file = root / f"log-{n % 40}" / f"note-{n}.md"
            text += f"\n- [ ] call about [[{project}]]\n" * (n % 3 == 0)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
