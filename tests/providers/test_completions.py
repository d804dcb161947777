"""Requests through litellm, over each real wire format."""

import asyncio
import json
import socket
from contextlib import aclosing
from dataclasses import replace

import pytest

from sbtui.core.events import Call
from sbtui.providers import remote
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.catalog import open_provider
from sbtui.providers.interface import Delta, Message, Request, Retry
from tests.support.model_server import KEY, ModelServer, Reply
from tests.support.replies import GREP, QUESTION, answered, ask, collect

CHAT = ("openai", "gpt-4o")
RESPONSES = ("openai", "gpt-5.5")
CLAUDE = ("anthropic", "claude-sonnet-5-5")
OLLAMA = ("ollama", "scripted")
OWN = ("mine", "scripted")
MODELS = [CHAT, RESPONSES, CLAUDE, OLLAMA, OWN]
every_wire = pytest.mark.parametrize("model", MODELS, ids=lambda model: "/".join(model))
LOOKING = Reply(
    "Looking.", calls=[("grep", {"pattern": "a long enough pattern"}), ("grep", {})], thinking="Where is it?"
)


@pytest.fixture(autouse=True)
def own_server_and_no_waits(model_server, monkeypatch):
    monkeypatch.setenv("SB_PROVIDERS__MINE__BASE_URL", f"{model_server.url}/v1")
    monkeypatch.setenv("SB_PROVIDERS__MINE__KEY_ENV", "OPENAI_API_KEY")
    monkeypatch.setattr(remote, "RETRY_SECONDS", (0.001, 0.002, 0.004))


async def failure(model, messages=QUESTION):
    with pytest.raises(ProviderError) as caught:
        await ask(open_provider(*model), messages)
    assert len(str(caught.value).splitlines()) <= 2
    assert "litellm" not in str(caught.value)
    return caught.value


@every_wire
@pytest.mark.parametrize("stream", [True, False])
async def test_a_reply_brings_its_text_thinking_calls_and_usage(model_server, model, stream):
    model_server.script(replace(LOOKING, text="Looking through the notes — 中文 too."))
    *deltas, done = await collect(open_provider(*model), Request(QUESTION, [GREP], "low", stream))
    assert (done.text, done.thinking) == ("Looking through the notes — 中文 too.", "Where is it?")
    assert [(call.name, json.loads(call.arguments)) for call in done.calls] == LOOKING.calls
    assert len({call.id for call in done.calls}) == 2
    assert (done.usage.prompt_tokens, done.usage.completion_tokens, done.usage.calls) == (120, 30, 1)
    assert not done.usage.estimated
    assert "".join(delta.text for delta in deltas if not delta.thinking) == (done.text if stream else "")
    assert "".join(delta.text for delta in deltas if delta.thinking) == (done.thinking if stream else "")
    assert len(model_server.requests) == 1


@every_wire
async def test_only_the_named_server_is_contacted(model_server, model, monkeypatch):
    port, others, connect = int(model_server.url.rpartition(":")[2]), [], socket.socket.connect

    def only_ours(self, address):
        if address[:2] != ("127.0.0.1", port):
            others.append(address)
            raise ConnectionRefusedError
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_ours)
    await ask(open_provider(*model))
    await asyncio.sleep(0.05)
    assert others == []


@pytest.mark.parametrize(
    ("model", "dollars"),
    [
        (CHAT, (400 * 2.5 + 600 * 1.25 + 100 * 10) / 1e6),
        (RESPONSES, (400 * 5 + 600 * 0.5 + 100 * 30) / 1e6),
        (CLAUDE, (100 * 2 + 600 * 0.1 + 300 * 2.5 + 100 * 10) / 1e6),
        (OLLAMA, 0),
        (OWN, None),
        (("openai", "not-in-any-table"), None),
    ],
)
async def test_cost_prices_cached_tokens_as_such(model_server, model, dollars):
    model_server.script(
        Reply("Hi", prompt_tokens=1000, completion_tokens=100, cached_tokens=600, cache_write_tokens=300)
    )
    usage = (await ask(open_provider(*model))).usage
    assert usage.prompt_tokens == 1000
    assert usage.cost_usd == (dollars and pytest.approx(dollars))


@pytest.mark.parametrize("model", [CHAT, OWN])
async def test_usage_that_is_not_reported_is_estimated(model_server, model):
    model_server.script(Reply("word " * 80, report_usage=False))
    usage = (await ask(open_provider(*model))).usage
    assert usage.estimated
    assert usage.completion_tokens == 100
    assert usage.prompt_tokens > 0


@pytest.mark.parametrize("broken", ['{"pattern": "a', "[1]", '{"a": 1}{"b": 2}'])
async def test_broken_arguments_arrive_as_written_and_spoil_no_later_request(model_server, broken):
    model_server.script(Reply(calls=[("grep", broken)]), "Done.")
    first = await ask(open_provider(*CHAT))
    assert [call.arguments for call in first.calls] == [broken]
    for model in MODELS:
        assert (await ask(open_provider(*model), QUESTION + answered(first))).text == "Done."


