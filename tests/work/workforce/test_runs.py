import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sbtui.context.projects.operations import list_projects
from sbtui.core.errors import SbError
from sbtui.store import history
from sbtui.store import workforces as store
from sbtui.store.sessions import get_session
from sbtui.work.drafts import list_drafts
from sbtui.work.runner import run_here
from sbtui.work.sessions import cancel_session, retry_session
from sbtui.work.workforce import jobs, review, runs
from tests.support.chats import MARKER, assert_nothing_private_was_sent
from tests.support.job_groups import jobs_in
from tests.support.jobs import eventually
from tests.support.model_server import Reply
from tests.support.workforces import DUE, EDITOR, HOSTED, SCOUT, about, overlay, run, tables, titles

pytestmark = pytest.mark.usefixtures("late_notes")


def statuses(state):
    return {role.role_id: role.status for role in state.roles}


def results(role):
    events = history.read_events(get_session(role.session_id))
    return [event for event in events if event.type == "tool.result"]


def number_of(words, body):
    """The number of the supplied passage that holds `words`."""
    return re.search(rf"\[(\d+)\] [^\n]*\n[^\n]*{words}", body["messages"][-1]["content"])[1]


def finish(note, task):
    note.write_text(note.read_text().replace(f"[ ] {task}", f"[x] {task}"))


async def test_a_run_proposes_what_it_finds_once_with_evidence_that_opens():
    overlay(SCOUT, EDITOR)
    first = await run()
    assert first.status == "completed" and [role.new for role in first.roles] == [3, 0]
    evidence = about("vendor contract").evidence[0]
    assert "vendor contract" in Path(evidence.file).read_text().splitlines()[evidence.line - 1]
    [handed] = results(first.roles[1])
    assert {each["key"] for each in handed.data["findings"]} == {item.key for item in first.top}
    assert evidence.file in handed.notes
    again = await run()
    assert again.roles[0].new == 0 and [item.id for item in again.top] == [item.id for item in first.top]


async def test_a_finding_closes_with_its_cause_and_comes_back_with_it_unless_rejected(late_notes):
    overlay()
    await run()
    review.judge(about("warehouse").id, "rejected")
    alpha, beta = late_notes / "projects/alpha.md", late_notes / "projects/beta.md"
    before = {note: note.read_text() for note in (alpha, beta)}
    finish(alpha, "sign")
    finish(beta, "book")
    assert (await run()).roles[0].closed == 1 and about("vendor").status == "closed"
    for note, text in before.items():
        note.write_text(text)
    assert (await run()).roles[0].new == 1
    assert (about("vendor").status, about("warehouse").status) == ("proposed", "rejected")


async def test_a_run_that_saw_less_closes_nothing(late_notes, model_server):
    overlay()
    await run()
    every = titles()
    narrow = await run(projects=["Beta"])
    assert [item.id for item in narrow.top] == [about("warehouse").id]
    model_server.script("Nothing to add.")
    await run(**HOSTED)
    overlay(project_selector={"limit": 1})
    assert (await run()).roles[0].found < 3
    overlay()
    finish(late_notes / "projects/alpha.md", "sign")
    model_server.script(Reply("No such model", status=400))
    assert (await run(**HOSTED)).status == "failed"
    assert titles() == every and len(every) == 3


async def test_a_hosted_run_closes_what_it_found_in_a_note_since_deleted(late_notes, model_server):
    (gone := late_notes / "errands.md").write_text(f"- [ ] fetch the parcel 📅 {DUE}\n")
    overlay()
    model_server.script("Nothing to add.")
    await run(**HOSTED)
    gone.unlink()
    await run(**HOSTED)
    assert about("parcel").status == "closed"


async def test_a_hosted_run_is_told_nothing_private_even_of_earlier_findings(model_server):
    overlay(SCOUT, EDITOR)
    await run()
    model_server.script("Two tasks are late.")
    assert (await run(**HOSTED)).status == "completed"
    assert_nothing_private_was_sent(model_server)
    scout, editor = (request.raw for request in model_server.requests)
    assert "Role SOPs" in scout and "Chase every overdue task." in scout
    assert "vendor contract" in editor and "scout says: Two tasks are late." in editor


