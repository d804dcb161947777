import pytest

from tests.support.chats import open_chat, turn

pytestmark = pytest.mark.usefixtures("notes")
UNCITED = "Alpha ships on 2031-05-15 if the vendor contract is signed. Beta is owned by Ines. I hope it helps you."


async def test_an_uncited_reply_from_the_device_is_cited_and_checked(model_server):
    model_server.ollama_models["scripted:latest"]["capabilities"] = ["completion"]
    model_server.script(UNCITED)
    end = (await turn(open_chat(provider="ollama"), "When does Alpha ship?")).end
    cited = {citation.passage.path: citation for citation in end.citations}
    alpha, beta = cited["notes/projects/alpha.md"], cited["notes/projects/beta.md"]
    assert (alpha.status, beta.status, len(cited)) == ("mismatch", "ok", 2)
    assert end.text.endswith(f"Ines. [{beta.passage.n}] I hope it helps you.")
    asked = model_server.bodies[0]["messages"][-1]["content"]
    assert asked.index("[2] ") < asked.index("[1] ")


@pytest.mark.parametrize(("provider", "reply"), [("openai", UNCITED), ("ollama", f"{UNCITED} [1]")])
async def test_other_replies_stay_as_written(model_server, provider, reply):
    model_server.script(reply)
    assert (await turn(open_chat(provider=provider), "When does Alpha ship?")).end.text == reply
