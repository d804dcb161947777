import json
import shutil
from pathlib import Path

from sbtui.context.memory import add_memory
from sbtui.context.projects.importing import import_projects
from sbtui.core.evidence import OWNER
from sbtui.store.workforces import list_items
from sbtui.tools.guidance.skills import find_skill
from sbtui.tools.reports import REPORTS
from sbtui.tools.reports.tool import report
from sbtui.work.workforce.catalog import list_workforces, validate
from tests.support import commands
from tests.support.chats import MARKER, assert_nothing_private_was_sent, open_chat, turn
from tests.support.commands import commit_all, git, tool_context
from tests.support.reports import age, day, proposed
from tests.support.workforces import HOSTED

SCHEDULES = {
    "portfolio_scouts": "cron:0 9 * * 1-5",
    "customer_success_scouts": "cron:30 9 * * 1-5",
    "daily_operator_briefing": "cron:30 8 * * 1-5",
    "context_gardeners": "cron:0 10 * * 1",
    "quality_guardians": "cron:0 11 * * 1",
    "integration_watchtower": "cron:0 12 * * 1",
    "developer_shiproom": "manual",
    "solo_operator_agent_team": "cron:0 8 * * 1",
    "x_agent_engineering_publisher": "cron:30 9 * * 1-5",
}
EVERY_FAULT = f"""---
type: customer
status: blocked
health: at risk
tags: [bug, content, agents]
---
# NAME agents

An AI agent drafts every reply on SECRET, and a person has to review it before anything is sent out.

Risk: SECRET may leave us.

Lesson: never tell anyone about SECRET at all.

Open question: who knows of SECRET?

We promised the board SECRET.

- [ ] Fix bug BUG-12 of [[SECRET-plan]] #promise 📅 {day(-2)}
- [ ] Draft the post on pay 📅 {day(1)}
"""


def test_each_has_its_schedule_and_skills_of_its_own_that_use_every_report():
    built_in = {one.id: one for one in list_workforces().workforces}
    assert {name: one.spec.schedule for name, one in built_in.items()} == SCHEDULES
    assert all(validate(Path(one.file)).ok and one.spec.id == name for name, one in built_in.items())
    assert all(len(one.spec.waves()) > 1 for one in built_in.values())
    skills = [find_skill(name, OWNER) for one in built_in.values() for role in one.spec.roles for name in role.skills]
    assert {name for skill in skills for name in skill.allowed_tools} == set(REPORTS)
    assert all(skill.allowed_tools for skill in skills) and len({skill.name for skill in skills}) == len(skills)
    assert all(f"`{name}`" in skill.body() for skill in skills for name in skill.allowed_tools)


async def test_a_clean_set_up_gets_no_proposal(plant, user_home, write_notes, home):
    folder = plant(
        {
            "projects/alpha.md": "---\nstatus: active\n---\n# Alpha\n\nAlpha ships in May. See [[acme]].\n\n"
            f"## Risks\n\n- None so far\n- The vendor may be late (resolved)\n\n## Next\n\n- [ ] paint 📅 {day(30)}\n"
            f"- [x] sign 📅 {day(-3)}\n\n```\nRisk: only an example\n- [ ] example 📅 {day(-3)}\n[[nowhere]]\n```\n",
            "projects/old.md": "---\nstatus: done\n---\n# Old\n\nRisk: it may never end.\n",
            "customers/acme.md": f"---\nhealth: good\nrenewal: {day(200)}\n---\n# Acme\n\nWe promised a demo.\n\n"
            "- [x] Give the demo\n",
            "daily/2020-01-01.md": "I promised Ana a bike. See [[2020-01-02]] and ![[photo.png]].\n",
            "pictures/photo.png": b"",
            "flat.md": "# The estate agent\n\nThe agent will review the lease and approve it by noon on Friday.\n",
            "templates/project.md": EVERY_FAULT,
        }
    )
    age(folder / "daily/2020-01-01.md", 900)
    age(folder / "projects/old.md", 900)
    import_projects()
    add_memory("I like short answers.")
    assert (await turn(open_chat(provider="local"), "When does Alpha ship?")).end.citations
    write_notes({"README.md": "See `shop.py`.\n", "shop.py": "price = 1\n", "CHANGELOG.md": "1.0\n"}, "work")
    git("init", "-q")
    commit_all()
    git("tag", "v1.0")
    for name in SCHEDULES:
        assert await proposed(name) == [], name


async def test_generated_pages_are_no_evidence_even_when_copied_into_the_notes(plant, home):
    folder = plant({"projects/alpha.md": EVERY_FAULT.replace("type: customer", "type: project")})
    before = await proposed("portfolio_scouts")
    shutil.copytree(home / "state/workforce/portfolio_scouts", folder / "copy")
    assert len(list((folder / "copy").rglob("*.md"))) == 5
    assert await proposed("portfolio_scouts") and {item.id for item in list_items()} == {item.id for item in before}
    assert not any("/copy/" in file for item in list_items() for file in item.labels)


async def test_no_report_gives_a_hosted_model_anything_private(plant, model_server, home):
    secret = EVERY_FAULT.replace("SECRET", MARKER).replace("NAME", "Quokka").replace("---\n", "---\nprivate: true\n", 1)
    public = EVERY_FAULT.replace("SECRET", "tea").replace("NAME", "Alpha")
    folder = plant({"projects/quokka.md": secret, "projects/alpha.md": f"{public}\nSee [[quo-kka]].\n"})
    import_projects()
    add_memory(f"Keep {MARKER} quiet.", "chat_gone", [str(folder / "projects/quokka.md")])
    model_server.script(f"It is “{MARKER} and friends” [1][2][99].")
    assert (await turn(open_chat(provider="ollama"), f"Who may leave us, {MARKER}?")).end.warnings
    for name in ("portfolio_scouts", "context_gardeners"):
        assert MARKER in str(await proposed(name))
    assert not any(MARKER in file.read_text() for file in (home / "state/workforce").rglob("*.md"))
    told = set()
    for name in REPORTS:
        hosted, own = [await commands.call(report, tool_context(on_device), name=name) for on_device in (False, True)]
        assert MARKER not in str(hosted) and "quokka" not in str(hosted).lower(), name
        for finding in own.data["findings"]:
            if MARKER in (text := json.dumps(finding)) or "quokka" in text.lower():
                told.add(name)
                labels = [*finding.get("notes", []), *(each.get("file") for each in finding["evidence"])]
                assert str(folder / "projects/quokka.md") in labels, name
    assert len(told) >= 12 and "post_drafts" not in told
    model_server.requests.clear()
    model_server.script("Nothing to add.")
    await proposed("daily_operator_briefing", **HOSTED)
    assert_nothing_private_was_sent(model_server)
