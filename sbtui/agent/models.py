"""Which model a turn runs on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from sbtui.core.config import Values
from sbtui.core.settings import Settings
from sbtui.providers import catalog
from sbtui.providers.capabilities import Capabilities, ProviderError
from sbtui.store.sessions import last_model

if TYPE_CHECKING:
    from sbtui.providers.interface import Provider


def describe_model(settings: Settings) -> Capabilities:
    return catalog.capabilities(settings.provider, settings.model, last_used=last_model(settings.provider))


def open_model(name: str, model: str | None, planning: bool = False) -> Provider:
    if name != catalog.LOCAL.provider:
        return catalog.open_provider(name, model, last_used=None if model else last_model(name))
    if not (record := catalog.capabilities(name, model)).ready:
        raise ProviderError(record.setup, "setup")
    if planning:
        from sbtui.agent.planner import LocalPlanner

        return LocalPlanner()
    from sbtui.agent.local import LocalProvider

    return LocalProvider()


def open_chosen(settings: Settings, tried: set[str]) -> tuple[Provider, str]:
    """The session's provider or, if it is not ready and failover is on, the next one with the reason."""
    try:
        return open_model(settings.provider, settings.model, settings.chat_mode == "plan"), ""
    except ProviderError as error:
        failed = describe_model(settings)
        if not (provider := next_provider(settings, failed, tried, failed.on_device)):
            raise
        return provider, f"{error}\n{failover_notice(failed, provider.capabilities)}"


def open_on_device(settings: Settings) -> Provider:
    """The best that may read private notes: an on-device entry of the failover list, else Ollama, else `local`."""
    providers = _openable([*settings.failover_providers, "ollama", catalog.LOCAL.provider], set())
    return next(provider for provider in providers if provider.capabilities.on_device)


def next_provider(settings: Settings, failed: Capabilities, tried: set[str], on_device: bool) -> Provider | None:
    """The next ready entry of the failover list, if failover is on."""
    for provider in _openable(settings.failover_providers if settings.failover else [], tried):
        record = provider.capabilities
        if (record.provider, record.model) != (failed.provider, failed.model) and (record.on_device or not on_device):
            return provider
    return None


def failover_notice(failed: Capabilities, chosen: Capabilities) -> str:
    return f"{failed.provider} failed, so this turn goes on with {chosen.provider} ({chosen.model})."


def idle_controls(choices: Values, model: Capabilities) -> list[str]:
    """A warning for each thing that the user asked for and this model cannot do."""
    if not model.ready:
        return []
    warnings = []
    if choices.get("think_level", "off") != "off" and not model.reasoning:
        warnings.append(f"The think level has no effect: {model.model} has no reasoning control.")
    if not model.tools:
        warnings.append(f"{model.model} cannot call tools, so it answers from the retrieved passages alone.")
    if choices.get("web", "off") != "off" and (not model.tools or model.provider == catalog.LOCAL.provider):
        warnings.append(f"The web mode has no effect: {model.model} cannot search the web.")
    return warnings


def _openable(entries: list[str], tried: set[str]) -> Iterator[Provider]:
    for entry in entries:
        if entry not in tried:
            tried.add(entry)
            name, _, model = entry.partition("/")
            with suppress(ProviderError):
                yield open_model(name, model or None)
