"""Profiles: `SOUL.yaml` files, built in or under `agents/<id>/` in home."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import Field

from sbtui.core.cache import cached
from sbtui.core.errors import UsageError
from sbtui.core.files import version_of
from sbtui.core.home import bundled, home_dir
from sbtui.core.model import Strict
from sbtui.core.settings import Names, TurnSettings
from sbtui.core.text import did_you_mean


class Profile(Strict):
    name: str = ""
    description: str = ""
    instructions: str = ""
    tool_sets: Names | None = None
    defaults: TurnSettings = Field(default_factory=TurnSettings)
    confirm_tools: Names = []
    enabled: bool = True


def profile_files() -> dict[str, Path]:
    """By id. The user's own replace the built-in ones."""
    folders = (bundled("ops") / "agents", home_dir() / "agents")
    return {file.parent.name: file for folder in folders for file in sorted(folder.glob("*/SOUL.yaml"))}


def load_profile(profile_id: str) -> Profile:
    files = profile_files()
    if profile_id not in files:
        hint = did_you_mean(profile_id, files) or f" Choose one of {', '.join(files)}, as in --agent general."
        raise UsageError(f"There is no agent profile named {profile_id}.{hint}")
    file = files[profile_id]
    profile = read_profile(file)
    if not profile.enabled:
        raise UsageError(f"The {profile_id} profile is switched off. Set `enabled: true` in {file}.")
    return profile


def read_profile(file: Path) -> Profile:
    return _read(file, version_of(file.stat()))


@lru_cache(maxsize=16)
def _read(file: Path, version: object) -> Profile:
    """Through the cache, since importing the YAML parser takes longer than most slash commands."""
    return Profile.model_validate(cached("profile", file, version, lambda: _parse(file)))


def _parse(file: Path) -> dict[str, Any]:
    from sbtui.core.yamlfile import load_model

    return load_model(file, Profile).model_dump(exclude_unset=True)
