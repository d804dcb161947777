"""Commands that change a setting of the session. Given no value, each opens a picker."""

from sbtui.agent.chat import Chat
from sbtui.agent.choices import lasting
from sbtui.agent.models import describe_model, idle_controls
from sbtui.agent.profiles import load_profile, profile_files
from sbtui.commands.outcome import Choice, Outcome, pick, say
from sbtui.core.config import Values
from sbtui.core.errors import SbError, UsageError
from sbtui.core.settings import TurnSettings

CHAT_MODES = {
    "ask": "answer from the notes",
    "plan": "plan, changing nothing",
    "decide": "weigh options against earlier decisions",
    "reflect": "review recent notes and work",
    "execute": "act",
    "brief": "a short digest",
}
PERMISSION_MODES = {
    "plan": "only read",
    "ask": "ask before each change",
    "auto_edit": "edit files freely, ask for the rest",
    "bypass": "ask only before deleting or pushing",
}
CEILINGS = {
    "read_only": "ceiling: nothing but reading",
    "safe": "ceiling: writes stay in the roots, commands in the sandbox",
    "full": "ceiling: no sandbox",
}
WEB_MODES = {"off": "no web tools", "auto": "the model may ask to search", "on": "searching needs no approval"}
THINK_LEVELS = dict.fromkeys(("off", "low", "medium", "high"), "")
# What Shift+Tab steps through.
MODE_CYCLE = {"ask": "ask", "plan": "ask", "execute": "auto_edit"}
_SHORT_NAMES = {"web": "web", "top_k": "top_k", "think_level": "think", "max_steps": "steps", "timeout_s": "timeout"}


def agent(chat: Chat, name: str) -> Outcome:
    if not name:
        return pick("Agent profile", list(filter(None, (_profile_choice(chat, known) for known in profile_files()))))
    chat.choose(agent_profile=name)
    defaults = chat.profile.defaults
    kept = [key for key in _SHORT_NAMES if getattr(chat.settings, key) != getattr(defaults, key)]
    return say(
        f"Agent profile set to {name} ({_listed(defaults, list(_SHORT_NAMES))})",
        f"Your own settings stay: {_listed(chat.settings, kept)}" if kept else "",
    )


def mode(chat: Chat, value: str) -> Outcome:
    return _set(chat, "/mode", "Chat mode", "chat_mode", CHAT_MODES, value)


def web(chat: Chat, value: str) -> Outcome:
    return _set(chat, "/web", "Web mode", "web", WEB_MODES, value)


def think(chat: Chat, value: str) -> Outcome:
    return _set(chat, "/think", "Think level", "think_level", THINK_LEVELS, value)


def top_k(chat: Chat, value: str) -> Outcome:
    if not value:
        return pick("Top-k", _choices("/topk", dict.fromkeys(("4", "8", "12", "20", "40"), ""), chat.settings.top_k))
    chat.choose(top_k=int(value) if value.isdecimal() and len(value) < 9 else value)
    return say(f"Top-k set to {chat.settings.top_k}")


def permissions(chat: Chat, line: str) -> Outcome:
    if not line:
        modes = _choices("/permissions", PERMISSION_MODES, chat.settings.permission_mode)
        return pick("Permissions", modes + _choices("/permissions", CEILINGS, chat.settings.approval_mode))
    values: Values = {}
    for word in line.lower().replace("-", "_").split():
        _check(word, PERMISSION_MODES | CEILINGS, "/permissions")
        values["approval_mode" if word in CEILINGS else "permission_mode"] = word
    _choose(chat, values)
    return say(
        *(f"{name.replace('_', ' ').capitalize()} set to {value}" for name, value in values.items()),
        "Plan mode stays read-only until you leave it with /mode." if chat.settings.chat_mode == "plan" else "",
    )


def cycle_mode(chat: Chat) -> None:
    """Ask, then Plan, then Execute."""
    modes = list(MODE_CYCLE)
    current = modes.index(chat.settings.chat_mode) if chat.settings.chat_mode in modes else 0
    following = modes[(current + 1) % len(modes)]
    chat.choose(chat_mode=following, permission_mode=MODE_CYCLE[following])


def _set(chat: Chat, command: str, title: str, setting: str, options: dict[str, str], value: str) -> Outcome:
    if not value:
        return pick(title, _choices(command, options, getattr(chat.settings, setting)))
    _check(value.lower(), options, command)
    _choose(chat, {setting: value.lower()})
    warnings = idle_controls({setting: value.lower()}, describe_model(chat.settings))
    return say(f"{title} set to {value.lower()}", *chat.unsaid(warnings))


def _choose(chat: Chat, values: Values) -> None:
    """A script ends after its one command, so there a setting that would not come back is refused, not confirmed."""
    kept = values if chat.can_ask else lasting(values)
    if flags := [f"--{name.replace('_', '-')} {value}" for name, value in values.items() if name not in kept]:
        raise UsageError(f"A mode looser than the config's ends with its run. Give each run {' '.join(flags)}.")
    chat.choose(**values)


def _check(value: str, options: dict[str, str], command: str) -> None:
    if value not in options:
        raise UsageError(f"{command} takes one of {', '.join(options)}; not {value}.")


def _choices(command: str, options: dict[str, str], current: object) -> list[Choice]:
    return [Choice(value, f"{command} {value}", detail, value == str(current)) for value, detail in options.items()]


def _profile_choice(chat: Chat, name: str) -> Choice | None:
    try:
        return Choice(name, f"/agent {name}", load_profile(name).description, name == chat.settings.agent_profile)
    except SbError:
        # Choosing it by name says what is wrong with it.
        return None


def _listed(settings: TurnSettings, keys: list[str]) -> str:
    shown = {key: f"{settings.timeout_s:g}s" if key == "timeout_s" else getattr(settings, key) for key in keys}
    return ", ".join(f"{_SHORT_NAMES[key]}={value}" for key, value in shown.items())
