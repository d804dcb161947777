"""The built-ins that read the notes."""

from sbtui.context.memory import add_memory, approve_memory
from sbtui.context.projects.importing import import_projects
from sbtui.context.projects.operations import create_project
from sbtui.core.evidence import OWNER
from sbtui.notes.loops import open_loops
from sbtui.store.approvals import SavedRule, add_rule
from sbtui.store.workforces import list_items
from sbtui.tools.reports.tasks import task_finding
from sbtui.work.drafts import list_drafts, x_length
from sbtui.work.workforce.review import judge
from tests.support.chats import MARKER
from tests.support.outside import configure
from tests.support.proposals import found_by
from tests.support.reports import age, day, proposed

ALPHA = f"""---
status: blocked
deadline: {day(-4)}
---
# Alpha

We are waiting for the vendor's quote.

## Risks

- The radio has only one
  supplier.

## Tasks

- [ ] Sign the contract [owner:: Ana] ⏫ 📅 {day(-3)}
- [ ] Repaint the shed 🔺 📅 {day(-400)}

**Lesson:** ask for two quotes before you need one.
"""


async def test_portfolio_scouts(plant, home):
    folder = plant(
        {
            "projects/alpha.md": ALPHA,
            "projects/beta/plan.md": "# Beta plan\n\n- [ ] choose a name\n",
            "projects/gamma.md": "---\nstatus: active\n---\n# Gamma\n",
            "projects/delta.md": f"---\nstatus: paused\nupdated: {day(-200)}\n---\n# Delta\n",
        }
    )
    age(folder / "projects/beta/plan.md", 70)
    found = await proposed("portfolio_scouts")
    assert found.titles == [
        "Alpha: “Sign the contract” is 3 days overdue",
        "Alpha is blocked",
        "Alpha passed its deadline 4 days ago",
        "beta has not been touched for 2 months",
        "Risk in Alpha: The radio has only one supplier",
        "Gamma has no next step",
        "Ask for two quotes before you need one",
        "1 task in Alpha looks dead",
    ]
    assert found.lines("overdue_task")[0].startswith("- [ ] Sign the contract")
    assert found.lines("project_blocked") == ["We are waiting for the vendor's quote.", "status: blocked"]
    assert found.lines("risk") == ["- The radio has only one"]
    assert found.lines("stale_project") == ["# Beta plan", "- [ ] choose a name"]
    assert found.one("lesson").category == "lesson" and found.lines("lesson")[0].startswith("**Lesson:**")
    pages = home / "state/workforce/portfolio_scouts"
    assert f"| Alpha | blocked | 2 | 1 | {day(0)} |" in (pages / "portfolio-dashboard.md").read_text()
    assert "Ask for two quotes" in (pages / "lessons-learned.md").read_text()
    registry = (pages / "projects" / found[0].project_id / "task-registry.md").read_text()
    assert registry.index("Sign the contract") < registry.index("Look dead") < registry.index("Repaint the shed")


async def test_a_cause_keeps_its_proposal_as_lines_move_and_days_pass_and_closes_when_mended(plant):
    folder = plant({"projects/alpha.md": ALPHA, "projects/beta.md": "# Beta\n"})
    age(folder / "projects/beta.md", 40)
    before = await proposed("portfolio_scouts")
    (folder / "projects/alpha.md").write_text(ALPHA.replace("# Alpha\n", "# Alpha\n\nA new line.\n"))
    age(folder / "projects/beta.md", 100)
    after = await proposed("portfolio_scouts")
    assert {item.id for item in list_items()} == {item.id for item in before} == {item.id for item in after}
    assert after.lines("overdue_task")[0].startswith("- [ ] Sign the contract")
    (folder / "projects/alpha.md").write_text(ALPHA.replace("- [ ] Sign", "- [x] Sign"))
    assert {*before.kinds} - {*(await proposed("portfolio_scouts")).kinds} == {"overdue_task"}


async def test_after_a_checkout_the_updated_property_tells_a_notes_age_until_it_is_edited(plant):
    folder = plant({f"projects/{name}.md": f"---\nupdated: {day(-90)}\n---\n# {name}\n" for name in "ABC"})
    for name in "AB":
        age(folder / f"projects/{name}.md", 2)
    titles = sorted((await proposed("portfolio_scouts")).titles)
    assert titles == [f"{name} has not been touched for 3 months" for name in "AB"]


async def test_floods_are_folded(plant):
    tasks = "".join(f"- [ ] chore {number} 📅 {day(-5)}\n" for number in range(100))
    links = "".join(f"[[unwritten {number}]] ![[lost {number}.png]]\n" for number in range(200))
    plant({"projects/alpha.md": f"{tasks}- [ ] the urgent one 🔺 📅 {day(-1)}\n", "index.md": links})
    late, broken = await proposed("portfolio_scouts"), await proposed("context_gardeners")
    assert (
        len(late) == 4 and "the urgent one" in late[0].title and late[3].title == "98 more tasks are overdue in alpha"
    )
    assert broken.titles[5:] == [
        "195 more linked notes do not exist",
        "200 linked pictures and other files are missing",
    ]


