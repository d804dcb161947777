"""Sets litellm up and gets replies through it. Its import takes seconds, so only `loading.chat` does that."""

import gc
import logging
import os
import re
import sys
from collections.abc import AsyncGenerator, Iterator
from typing import Any
from urllib.parse import urlsplit

# Unless told before its import, litellm fetches tables from the internet and reads a `.env` file.
os.environ.update(
    LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True", LITELLM_MODE="PRODUCTION"
)

import httpx
import litellm


class _TokenizerOnDemand:
    """litellm loads a tokenizer of 45 MB to pass to most providers' code, which seldom uses it."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(litellm.main._load_default_encoding(), name)


vars(litellm.main)["encoding"] = _TokenizerOnDemand()
litellm.suppress_debug_info = True
litellm.disable_token_counter = True
litellm.disable_hf_tokenizer_download = True
litellm.REPEATED_STREAMING_CHUNK_LIMIT = sys.maxsize  # a table or a list of zeros may well repeat a chunk
logging.getLogger("LiteLLM").disabled = True  # its messages quote prompts and keys
gc.freeze()  # or a full collection would walk all of litellm in the middle of a reply

Json = dict[str, Any]
TIMEOUT = httpx.Timeout(600, connect=10)
STATE_FIELDS = ("thinking_blocks", "reasoning_items", "provider_specific_fields")
SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD")
KEY_LIKE = re.compile(r"\bsk-[\w*.-]+")  # servers also quote a key with its middle left out
SERVER_MESSAGE = re.compile(r"""["'](?:message|error)["']: ?(["'])((?:\\.|(?!\1).){1,2000})\1""")
LIBRARY_PREFIX = re.compile(r"^(?:[\w.]+(?:Error|Exception)\b[ :-]*)+")


async def complete(arguments: Json, direct: bool) -> AsyncGenerator[Json, None]:
    """Any number of `{text}` and `{thinking}`, then one `{reply}` or `{failure}`. `direct` goes round any proxy."""
    if direct:
        bypass_proxy(urlsplit(arguments["api_base"]).hostname or "")
    chunks: list[Any] = []
    seen_calls: set[int] = set()
    try:
        response: Any = await litellm.acompletion(**arguments, max_retries=0, drop_params=True, timeout=TIMEOUT)
        if arguments["stream"]:
            try:
                async for chunk in response:
                    chunks.append(chunk)
                    for choice in chunk.choices:
                        _give_ids(choice.delta.tool_calls or [], seen_calls)
                        if thinking := getattr(choice.delta, "reasoning_content", None):
                            yield {"thinking": thinking}
                        if choice.delta.content:
                            yield {"text": choice.delta.content}
            finally:
                await response.aclose()  # or a paid reply runs on
            response = litellm.stream_chunk_builder(chunks)
        reply = _reply(response)
    except Exception as error:
        yield {"failure": describe_failure(error, arguments) | {"began": bool(chunks)}}
    else:
        yield {"reply": reply}


def _give_ids(calls: list[Any], seen: set[int]) -> None:
    """Ollama may give a call no id, and litellm would then drop it."""
    for call in calls:
        if call.index not in seen:
            call.id = call.id or _new_id()
            seen.add(call.index)


def _new_id() -> str:
    return f"call_{os.urandom(8).hex()}"


def _reply(response: Any) -> Json:
    choice = response.choices[0]
    message = choice.message.model_dump(exclude_none=True)
    usage = response.usage.model_dump(exclude_none=True) if getattr(response, "usage", None) else {}
    prompt = usage.get("prompt_tokens_details", {})
    return {
        "text": message.get("content", ""),
        "thinking": message.get("reasoning_content", ""),
        "calls": [
            {"id": call.id or _new_id(), "name": call.function.name or "", "arguments": call.function.arguments}
            for call in choice.message.tool_calls or []
        ],
        "state": {name: message[name] for name in STATE_FIELDS if _holds_something(message.get(name))},
        "finish": choice.finish_reason,
        "billed": usage.get("cost"),
        "usage": {
            "prompt_tokens": usage.get("prompt_tokens", 0),
            "completion_tokens": usage.get("completion_tokens", 0),
            "cached_tokens": prompt.get("cached_tokens", 0),
            "cache_write_tokens": prompt.get("cache_write_tokens") or prompt.get("cache_creation_tokens", 0),
            "reasoning_tokens": usage.get("completion_tokens_details", {}).get("reasoning_tokens", 0),
        },
    }


def _holds_something(value: Any) -> bool:
    return any(value.values()) if isinstance(value, dict) else bool(value)


def describe_failure(error: Exception, arguments: Json) -> Json:
    causes = list(_causes(error))
    headers = getattr(error, "litellm_response_headers", None) or {}
    # litellm calls a refused connection a server error, and renames some statuses, so the first cause is asked.
    responses = [cause.response for cause in causes if type(cause).__name__ == "HTTPStatusError"]  # type: ignore[attr-defined]
    if responses:
        status, headers = responses[-1].status_code, responses[-1].headers
    elif isinstance(error, litellm.exceptions.Timeout) and not any("Connect" in type(c).__name__ for c in causes):
        status = 408
    elif any(
        isinstance(cause, OSError | httpx.TransportError) or "Connect" in type(cause).__name__ for cause in causes
    ):
        status = 0
    else:
        status = getattr(error, "status_code", 400)
    detail = _server_words(_without_secrets(str(error), arguments))
    if isinstance(error, litellm.exceptions.ContextWindowExceededError):
        detail = "context window exceeded"
    return {"status": status, "detail": detail, "retry_after": _retry_after(headers)}


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _retry_after(headers: Any) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    return None


def _server_words(text: str) -> str:
    found = SERVER_MESSAGE.search(text[:10_000])
    return (
        re.sub(r"""\\+(["'])""", r"\1", found[2]) if found else LIBRARY_PREFIX.sub("", text[:2000]).partition("\n")[0]
    )


def _without_secrets(text: str, arguments: Json) -> str:
    secrets = [value for name, value in os.environ.items() if SECRET_VARIABLE.search(name) and len(value) >= 8]
    for secret in filter(None, [*secrets, arguments.get("api_key", "")]):
        text = text.replace(secret, "REDACTED")
    return KEY_LIKE.sub("REDACTED", text)


def bypass_proxy(hostname: str) -> None:
    """What is sent to a model on this device must not travel through a proxy that is not."""
    bypassed = list(filter(None, (os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")).split(",")))
    if hostname not in bypassed and "*" not in bypassed:
        os.environ["no_proxy"] = os.environ["NO_PROXY"] = ",".join([*bypassed, hostname])
        litellm.in_memory_llm_clients_cache.flush_cache()  # a client reads the variable when it is made
