"""Asks a server what models it has. These are small requests that send no notes, made without litellm."""

import json
import re
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from sbtui.providers import prices
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.endpoint import Endpoint
from sbtui.providers.failures import Failure

SECONDS = 4
CLOUD_TAG = re.compile(r"[:-]cloud$", re.IGNORECASE)


@dataclass(frozen=True)
class OllamaModel:
    abilities: list[str]
    context_length: int | None
    cloud: bool
    """Whether the Ollama server passes its prompts on to another machine."""


def model_names(endpoint: Endpoint) -> list[str]:
    """Ollama's come newest first, with cloud models last."""
    try:
        if endpoint.name == "ollama":
            models = _ask(endpoint, "/api/tags")["models"] or []
            return [model["name"] for model in sorted(models, key=lambda model: _in_cloud(model["name"], model))]
        if endpoint.name == "gemini":
            models = _ask(endpoint, "/models?pageSize=1000")["models"]
            chatting = [model for model in models if "generateContent" in model.get("supportedGenerationMethods", [])]
            return [model["name"].removeprefix("models/") for model in chatting]
        path = "/v1/models?limit=1000" if endpoint.name == "anthropic" else "/models"
        return [model["id"] for model in _ask(endpoint, path)["data"]]
    except (KeyError, TypeError):
        raise _not_a_model_server(endpoint) from None


def check_answers(endpoint: Endpoint, model: str) -> None:
    """Raises unless the server is up, takes the key and, as far as it says, has the model."""
    try:
        if endpoint.name == "openrouter" and endpoint.official:
            _ask(endpoint, "/key")  # its list of models is open to all
            return
        names = model_names(endpoint)
    except ProviderError as error:
        # A gateway need not list its models, and a restricted key may not read the list.
        if isinstance(error.__cause__, HTTPError) and error.__cause__.code in (403, 404, 405, 501):
            return
        raise
    # Lists leave out aliases, so a name that the price table knows is let through.
    if endpoint.official and model not in names and model not in prices.models_of(endpoint.name):
        raise Failure(404).error(endpoint, model)


def ollama_model(endpoint: Endpoint, name: str) -> OllamaModel:
    shown = _ask(endpoint, "/api/show", name)
    info = shown.get("model_info") or {}
    length = info.get(f"{info.get('general.architecture')}.context_length")
    return OllamaModel(shown.get("capabilities") or ["completion"], length, _in_cloud(name, shown))


def _in_cloud(name: str, details: dict[str, Any]) -> bool:
    return bool(CLOUD_TAG.search(name) or details.get("remote_host") or details.get("remote_model"))


def _ask(endpoint: Endpoint, path: str, model: str = "") -> dict[str, Any]:
    body = json.dumps({"model": model}).encode() if model else None
    request = Request(endpoint.address + path, body, {"Content-Type": "application/json", "User-Agent": "sb"})
    if key := endpoint.key():
        headers = {
            "anthropic": {"x-api-key": key, "anthropic-version": "2023-06-01"},
            "gemini": {"x-goog-api-key": key},
        }.get(endpoint.name, {"Authorization": f"Bearer {key}"})
        for name, value in headers.items():
            request.add_unredirected_header(name, value)
    opener = build_opener(ProxyHandler({} if endpoint.loopback or endpoint.on_device else None))
    try:
        with opener.open(request, timeout=SECONDS) as response:
            answer = json.load(response)
    except HTTPError as error:
        error.close()
        # Gemini answers a wrong key with 400, and Ollama a name that no model could have.
        status = {"gemini": 401, "ollama": 404}.get(endpoint.name, 400) if error.code == 400 else error.code
        raise Failure(status).error(endpoint, model) from error
    except (OSError, HTTPException):
        raise Failure(0).error(endpoint, model) from None
    except ValueError:
        answer = None
    if not isinstance(answer, dict):
        raise _not_a_model_server(endpoint)
    return answer


def _not_a_model_server(endpoint: Endpoint) -> ProviderError:
    return ProviderError(f"{endpoint.place} does not answer like a model server. Check its address.", "setup")