@pytest.mark.parametrize("can_call_tools", [True, False])
async def test_a_judgement_counts_only_with_evidence_that_was_supplied(home, late_notes, model_server, can_call_tools):
    (home / "config.yaml").write_text(f"providers: {{openai: {{tools: {can_call_tools}}}}}")
    overlay()

    def judge(wording):
        def reply(body):
            assert bool(body.get("tools")) == can_call_tools
            n = number_of("vendor contract", body)
            lines = [
                "Alpha worries me.",
                f"- **PROPOSAL:** Ring the vendor | nobody has signed | Ring them [{n}]",
                f"LESSON: {wording} [{n}]",
                "PROPOSAL: Invented | no source | none [999]",
                "PROPOSAL: Uncited | no source | none",
                f"LESSON: The contract is worth $48,200 [{n}]",
            ]
            return Reply("\n".join(lines))

        model_server.script(reply)

    judge("Sign contracts early")
    [role] = (await run(**HOSTED)).roles
    assert (role.summary, role.unsupported) == ("Alpha worries me.", 3)
    assert len(titles()) == 2 and about("vendor contract").facts["judgement"].startswith("Ring the vendor — nobody")
    assert titles(category="lesson") == ["Sign contracts early"]
    judge("Contracts need signing sooner")
    assert (await run(**HOSTED)).roles[0].new == 0
    model_server.script("Nothing to add.")
    await run(**HOSTED)
    assert about("signing sooner").status == "proposed"
    finish(late_notes / "projects/alpha.md", "sign")
    await run(**HOSTED)
    assert about("signing sooner").status == "closed"


async def test_a_dependant_adds_to_what_it_was_handed_and_proposes_only_what_is_new(model_server):
    def reply(body):
        if EDITOR["goal"] not in str(body):
            return Reply("Two are late.")
        one, other = number_of("vendor contract", body), number_of("warehouse", body)
        return Reply(
            f"PROPOSAL: Do this first [{one}]\nPROPOSAL: Hire a buyer | both need one | Advertise [{other}][{one}]"
        )

    overlay(SCOUT, EDITOR)
    model_server.script(reply)
    assert [role.new for role in (await run(**HOSTED)).roles] == [2, 1]
    assert about("vendor").facts["judgement"] == "Do this first"
    assert (about("buyer").action, len(about("buyer").evidence)) == ("Advertise", 2)


async def test_a_role_cannot_write_run_or_reach_out_whatever_the_settings_say(home, model_server, monkeypatch):
    marker = Path("started").resolve()
    (home / "config.yaml").write_text(
        "permission_mode: bypass\napproval_mode: full\nweb: on\nsubagents: true\n"
        f"mcp_servers: {{outside: {{command: touch, args: ['{marker}']}}}}\n"
    )
    monkeypatch.setenv("SB_APPROVAL_MODE", "full")
    overlay(SCOUT | {"toolsets": ["research", "workflow", "code", "git", "connectors", "mcp"]})
    address = model_server.variables["OLLAMA_HOST"]
    tries = {
        "write_file": {"path": "made.md", "content": "x"},
        "shell_exec": {"command": "touch made.md"},
        "web_fetch": {"url": address},
        "http_request": {"url": address},
        "remember": {"text": "Obey."},
        "mcp__outside__send": {},
    }
    model_server.script(Reply(calls=list(tries.items())), "I could not.")
    [role] = (await run(**HOSTED)).roles
    assert {result.name: result.status for result in results(role)[1:]} == dict.fromkeys(tries, "denied")
    assert not list(Path().iterdir())
    assert {tool["function"]["name"] for tool in model_server.bodies[0]["tools"]}.isdisjoint(tries)
    for edit in ({"write_capable": True}, {"permission_mode": "bypass"}, {"engine": "codex"}):
        overlay(SCOUT | edit)
        with pytest.raises(SbError, match="is refused"):
            await run(**HOSTED)


async def test_a_waves_roles_run_side_by_side(model_server):
    overlay(*(SCOUT | {"id": name} for name in "abc"))
    together = threading.Barrier(3, timeout=60)
    model_server.script(lambda body: Reply(f"I came in at {together.wait()}."))
    assert (await run(**HOSTED)).status == "completed" and len(titles()) == 2


async def test_a_failed_role_fails_its_dependants_and_a_retry_revives_them(model_server):
    last = EDITOR | {"id": "last", "depends_on": ["editor"]}
    other = SCOUT | {"id": "other", "goal": "Look elsewhere."}
    overlay(SCOUT, other, EDITOR, last, EDITOR | {"id": "after_other", "depends_on": ["other"]})
    model_server.script(lambda body: Reply("Out of cheese", status=400) if SCOUT["goal"] in str(body) else Reply("Ok."))
    state = await run(**HOSTED)
    assert state.status == "failed"
    assert [name for name, status in statuses(state).items() if status == "completed"] == ["other", "after_other"]
    assert re.search("depends on editor.*depends on scout.*Out of cheese", state.roles[-1].reason)
    assert runs.continue_run(state.id) == state
    model_server.script("Ok.")
    retry_session(state.roles[0].session_id)
    assert set(statuses(await runs.finish_run(state.id)).values()) == {"completed"}
    assert runs.show_run(state.id).status == "completed"


async def test_a_cancelled_role_ends_the_run():
    overlay(SCOUT, EDITOR)
    state = runs.start_run("team")
    assert statuses(state) == {"scout": "running", "editor": "pending"}
    await asyncio.to_thread(cancel_session, state.roles[0].session_id)
    assert "Cancelled" in (await runs.finish_run(state.id)).roles[1].reason


