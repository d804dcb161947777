"""Commands that list and switch providers and models."""

from dataclasses import replace

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model, idle_controls
from sbtui.commands.outcome import Choice, Outcome, pick, plain, say
from sbtui.core.config import file_values, load_settings
from sbtui.core.errors import SbError, UsageError
from sbtui.providers.capabilities import Capabilities
from sbtui.providers.catalog import LOCAL
from sbtui.providers.overview import check_provider, doubt_about, list_models, list_providers
from sbtui.store.sessions import last_model
from sbtui.views import providers as views


def provider(chat: Chat, line: str) -> Outcome:
    words = line.split()
    names = [word for word in words if word != "--default"]
    if not names:
        return pick("Provider", [_provider_choice(chat, record) for record in list_providers().providers])
    if len(names) > 2:
        raise UsageError("/provider takes a name and perhaps a model: /provider openai gpt-4o")
    name, model = _as_known(names[0]), names[1] if len(names) > 1 else None
    record = _switch(chat, check_provider(name, model, last_used=last_model(name)))
    done = f"Provider set to {name} ({record.model})"
    if "--default" in words:
        make_default(record.provider, record.model)
        return say(f"{done}, and saved as the default", *_warnings(chat, record))
    outcome = say(done, *_warnings(chat, record))
    return replace(outcome, offer=Choice("make it the default", f"/provider {name} {record.model} --default"))


def model(chat: Chat, name: str) -> Outcome:
    if not name:
        known = list_models(chat.settings.provider).models
        return pick("Model", [Choice(one, f"/model {one}", current=one == chat.session.model) for one in known])
    record = _switch(chat, check_provider(chat.settings.provider, name))
    return say(f"Model set to {record.model}", *_warnings(chat, record))


def providers(chat: Chat, line: str) -> Outcome:
    found = list_providers(line.replace("--json", "").strip(), describe_model(chat.settings))
    return Outcome(plain(found.model_dump_json()) if "--json" in line else views.matrix(found))


def models(chat: Chat, name: str) -> Outcome:
    return Outcome(views.models(list_models(_as_known(name) or chat.settings.provider)))


def make_default(name: str, model_name: str) -> None:
    from sbtui.core.config_edit import save_setting

    # Under its provider, the model gives way to SB_<PROVIDER>_MODEL, and stays behind when the provider changes.
    if name != LOCAL.provider:
        save_setting(f"providers.{name}.model", model_name)
    if file_values().get("model"):
        save_setting("model", "null")
    save_setting("provider", name)


def _as_known(name: str) -> str:
    """Only a provider that the config adds can have capitals."""
    return name if name in load_settings().providers else name.lower()


def _switch(chat: Chat, record: Capabilities) -> Capabilities:
    if not record.ready:
        raise SbError(f"Nothing changed. {record.setup}")
    chat.choose(provider=record.provider, model=record.model)
    return record


def _warnings(chat: Chat, record: Capabilities) -> list[str]:
    return [doubt_about(record), *chat.unsaid(idle_controls(chat.session.choices, record))]


def _provider_choice(chat: Chat, record: Capabilities) -> Choice:
    detail = record.model if record.ready else "not set up"
    return Choice(record.provider, f"/provider {record.provider}", detail, record.provider == chat.settings.provider)