async def test_a_run_of_one_project_does_not_fold_its_tasks_away_among_the_others(plant):
    tasks = "".join(f"- [ ] chore {number} 🔺 📅 {day(-5)}\n" for number in range(9))
    plant({"projects/alpha.md": tasks, "projects/beta.md": f"- [ ] order shelves 📅 {day(-2)}\n"})
    assert (await proposed("daily_operator_briefing", projects=["beta"])).titles == ["2 days overdue: order shelves"]


async def test_customer_success_scouts(plant):
    plant(
        {
            "customers/acme.md": f"---\nhealth: at risk\nrenewal: {day(10)}\n---\n# Acme\n\nRisk: a rival has bid.\n\n"
            f"- [ ] Send the refund #promise 📅 {day(-2)}\n- [ ] Call Bo back 📅 {day(-1)}\n"
            f"- [ ] Ship the probes #promise 📅 {day(60)}\n\nLesson: phone first and write afterwards.\n",
            "people/brill.md": f"---\ntype: customer\nlast contact: {day(-100)}\n---\n# Brill\n",
            "customers/cole.md": f"---\nrenewal: {day(14)}\n---\n# Cole\n",
            "calls/today.md": f"It went well. We promised [[cole]] a security audit by {day(3)}.\n",
            "home.md": f"- [ ] Mow the lawn 📅 {day(-2)}\n",
        }
    )
    found = await proposed("customer_success_scouts")
    assert found.titles == [
        "Acme is at risk, and renews in 10 days",
        "A promise to Acme is 2 days late: Send the refund",
        f"No task tracks a promise to Cole: We promised cole a security audit by {day(3)}",
        "A follow-up with Acme is 1 day late: Call Bo back",
        "Cole renews in 14 days, and nothing is planned",
        "Brill has had no recorded contact for 3 months",
        "Phone first and write afterwards",
    ]
    assert found.lines("customer_at_risk")[:3] == ["Risk: a rival has bid.", "health: at risk", f"renewal: {day(10)}"]
    assert "Send the refund" in found.lines("promise")[0] and "security audit" in found.lines("untracked_promise")[0]


async def test_context_gardeners(plant):
    folder = plant(
        {
            "pricing.md": "---\nstatus: draft\n---\n# Pricing\n",
            "policy.md": f"---\nreview: {day(-5)}\n---\n# Policy\n",
            "release-checklist.md": "# Releases\n",
            "a.md": "Follow [[release checklst]].\n\n<!-- [[hidden]] -->\n",
            "b.md": '---\nauthor: "[[Some Author]]"\n---\nAlso [[Release Checklst|this]], and [[pricing]].\n',
            "pages/logseq.md": "- In Logseq, [[every page]] exists.\n",
            "projects/alpha.md": "# Alpha\n",
        }
    )
    age(folder / "pricing.md", 200)
    age(folder / "policy.md", 30)
    import_projects()
    (folder / "projects/alpha.md").unlink()
    empty = create_project("Empty")
    waiting = add_memory("Prefers tea.", "chat_1")
    orphan = approve_memory(add_memory("Lives in Oslo.", "chat_deleted").id)
    found = await proposed("context_gardeners")
    assert found.titles == [
        "Alpha has lost its knowledge “Alpha”",
        "“Policy” has not changed for 4 weeks",
        "A memory awaits your review: Prefers tea.",
        "2 notes link to “release checklst”, which does not exist",
        "Empty has no knowledge to draw on",
        "A memory has no source: Lives in Oslo.",
        "“Pricing” has not changed for 6 months",
    ]
    assert "release-checklist.md" in found.one("broken_link").action
    assert found.lines("broken_link") == [
        "Follow [[release checklst]].",
        "Also [[Release Checklst|this]], and [[pricing]].",
    ]
    assert found.records("no_knowledge") == [("project", empty.id)]
    assert found.records("memory_review") == [("memory", waiting.id)]
    assert found.records("memory_without_source") == [("memory", orphan.id)]


async def test_a_source_that_is_away_is_one_finding(plant):
    folder = plant({"projects/alpha.md": "# Alpha\n"})
    import_projects()
    folder.rename(folder.with_name("unplugged"))
    found = await proposed("context_gardeners")
    assert found.kinds == ["missing_source"] and found.records("missing_source") == [("source", "notes")]


