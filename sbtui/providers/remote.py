"""A language model behind litellm, seen from the engine's process: builds the request, retries, prices the reply."""

import asyncio
import json
import socket
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import count, groupby

from sbtui.core.events import Call
from sbtui.core.text import estimate_tokens, well_formed
from sbtui.core.usage import Usage
from sbtui.providers import host, loading, prices
from sbtui.providers.capabilities import Capabilities, ProviderError
from sbtui.providers.endpoint import Endpoint
from sbtui.providers.failures import STALE_THINKING, Failure
from sbtui.providers.interface import Completion, Delta, Request, Retry
from sbtui.providers.messages import Json, mark_for_caching, message_list, tool_list

RETRY_SECONDS = (0.5, 1.5, 4.0)
LONGEST_WAIT_SECONDS = 60
NO_KEY = "no-key-needed"  # litellm insists on one, and would otherwise send a key meant for somewhere else
ENDINGS = {
    "length": "The reply stopped at the model's length limit.",
    "content_filter": "The provider's content filter stopped the reply.",
}


@dataclass(frozen=True)
class RemoteModel:
    endpoint: Endpoint
    capabilities: Capabilities
    row: prices.Row

    def cost(self, usage: Usage) -> float | None:
        return 0.0 if self.capabilities.on_device else prices.cost(self.row, usage)

    async def complete(self, request: Request) -> AsyncGenerator[Delta | Retry | Completion, None]:
        endpoint, with_state = self.endpoint, True
        key = await asyncio.to_thread(endpoint.key) if endpoint.settings.key_command else endpoint.key()
        for attempt in count():
            arguments, prefix = self._arguments(request, key, with_state)
            shown, failure = False, None
            async with aclosing(_answers(arguments, direct=endpoint.loopback or endpoint.on_device)) as answers:
                async for answer in answers:
                    if "reply" in answer:
                        yield self._completion(answer["reply"], arguments, prefix)
                        return
                    if "error" in answer:
                        raise ProviderError(answer["error"], "unavailable")
                    if "failure" in answer:
                        failure = Failure(**answer["failure"])
                    else:
                        shown = True
                        yield Delta(well_formed(answer.get("text") or answer["thinking"]), "thinking" in answer)

            may_retry = not shown and attempt < len(RETRY_SECONDS)
            if failure is None:
                if shown or attempt:
                    raise ProviderError(str(host.HostDied()), "unavailable")
                yield Retry("The model host stopped. Starting it again.")
            elif may_retry and with_state and failure.status == 400 and STALE_THINKING.search(failure.detail):
                with_state = False
                yield Retry(f"{endpoint.name} refused its earlier reasoning. Trying again without it.")
            elif may_retry and failure.passing(endpoint) and (failure.retry_after or 0) <= LONGEST_WAIT_SECONDS:
                wait = RETRY_SECONDS[attempt] if failure.retry_after is None else failure.retry_after
                yield Retry(f"{failure.cause(endpoint)}. Retry {attempt + 1} of {len(RETRY_SECONDS)} in {wait:g} s.")
                await asyncio.sleep(wait)
            else:
                if failure.status == 401:
                    endpoint.forget_key()
                raise failure.error(endpoint, self.capabilities.model)

    def _arguments(self, request: Request, key: str, with_state: bool) -> tuple[Json, str]:
        endpoint, model = self.endpoint, self.capabilities.model
        tools = tool_list(request.tools) if self.capabilities.tools else []
        messages, prefix = message_list(request.messages, tools, with_state)
        if not messages:
            raise ProviderError("There is nothing to send. Type a message first.", "refused")
        if "claude" in model and self.capabilities.cache:
            mark_for_caching(messages)
        effort = self._effort(request.think_level)
        arguments: Json = {
            "model": f"{endpoint.service.route}/{model}",
            "messages": messages,
            "tools": tools or None,
            "reasoning_effort": effort,
            "stream": request.stream,
            "stream_options": {"include_usage": True} if request.stream else None,
            "api_base": endpoint.address or None,
            "api_key": key or (NO_KEY if endpoint.address and not endpoint.official else None),
        }
        if endpoint.name == "ollama":
            # Left to itself, Ollama takes 4,096 tokens and drops the rest without a word.
            arguments["num_ctx"] = self.capabilities.context_window
            arguments["extra_body"] = {"truncate": False, "shift": False}
        if endpoint.name == "openai" and self._needs_responses_api(effort):
            # That API keeps what it is sent for 30 days unless told not to; its reasoning then travels with us.
            arguments |= {"model": f"openai/responses/{model}", "store": False}
            if self.capabilities.reasoning:
                arguments["include"] = ["reasoning.encrypted_content"]
        return {name: value for name, value in arguments.items() if value is not None}, prefix

    def _effort(self, think_level: str) -> str | None:
        if not self.capabilities.reasoning:
            return None
        if think_level != "off":
            return think_level
        if self.endpoint.name == "ollama":
            return "low" if self.capabilities.model.startswith("gpt-oss") else "none"  # which cannot stop thinking
        return "none" if self.row.get("supports_none_reasoning_effort") else None

    def _needs_responses_api(self, effort: str | None) -> bool:
        """Chat completions refuse tools together with reasoning, but are all that many gateways speak."""
        reasons = self.capabilities.reasoning and (effort != "none" or self.endpoint.official)
        return reasons or self.row.get("mode") == "responses"

    def _completion(self, reply: Json, arguments: Json, prefix: str) -> Completion:
        calls = [Call(**call) for call in reply["calls"]]
        usage = Usage(**reply["usage"], calls=1)
        if not usage.prompt_tokens:
            sent = json.dumps([arguments["messages"], arguments.get("tools")], ensure_ascii=False)
            written = reply["text"] + reply["thinking"] + "".join(call.arguments for call in calls)
            usage.prompt_tokens, usage.completion_tokens = estimate_tokens(sent), estimate_tokens(written)
            usage.estimated = True
        usage.cost_usd = self.cost(usage)
        if self.endpoint.name == "openrouter" and reply["billed"]:
            usage.cost_usd = reply["billed"]
        state = {"message": reply["state"], "prefix": prefix} if reply["state"] else {}
        text, thinking = well_formed(reply["text"]), well_formed(reply["thinking"])
        return Completion(text, usage, thinking, calls, state, ENDINGS.get(reply["finish"], ""))


