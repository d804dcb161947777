import os
import time

from sbtui.context.memory import add_memory
from sbtui.context.projects import operations as ops
from sbtui.context.projects.audit import audit
from sbtui.context.projects.brief import brief
from sbtui.context.projects.importing import import_projects
from sbtui.context.projects.knowledge import add_knowledge
from sbtui.context.work_graph import work_graph
from sbtui.core.action import Action
from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.core.findings import Evidence, Finding, ReportScope
from sbtui.notes.decisions import decisions
from sbtui.notes.loops import open_loops
from sbtui.notes.projects import find_project
from sbtui.notes.search import search
from sbtui.store import approvals, automations, background, workforces
from sbtui.store.runtime import runtime
from tests.support.chats import MARKER, open_chat, tool_call, turn

REQUEST = background.SessionRequest(goal="Review", choices={}, folder="/")


def propose(project, title, file, line):
    run = workforces.Run(workforce_id="scouts", title="Scouts", scope=ReportScope(), folder="/")
    role = workforces.RoleRun(run_id=run.id, role_id="scout", wave=0, request=REQUEST)
    evidence = [Evidence(title=title, file=str(file), line=line)]
    finding = Finding(key=title, kind="overdue_task", title=title, project_id=project.id, evidence=evidence)
    with runtime.write():
        workforces.keep_findings(run, role, "report", [finding], False, time.time())


async def test_the_graph_and_the_brief_link_every_kind_of_record(vault, model_server):
    alpha = find_project("alpha")
    model_server.script(tool_call("write_file", path=str(vault / "out.md"), content="Hello"), "Written.")
    chat = open_chat(project="alpha")
    await turn(chat, "Write it down", approve=True)
    action = Action(effect="command", summary="Run the tests")
    approvals.file_approval(approvals.Approval(session_id=chat.session.id, profile="general", actions=[action]))
    propose(alpha, "A task is overdue", vault / "10 Projects/alpha.md", 8)
    propose(alpha, f"Pay {MARKER}", vault / "10 Projects/Beta/quokka-pay.md", 6)
    job = background.enqueue(REQUEST.model_copy(update={"choices": {"project": alpha.id}}))
    background.replace_artifacts(job.id, [background.Artifact(kind="final_output", content="All is well")])

    graph = work_graph(Scope(private=False), "alpha")
    label = {node.id: node.label for node in graph.nodes}
    assert {(label[e.source], e.relation, label[e.target]) for e in graph.edges if e.relation != "has"} == {
        ("Write it down", "made", "out.md"),
        ("Write it down", "awaits", "Run the tests"),
        ("A task is overdue", "concerns", "own task"),
        ("Review", "made", "All is well"),
    }
    assert list(graph.counts.values()) == [1, 5, 3, 2, 1, 1, 2]
    assert {edge.target for edge in graph.edges if edge.source == alpha.id} == set(label) - {alpha.id}
    whole = work_graph(Scope(private=False)).model_dump_json()
    assert "unrelated task" in whole
    assert MARKER not in whole
    assert "quokka" not in whole.lower()

    page = brief("alpha", OWNER)
    assert [node.label for node in page.continuity.sessions] == ["Review", "Write it down"]
    assert (len(page.actions.proposals), len(page.actions.approvals), len(page.artifacts)) == (2, 1, 2)


def test_a_loop_keeps_its_id_when_lines_are_added_above_it(vault):
    def ids():
        return {node.label: node.id for node in work_graph(OWNER).of_kind("loop")}

    before = ids()
    (vault / "daily.md").write_text("A new line.\n\n" + (vault / "daily.md").read_text())
    assert ids() == before


def test_the_audit_changes_nothing_and_is_content_once_its_advice_is_taken(vault, home):
    def statuses():
        return {layer.id: layer.status for layer in audit("Beta", OWNER).layers}

    changes = runtime.rows("SELECT total_changes()")
    assert statuses() == {
        "profile_preferences": "missing",
        "workspace_context": "missing",
        "project_instructions": "missing",
        "knowledge_sources": "ok",
        "recurring_reviews": "missing",
    }
    assert runtime.rows("SELECT total_changes()") == changes

    add_memory("I prefer tables")
    (home / "AGENTS.md").write_text("I run a small firm.")
    ops.update_project("Beta", instructions="Be brief.")
    review = automations.Automation(
        name="Scouts",
        schedule="interval:1d",
        timezone="UTC",
        kind="workforce",
        payload={"workforce_id": "portfolio_scouts"},
    )
    automations.save_automation(review)
    assert set(statuses().values()) == {"ok"}
    assert audit("Beta", OWNER).recommendations == []


def test_the_audit_names_missing_stale_and_overlooked_knowledge(vault):
    gone = add_knowledge("alpha", "daily.md").knowledge[-1]
    (vault / "daily.md").unlink()
    os.utime(vault / "10 Projects/alpha.md", (time.time() - 100 * 86_400,) * 2)
    project = find_project("alpha").id
    commands = [each.command for each in audit("alpha", OWNER).layers[3].recommendations]
    assert commands[0] == f"sb projects knowledge remove {project} {gone.id}"
    assert f"sb projects knowledge add {project} notes/meeting.md" in commands
    assert commands[-1] == f"sb projects archive {project}"


def test_a_graph_without_the_unlinked_loops_counts_the_same(vault, write_notes):
    write_notes({"x.md": "- [ ] loose", "Templates/day.md": "- [ ] no task", "secret.md": "#private\n\n- [ ] hidden"})
    for scope in (OWNER, Scope(private=False)):
        whole, linked, summary = (work_graph(scope, detail=detail) for detail in ("all", "linked", "summary"))
        assert (linked.counts, linked.projects) == (whole.counts, whole.projects)
        assert len(linked.nodes) < len(whole.nodes)
        assert [one.open_loops for one in summary.projects] == [one.open_loops for one in whole.projects]


def test_a_project_says_what_it_has_lost(vault):
    import_projects()
    alpha = Filters(project=find_project("alpha").id)
    (vault / "10 Projects/alpha.md").rename(vault / "10 Projects/probe.md")
    searched = search("ships", OWNER, mode="keyword", filters=alpha)
    for result in (searched, open_loops(OWNER, alpha), decisions(OWNER, alpha), brief("alpha", OWNER)):
        assert result.notices[0].endswith("alpha.md. If it has moved, run `sb projects import`.")
    import_projects()
    assert open_loops(OWNER, alpha).notices == []
    vault.rename(vault.with_name("away"))
    [notice] = work_graph(OWNER, "alpha").notices
    assert "is missing, so its notes are left out" in notice
