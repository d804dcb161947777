import pytest

from sbtui.commands.table import run_command
from sbtui.core.evidence import Filters
from sbtui.store import history
from sbtui.store.runtime import runtime
from tests.support.chats import open_chat, tool_call, turn

pytestmark = pytest.mark.usefixtures("notes")
WINDOW = 6000


@pytest.fixture
def small_model(model_server, monkeypatch):
    monkeypatch.setenv("SB_PROVIDERS__OPENAI__CONTEXT_WINDOW", str(WINDOW))
    model_server.context_window = WINDOW
    model_server.script(lambda body: "The key word is PELICAN." if is_summary(body) else "word " * 500)
    return model_server


def is_summary(body):
    return body["messages"][0]["content"].startswith("Summarise")


def chat_with_few_tools():
    return open_chat(tool_sets=["research"])


async def test_a_session_five_times_the_window_compacts_and_goes_on(small_model):
    chat = chat_with_few_tools()
    for number in range(24):
        assert (await turn(chat, f"Question {number}: " + "detail " * 400)).end.status == "done"
    assert not small_model.refusals
    assert "PELICAN" in small_model.bodies[-1]["messages"][1]["content"]
    assert "Question 23" in small_model.bodies[-1]["messages"][-1]["content"]
    assert history.read_events(chat.session)[0].text.startswith("Question 0")
    assert chat.session.usage.calls == len(small_model.requests)
    assert runtime.rows("SELECT count(*) FROM usage_ledger WHERE purpose = 'compaction'")[0][0] >= 5


async def test_a_history_from_a_larger_model_is_summarised_in_pieces(small_model):
    chat = open_chat(provider="local", tool_sets=["research"], top_k=1)
    for number in range(3):
        await turn(chat, f"Warehouse prototype {number}: " + "warehouse " * 4000, filters=Filters(paths=["projects"]))
    chat.choose(provider="openai", model="gpt-4o")
    assert (await turn(chat)).end.status == "done"
    assert not small_model.refusals
    summarised = "".join(body["messages"][1]["content"] for body in small_model.bodies if is_summary(body))
    assert summarised.count("warehouse") >= 11_990


async def test_one_long_turn_compacts_between_its_steps_and_keeps_its_request(small_model, write_notes):
    write_notes({f"long{n}.md": f"line {n} of filler text\n" * 300 for n in range(6)})
    replies = [*(tool_call("read_file", path=f"notes/long{n}.md") for n in range(6)), "Read them."]
    small_model.script(lambda body: "So far so good." if is_summary(body) else replies.pop(0))
    events = await turn(chat_with_few_tools(), "Read the six files")
    assert (events.end.text, small_model.refusals) == ("Read them.", [])
    assert events.of("compaction")
    assert small_model.bodies[-1]["messages"][1]["content"].endswith("Read the six files")


async def test_an_overflow_that_the_estimate_missed_compacts_and_tries_again(small_model, monkeypatch):
    monkeypatch.setenv("SB_PROVIDERS__OPENAI__CONTEXT_WINDOW", str(WINDOW * 10))
    chat = chat_with_few_tools()
    for _ in range(6):
        assert (await turn(chat, "detail " * 400)).end.status == "done"
    assert small_model.refusals


async def test_a_message_too_long_for_the_model_says_so_and_the_next_one_works(small_model):
    chat = chat_with_few_tools()
    end = (await turn(chat, "detail " * 5000)).end
    assert (end.status, "too long for gpt-4o" in end.reason) == ("failed", True)
    assert (await turn(chat)).end.status == "done"


async def test_compact_on_request(small_model):
    chat = chat_with_few_tools()
    await turn(chat, "Remember the heron")
    assert "Compacted" in (await run_command(chat, "/compact")).view.plain
    assert "nothing to compact" in (await run_command(chat, "/compact")).view.plain
    await turn(chat, "thanks")
    assert "PELICAN" in small_model.requests[-1].raw
    assert "heron" not in small_model.requests[-1].raw
