"""`sb serve`."""

from pathlib import Path

import click

from sbtui.cli.output import json_option, notice, report
from sbtui.store import tokens as token_store
from sbtui.store.served import DEFAULT_PORT


@click.group(invoke_without_command=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 takes any.")
@click.option("--public-url", metavar="URL", help="Where others reach this server, if by a name or through a proxy.")
@click.pass_context
def serve(context: click.Context, host: str, port: int, public_url: str | None) -> None:
    """Serve the HTTP API, share links and the app in a browser."""
    if context.invoked_subcommand:
        return
    from sbtui.serve.address import listen

    listener, address = listen(host, port, public_url)
    from sbtui.serve.running import run_server

    run_server(listener, address, notice)


@serve.group()
def tokens() -> None:
    """The bearer tokens that let people in."""


@tokens.command("create")
@click.argument("email", required=False)
@click.option("--name", default="", help="A reminder of where the token is used.")
@json_option
def create_token(email: str | None, name: str, as_json: bool) -> None:
    """Make a token for the project member EMAIL, or for yourself. It is shown only this once."""
    from sbtui.context.projects.operations import member_address
    from sbtui.serve.people import Person

    person = Person("" if email is None else member_address(email))
    made = token_store.create_token(person.member, name)
    report(made, "serve.new_token", as_json)
    if person.is_owner:
        notice("This token can do all that you can. For someone else, give their email address.")
    elif not person.projects():
        notice(f"{person.member} is in no project yet, and sees nothing until `sb projects members add`.")


@tokens.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """Show whose tokens there are."""
    report(token_store.list_tokens(), "serve.tokens", as_json)


@tokens.command("revoke")
@click.argument("token_id", metavar="ID")
@json_option
def revoke_token(token_id: str, as_json: bool) -> None:
    """End a token at once."""
    report(token_store.revoke_token(token_id), "serve.revoked_token", as_json)


@serve.group()
def shares() -> None:
    """The links that /share made."""


@shares.command("list")
@json_option
def list_shares(as_json: bool) -> None:
    """Show what is shared."""
    from sbtui.agent import sharing

    report(sharing.list_shares(), "serve.shares", as_json)


@shares.command("revoke")
@click.argument("which", metavar="ID|LINK")
@json_option
def revoke_share(which: str, as_json: bool) -> None:
    """End a link at once."""
    from sbtui.agent import sharing

    report(sharing.revoke_share(which), "serve.revoked_share", as_json)


@serve.command(hidden=True)
@click.option("--workforce", nargs=2)
def screen(workforce: tuple[str, str] | None) -> None:
    """The app, as /ui runs it for one browser tab."""
    from sbtui.cli.chat import open_chat
    from sbtui.tui.app import run_app

    run_app(open_chat(None, 0, {}, on_screen=True, folder=Path.home()), None, workforce)
