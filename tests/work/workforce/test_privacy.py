"""The generated pages, when a note behind them becomes private."""

import pytest

from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER
from sbtui.notes import generated
from sbtui.notes.ingest import ingest
from sbtui.notes.listing import list_notes
from sbtui.notes.refresh import refresh
from sbtui.store import worker
from sbtui.work.workforce import review
from sbtui.work.workforce.dashboard import dashboard
from sbtui.work.workforce.upkeep import Upkeep
from tests.support.chats import open_chat, tool_call, turn
from tests.support.workforces import SCOUT, about, overlay, run


@pytest.fixture
async def beta(late_notes):
    overlay(name="plain")
    overlay(SCOUT | {"produces_artifacts": ["portfolio-dashboard.md", "task-registry.md", "flow.md"]})
    await run("plain")
    await run()
    return late_notes / "projects/beta.md"


def saying(word):
    return sorted(file.name for file in generated.pages_folder().rglob("*.*") if word in file.read_text())


def mark(note):
    note.write_text(f"---\nprivate: true\n---\n{note.read_text()}")


async def test_a_rejected_finding_leaves_them_at_once(beta):
    await run(projects=["Alpha"])
    assert saying("contract” is") == ["findings.md", "flow.md", "portfolio-dashboard.md"]
    review.judge(about("vendor").id, "rejected")
    assert not saying("contract” is") and len(saying("warehouse")) == 4


@pytest.mark.parametrize("how", ["marked", "ignored", "config edited", "config set"])
async def test_whoever_first_sees_it_empties_them_and_the_worker_refills_them(beta, how, home, sb, monkeypatch):
    woken = []
    monkeypatch.setattr(worker, "wake", lambda: woken.append(True))
    beta.write_text(f"{beta.read_text()}\nAn edit that hides nothing.\n")
    refresh()
    assert len(saying("warehouse")) == 4 and not woken
    match how:
        case "marked":
            mark(beta)
            refresh()
        case "ignored":
            (beta.parent / ".sbignore").write_text("beta.md\n")
            ingest(embed=False)
        case "config edited":
            (home / "config.yaml").write_text("privacy: {private: [beta.md]}\n")
            refresh()
        case "config set":
            sb("config", "set", "privacy.private", '["beta.md"]')
    assert not saying("warehouse") and not saying("beta") and (woken or how == "config set")
    Upkeep().look()
    assert len(saying("vendor")) == 4 and not saying("warehouse") and not saying("being regenerated")


@pytest.mark.parametrize("look", [dashboard, lambda: Upkeep().look()], ids=["dashboard", "worker"])
async def test_the_dashboard_and_the_worker_do_both(beta, look):
    mark(beta)
    look()
    assert len(saying("vendor")) == 4 and not saying("warehouse") and not saying("beta")


async def test_a_hosted_model_is_not_given_them_even_before_they_are_emptied(beta, model_server, monkeypatch):
    monkeypatch.setattr(generated, "check_pages", lambda changes: None)
    tasks = beta.with_name("tasks.md")
    tasks.write_text("- [ ] feed the numbat for [[alpha]]\n")
    pages = [file for file in (await run()).files if "task-registry" in file]
    mark(tasks)
    assert saying("numbat")
    model_server.script(
        *(tool_call("read_file", path=page) for page in pages),
        tool_call("grep", pattern="feed", path=str(generated.pages_folder())),
        tool_call("project_knowledge", query="Alpha open tasks"),
        tool_call("work_graph"),
        "Done.",
    )
    events = await turn(open_chat(project="Alpha", tool_sets=["research", "projects"]), "Alpha: tasks", approve=True)
    assert events.end.text == "Done." and "numbat" not in model_server.everything_received


async def test_they_cannot_be_indexed_as_notes(beta, home):
    (beta.parent / "pages").symlink_to(generated.pages_folder())
    with pytest.raises(SbError, match="sb's own records"):
        ingest([beta.parent / "pages"], embed=False)
    assert not ingest([home], embed=False).skipped
    assert not [note.file for note in list_notes(OWNER).notes if "/state/" in note.file]
