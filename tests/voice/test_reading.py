import pytest

from sbtui.cli.output import as_text
from sbtui.commands.table import run_command
from sbtui.providers import speech
from sbtui.voice.reading import Reading
from tests.support.chats import open_chat, tool_call
from tests.support.model_server import Reply


async def read_out(chat, text, streaming=True):
    """Each sentence, with the event that released it and whether it was private just then."""
    said, voice = [], speech.find("openai", "tts")
    async for event in chat.send(text):
        if event.type == "turn.start":
            reading = Reading(chat.session, event, streaming)
        said += [(sentence, event.type, not reading.release_to(voice)) for sentence in reading.follow(event)]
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
    spoken = as_text((await run_command(chat, "/sent")).view).partition("openai, as speech (hosted): ")[2]
    assert spoken.split()[:3] == ["1", "note", "notes/projects/beta.md"]


@pytest.mark.parametrize("streaming", [True, False])
async def test_a_citation_that_fails_is_spoken_with_its_warning(notes, model_server, streaming):
    model_server.script("It ships on 2040-01-02. [1] That is soon. Omar agrees [99].")
    said = [sentence for sentence, *_ in await read_out(open_chat(), "When does Alpha ship?", streaming)]
    date, name = "Caution, not in the source: It ships on 2040-01-02.", "Caution, no such source: Omar agrees."
    unchecked = ["It ships on 2040-01-02.", "That is soon.", "Omar agrees."]
    assert said == ([*unchecked, date, name] if streaming else [date, "That is soon.", name])
