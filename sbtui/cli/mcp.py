"""`sb mcp`."""

import sys

import click

from sbtui.cli.output import notice


@click.command()
def mcp() -> None:
    """Serve your notes to other agents over MCP: read-only, and nothing private."""
    from sbtui.serve.mcp import build_server

    if sys.stdin.isatty():
        notice("This speaks MCP on standard input and output: name `sb mcp` in another agent's config. Ctrl+D ends it.")
    build_server().run()
