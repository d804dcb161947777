import json
import threading

import pytest

from sbtui.commands.table import run_command
from sbtui.store.sessions import Session, save_session
from tests.support.chats import MARKER, assert_nothing_private_was_sent, open_chat, tool_call, turn
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("notes")
EDIT_BETA = tool_call("edit_file", path="notes/projects/beta.md", old="Ines", new="Jo")


def script(server, tasks, *child_replies):
    """A parent that delegates `tasks` in one step, and children that each give `child_replies` in turn."""

    def reply(body):
        step = sum(message["role"] == "assistant" for message in body["messages"])
        if "You are a sub-agent" not in json.dumps(body["messages"]):
            return "All done." if step else Reply(calls=[("delegate_task", task) for task in tasks])
        return child_replies[step](body) if callable(child_replies[step]) else child_replies[step]

    server.script(reply)


def team_chat(**choices):
    return open_chat(subagents=True, tool_sets=["research", "workflow"], top_k=1, **choices)


async def test_a_child_returns_findings_with_sources_and_spends_the_parents_budget(model_server):
    task = {"goal": "Who owns the warehouse prototype?", "deliverable": "a name", "verification": "grep for it"}
    script(model_server, [task], tool_call("grep", pattern="Ines"), "Ines does [1].\nVerification: passed")
    chat = team_chat()
    events = await turn(chat)
    [result] = events.results
    assert result.content == "Ines does (notes/projects/beta.md#beta).\nVerification: passed"
    assert [(passage.n, passage.path) for passage in result.passages] == [(1, "notes/projects/beta.md")]
    assert "Deliverable: a name" in model_server.requests[1].raw
    assert "delegate_task" not in model_server.requests[1].raw
    assert events.end.usage.tokens == chat.session.usage.tokens == 4 * 150
    nested = [event.event.type for event in chat.events() if event.type == "agent.event"]
    assert (nested.count("llm.result"), nested[-1]) == (2, "turn.end")
    assert "done: Who owns the warehouse prototype?" in (await run_command(chat, "/team")).view.plain


async def test_a_check_that_was_never_run_is_not_reported_as_passed(model_server):
    script(model_server, [{"goal": "Check it"}], "Fine.\nVerification: passed")
    assert (await turn(team_chat())).results[0].data["verification"] == "claimed, but it called no tool"


async def test_four_children_run_at_once_and_no_more(model_server):
    four_are_in, running, most = threading.Barrier(4, timeout=20), set(), []

    def child(body):
        running.add(id(body))
        four_are_in.wait()
        most.append(len(running))
        four_are_in.wait()
        running.discard(id(body))
        return "Found."

    script(model_server, [{"goal": f"Task {n}"} for n in range(8)], child)
    assert [result.status for result in (await turn(team_chat())).results] == ["ok"] * 8
    assert max(most) == 4


@pytest.mark.parametrize(
    ("scope", "choices", "changed"),
    [
        (["notes/projects"], {"permission_mode": "auto_edit"}, True),
        (["notes/people"], {"permission_mode": "bypass"}, False),
        ([], {"permission_mode": "bypass"}, False),
        (["notes/projects"], {"permission_mode": "bypass", "approval_mode": "read_only"}, False),
        (["notes/projects"], {"permission_mode": "bypass", "chat_mode": "plan"}, False),
    ],
)
async def test_a_child_writes_only_in_its_scope_and_within_its_parents_rights(
    model_server, notes, scope, choices, changed
):
    script(model_server, [{"goal": "Change the owner", "ownership_scope": scope}], EDIT_BETA, "Tried.")
    await turn(team_chat(**choices))
    assert ("Jo" in (notes / "projects/beta.md").read_text()) == changed


async def test_siblings_cannot_own_the_same_file(model_server):
    tasks = [
        {"goal": "A", "ownership_scope": "notes/projects"},
        {"goal": "B", "ownership_scope": "notes/projects/beta.md"},
    ]
    script(model_server, tasks, "Done.")
    assert sorted(result.status for result in (await turn(team_chat())).results) == ["error", "ok"]


async def test_a_childs_approval_reaches_the_user_or_is_denied_at_once(model_server, notes):
    script(model_server, [{"goal": "Change the owner", "ownership_scope": ["notes"]}], EDIT_BETA, "Tried.")
    assert [denial.tool_name for denial in (await turn(team_chat(can_ask=False))).end.denials] == ["edit_file"]
    assert "Ines" in (notes / "projects/beta.md").read_text()
    events = await turn(chat := team_chat(), approve=True)
    for seen in (events, chat.events()):
        approval = [(one.type, one.agent) for one in seen if one.type in ("tool_confirm", "tool.decision")]
        assert approval == [("tool_confirm", "Change the owner"), ("tool.decision", "Change the owner")]
    relayed = [one.event for one in events.of("agent.event") if one.event.type == "tool.result"]
    assert [change["kind"] for result in relayed for change in result.data["changes"]] == ["update"]
    assert "Jo" in (notes / "projects/beta.md").read_text()


async def test_a_stop_ends_the_children_too(model_server):
    script(model_server, [{"goal": "Slow"}], Reply("late", delay=60))
    chat = team_chat()
    async for event in chat.send("hello"):
        if event.type == "agent.event" and event.event.type == "llm.call":
            chat.stop()
    assert event.status == "interrupted"
    assert (await run_command(chat, "/team")).view.plain.startswith("interrupted: Slow")


async def test_a_hosted_child_is_kept_from_private_notes(model_server):
    script(model_server, [{"goal": "What is the vendor bonus?"}], tool_call("grep", pattern="bonus"), "None.")
    await turn(team_chat())
    assert_nothing_private_was_sent(model_server)


async def test_what_a_child_on_the_device_read_labels_its_parents_turn(model_server):
    script(model_server, [{"goal": "What are the Quokka salaries?"}], f"They are {MARKER}.")
    chat = team_chat(provider="ollama")
    assert MARKER in (await turn(chat)).results[0].content
    model_server.requests.clear()
    model_server.script("Done.")
    chat.choose(provider="openai", model="gpt-4o")
    await turn(chat)
    assert_nothing_private_was_sent(model_server)


async def test_team_starts_children_and_does_not_call_one_running_whose_process_died(model_server):
    script(model_server, [{"goal": "Look it up"}, {"goal": " "}], "Found.")
    chat = team_chat()
    started = await turn(chat, (await run_command(chat, "/team Check the dates")).send)
    assert [result.status for result in started.results] == ["ok", "error"]
    save_session(Session(origin="child", parent_id=chat.session.id, title="Cut off"))
    listed = (await run_command(chat, "/team")).view.plain.splitlines()
    assert [line.partition(" (")[0] for line in listed] == ["done: Look it up", "interrupted: Cut off"]
