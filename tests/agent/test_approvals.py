import asyncio

import pytest
from click.testing import CliRunner

from sbtui.agent import approvals
from sbtui.cli.approvals import add
from sbtui.core.errors import SbError
from tests.support.chats import open_chat, tool_call, turn
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("notes")


@pytest.fixture
def outside(write_notes, model_server):
    """A folder outside the roots, and a model that reads a file in it at the start of each turn."""
    folder = write_notes({"a.txt": "the contents", ".env": "KEY=1"}, "outside")
    read = tool_call("read_file", path=str(folder / "a.txt"))
    model_server.script(lambda body: read if body["messages"][-1]["role"] == "user" else "Done.")
    return folder


def answering(approved, **options):
    def answer(event):
        approvals.decide(event.approval_id, approved, **options)

    return answer


async def test_once_allows_that_call_only(outside, model_server):
    chat = open_chat()
    for _ in range(2):
        events = await turn(chat, approve=True)
        assert [event.type for event in events if event.type.startswith("tool")] == [
            "tool_confirm",
            "tool.decision",
            "tool.call",
            "tool.result",
        ]
    assert "the contents" in model_server.everything_received


async def test_a_denial_tells_the_model_why_and_the_next_turn_works(outside, model_server):
    chat = open_chat()
    events = await turn(chat, approve=answering(False, reason="use the notes"))
    assert ([result.status for result in events.results], events.end.denials) == (["denied"], [])
    assert "use the notes" in model_server.everything_received
    assert "the contents" not in model_server.everything_received
    assert (await turn(chat, approve=True)).end.status == "done"


@pytest.mark.parametrize(
    ("remember", "asks"), [("session", [0, 1, 1]), ("agent", [0, 0, 1]), ("person", [0, 0, 0]), ("global", [0, 0, 0])]
)
async def test_how_far_a_saved_answer_reaches(outside, remember, asks):
    chat = open_chat()
    await turn(chat, approve=answering(True, remember=remember))
    later = [chat, open_chat(), open_chat(agent_profile="research")]
    assert [len((await turn(one, approve=True)).of("tool_confirm")) for one in later] == asks


async def test_what_always_asks_cannot_be_remembered(outside, model_server):
    approvals.add_rule("read_file", str(outside), "global", "")
    model_server.script(tool_call("read_file", path=str(outside / ".env")), "Done.")

    def answer(event):
        with pytest.raises(SbError, match="only once"):
            approvals.decide(event.approval_id, True, "global")
        return False

    assert (await turn(open_chat(permission_mode="bypass"), approve=answer)).results[0].status == "denied"


async def test_another_terminal_answers_from_the_same_inbox_and_waiting_is_not_counted(outside, sb):
    await turn(open_chat(permission_mode="bypass"))
    async for event in open_chat(timeout_s=2).send("hello"):
        if event.type == "tool_confirm":
            [waiting] = (await asyncio.to_thread(sb, "approvals", "list", "--json")).json["approvals"]
            assert waiting["actions"][0]["summary"] == f"Read {outside}/a.txt"
            await asyncio.sleep(2)
            await asyncio.to_thread(sb, "approvals", "approve", waiting["id"], "--scope", "person")
    assert event.status == "done"
    with pytest.raises(SbError, match="already approved"):
        approvals.decide(waiting["id"], False)
    [rule] = approvals.rules().rules
    assert (rule.tool, rule.target) == ("read_file", str(outside))


async def test_a_stop_while_waiting_withdraws_the_request(outside):
    chat = open_chat()
    events = await turn(chat, approve=lambda _: chat.stop())
    assert [result.status for result in events.results] == ["interrupted"]
    assert [approval.status for approval in approvals.inbox(include_decided=True).approvals] == ["cancelled"]


async def test_confirm_tools_holds_up_the_model_but_not_the_users_own_retrieval(model_server):
    model_server.script(Reply(calls=[("grep", {"pattern": "a"}), ("decisions", {})]), "Done.")
    events = await turn(open_chat(confirm_tools=["*"]), "When does Alpha ship?", approve=True)
    assert [confirm.tool for confirm in events.of("tool_confirm")] == ["grep", "decisions"]
    assert [result.status for result in events.of("tool.result")] == ["ok"] * 3


def test_rules_from_the_command_line(sb, outside):
    assert "--folder" in sb("approvals", "rules", "add", "read_file", code=2).err
    rule = sb("approvals", "rules", "add", "read_file", "--folder", outside, "--agent", "research", "--json").json
    assert (rule["target"], rule["scope"], rule["holder"]) == (str(outside), "agent", "research")
    assert "the research profile" in sb("approvals", "rules", "list").out
    sb("approvals", "rules", "remove", rule["id"])
    assert approvals.rules().count == 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("shel_exec --command ls", "Did you mean shell_exec?"),
        ("shell_exec --folder .", "takes --command"),
        ("edit_file --any", "takes --folder"),
        ("edit_file --folder . --agent nope", "no agent profile named nope"),
        ("web_fetch --host https://Example.com/page", "web_fetch on example.com,"),
    ],
)
def test_a_rule_that_could_never_match_is_not_saved(words, said):
    done = CliRunner().invoke(add, words.split())
    assert said in f"{done.output}{done.exception}"
    assert approvals.rules().count == (not done.exception)
