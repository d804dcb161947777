"""`http_request` and `download_file`, to any address or to a service that the config names."""

import asyncio
import json
import os
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import unquote

from pydantic import BeforeValidator, Field

from sbtui.core import limits
from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.model import Record, Strict
from sbtui.core.outside_settings import Connector, shown_address
from sbtui.core.settings import Settings
from sbtui.core.text import counted, did_you_mean, well_formed
from sbtui.tools.base import Output, Prepared, Tool, ToolContext
from sbtui.tools.files import writing
from sbtui.tools.outside_text import page_of, without_secrets
from sbtui.tools.paths import destination

if TYPE_CHECKING:
    from httpx import URL

    from sbtui.tools.web.network import Reply, Request

DOWNLOAD_S = 300
SHOWN_HEADERS = ("content-type", "location", "link", "retry-after", "etag")
_OWN_HEADERS = {"host", "content-length", "transfer-encoding", "accept-encoding", "connection"}
_HEADER = re.compile(r"[\w-]+: [ -~]*", re.ASCII)
Method = Annotated[Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda m: str(m).upper())]


class Addressed(Strict):
    url: str = Field(description="A whole address; with `service`, a path under its base URL")
    service: str = Field("", description="A configured service, whose key is added for you")


class HttpRequest(Addressed):
    method: Method = "GET"
    headers: dict[str, str] = {}
    body: Any = Field(None, description="Text, or an object to send as JSON", json_schema_extra={"type": "string"})
    offset: int = Field(0, ge=0, description="Characters of a GET's answer to skip")


class DownloadFile(Addressed):
    path: str = Field(description="Where to save it; the file must be new")


class ConnectorStatus(Record):
    name: str
    base_url: str
    ready: bool = True
    problem: str = ""


class ConnectorList(Record):
    connectors: list[ConnectorStatus]


def check_connectors(settings: Settings) -> ConnectorList:
    """Whether each service has its address and its key. Nothing is sent."""
    statuses = []
    for name, connector in settings.connectors.items():
        statuses.append(status := ConnectorStatus(name=name, base_url=shown_address(connector.base_url)))
        try:
            _base(name, connector)
            _key(name, connector)
        except SbError as error:
            status.ready, status.problem = False, str(error)
    return ConnectorList(connectors=statuses)


def as_prompt(settings: Settings) -> str:
    services = settings.connectors.items()
    lines = (f"- {name}: {shown_address(one.base_url)} {one.description}".rstrip() for name, one in services)
    return "\n".join(["Services for http_request and download_file:", *lines])


def _base(name: str, connector: Connector) -> "URL":
    from sbtui.tools.web.network import parse_url

    try:
        base = parse_url(connector.base_url)
    except SbError:
        base = None
    if not base or base.query:
        raise SbError(f"Set connectors.{name}.base_url to an http(s) address with no password and no query.")
    return base


def _key(name: str, connector: Connector) -> str:
    if not connector.key_env:
        return ""
    key = os.environ.get(connector.key_env, "").strip()
    if not key or not _HEADER.fullmatch(f"{connector.header}: {key}"):
        # What stands in `key_env` is not repeated unless it looks like a name, in case the key was put there.
        variable = f"${connector.key_env}" if re.fullmatch("[A-Z][A-Z0-9_]*", connector.key_env) else "the variable"
        raise SbError(f"The {name} service has no usable key. Set {variable} (connectors.{name}.key_env).")
    return key


def _is_under(url: "URL", base: "URL") -> bool:
    """Also as a server would read the path, once it has decoded it."""
    path, top = url.path.replace("\\", "/"), base.path.rstrip("/")
    climbs = any(part.partition(";")[0] == ".." for part in unquote(path).split("/"))
    return (url.scheme, url.netloc) == (base.scheme, base.netloc) and f"{path}/".startswith(f"{top}/") and not climbs


def _address(given: Addressed, settings: Settings) -> "Request":
    """The request for `given`, still without its key."""
    from sbtui.tools.web.network import Request, check_literal, parse_url

    if not given.service:
        request = Request(parse_url(given.url), settings.web_fetch.allow_private)
        check_literal(request.url, request.allow_private)
        return request
    if given.service not in settings.connectors:
        raise SbError(f"There is no service named {given.service}.{did_you_mean(given.service, settings.connectors)}")
    base = _base(given.service, settings.connectors[given.service])
    _key(given.service, settings.connectors[given.service])
    whole = re.match(r"(?i)https?://", given.url)
    url = parse_url(given.url if whole else f"{str(base).rstrip('/')}/{given.url.lstrip('/')}")
    if not _is_under(url, base):
        raise SbError(f"That address is not under {base}, so it is not part of the {given.service} service.")
    return Request(url, [base.host], within=lambda onward: _is_under(onward, base))


