"""A real Ollama with a real, tiny model."""

import httpx
import pytest

from sbtui.providers import overview
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.catalog import capabilities, open_provider
from sbtui.providers.interface import Message, Request
from tests.support.replies import GREP, collect

pytestmark = pytest.mark.usefixtures("ollama")
CAPITAL = [Message("user", "What is the capital of France?")]


def test_its_models_and_their_abilities_are_discovered():
    record = overview.check_provider("ollama")
    assert (record.model, record.ready, record.on_device, record.tools) == ("smollm:latest", True, True, False)
    assert record.context_window == 8192
    assert overview.list_models("ollama").models == ["smollm:latest"]
    assert [found.model for found in overview.find_providers()] == ["smollm:latest"]
    assert "ollama pull absent" in capabilities("ollama", "absent").setup


@pytest.mark.parametrize("stream", [True, False])
async def test_it_answers_although_it_has_no_tools_and_cannot_think(ollama, stream):
    *deltas, done = await collect(open_provider("ollama"), Request(CAPITAL, [GREP], "high", stream))
    assert "Paris" in done.text
    assert "".join(delta.text for delta in deltas) == (done.text if stream else "")
    assert (done.usage.cost_usd, done.usage.estimated) == (0, False)
    assert done.usage.prompt_tokens > 10
    [loaded] = httpx.get(f"http://{ollama}/api/ps", trust_env=False).json()["models"]
    assert loaded["context_length"] == 8192


async def test_a_conversation_that_does_not_fit_is_refused_rather_than_cut(monkeypatch):
    monkeypatch.setenv("SB_PROVIDERS__OLLAMA__CONTEXT_WINDOW", "2048")
    old = [Message("user", "Remember this. " * 1000), Message("assistant", "I will.")]
    with pytest.raises(ProviderError) as caught:
        await collect(open_provider("ollama"), Request(old + CAPITAL, []))
    assert caught.value.kind == "overflow"


async def test_it_also_works_as_an_openai_compatible_server(ollama, monkeypatch):
    monkeypatch.setenv("SB_PROVIDERS__MINE__BASE_URL", f"{ollama}/v1")
    provider = open_provider("mine")
    done = (await collect(provider, Request(CAPITAL, [])))[-1]
    assert "Paris" in done.text
    assert (provider.capabilities.on_device, done.usage.cost_usd, done.usage.estimated) == (False, None, False)


def test_a_whole_question_is_answered_and_may_draw_on_a_private_note(sb, write_notes):
    note = "---\nprivate: true\n---\n# Boat\n\nThe name of my boat is Marigold.\n"
    sb("ingest", write_notes({"boat.md": note, "soup.md": "# Soup\n\nSimmer the lentils for an hour.\n"}))
    result = sb("ask", "What is the name of my boat?", "--provider", "ollama", "--json").json
    # What so small a model says changes with every word of the prompt, so the test looks at what it was given.
    assert result["result"].strip()
    assert "boat.md" in sb("chat", "--print", "--session", result["session_id"], "/sent").out
    assert (result["is_error"], result["total_cost_usd"]) == (False, 0)