async def _answers(arguments: Json, direct: bool) -> AsyncGenerator[Json, None]:
    """What `completions.complete` yields. If the host dies or freezes, they just end."""
    if host.in_process():
        async with aclosing(loading.complete(deepcopy(arguments), direct)) as answers:
            async for answer in answers:
                yield answer
        return
    loop = asyncio.get_running_loop()
    with await asyncio.to_thread(host.connect) as connection, suppress(ConnectionError):
        connection.setblocking(False)
        request = host.encode({"operation": "complete", "arguments": arguments, "direct": direct})
        unfinished = b""
        try:
            async with asyncio.timeout(host.FROZEN_AFTER_S):
                await loop.sock_sendall(connection, request)
            while data := await _receive(connection):
                *lines, unfinished = (unfinished + data).split(b"\n")
                # Pieces that came while the caller was busy are joined, so a fast model costs no more than a slow one.
                for kind, run in groupby(map(json.loads, filter(None, lines)), key=lambda answer: next(iter(answer))):
                    pieces = [answer[kind] for answer in run]
                    yield {kind: "".join(pieces) if kind in ("text", "thinking") else pieces[0]}
        except (TimeoutError, BlockingIOError):
            await asyncio.to_thread(host.end_frozen, connection)


async def _receive(connection: socket.socket) -> bytes:
    """Raises `BlockingIOError` if the host stays silent. It reads after any wait, since Ctrl+Z may have caused it."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(host.FROZEN_AFTER_S):
                await readable.wait()
    finally:
        loop.remove_reader(connection)
    return connection.recv(1 << 20)
