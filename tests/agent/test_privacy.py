"""A marker is planted in a private note, and everything that the hosted provider received is read."""

import pytest

from sbtui.commands.table import run_command
from tests.support.chats import MARKER, assert_nothing_private_was_sent, open_chat, tool_call, turn
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("notes")
HOSTED = {"provider": "openai", "model": "gpt-4o"}


def sent_last(server):
    return server.requests[-1].raw


async def test_retrieval_withholds_and_tells_only_the_user(model_server):
    events = await turn(open_chat(), "What is the Alpha vendor bonus?")
    assert events.end.withheld == 1
    assert_nothing_private_was_sent(model_server)
    assert "withheld" not in model_server.everything_received


@pytest.mark.parametrize(
    "call",
    [
        tool_call("local_search", query="salaries bonus", top_k=50),
        tool_call("grep", pattern="."),
        tool_call("grep", pattern="bonus", path="notes/people"),
        tool_call("list_notes"),
        tool_call("open_loops", all=True),
        tool_call("decisions"),
        tool_call("backlinks", note="alpha"),
        tool_call("search_chats", query="vendor bonus"),
    ],
    ids=lambda call: call.calls[0][0],
)
async def test_no_read_tool_gives_it_away(model_server, call):
    earlier = await turn(open_chat(provider="local"), "What is the Alpha vendor bonus?")
    assert MARKER in earlier.end.text
    model_server.script(call, "Done.")
    assert (await turn(open_chat())).results[0].status == "ok"
    assert_nothing_private_was_sent(model_server)


async def test_a_private_note_reads_like_one_that_is_not_there(model_server, notes):
    (notes / "link.md").symlink_to(notes / "people/quokka-pay.md")
    paths = ["notes/people/quokka-pay.md", "notes/link.md", "notes/people/nobody.md"]
    model_server.script(Reply(calls=[("read_file", {"path": path}) for path in paths]), "Done.")
    contents = {result.content for result in (await turn(open_chat())).results}
    assert contents == {f"There is no file or folder at {path}." for path in paths}


@pytest.mark.parametrize("mention", ["@notes/people/quokka-pay.md", "[[quokka-pay]]", "[[Quokka salaries|this]]"])
async def test_a_mention_is_struck_from_the_message_and_from_later_requests(model_server, mention):
    model_server.script("Done.", "Done.", tool_call("search_chats", query="summarise"), "Done.")
    chat = open_chat()
    assert (await turn(chat, f"Summarise {mention} and @notes/projects/beta.md")).end.withheld == 1
    await turn(chat, "and then?")
    await turn(open_chat())
    assert "owned by Ines" in model_server.everything_received
    assert_nothing_private_was_sent(model_server)


async def test_asking_again_on_the_device_includes_it_for_that_turn_only(model_server, monkeypatch, dead_address):
    monkeypatch.setenv("OLLAMA_HOST", dead_address)
    chat = open_chat()
    assert MARKER in (await turn(chat, "What is the Alpha vendor bonus?", on_device=True)).end.text
    assert (await turn(chat, "and why?")).end.provider == "openai"
    assert_nothing_private_was_sent(model_server)


async def test_moving_to_a_hosted_provider_leaves_out_all_from_the_first_private_turn_on(model_server):
    chat = open_chat(provider="local", top_k=1)
    for text in ["Who owns the warehouse prototype?", "What are the Quokka salaries?", "hello"]:
        await turn(chat, text)
    chat.choose(**HOSTED)
    events = await turn(chat, "and what else?")
    assert "2 earlier turns drew on a private note" in events.of("notice")[0].text
    assert "Who owns the warehouse prototype?" in sent_last(model_server)
    assert "hello" not in sent_last(model_server)
    assert not (await turn(chat, "thanks")).of("notice")
    assert "and what else?" in sent_last(model_server)
    assert_nothing_private_was_sent(model_server)


@pytest.mark.parametrize("how", ["marked", "moved", "renamed"])
async def test_a_note_made_private_later_takes_its_turns_and_their_summary_with_it(model_server, notes, how):
    model_server.script("Ines does.", "A summary that names Ines.", "Done.")
    chat = open_chat(top_k=1)
    await turn(chat, "Who owns the warehouse prototype?")
    await run_command(chat, "/compact")
    beta = notes / "projects/beta.md"
    if how == "marked":
        beta.write_text(beta.read_text() + "\n#private\n")
    else:
        (notes / ".sbignore").write_text("people/\n")
        beta.rename(notes / "people" / ("beta.md" if how == "moved" else "other.md"))
    await turn(chat, "and what else?")
    assert "Ines" not in sent_last(model_server)
    assert "warehouse" not in sent_last(model_server)


async def test_a_deleted_note_does_not_cost_the_history(model_server, notes):
    chat = open_chat(top_k=1)
    await turn(chat, "Who owns the warehouse prototype?")
    (notes / "projects/beta.md").unlink()
    await turn(chat)
    assert "Who owns the warehouse prototype?" in sent_last(model_server)


async def test_a_note_made_private_mid_turn_stops_the_turn(model_server, notes):
    def mark_it(_):
        (notes / "projects/beta.md").write_text("#private\n")
        return tool_call("grep", pattern="x")

    model_server.script(mark_it)
    end = (await turn(open_chat(), "Who owns the warehouse prototype?")).end
    assert (end.status, "now private" in end.reason, len(model_server.requests)) == ("failed", True, 1)


async def test_a_provider_on_the_device_may_read_it_and_sent_says_who_had_what(model_server):
    chat = open_chat(provider="ollama", top_k=1)
    await turn(chat, "What are the Quokka salaries?")
    assert MARKER in model_server.everything_received
    chat.choose(**HOSTED)
    await turn(chat, "Who owns the warehouse prototype?")
    assert (await run_command(chat, "/sent")).view.plain.splitlines() == [
        "ollama (on this device): 1 note",
        "  notes/people/quokka-pay.md",
        "openai (hosted): 1 note",
        "  notes/projects/beta.md",
    ]


async def test_sent_tells_a_cloud_model_from_one_on_the_device_and_a_reopened_session_repeats_nothing(model_server):
    model_server.ollama_models["big:cloud"] = {"capabilities": ["completion", "tools"]}
    chat = open_chat(provider="ollama", model="scripted", top_k=1)
    question = "Who owns the warehouse prototype?"
    assert len((await turn(chat, question)).of("llm.call")[0].sent) == 1
    chat = open_chat(chat.session, provider="ollama")
    assert (await turn(chat, "thanks")).of("llm.call")[0].sent == []
    chat.choose(model="big:cloud")
    await turn(chat, "thanks")
    assert "ollama (hosted): 1 note\n  notes/projects/beta.md" in (await run_command(chat, "/sent")).view.plain
