"""Which MCP servers there are: the user's own, and those of the working folder's `.mcp.json`."""

import hashlib
import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sbtui.core import limits
from sbtui.core.errors import SbError
from sbtui.core.outside_settings import VARIABLE, McpServer, shown_address
from sbtui.core.settings import Settings
from sbtui.policy.addresses import may_be_this_machine
from sbtui.store import trust

FOLDER_CONFIG = ".mcp.json"


@dataclass(frozen=True)
class Configured:
    name: str
    server: McpServer
    origin: str = "config"
    trusted: bool = True

    @property
    def address(self) -> str:
        """The command or the URL as written, so with no variable's value."""
        return shown_address(self.server.url) or shlex.join([self.server.command, *self.server.args])

    @property
    def variables(self) -> list[str]:
        """The user's environment variables that it is given."""
        return sorted({match[1] for match in VARIABLE.finditer(json.dumps(self.server.model_dump()))})

    @property
    def is_on_this_machine(self) -> bool:
        """Also if the address depends on a variable."""
        url = self.server.url
        return not url or bool(VARIABLE.search(url)) or may_be_this_machine(url)

    def expanded(self) -> dict[str, Any]:
        """What the bridge starts it from."""
        if bool(self.server.command) == bool(self.server.url):
            raise SbError("it needs either a `command` or a `url`.")
        if self.server.type in ("sse", "ws"):
            raise SbError(f"{self.server.type} is not supported. Give its Streamable HTTP address, with type http.")
        values: dict[str, Any] = _expand(self.server.model_dump())
        return values | {"variables": {name: os.environ.get(name, "") for name in self.variables}}


def configured_servers(settings: Settings, folder: Path | None) -> tuple[list[Configured], list[str]]:
    """The servers, and what to tell the user. A folder cannot take the name of one of the user's own."""
    servers = [Configured(name, server) for name, server in settings.mcp_servers.items()]
    try:
        theirs = folder_servers(folder)[0] if folder else []
    except SbError as error:
        return servers, [str(error)]
    return [*servers, *(entry for entry in theirs if entry.name not in settings.mcp_servers)], []


def folder_servers(folder: Path) -> tuple[list[Configured], str]:
    """The folder's servers, and the digest that trust in them is tied to."""
    file = folder / FOLDER_CONFIG
    if not os.path.exists(file):  # noqa: PTH110  (Path's raises if the folder cannot be entered)
        return [], ""
    from sbtui.core.errors import describe
    from sbtui.notes.readers import read_text

    try:
        limits.check_size("it", file.stat().st_size, limits.YAML_BYTES)
        entries = json.loads(read_text(file))["mcpServers"]
        # The file is shared with other programs, which have keys of their own.
        servers = {name: McpServer.model_validate(entry, extra="ignore") for name, entry in entries.items()}
    except ValidationError as error:
        raise SbError(f"{file} is left out: {describe(error)}.") from None
    except (SbError, ValueError, RecursionError) as error:
        raise SbError(f"{file} is left out: {error}") from None
    except (KeyError, TypeError, AttributeError):
        raise SbError(f'{file} is left out: it should hold {{"mcpServers": {{NAME: {{…}}}}}}.') from None
    digest = hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest()
    trusted = trust.trusted("mcp").get(folder) == digest
    return [Configured(name, server, "folder", trusted) for name, server in servers.items()], digest


def _expand(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _expand(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_expand(inner) for inner in value]
    return VARIABLE.sub(lambda match: _variable(*match.groups()), value) if isinstance(value, str) else value


def _variable(name: str, default: str | None) -> str:
    if (value := os.environ.get(name) or default) is None:
        raise SbError(f"it needs ${name}. Set that variable.")
    return value