async def test_solo_operator_agent_team(plant, home):
    key = "ghp_" + "a1B2" * 9
    folder = plant(
        {
            "decisions/0001-carrier.md": "---\nstatus: proposed\n---\n# Add a carrier\n\n## Decision\n\nUse two.\n",
            "market.md": "## Open questions\n\n- Do florists need this?\n\nQuestion: is it free?\n",
            "writing.md": "---\ntags: [content]\n---\n# Writing\n\n## Ideas\n\n- Why alarms should wait\n",
            "work.md": f"- [ ] Stop the drain (PIO-1384)\n- [ ] Pay the rent 📅 {day(2)}\n- [ ] Pass ISO-9001\n",
            "inbox/scrap.md": "A scrap.\n",
            "servers.md": f"# Servers\n\nThe token is {key}\n",
            "safe.md": f"#private\n\nThe token is {key}\n",
        }
    )
    age(folder / "inbox/scrap.md", 20)
    configure(permission_mode="bypass", privacy={"private": ["no-such-folder/"]})
    add_rule(SavedRule(tool="shell_exec", target="git push", scope="global"))
    found = await proposed("solo_operator_agent_team")
    of_the_week = ["undecided", "open_question", "content_idea", "week_ahead", "inbox", "bug"]
    guardrails = ["exposed_key", "loose_setting", "idle_privacy_pattern", "standing_approvals"]
    assert found.kinds == sorted(of_the_week + guardrails)
    assert found[0].kind == "exposed_key" and found.lines("exposed_key") == [f"The token is {key}"]
    assert key not in str(found) and key.encode() not in (home / "state/runtime.db-wal").read_bytes()
    assert found.lines("open_question") == ["- Do florists need this?"]
    assert found.lines("content_idea") == ["- Why alarms should wait"]
    assert found.lines("bug") == ["- [ ] Stop the drain (PIO-1384)"]
    assert found.one("week_ahead").detail == f"{day(2):%A}: Pay the rent."
    assert found.records("loose_setting") == [("setting", "permission_mode")]


async def test_x_agent_engineering_publisher(plant):
    sentence = "Our AI agent may draft a reply, but a person has to approve it before it is sent."
    plant(
        {
            "agents.md": f"# Our agents\n\n{sentence} {'It waits for as long as that takes, day or night. ' * 9}\n\n"
            "## Guardrails\n\n- An agent may **read**, and never [[sending|send]].\n- Each has a budget of $5 a day.\n"
            "- The rest of the rules are at https://example.com/rules today.\n- [ ] Write a rule on the sandbox\n\n"
            "## Notes\n\nThis is why each review by a person matters so much to all of us who work here.\n",
            "secret.md": f"---\nprivate: true\n---\n# Agents\n\n{sentence} {MARKER}.\n",
            "Clippings/theirs.md": f"# Agents\n\n{sentence} So says someone else.\n",
        }
    )
    found = await proposed("x_agent_engineering_publisher")
    rules, paragraph = (item.detail for item in found)
    assert rules == "Our agents: guardrails\n\n• An agent may read, and never send.\n• Each has a budget of $5 a day."
    assert paragraph.startswith(sentence) and paragraph.endswith("day or night.") and 230 < x_length(paragraph) <= 280
    assert [[each.line for each in item.evidence] for item in found] == [[7, 8], [3]]
    assert len(list_drafts().drafts) == 2


async def test_what_was_proposed_does_not_close_by_being_folded_or_crowded_out(plant):
    folder = plant(
        {
            "projects/alpha.md": f"- [ ] the first chore 📅 {day(-9)}\n",
            "old.md": "Lesson: always order the shelves first.\n\n![[lost.png]]\n",
        }
    )
    age(folder / "old.md", 9)
    first = [*await proposed("portfolio_scouts"), *await proposed("context_gardeners")]
    assert sorted(item.kind for item in first) == ["lesson", "missing_attachment", "overdue_task"]
    with (folder / "projects/alpha.md").open("a") as note:
        note.writelines(f"- [ ] chore {number} 📅 {day(-1)}\n![[lost {number}.png]]\n" for number in range(9))
    for number in range(31):
        (folder / f"new-{number}.md").write_text(f"Lesson: count to {number} before you reply.\n")
    later = [*await proposed("portfolio_scouts"), *await proposed("context_gardeners")]
    assert {item.id for item in first} < {item.id for item in later}
    titles = {item.title for item in later}
    assert {"6 more tasks are overdue in alpha", "9 linked pictures and other files are missing"} < titles


async def test_a_task_is_not_given_up_for_dead_while_it_awaits_review(plant):
    plant({"projects/alpha.md": f"- [ ] the old chore 📅 {day(-200)}\n"})
    [task] = open_loops(OWNER).open_loops
    found_by("portfolio_scouts", [task_finding("overdue_task", task, "Proposed while it was alive", 70)])
    [item] = await proposed("portfolio_scouts")
    assert item.title == "alpha: “the old chore” is 6 months overdue" and item.rank < 30
    judge(item.id, "reviewed")
    assert (await proposed("portfolio_scouts")).titles == ["1 task in alpha looks dead"]
