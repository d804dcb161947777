"""Reads the settings from `config.yaml` and `SB_…` variables."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sbtui.core.errors import SbError
from sbtui.core.files import version_of
from sbtui.core.home import home_dir
from sbtui.core.settings import Settings

Values = dict[str, Any]


def config_path() -> Path:
    return home_dir() / "config.yaml"


def load_settings() -> Settings:
    """The settings as they are now: variables over the config file over the defaults. Shared, so never changed."""
    return _settings(_file_version(), _variables())


@lru_cache(maxsize=1)
def _settings(file_version: object, variables: object) -> Settings:
    return Settings.model_validate(merged(file_values(), variable_values()))


def file_values() -> Values:
    """Only what the user wrote in the config file."""
    return _read(config_path(), version) if (version := _file_version()) else {}


def _file_version() -> tuple[object, ...]:
    path = config_path()
    try:
        return path, version_of(path.stat())
    except FileNotFoundError:
        return ()


def _variables() -> tuple[tuple[str, str], ...]:
    return tuple((name, os.environ[name]) for name in list(os.environ) if name.startswith("SB_"))


@lru_cache(maxsize=1)
def _read(path: Path, version: object) -> Values:
    from sbtui.core.yamlfile import load_model

    return load_model(path, Settings).model_dump(exclude_unset=True)


def variable_values() -> Values:
    """Only what the user set in `SB_…` variables."""
    values: Values = {}
    for name, text in _variables():
        keys = name.removeprefix("SB_").lower().split("__")
        if keys[0] in Settings.model_fields and text:
            values = merged(values, parse_setting(keys, text, origin=name))
    return values


def keys_of(key: str) -> list[str]:
    """The parts of a dotted key. A provider's name may have a dot of its own, as `llama.cpp` has."""
    keys = key.split(".")
    return [keys[0], ".".join(keys[1:-1]), keys[-1]] if keys[0] == "providers" and len(keys) > 3 else keys


def parse_setting(keys: list[str], text: str, origin: str) -> Values:
    """One setting as typed, checked and nested under its keys. A list or a mapping is typed as JSON or YAML."""
    import yaml

    from sbtui.core.errors import describe

    try:
        value: Any = yaml.safe_load(text) if text.startswith(("[", "{")) or text == "null" else text
        for key in reversed(keys):
            value = {key: value}
        return Settings.model_validate(value).model_dump(exclude_unset=True)
    except yaml.YAMLError:
        raise SbError(f'{origin}: write a list as ["one", "two"].') from None
    except ValidationError as error:
        raise SbError(f"{origin}: {describe(error)}. `sb config show` lists the settings.") from None


def merged(base: Values, over: Values) -> Values:
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in over.items()
    }
