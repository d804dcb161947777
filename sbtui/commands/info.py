"""Commands that show something of the session, and those that only the door can carry out."""

from collections import defaultdict
from pathlib import Path

from sbtui.agent.chat import Chat
from sbtui.agent.models import describe_model
from sbtui.agent.project import linked_project
from sbtui.commands.outcome import Outcome, plain, say
from sbtui.core.errors import SbError
from sbtui.core.settings import TurnSettings
from sbtui.core.text import counted
from sbtui.providers.capabilities import Capabilities
from sbtui.store import history
from sbtui.views import reply
from sbtui.views.config import flattened
from sbtui.views.lines import Lines


def status(chat: Chat, _: str) -> Outcome:
    session, chosen, model = chat.session, chat.settings, describe_model(chat.settings)
    return _labelled(
        {
            "Session": f"{session.id} ({session.title})" if session.title else session.id,
            "Provider": f"{chosen.provider} ({model.model})",
            "Profile": chosen.agent_profile,
            "Project": project.name if (project := linked_project(chosen.project)) else "none",
            "Chat mode": chosen.chat_mode,
            "Web mode": chosen.web,
            "Permission mode": chosen.permission_mode,
            "Approval mode": chosen.approval_mode,
            "Think level": chosen.think_level,
            "Top-k": chosen.top_k,
            "Tool sets": ", ".join(chosen.tool_sets),
            "Turn limits": f"steps={chosen.max_steps}, timeout={chosen.timeout_s:g}s",
            "Capabilities": _capabilities(model),
            "Used": f"{reply.tokens(session.usage.tokens)} · {reply.dollars(session.usage.cost_usd)}",
            "Folder": chat.folder,
        }
    )


def settings(chat: Chat, _: str) -> Outcome:
    model = describe_model(chat.settings)
    values = chat.settings.model_dump(include=set(TurnSettings.model_fields)) | {"model": model.model}
    return _labelled({**flattened(values), "capabilities": _capabilities(model)})


def sources(chat: Chat, _: str) -> Outcome:
    if not (last := chat.last_reply()):
        return say("There is no reply yet.")
    return say(reply.citation_list(last) or "The last reply cites nothing.")


def sent(chat: Chat, _: str) -> Outcome:
    from sbtui.notes.reach import described
    from sbtui.notes.sources import path_of

    by_provider = defaultdict[str, set[str]](set)
    for provider, file, on_device, _at in history.sent_notes(chat.session):
        where = "on this device" if on_device else "hosted"
        by_provider[f"{provider} ({where})"].add(path_of(Path(file)) or described(file))
    lines = []
    for provider, paths in by_provider.items():
        lines += [f"{provider}: {counted(len(paths), 'note')}", *(f"  {path}" for path in sorted(paths))]
    return say(*lines or ["No note has gone to any provider in this session."])


def copy(chat: Chat, _: str) -> Outcome:
    if not (last := chat.last_reply()):
        raise SbError("There is no reply to copy yet.")
    return Outcome(copy=reply.with_citations(last))


def theme(chat: Chat, name: str) -> Outcome:
    return Outcome(plain("Themes apply to the full-screen app."), theme=name)


def leave(chat: Chat, _: str) -> Outcome:
    return Outcome(exit=True)


def _capabilities(model: Capabilities) -> str:
    if not model.ready:
        return f"not ready. {model.setup}"
    return ", ".join(filter(None, ["on this device" if model.on_device else "hosted", model.abilities()]))


def _labelled(values: dict[str, object]) -> Outcome:
    return Outcome(Lines([((f"{label}: ", "dim"), (str(value), "")) for label, value in values.items()]))
