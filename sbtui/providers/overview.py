"""What the doors show of providers. These functions may wait on a server, so the screen calls them in a thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from typing import Literal

from sbtui.core.config import load_settings
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean
from sbtui.providers import prices
from sbtui.providers.capabilities import ABILITIES, Capabilities, ProviderError
from sbtui.providers.catalog import LOCAL, capabilities
from sbtui.providers.endpoint import COMPATIBLE_SERVER, SERVICES, Endpoint, find_endpoint, listed_names
from sbtui.store.sessions import last_model

NOT_FOR_CHAT = ("embed", "tts", "whisper", "dall-e", "moderation", "transcribe", "realtime", "image", "audio", "sora")


class ProviderList(Record):
    providers: list[Capabilities]


class ModelList(Record):
    provider: str
    models: list[str]
    source: Literal["discovered", "fallback"]
    reason: str = ""
    """Why the provider's own list could not be had."""


class Found(Record):
    """Something on this machine that could be the default provider."""

    provider: str
    model: str
    on_device: bool
    detail: str


def list_providers(matching: str = "", current: Capabilities | None = None) -> ProviderList:
    """Every provider with the model that it would use, or with `current` in its place. No hosted service is contacted.

    `matching` is part of a provider's or model's name, or an ability that it has, such as `tools` or `ready`.
    """
    records = {record.provider: record for record in _each(capabilities, listed_names())}
    if current:
        records[current.provider] = current
    word = matching.strip().lower()
    if (flag := word.replace("-", "_").replace(" ", "_")) in (*ABILITIES, "ready", "on_device"):
        return ProviderList(providers=[record for record in records.values() if getattr(record, flag)])
    return ProviderList(providers=[one for one in records.values() if word in f"{one.provider}/{one.model}".lower()])


def check_provider(name: str, model: str | None = None, *, last_used: str | None = None) -> Capabilities:
    """The record, after asking the server whether it is up and takes the key. That costs nothing and sends no notes."""
    from sbtui.providers.discovery import check_answers

    record = capabilities(name, model, last_used=last_used)
    if record.ready and name not in (LOCAL.provider, "ollama"):
        try:
            endpoint = find_endpoint(name)
            endpoint.key()
            if _lists_models(endpoint):
                check_answers(endpoint, record.model)
        except ProviderError as error:
            return record.model_copy(update={"ready": False, "setup": str(error)})
    return record


def doubt_about(record: Capabilities) -> str:
    """A warning if the provider does not list this model. A gateway may take names that it does not list."""
    if record.provider in (LOCAL.provider, "ollama"):
        return ""
    endpoint = find_endpoint(record.provider)
    if endpoint.official and record.model in prices.models_of(record.provider):
        return ""
    listed = list_models(record.provider)
    could_not_ask = listed.source == "fallback" and _lists_models(endpoint)
    if could_not_ask or not listed.models or record.model in listed.models:
        return ""
    nearest = did_you_mean(record.model, listed.models)
    return f"{record.model} is not among the models of {record.provider}, and may be refused.{nearest} See /models."


def provider_health(names: list[str] | None = None) -> ProviderList:
    return ProviderList(providers=_each(check_provider, names or listed_names()))


def list_models(name: str) -> ModelList:
    from sbtui.providers.discovery import model_names

    if name == LOCAL.provider:
        return ModelList(provider=name, models=[LOCAL.model], source="discovered")
    endpoint = find_endpoint(name)
    reason = f"{name} is not asked for its models."
    if _lists_models(endpoint):
        try:
            models = [model for model in model_names(endpoint) if not any(word in model for word in NOT_FOR_CHAT)]
            return ModelList(provider=name, models=sorted(models), source="discovered")
        except ProviderError as error:
            reason = str(error)
    today = date.today().isoformat()
    rows = {} if name == "ollama" else prices.models_of(name)
    models = [model for model, row in rows.items() if row.get("deprecation_date", today) >= today]
    models = [model for model in models if not any(word in model for word in NOT_FOR_CHAT)]
    models += filter(None, [endpoint.settings.model, endpoint.service.default_model])
    return ModelList(provider=name, models=sorted(set(models)), source="fallback", reason=reason)


def find_providers() -> list[Found]:
    """For the first start: the chat models of an Ollama on this machine, then the services that have a key."""
    from sbtui.providers.discovery import model_names

    found = []
    with suppress(ProviderError):
        ollama = find_endpoint("ollama")
        for model in model_names(ollama) if ollama.loopback else []:
            if (record := capabilities("ollama", model)).ready:
                detail = "on this device" if record.on_device else "not on this device"
                found.append(Found(provider="ollama", model=model, on_device=record.on_device, detail=detail))
    for name, service in SERVICES.items():
        if service.default_model and (record := capabilities(name)).ready and (key := find_endpoint(name).key_variable):
            found.append(Found(provider=name, model=record.model, on_device=record.on_device, detail=f"{key} is set"))
    return found


def _each(describe: Callable[..., Capabilities], names: list[str]) -> list[Capabilities]:
    """The providers' records, side by side, each for the model that a new chat would use."""
    settings, last_used = load_settings(), {name: last_model(name) for name in names}

    def record_of(name: str) -> Capabilities:
        return describe(name, settings.model if name == settings.provider else None, last_used=last_used[name])

    with ThreadPoolExecutor() as pool:
        return list(pool.map(record_of, names))


def _lists_models(endpoint: Endpoint) -> bool:
    return endpoint.name in SERVICES or endpoint.service is COMPATIBLE_SERVER
