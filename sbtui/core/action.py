"""What a tool call would do, in the terms that the policy judges and an approval shows."""

from typing import Literal

from sbtui.core.model import Record

Effect = Literal["read", "edit", "command", "network", "destroy"]


class Action(Record):
    tool: str = ""
    """Filled in by the engine."""
    effect: Effect
    """`read` also covers a call that touches nothing; `destroy` is to delete, push or discard work."""
    summary: str = ""
    """One line: `Edit vault/plan.md`."""
    detail: str = ""
    """Exactly what will happen: the diff, the whole command, the address and what is sent."""
    syntax: Literal["text", "diff", "bash", "json"] = "text"
    targets: list[str] = []
    """What a saved rule must cover: absolute folders, or the command, or the host."""
    writes: list[str] = []
    """The absolute path of each file that a file tool changes."""
    in_roots: bool = True
    """Whether every file that a file tool touches is in the roots."""
    sends: bool = False
    """Whether the arguments go to another program or machine: the web, a connector, an MCP server."""
    permitted: bool = False
    """Whether a setting already answers the ask, as `web: on` does for a search."""
    always_asks: str = ""
    """If no mode or rule may answer for the user: why."""
    warning: str = ""
    version: str = ""
    """A digest of what the preview was made from. An approval holds only while the whole action is unchanged."""