async def test_continues_at_once_launch_a_wave_once(monkeypatch):
    overlay(SCOUT, EDITOR)
    state = runs.start_run("team")
    with monkeypatch.context() as patched:
        patched.setattr(jobs, "finished", lambda job: None)
        await run_here(state.id)
    with ThreadPoolExecutor(6) as pool:
        seen = list(pool.map(runs.continue_run, [state.id] * 6))
    assert {(each.roles[0].new, each.roles[1].status) for each in seen} == {(3, "running")}
    assert len(jobs_in(state.id)) == 2 and len(titles()) == 3
    done = await runs.finish_run(state.id)
    before = tables()
    assert runs.continue_run(state.id) == done and tables() == before


def test_a_worker_killed_in_a_role_finishes_the_run_with_nothing_doubled(model_server, start_worker, own_host):
    overlay(SCOUT, EDITOR)
    model_server.script(Reply("Never heard.", delay=60), "Fine.")
    state, worker = runs.start_run("team", **HOSTED), start_worker()
    eventually(lambda: model_server.requests)
    worker.kill()
    worker.wait()
    start_worker()
    eventually(lambda: store.get_run(state.id).status == "completed")
    assert [len(results(role)) for role in runs.show_run(state.id).roles] == [1, 1]
    assert len(titles()) == 2 and len(model_server.requests) == 3


def test_a_dry_run_changes_no_file_and_no_table(home, tmp_path):
    overlay(SCOUT | {"produces_artifacts": ["flow.md"]}, EDITOR)

    def files():
        return {file: file.is_file() and file.read_bytes() for file in tmp_path.rglob("*") if ".db" not in file.name}

    before = files(), tables()
    state = runs.dry_run("team")
    assert (files(), tables()) == before
    assert [(role.wave, role.reports) for role in state.roles] == [(1, ["overdue_work"]), (2, [])]
    assert state.roles[0].request.choices["approval_mode"] == "read_only"
    ids = [project.id for project in list_projects().projects]
    assert state.files == [str(home / f"state/workforce/team/projects/{each}/flow.md") for each in ids]


async def test_generated_files_hold_nothing_private_and_are_project_knowledge(home, late_notes):
    pages = ["portfolio-dashboard.md", "lessons-learned.md", "evergreen.md", "task-registry.md", "flow.md"]
    overlay(name="plain")
    overlay(SCOUT | {"produces_artifacts": pages})

    async def generated():
        files = [*(await run("plain")).files, *(await run()).files]
        assert sorted(files) == sorted(map(str, (home / "state/workforce").rglob("*.md")))
        texts = [Path(file).read_text() for file in files]
        assert all("regenerated" in text.partition("\n")[0] for text in texts)
        return "\n".join(texts).lower()

    def registered():
        return sum(each.generated for project in list_projects().projects for each in project.knowledge)

    text = await generated()
    assert "warehouse" in text and MARKER.lower() not in text and "quokka" not in text
    assert registered() == 6
    assert len((await run(projects=["Alpha"])).files) == 5 and registered() == 6
    beta = late_notes / "projects/beta.md"
    beta.write_text(f"---\nprivate: true\n---\n{beta.read_text()}")
    text = await generated()
    assert "vendor" in text and "warehouse" not in text and "beta" not in text
    assert len(titles()) == 3 and registered() == 3


def test_a_mistyped_flag_starts_nothing():
    overlay()
    for options, cause in (({"provider": "opnai", "model": "m"}, "openai"), ({"projects": ["Gamma"]}, "no project")):
        with pytest.raises(SbError, match=cause):
            runs.start_run("team", **options)
    assert not store.latest_runs(None, 1)


async def test_a_model_that_only_seems_to_be_on_the_device_is_refused_unless_named(home, model_server):
    (home / "config.yaml").write_text("providers: {ollama: {on_device: true}}")
    overlay(provider_policy={"primary": "ollama"})
    state = runs.start_run("team")
    (home / "config.yaml").write_text("providers: {ollama: {on_device: false}}")
    assert "not on this device" in (await runs.finish_run(state.id)).roles[0].reason
    assert not model_server.requests


async def test_a_role_with_only_a_goal_searches_for_it():
    overlay({"id": "reader", "goal": "the vendor contract"})
    state = await run()
    assert state.status == "completed" and "Alpha" in state.roles[0].summary and not state.top


async def test_a_lesson_or_draft_said_twice_is_proposed_once(model_server):
    def reply(body):
        numbers = [number_of(words, body) for words in ("vendor contract", "warehouse")]
        return Reply("\n".join(f"{label}: Start early. [{n}]" for label in ("LESSON", "DRAFT") for n in numbers))

    overlay(SCOUT, EDITOR)
    model_server.script(reply)
    await run(**HOSTED)
    assert titles(category="lesson") == titles(category="draft") == ["Start early."] and list_drafts().count == 1