@every_wire
async def test_a_session_moves_to_any_other_provider(model_server, model):
    model_server.script(LOOKING, "Done.")
    history = QUESTION + answered(replace(await ask(open_provider(*model)), provider_state={}))
    history += [Message("assistant", ""), Message("user", "And a bad byte \udc80?")]
    for other in MODELS:
        assert (await ask(open_provider(*other), history)).text == "Done."
        assert "found it" in model_server.requests[-1].raw
    assert model_server.refusals == []


@pytest.mark.parametrize("model", [CHAT, RESPONSES, CLAUDE])
async def test_an_unanswered_call_is_refused(model):
    call = Call(id="call_1", name="grep", arguments="{}")
    error = await failure(model, [*QUESTION, Message("assistant", "", [call]), Message("user", "Well?")])
    assert error.kind == "refused"


@pytest.mark.parametrize(("model", "mark"), [(CLAUDE, '"signature"'), (RESPONSES, '"encrypted_content"')])
@pytest.mark.parametrize("stream", [True, False])
async def test_reasoning_goes_back_unchanged(model_server, model, mark, stream):
    model_server.script(LOOKING)
    provider, history = open_provider(*model), list(QUESTION)
    for _ in range(3):
        history += answered((await collect(provider, Request(history, [GREP], "low", stream)))[-1])
    assert model_server.requests[-1].raw.count(mark) == 2
    assert model_server.refusals == []


@pytest.mark.parametrize("change", ["system", "tools", "no tools", "trimmed"])
async def test_thinking_is_left_out_once_its_prefix_has_changed(model_server, change):
    model_server.script(LOOKING)
    provider = open_provider(*CLAUDE)
    history = QUESTION + answered(await ask(provider))
    tools = {"tools": [GREP, replace(GREP, name="find")], "no tools": []}.get(change, [GREP])
    if change == "system":
        history[0] = Message("system", "It is another day.")
    if change == "trimmed":
        history[1] = Message("user", "A summary.")
    history += answered((await collect(provider, Request(history, tools, "low")))[-1])
    assert '"signature"' not in model_server.requests[-1].raw
    await collect(provider, Request(history, tools, "low"))
    assert model_server.requests[-1].raw.count('"signature"') == (1 if tools else 0)
    assert model_server.refusals == []


async def test_thinking_that_is_refused_anyway_is_dropped(model_server):
    model_server.script(LOOKING, "Done.")
    provider = open_provider(*CLAUDE)
    first = await ask(provider)
    first.provider_state["message"]["thinking_blocks"][0]["thinking"] = "Changed."
    retry, *_, done = await collect(provider, Request(QUESTION + answered(first), [GREP], "low"))
    assert isinstance(retry, Retry)
    assert done.text == "Done."
    assert "signature" in model_server.refusals[0]


async def test_claude_is_asked_to_cache_the_instructions_and_the_whole_conversation(model_server):
    model_server.script(LOOKING)
    provider = open_provider(*CLAUDE)
    await ask(provider, QUESTION + answered(await ask(provider)))
    for body in model_server.bodies:
        assert "cache_control" in body["system"][-1]
        assert "cache_control" in body["messages"][-1]["content"][-1]


@pytest.mark.parametrize("model", ["gpt-5.5", "gpt-5.6", "gpt-6.2-sol", "gpt-5.5-pro", "gpt-9"])
@pytest.mark.parametrize("level", ["off", "high"])
async def test_openai_is_never_left_to_store_a_response(model_server, model, level):
    await collect(open_provider("openai", model), Request(QUESTION, [GREP], level))
    [request] = model_server.requests
    assert request.body.get("store", request.path == "/v1/responses") is False


@pytest.mark.parametrize(
    ("model", "field", "high", "off"),
    [
        (CHAT, "reasoning_effort", None, None),
        (RESPONSES, "reasoning", {"effort": "high"}, None),
        (CLAUDE, "output_config", {"effort": "high"}, None),
        (OLLAMA, "think", True, False),
    ],
)
async def test_think_level(model_server, model, field, high, off):
    for level in ("high", "off"):
        await collect(open_provider(*model), Request(QUESTION, [GREP], level))
    assert [body.get(field) for body in model_server.bodies] == [high, off]


async def test_a_model_without_tools_reads_earlier_results_as_text(model_server):
    model_server.script(LOOKING, "Done.")
    model_server.ollama_models["plain:latest"] = {"capabilities": ["completion"]}
    await ask(open_provider("ollama", "plain"), QUESTION + answered(await ask(open_provider(*CHAT))))
    assert "tool" not in {message["role"] for message in model_server.bodies[-1]["messages"]}
    assert "found it" in model_server.requests[-1].raw


@every_wire
async def test_an_overlong_prompt_is_an_overflow_and_is_not_retried(model_server, model):
    model_server.context_window = 1000
    assert (await failure(model, [Message("user", "word " * 2000)])).kind == "overflow"
    assert len(model_server.requests) == 1


