import pytest

from sbtui.voice.reading import Reading
from tests.support.chats import open_chat, tool_call
from tests.support.model_server import Reply


async def read_out(chat, text, streaming=True):
    """Each sentence, with the event that released it and whether it was private just then."""
    said = []
    async for event in chat.send(text):
        if event.type == "turn.start":
            reading = Reading(chat.session, event, streaming)
        said += [(sentence, event.type, reading.is_private()) for sentence in reading.follow(event)]
    return said


@pytest.mark.parametrize(
    ("streaming", "stream", "released_by"),
    [(True, True, ["llm.delta", "llm.result"]), (False, True, ["turn.end"] * 2), (True, False, ["turn.end"] * 2)],
)
async def test_each_sentence_is_spoken_once(notes, model_server, streaming, stream, released_by):
    model_server.script(Reply("It ships in May [1]. That is soon.", thinking="Not for speaking."))
    said = await read_out(open_chat(stream=stream), "When does Alpha ship?", streaming)
    assert said == [("It ships in May.", released_by[0], False), ("That is soon.", released_by[1], False)]


@pytest.mark.parametrize("antahkarana", [True, False])
async def test_a_reply_is_private_once_a_private_note_is_read_and_so_is_the_next(notes, model_server, antahkarana):
    chat = open_chat(provider="ollama", model="scripted", antahkarana=antahkarana, top_k=1)
    model_server.script("Ines does.")
    assert [private for *_, private in await read_out(chat, "Who owns the Beta prototype?")] == [False]
    model_server.script(tool_call("local_search", query="Quokka salaries"), "The bonus is large. It is paid in May.")
    assert [private for *_, private in await read_out(chat, "thanks")] == [True, True]
    assert [private for *_, private in await read_out(chat, "thanks")] == [True, True]
