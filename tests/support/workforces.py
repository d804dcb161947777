"""Writes overlays and skills, and runs a workforce in this process."""

from datetime import date, timedelta

import pytest
import yaml

from sbtui.context.projects.importing import import_projects
from sbtui.core.home import home_dir
from sbtui.notes.ingest import ingest
from sbtui.store.runtime import runtime
from sbtui.store.workforces import list_items
from sbtui.work.workforce import runs
from tests.support.chats import MARKER

DUE = date.today() - timedelta(days=3)
HOSTED = {"provider": "openai", "model": "gpt-4o"}
SCOUT = {"id": "scout", "goal": "Find what is late.", "skills": ["late-work"]}
EDITOR = {"id": "editor", "goal": "Say what matters most.", "depends_on": ["scout"]}
NOTES = {
    "projects/alpha.md": f"# Alpha\n\n- [ ] sign the vendor contract 📅 {DUE}\n",
    "projects/beta.md": f"# Beta\n\n- [ ] book the warehouse 📅 {DUE}\n\nLesson: always order the shelves first.\n",
    "people/quokka.md": f"---\nprivate: true\n---\n# Quokka\n\n- [ ] pay {MARKER} for [[alpha]] 📅 {DUE}\n",
}


def overlay(*roles, name="team", **keys):
    file = home_dir() / "workforces" / f"{name}.yaml"
    file.parent.mkdir(exist_ok=True)
    spec = {"id": name, "title": "The team", **keys, "roles": list(roles or [SCOUT])}
    file.write_text(yaml.safe_dump(spec, sort_keys=False))
    return file


def skill(name, tools, body="Look closely."):
    file = home_dir() / "skills" / name / "SKILL.md"
    file.parent.mkdir(parents=True)
    file.write_text(f"---\nname: {name}\ndescription: For a test.\nallowed-tools: {tools}\n---\n{body}\n")


async def run(workforce_id="team", **options):
    return await runs.finish_run(runs.start_run(workforce_id, detach=False, **options).id)


def titles(status="proposed", category="proposal"):
    return sorted(item.title for item in list_items(category, status=status))


def about(word):
    [item] = [item for item in list_items() if word in item.title]
    return item


def tables():
    names = [row[0] for row in runtime.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name: runtime.rows(f"SELECT * FROM {name}") for name in names}


@pytest.fixture
def late_notes(write_notes):
    """Two projects with an overdue task each, a private one, and a skill that finds them."""
    folder = write_notes(NOTES)
    ingest([folder], embed=False)
    import_projects()
    skill("late-work", "overdue_work Read", "Chase every overdue task.")
    return folder
