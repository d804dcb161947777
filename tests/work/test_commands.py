"""Every command of `sb workforce` and `sb sessions automations`, run in this process."""

import json
import shlex
from pathlib import Path

import pytest

from sbtui.cli import main
from sbtui.store.background import latest_jobs
from tests.support.workforces import SCOUT, about, late_notes, overlay, skill  # noqa: F401


@pytest.fixture
def say(capsys, monkeypatch):
    """Gives what a command printed, on both streams; with --json, its object."""

    def run(line, code=0):
        monkeypatch.setattr("sys.argv", ["sb", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            main.run()
        out, err = capsys.readouterr()
        assert (ended.value.code or 0) == code, err
        return json.loads(out) if "--json" in line else out + err

    return run


def test_automations(say):
    made = say("sessions automations create open loops --schedule 'cron:0 9 * * 1' --timezone Asia/Tokyo --json")
    assert "09:00 JST" in say("sessions automations list")
    assert "is paused" in say(f"sessions automations pause {made['id']}")
    assert "runs next on Mon" in say(f"sessions automations resume {made['id']}")
    started = say(f"sessions automations run {made['id']}")
    [job] = latest_jobs(5)
    assert f"sb sessions show {job.id}" in started and job.request.goal == "open loops"
    assert "Deleted" in say(f"sessions automations delete {made['id']}")
    assert say("sessions automations list --json")["count"] == 0
    assert "not a schedule" in say("sessions automations create x --schedule daily", code=2)


def test_writing_and_deploying_a_workforce(say):
    assert "note-freshness" in say("workforce capabilities")
    Path("spec.yaml").write_text(say("workforce templates note-keeper"))
    assert "no problems" in say("workforce validate --file spec.yaml")
    made = say("workforce create --file spec.yaml --json")["id"]
    assert "is in use" in say("workforce create --file spec.yaml", code=1)
    assert "Wave 1" in say(f"workforce show {made}") and "overlay" in say("workforce list")
    assert "manual" in say("workforce clone context_gardeners mine")
    assert "write_capable: false" in say("workforce show mine --yaml")

    hosted = "workforce deploy portfolio_scouts --provider openai --model gpt-4o"
    assert "Add --yes" in say(hosted, code=2)
    assert "sb worker install" in say(f"{hosted} --yes")
    assert "is disabled." in say("workforce disable portfolio_scouts")
    assert "is disabled" in say("workforce run portfolio_scouts", code=1)
    assert "It next runs" in say("workforce enable portfolio_scouts")

    file = overlay(SCOUT | {"write_capable": True})
    for line in ("workforce lint", f"workforce validate --file {file}"):
        assert "team.yaml, line 8" in say(line, code=1)


@pytest.mark.usefixtures("late_notes")
def test_running_and_reviewing(say):
    skill("learn", "project_lessons")
    overlay(SCOUT, {"id": "learner", "goal": "Learn.", "skills": ["learn"]})
    planned = say("workforce run team --dry-run --project Alpha")
    assert "read_only, web off" in planned and "findings.md" in planned
    done = say("workforce run team --no-detach")
    assert "3 found, 3 new" in done and "notes/projects/alpha.md:3" in done
    assert say("workforce proposals list --workforce team --kind overdue_task --json")["count"] == 3
    assert "2 more" in say("workforce proposals list --status proposed --limit 1")
    assert "Evidence" in say(f"workforce proposals show {about('vendor').id}")
    assert "Rejected" in say(f"workforce proposals reject {about('vendor').id}")
    assert "Reviewed" in say(f"workforce proposals review {about('warehouse').id}")
    for verb, status in (("review", "reviewed"), ("promote", "promoted"), ("reject", "rejected")):
        say(f"workforce lessons {verb} {about('shelves').id}")
        assert say(f"workforce lessons list --status {status} --json")["count"] == 1
    assert "1 proposal, 0 lessons" in say("workforce dashboard --workforce team")
    detached = say("workforce run team --json")
    assert "goes on in the background" in say(f"workforce continue {detached['id']}")
