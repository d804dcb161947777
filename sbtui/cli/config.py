"""`sb config`."""

import json
import re
from typing import Any

import click

from sbtui.cli.output import json_option
from sbtui.core.config import config_path, keys_of, load_settings, parse_setting, variable_values
from sbtui.core.errors import SbError, UsageError
from sbtui.core.text import did_you_mean, visible
from sbtui.views.config import as_typed, flattened

_PASSWORD = re.compile(r'(://[^/:"\\]*:)[^/"\\]*@')
"""In an address."""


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

    _check_names(key, value)
    save_setting(key, value)
    # Read back, so that a secret is shown masked.
    try:
        saved = _setting(key)
    except SbError as error:
        raise SbError(f"{key} was saved, but another setting is wrong.\n{error}") from None
    if key.startswith("privacy"):
        from sbtui.notes.generated import check_all_pages

        check_all_pages()
    overridden = (
        f", but a variable overrides it: {as_typed(saved)}" if _is_overridden(key) else f" to {as_typed(saved)}"
    )
    _print({"key": key, "value": saved}, f"{key} set{overridden}", as_json)


@config.command()
@json_option
def path(as_json: bool) -> None:
    """Show where the config file is."""
    _print({"path": str(config_path())}, str(config_path()), as_json)


def _check_names(key: str, value: str) -> None:
    """A name that nothing has would be saved without a word, and then stop every chat."""
    from sbtui.agent.profiles import load_profile
    from sbtui.providers.endpoint import check_name

    given = parse_setting(keys_of(key), value, origin="Not saved").get(key)
    match key:
        case "provider":
            check_name(value)
        case "failover_providers" if given:
            for entry in given:
                check_name(entry.partition("/")[0])
        case "agent_profile":
            load_profile(value)
        case "tool_sets" if given:
            from sbtui.tools.sets import check_tool_sets

            check_tool_sets(given)


def _setting(key: str) -> Any:
    value: Any = (values := _shown_settings())
    for part in keys_of(key):
        if not isinstance(value, dict) or part not in value:
            raise UsageError(f"There is no setting {key}.{did_you_mean(key, flattened(values))}")
        value = value[part]
    return value


def _is_overridden(key: str) -> bool:
    return key in flattened(variable_values())


def _shown_settings() -> dict[str, Any]:
    shown: dict[str, Any] = json.loads(_PASSWORD.sub(r"\1<hidden>@", load_settings().model_dump_json()))
    return shown


def _print(data: dict[str, Any], text: str, as_json: bool) -> None:
    print(json.dumps(data, ensure_ascii=False) if as_json else visible(text))
