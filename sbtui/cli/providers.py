"""`sb providers`."""

import sys

import click

from sbtui.cli.output import json_option, report
from sbtui.core.config import load_settings
from sbtui.providers.overview import list_models, list_providers, provider_health


@click.group()
def providers() -> None:
    """See which model providers there are, and whether they work."""


@providers.command("list")
@click.argument("matching", default="")
@json_option
def list_(matching: str, as_json: bool) -> None:
    """List the providers and what each can do. MATCHING is part of a name, or an ability such as `tools`."""
    report(list_providers(matching), "providers.matrix", as_json)


@providers.command()
@click.argument("names", nargs=-1)
@json_option
def health(names: tuple[str, ...], as_json: bool) -> None:
    """Check that providers are up and take their keys. Fails if one in NAMES, or else the default, does not."""
    result = provider_health(list(names))
    report(result, "providers.health", as_json)
    needed = names or [load_settings().provider]
    if any(record.provider in needed and not record.ready for record in result.providers):
        sys.exit(1)


@providers.command()
@click.argument("name", required=False)
@json_option
def models(name: str | None, as_json: bool) -> None:
    """List the models of a provider, or of the default one."""
    report(list_models(name or load_settings().provider), "providers.models", as_json)
