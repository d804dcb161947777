import pytest

from sbtui.commands.table import run_command
from sbtui.context import memory
from sbtui.core.evidence import OWNER
from tests.support.chats import MARKER, assert_nothing_private_was_sent, open_chat, tool_call, turn

pytestmark = pytest.mark.usefixtures("notes")


async def test_a_memory_reaches_later_sessions_until_it_is_forgotten(model_server):
    await run_command(open_chat(), "/remember I like metric units")
    await turn(open_chat(), "How far is the warehouse?")
    await turn(open_chat(antahkarana=False), "How far is the warehouse?")
    await run_command(open_chat(), f"/remember forget {memory.list_memories().memories[0].id}")
    await turn(open_chat(), "How far is the warehouse?")
    assert ["metric units" in request.raw for request in model_server.requests] == [True, False, False]


async def test_what_a_model_wants_to_remember_waits_for_review(model_server):
    model_server.script(tool_call("remember", text="The user is called Ada"), "Done.")
    events = await turn(open_chat())
    await turn(open_chat())
    assert "Ada" not in model_server.requests[-1].raw
    await run_command(open_chat(), events.of("notice")[0].text.partition("Keep it with ")[2])
    await turn(open_chat())
    assert "Ada" in model_server.requests[-1].raw


async def test_a_memory_drawn_from_a_private_note_stays_on_the_device(model_server):
    model_server.script(tool_call("remember", text=f"The bonus is {MARKER}"), "Done.")
    await turn(open_chat(provider="ollama"), "What is the vendor bonus?")
    memory.approve_memory(memory.list_memories().memories[0].id)
    await turn(open_chat(provider="ollama"))
    assert MARKER in model_server.requests[-1].raw
    model_server.requests.clear()
    await turn(open_chat(), "What did we discuss about the bonus?")
    assert_nothing_private_was_sent(model_server)


def test_the_memories_that_bear_on_the_question_come_first():
    memory.add_memory("The warehouse code is 4412")
    for number in range(20):
        memory.add_memory(f"Filler {number}")
    recalled = memory.recall("warehouse codes?", OWNER)
    assert (recalled[0].text, len(recalled)) == ("The warehouse code is 4412", memory.RECALLED)


async def test_past_chats_are_recalled_when_they_bear_on_the_message(model_server):
    model_server.script("Try the blue van.", "Done.")
    await turn(open_chat(top_k=1), "The warehouse door code is 4412")
    for question in ["What is the warehouse door code?", "What did you say about the van?", "Who owns the prototype?"]:
        await turn(open_chat(top_k=1), question)
    seen = [("4412" in request.raw, "blue van" in request.raw) for request in model_server.requests[1:]]
    assert seen == [(True, False), (False, True), (False, False)]


def test_from_the_command_line(sb):
    added = sb("memory", "add", "I", "like", "tea", "--json").json
    assert memory.add_memory("i like  TEA").id == added["id"]
    assert "I like tea" in sb("memory", "list").out
    sb("memory", "forget", added["id"])
    assert "no memory" in sb("memory", "approve", added["id"], code=1).err
