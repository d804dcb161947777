"""Opens a provider, and says what each can do. Nothing here imports litellm."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from sbtui.core.usage import Usage
from sbtui.providers import prices
from sbtui.providers.capabilities import Capabilities, ProviderError
from sbtui.providers.endpoint import COMPATIBLE_SERVER, Endpoint, find_endpoint, variable_stem

if TYPE_CHECKING:
    from sbtui.providers.interface import Provider

LOCAL = Capabilities(provider="local", model="local-echo", on_device=True, context_window=1_000_000, tools=True)
UNKNOWN_WINDOW = 128_000
OWN_SERVER_WINDOW = 32_768
OLLAMA_WINDOW = 16_384  # room for passages and tools, in memory that a laptop has
SUGGESTED_OLLAMA_MODEL = "qwen3"


def open_provider(name: str, model: str | None = None, *, last_used: str | None = None) -> Provider:
    """Any provider but `local`, which the engine makes. Raises `ProviderError` with the set-up step."""
    from sbtui.providers.remote import RemoteModel

    endpoint = find_endpoint(name)
    endpoint.key()
    return RemoteModel(endpoint, *_describe(endpoint, _named_model(endpoint, model, last_used)))


def capabilities(name: str, model: str | None = None, *, last_used: str | None = None) -> Capabilities:
    """The record of any provider, ready or not. Only Ollama, or a server whose model is not named, is asked."""
    if name == LOCAL.provider:
        if model in (None, LOCAL.model):
            return LOCAL
        setup = f"The provider local has only the model {LOCAL.model}. For {model}, choose its provider too."
        return LOCAL.model_copy(update={"model": model, "ready": False, "setup": setup})
    known = Capabilities(provider=name, model=model or "", on_device=False, context_window=0)
    try:
        endpoint = find_endpoint(name)
        model = _named_model(endpoint, model, last_used)
        known = _from_table(endpoint, model)[0]
        endpoint.check_has_key()
        return _describe(endpoint, model)[0]
    except ProviderError as error:
        return known.model_copy(update={"ready": False, "setup": str(error)})


def cost_of(name: str, model: str, usage: Usage) -> float | None:
    """What a hosted call cost, asking no server and needing no key. Raises `ProviderError` if the provider is gone."""
    return prices.cost(_from_table(find_endpoint(name), model)[1], usage)


def _named_model(endpoint: Endpoint, model: str | None, last_used: str | None) -> str:
    """Empty if only the server can say."""
    variable = os.environ.get(f"SB_{variable_stem(endpoint.name)}_MODEL")
    model = (model or variable or endpoint.settings.model or last_used or endpoint.service.default_model).strip()
    # `openai/gpt-4o` is how the screen shows a model, but OpenRouter and some others have such names of their own.
    return (
        model.removeprefix(f"{endpoint.name}/")
        if endpoint.name in ("openai", "anthropic", "gemini", "ollama")
        else model
    )


def _describe(endpoint: Endpoint, model: str) -> tuple[Capabilities, prices.Row]:
    if endpoint.name == "ollama":
        return _describe_ollama(endpoint, model)
    if not model and endpoint.service is COMPATIBLE_SERVER:
        from sbtui.providers.discovery import model_names

        model = next(iter(model_names(endpoint)), "")
    if not model:
        raise ProviderError(
            f"{endpoint.name} has no default model. Name one with --model: see `sb providers models {endpoint.name}`.",
            "setup",
        )
    return _from_table(endpoint, model)


def _from_table(endpoint: Endpoint, model: str) -> tuple[Capabilities, prices.Row]:
    settings = endpoint.settings
    # The table's Ollama rows say nothing of the model that is installed, and call a cloud model free.
    row = {} if endpoint.name == "ollama" else prices.models_of(endpoint.name).get(model, {})
    if endpoint.name == "openrouter" and not row:
        maker, _, name = model.partition("/")
        models = prices.models_of({"google": "gemini"}.get(maker, maker))
        row = models.get(name) or models.get(name.replace(".", "-"), {})
    if settings.input_price is not None and settings.output_price is not None:
        row = {key: value for key, value in row.items() if key in prices.FACTS}
        row |= {prices.INPUT: settings.input_price / 1e6, prices.OUTPUT: settings.output_price / 1e6}
    window = row.get("max_input_tokens") or (UNKNOWN_WINDOW if endpoint.official else OWN_SERVER_WINDOW)
    record = Capabilities(
        provider=endpoint.name,
        model=model,
        on_device=endpoint.on_device,
        context_window=settings.context_window or int(window),
        tools=row.get("supports_function_calling", "mode" not in row) if settings.tools is None else settings.tools,
        structured_output=row.get("supports_response_schema", False),
        reasoning=row.get("supports_reasoning", False),
        # OpenAI shows its reasoning only to verified organisations, and refuses the others' requests for it.
        trace=row.get("supports_reasoning", False) and endpoint.name != "openai",
        cache=row.get("supports_prompt_caching", False),
    )
    return record, row


def _describe_ollama(endpoint: Endpoint, model: str) -> tuple[Capabilities, prices.Row]:
    from sbtui.providers.discovery import model_names, ollama_model

    for name in [model] if model else model_names(endpoint):
        found = ollama_model(endpoint, name)
        if "completion" in found.abilities:
            break
    else:
        fault = f"{model} is not a chat model" if model else "Ollama has no chat model yet"
        raise ProviderError(f"{fault}. Run `ollama pull {SUGGESTED_OLLAMA_MODEL}`, or pull any other.", "setup")
    record, row = _from_table(endpoint, name)
    server_default = os.environ.get("OLLAMA_CONTEXT_LENGTH", "")
    window = endpoint.settings.context_window or (int(server_default) if server_default.isdecimal() else 0)
    window = window or (UNKNOWN_WINDOW if found.cloud else OLLAMA_WINDOW)
    record.context_window = min(window, found.context_length or window)
    record.on_device = record.on_device and not found.cloud
    record.tools = "tools" in found.abilities and record.tools
    record.reasoning = record.trace = "thinking" in found.abilities
    record.structured_output = True
    return record, row
