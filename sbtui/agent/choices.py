"""Works out a session's settings: a flag or command beats a variable, then the profile, then the config."""

import os
from functools import reduce

from pydantic import ValidationError

from sbtui.agent.profiles import Profile, load_profile
from sbtui.core.config import Values, file_values, merged, variable_values
from sbtui.core.errors import UsageError, describe
from sbtui.core.settings import Settings
from sbtui.providers.endpoint import variable_stem
from sbtui.store.sessions import Session

STRICTEST_FIRST = {
    "web": ["off", "auto", "on"],
    "permission_mode": ["plan", "ask", "auto_edit", "bypass"],
    "approval_mode": ["read_only", "safe", "full"],
}


def resolve(choices: Values) -> tuple[Settings, Profile]:
    written, variables = file_values(), variable_values()
    profile = load_profile((written | variables | choices).get("agent_profile", Settings().agent_profile))
    defaults = profile.defaults.model_dump(exclude_unset=True, exclude={"agent_profile"})
    if profile.tool_sets is not None:
        defaults["tool_sets"] = profile.tool_sets
    provider = (written | defaults | variables | choices).get("provider", "")
    if os.environ.get(f"SB_{variable_stem(provider)}_MODEL"):
        written = written | {"model": None}
    layers = [written, no_looser(defaults, written), variables, choices]
    values = reduce(_layered, layers)
    # Each layer can add a confirmation, and none can take one away.
    confirmed = {name for layer in layers for name in layer.get("confirm_tools", [])} | {*profile.confirm_tools}
    values["confirm_tools"] = sorted(confirmed)
    if values.get("chat_mode") == "plan":
        values |= {"permission_mode": "plan", "approval_mode": "read_only"}
    try:
        return Settings.model_validate(values), profile
    except ValidationError as error:
        raise UsageError(f"{describe(error)}.") from None


def _layered(below: Values, above: Values) -> Values:
    """A model belongs to its provider, so choosing another provider lets go of it."""
    if "provider" in below and above.get("provider", below["provider"]) != below["provider"]:
        below = below | {"model": None}
    return merged(below, above)


def combined(earlier: Values, later: Values) -> Values:
    """The user's choices once `later` ones are added."""
    if "provider" in later and later["provider"] != earlier.get("provider"):
        earlier = {name: value for name, value in earlier.items() if name != "model"}
    return merged(earlier, later)


def no_looser(values: Values, limits: Values) -> Values:
    """`values` without the web and permission settings that are looser than in `limits`."""
    return {
        name: value
        for name, value in values.items()
        if name not in STRICTEST_FIRST
        or name not in limits
        or STRICTEST_FIRST[name].index(value) <= STRICTEST_FIRST[name].index(limits[name])
    }


def resumed(session: Session) -> Values:
    """What comes back of a stored session's settings."""
    variables = variable_values()
    ran_on = {"provider": session.provider, "model": session.model or None} if session.message_count else {}
    if "provider" in variables or "model" in variables:
        ran_on = {}
    return lasting(ran_on | session.choices)


def lasting(choices: Values) -> Values:
    """Those that outlast a run: all, but for a mode looser than the config's."""
    default_modes = Settings().model_dump(include={"permission_mode", "approval_mode"})
    return no_looser(choices, default_modes | file_values() | variable_values())