async def test_a_reply_at_the_length_limit_says_so(model_server):
    model_server.script(Reply("And then", finish="length"))
    assert "length limit" in (await ask(open_provider(*CHAT))).notice


@every_wire
async def test_rate_limits_and_server_errors_are_retried_visibly(model_server, model):
    model_server.script(
        Reply("Slow down", status=429, headers={"retry-after": "0.02"}), Reply("Busy", status=529), "Hi"
    )
    first, second, *_, done = await collect(open_provider(*model), Request(QUESTION, []))
    assert first == Retry(f"{model[0]} is limiting requests. Retry 1 of 3 in 0.02 s.")
    assert second == Retry(f"{model[0]} failed with HTTP 529. Retry 2 of 3 in 0.002 s.")
    assert (done.text, len(model_server.requests)) == ("Hi", 3)


@every_wire
@pytest.mark.parametrize(
    ("reply", "kind", "words", "requests"),
    [
        (Reply("Out of order", status=503), "unavailable", "HTTP 503: Out of order.", 4),
        (Reply("Wait", status=429, headers={"retry-after": "3600"}), "unavailable", "in 3600 seconds", 1),
        (Reply("insufficient_quota", status=429), "setup", "out of credit", 1),
        (Reply("No", status=404), "setup", "sb providers models", 1),
        (Reply("That isn't allowed", status=400), "refused", "request: That isn't allowed.", 1),
        (Reply("word " * 50, cut_after=6), "unavailable", "cut off its reply", 1),
    ],
    ids=["down", "long wait", "no credit", "no model", "refused", "cut"],
)
async def test_failures_say_what_to_do(model_server, model, reply, kind, words, requests):
    model_server.script(reply)
    error = await failure(model)
    assert (error.kind, len(model_server.requests)) == (kind, requests)
    assert words in str(error)


@pytest.mark.parametrize("model", [CHAT, RESPONSES, CLAUDE, OWN])
async def test_a_key_is_never_shown_or_logged(model_server, model, monkeypatch, capfd, caplog):
    model_server.script(Reply(f"Bad header: {KEY}", status=400))
    assert "REDACTED" in str(await failure(model))
    for variable in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(variable, "sk-wrong-123456")
    error = await failure(model)
    assert error.kind == "setup"
    assert "_API_KEY" in str(error)
    assert "sk-" not in str(error) + "".join(capfd.readouterr()) + caplog.text


@every_wire
async def test_a_server_that_is_down(model_server, model):
    provider = open_provider(*model)
    model_server.stop()
    with pytest.raises(ProviderError, match=r"at 127\.0\.0\.1:\d+ cannot be reached\. Start") as caught:
        await anext(provider.complete(Request(QUESTION, [])))
    assert caught.value.kind == "unavailable"


async def test_no_network(monkeypatch):
    def no_names(*_, **__):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", no_names)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://models.invalid/v1")
    assert "models.invalid cannot be reached" in str(await failure(CHAT))


@every_wire
async def test_closing_the_stream_hangs_up(model_server, model):
    model_server.script(Reply("word " * 2000, pause=0.01))
    async with aclosing(open_provider(*model).complete(Request(QUESTION, []))) as pieces:
        assert isinstance(await anext(pieces), Delta)
    assert await asyncio.to_thread(model_server.hung_up.wait, 5)


@pytest.mark.parametrize("model", [OLLAMA, OWN, CHAT])
async def test_a_server_on_this_machine_is_not_reached_through_a_proxy(model_server, model, monkeypatch):
    proxy = ModelServer()
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    try:
        assert (await ask(open_provider(*model))).text == "Done."
    finally:
        proxy.stop()
    assert len(model_server.requests) == 1


async def test_an_own_server_is_not_sent_another_providers_key(model_server, monkeypatch):
    monkeypatch.delenv("SB_PROVIDERS__MINE__KEY_ENV")
    await failure(OWN)
    assert KEY not in str(model_server.requests[0].headers)


@pytest.mark.parametrize(
    ("name", "model", "priced"),
    [("openrouter", "anthropic/claude-sonnet-5.5", True), ("openrouter", "a/b", False), ("together_ai", "a/b", False)],
)
async def test_other_providers_that_litellm_knows(model_server, monkeypatch, name, model, priced):
    monkeypatch.setenv(f"{name.upper()}_API_BASE", f"{model_server.url}/v1")
    monkeypatch.setenv(f"{name.upper()}_API_KEY", KEY)
    model_server.script(LOOKING, "Done.")
    provider = open_provider(name, model)
    done = await ask(provider, QUESTION + answered(await ask(provider)))
    assert (done.text, done.usage.prompt_tokens) == ("Done.", 120)
    assert done.usage.cost_usd > 0 if priced else done.usage.cost_usd is None
    assert model_server.bodies[0]["model"] == model
    assert model_server.bodies[0]["tools"]


async def test_a_reply_that_repeats_itself_is_not_cut(model_server):
    model_server.script("0, " * 2000 + "-" * 4000)
    assert len((await ask(open_provider(*CHAT))).text) == 10_000
