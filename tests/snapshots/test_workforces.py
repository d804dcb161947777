"""Pictures of the Workforces pane, over findings that are stored with fixed times."""

import os
from itertools import count

import pytest

from sbtui.core.findings import Evidence
from sbtui.notes.ingest import ingest
from sbtui.store import workforces as store
from sbtui.tui.workforces import wizard
from sbtui.work.workforce import catalog, runs
from tests.support.proposals import MONDAY, finding, found_by
from tests.support.screen import make_app
from tests.support.workforces import overlay, skill

SMALL, MIDDLE, LARGE = (80, 24), (120, 32), (160, 48)
ROLES = [
    {"id": "deadlines", "goal": "Find tasks that are late.", "skills": ["late-work"]},
    {"id": "risks", "goal": "Find what could hold up a launch."},
    {"id": "editor", "goal": "Say what matters most this week.", "depends_on": ["deadlines", "risks"]},
]


@pytest.fixture
def teams(notes, monkeypatch):
    """Three workforces, in place of the built-in ones, whose wording is not this test's."""
    numbers = count(1)
    monkeypatch.setattr(store, "new_id", lambda prefix: f"{prefix}_{next(numbers):08}")
    monkeypatch.setattr(catalog, "bundled", lambda name: notes / name)
    monkeypatch.setattr(wizard, "when", lambda at: "Tue 05 Mar 09:00")
    monkeypatch.chdir(notes)
    skill("late-work", "overdue_work")
    about = "Late work and risks in each project"
    overlay(*ROLES, name="launch", title="Launch scouts", description=about, schedule="cron:0 9 * * 1-5")
    overlay(name="money", title="Money watch", description="Budgets, and who owes what")
    overlay({**ROLES[0], "write_capable": True}, name="tidy", title="Tidy-up", description="Stale notes")
    return notes


@pytest.fixture
def monday(teams):
    for file in teams.rglob("*.md"):
        os.utime(file, (MONDAY, MONDAY))
    ingest([teams])

    def at(name, line):
        text = (teams / name).read_text().split("\n")[line - 1]
        return Evidence(title=name, text=text, path=f"notes/{name}", file=str(teams / name), line=line)

    contract, review, ships = (at("projects/alpha.md", line) for line in (12, 13, 10))
    late = {"detail": "The launch on 14 May waits for it.", "action": "Sign it, or move the launch."}
    findings = [
        finding("Overdue by 12 days: sign the vendor contract", rank=92, evidence=[contract, ships], **late),
        finding("Alpha's launch rests on one unsigned contract", "project_risk", [ships], rank=70),
        finding("Nobody has touched “book the launch review” for six weeks", "stale_task", [review], rank=40),
        finding("Sign with vendors before a date is announced", "lesson", [ships], category="lesson"),
    ]
    found_by("launch", findings, 0, "Launch scouts", [{"deadlines": {}, "risks": {}}, {"editor": {}}])
    budget = [finding("The trade fair takes most of the budget", "budget", [at("budget 2031.md", 3)], rank=55)]
    failed = {"status": "failed", "reason": "Ollama is not running. Start it with `ollama serve`."}
    found_by("money", budget, 30, "Money watch", [{"scout": {}}, {"editor": failed}], "failed")


def keys(pressed):
    return lambda user: user.press("f7", *pressed.split())


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
def test_nothing_has_run(picture, teams, size):
    picture(make_app(), size, keys(""))


@pytest.mark.parametrize(
    ("size", "pressed"),
    [
        pytest.param(LARGE, "", id="dashboard"),
        pytest.param(SMALL, "right down", id="overview"),
        pytest.param(SMALL, "tab tab enter", id="evidence"),
        pytest.param(MIDDLE, "tab tab tab", id="lessons"),
        pytest.param(SMALL, "tab tab f", id="filter"),
        pytest.param(LARGE, "left shift+tab down down", id="broken_spec"),
        pytest.param(SMALL, "right shift+tab", id="spec"),
        pytest.param(SMALL, "right s enter", id="scope"),
        pytest.param(SMALL, "right D", id="deploy"),
    ],
)
def test_tab(picture, monday, size, pressed):
    picture(make_app(), size, keys(pressed))


def test_dry_run(picture, teams, monkeypatch):
    plan, places = runs.dry_run, {"folder": "/notes", "files": ["/state/workforce/launch/findings.md"]}
    monkeypatch.setattr(runs, "dry_run", lambda *given, **named: plan(*given, **named).model_copy(update=places))
    picture(make_app(), SMALL, keys("right d"))


def test_proposals_in_the_light(picture, monday, monkeypatch):
    monkeypatch.setenv("SB_THEME", "secondbrain-light")
    picture(make_app(), LARGE, keys("tab tab"))


def test_waves_without_colour(picture, monday, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    waves = [
        {"deadlines": {"reports": ["overdue_work"]}, "risks": {"status": "running"}},
        {"editor": {"status": "pending"}},
    ]
    found_by("launch", [], 60, "Launch scouts", waves, "running")
    picture(make_app(), SMALL, keys("tab"))


@pytest.mark.parametrize(
    ("size", "pressed"),
    [
        pytest.param(SMALL, "n enter B i l l s", id="new"),
        pytest.param(SMALL, "n enter A ctrl+s", id="new_with_a_fault"),
        pytest.param(SMALL, "right C pagedown", id="clone_projects"),
        pytest.param(SMALL, "right e pagedown pagedown pagedown pagedown pagedown", id="edit_schedule"),
        pytest.param(LARGE, "left e ctrl+s", id="edit_yaml"),
    ],
)
def test_writing(picture, teams, size, pressed):
    picture(make_app(), size, keys(pressed))
