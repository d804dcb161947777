"""`sb config`."""

import json
from typing import Any

import click

from sbtui.cli.output import json_option
from sbtui.core.config import config_path, load_settings, variable_values
from sbtui.core.errors import UsageError
from sbtui.core.text import did_you_mean, visible
from sbtui.views.config import as_typed, flattened


@click.group()
def config() -> None:
    """Show and change the settings."""


@config.command()
@json_option
def show(as_json: bool) -> None:
    """Show every setting, as the config file and the SB_ variables leave it."""
    values = _shown_settings()
    _print(values, "\n".join(f"{name}: {value}" for name, value in flattened(values).items()), as_json)


@config.command()
@click.argument("key")
@json_option
def get(key: str, as_json: bool) -> None:
    """Show one setting, such as embedding.model."""
    value = _setting(key)
    _print({"key": key, "value": value}, as_typed(value), as_json)


@config.command("set")
@click.argument("key")
@click.argument("value")
@json_option
def set_value(key: str, value: str, as_json: bool) -> None:
    """Save one setting in the config file. Write a list as '["one", "two"]'."""
    from sbtui.core.config_edit import save_setting

    save_setting(key, value)
    # Read back, so that a secret is shown masked.
    saved = _setting(key)
    overridden = (
        f", but a variable overrides it: {as_typed(saved)}" if _is_overridden(key) else f" to {as_typed(saved)}"
    )
    _print({"key": key, "value": saved}, f"{key} set{overridden}", as_json)


@config.command()
@json_option
def path(as_json: bool) -> None:
    """Show where the config file is."""
    _print({"path": str(config_path())}, str(config_path()), as_json)


def _setting(key: str) -> Any:
    value: Any = (values := _shown_settings())
    for part in key.split("."):
        if not isinstance(value, dict) or part not in value:
            raise UsageError(f"There is no setting {key}.{did_you_mean(key, flattened(values))}")
        value = value[part]
    return value


def _is_overridden(key: str) -> bool:
    return key in flattened(variable_values())


def _shown_settings() -> dict[str, Any]:
    return load_settings().model_dump(mode="json")


def _print(data: dict[str, Any], text: str, as_json: bool) -> None:
    print(json.dumps(data, ensure_ascii=False) if as_json else visible(text))
