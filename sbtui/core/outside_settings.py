"""The settings of what `sb` can reach outside itself."""

import re
from typing import Annotated

from pydantic import AliasChoices, BeforeValidator, Field, PlainSerializer

from sbtui.core.model import Strict

HIDDEN = "<hidden>"
VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
"""`${NAME}` or `${NAME:-default}`."""
_CREDENTIALS_IN_ADDRESS = re.compile(r"(?<=//)[^/@]+(?=@)|(?<=\?).+")


def shown_address(url: str) -> str:
    """Without the parts where a key may stand."""
    return _CREDENTIALS_IN_ADDRESS.sub(HIDDEN, url)


def _as_text(value: object) -> object:
    """YAML reads a bare `8080` or `true` as something else."""
    return str(value).lower() if isinstance(value, bool | int | float) else value


def _as_hosts(value: object) -> object:
    if str(value).lower() in ("true", "false"):
        return ["*"] if str(value).lower() == "true" else []
    return [value] if isinstance(value, str) else value


# Whatever is shown or stored is dumped as JSON; the settings themselves are merged as Python values.
Word = Annotated[str, BeforeValidator(_as_text)]
Secret = Annotated[Word, PlainSerializer(lambda _: HIDDEN, when_used="json")]
Address = Annotated[str, PlainSerializer(shown_address, when_used="json")]


class WebSearchSettings(Strict):
    backend: str = Field("ddgs", description="ddgs, searxng, or a search service that litellm knows")
    url: Address = ""


class WebFetchSettings(Strict):
    allow_private: Annotated[list[str], BeforeValidator(_as_hosts)] = Field(
        [], description="host names, addresses or networks; `*` for all"
    )


class Connector(Strict):
    base_url: Address = ""
    key_env: str = ""
    header: str = "Authorization"
    scheme: str | None = Field(None, description="what precedes the key; Bearer in an Authorization header")
    description: str = ""


class McpServer(Strict):
    type: str = Field("", description="as other programs write it; `command` or `url` decides")
    command: str = ""
    args: list[Word] = []
    env: dict[str, Secret] = {}
    url: Address = ""
    headers: dict[str, Secret] = {}
    enabled: bool = True
    wait_s: float = Field(4, ge=0, description="how long turns wait for it to start")
    timeout_s: float = Field(120, gt=0, description="how long it may take to answer")


class OutsideSettings(Strict):
    web_search: WebSearchSettings = Field(default_factory=WebSearchSettings)
    web_fetch: WebFetchSettings = Field(default_factory=WebFetchSettings)
    connectors: dict[str, Connector] = {}
    mcp_servers: dict[str, McpServer] = Field({}, validation_alias=AliasChoices("mcp_servers", "mcpServers"))