async def _send(request: "Request", service: str, settings: Settings) -> tuple["Reply", list[str]]:
    """The reply, and the key that it must not be allowed to give away."""
    from sbtui.tools.web.network import send

    if not service or not (key := _key(service, connector := settings.connectors[service])):
        return await send(request), []
    header = connector.header.lower()
    scheme = connector.scheme if connector.scheme is not None else "Bearer" * (header == "authorization")
    try:
        return await send(replace(request, headers=request.headers | {header: f"{scheme} {key}".strip()})), [key]
    except SbError as error:
        raise SbError(without_secrets(str(error), [key])) from None


def _with_key(service: str, settings: Settings) -> list[str]:
    return [f"with the key of the {service} service"] if service and settings.connectors[service].key_env else []


def _prepare_request(given: HttpRequest, context: ToolContext) -> Prepared:
    from sbtui.tools.web.network import host_of

    headers = {name.lower(): value.strip() for name, value in given.headers.items()}
    for name, value in headers.items():
        if name in _OWN_HEADERS or not _HEADER.fullmatch(f"{name}: {value}"):
            raise SbError(f"The header {name} cannot be set to that.")
    if given.offset and given.method != "GET":
        raise SbError("`offset` would send the request again, so it is only for GET.")
    body = given.body if isinstance(given.body, str | None) else json.dumps(given.body, ensure_ascii=False)
    if body and body.lstrip().startswith(("{", "[")):
        headers.setdefault("content-type", "application/json")
    request = replace(
        _address(given, context.settings), method=given.method, headers=headers, body=body.encode() if body else None
    )
    host = host_of(request.url)
    head = [f"{given.method} {request.url}", *_with_key(given.service, context.settings)]
    head += [f"{name}: {value}" for name, value in headers.items()]
    action = Action(
        effect="destroy" if given.method == "DELETE" else "network",
        summary=f"Send a {given.method} request to {host}",
        detail="\n".join([*head, "", body] if body else head),
        # Allowing a host to be read does not allow deleting there.
        targets=[f"DELETE {host}" if given.method == "DELETE" else host],
        sends=True,
    )

    async def run() -> Output:
        reply, keys = await _send(request, given.service, context.settings)
        return await asyncio.to_thread(_answer, reply, keys, given, context.room)

    return Prepared(action, run)


def _answer(reply: "Reply", keys: list[str], given: HttpRequest, room: int) -> Output:
    def safe(text: str) -> str:
        return well_formed(without_secrets(text, keys))

    try:
        text = reply.text() if reply.body else ""
    except SbError:
        text = f"({counted(len(reply.body), 'byte')} that are not text; download_file can save them)"
    page, more = page_of(safe(text), given.offset, room)
    if more and given.method != "GET":
        more = "The rest did not fit. The request was carried out, so do not send it again."
    headers = reply.response.headers
    about = [f"status: {reply.status}", *(f"{name}: {headers[name]}" for name in SHOWN_HEADERS if name in headers)]
    url, title = safe(str(reply.url)), safe(f"{given.method} {reply.url.host}{reply.url.path}")
    passage = Passage(kind="web", path=url, anchor=url, title=title, text=page, about=safe("\n".join(about)))
    return Output(more, safe(reply.status), [passage], failed=reply.response.is_error)


def _prepare_download(given: DownloadFile, context: ToolContext) -> Prepared:
    from sbtui.tools.web.network import host_of

    request = replace(_address(given, context.settings), limit=limits.DOCUMENT_BYTES, timeout_s=DOWNLOAD_S)
    place = destination(given.path, context)
    if os.path.lexists(place.file):
        raise SbError(f"{place.name} already exists. Choose a new name.")
    action = writing.write_action(f"Download {place.name} from {host_of(request.url)}", [place], context.folder)
    # It both reaches outside and writes, so neither auto_edit nor a rule for the folder alone may allow it.
    action.effect, action.sends, action.targets = "network", True, [host_of(request.url), *action.targets]
    action.detail = "\n".join([f"GET {request.url}", *_with_key(given.service, context.settings), f"to {place.file}"])

    async def run() -> Output:
        reply, keys = await _send(request, given.service, context.settings)
        if not reply.response.is_success:
            raise SbError(f"{request.url} answered {reply.response.status_code}, so nothing was saved.")
        if any(key.encode() in reply.body for key in keys):
            raise SbError("The file holds the service's key, so it was not saved.")
        change = writing.Change(place.file, None, reply.body)
        await asyncio.to_thread(lambda: writing.apply([change], writing.Author.of(context)))
        size = counted(len(reply.body), "byte")
        return Output(f"Saved {place.name} ({size}).", size)

    return Prepared(action, run)


http_request = Tool("http_request", "Send an HTTP request and read the answer.", HttpRequest, _prepare_request)
download_file = Tool("download_file", "Save what is at an address as a new file.", DownloadFile, _prepare_download)
