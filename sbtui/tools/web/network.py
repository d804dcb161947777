"""The one way in which a tool makes an HTTP request: only to checked addresses, and never past what was approved."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import cache
from ssl import SSLContext
from urllib.request import getproxies, proxy_bypass

import httpx

from sbtui import __version__
from sbtui.core import limits
from sbtui.core.errors import SbError
from sbtui.core.text import shorten
from sbtui.policy.addresses import is_public, may_reach

PAGE_BYTES = 10 * limits.MB
MOST_REDIRECTS = 10
CONNECT_S = 10
HEADERS = {"user-agent": f"SecondBrain/{__version__}", "accept": "*/*", "accept-encoding": "gzip"}


@dataclass(frozen=True)
class Request:
    url: httpx.URL
    allow_private: Sequence[str]
    method: str = "GET"
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes | None = None
    limit: int = PAGE_BYTES
    timeout_s: float = 30
    within: Callable[[httpx.URL], bool] = lambda _: True
    """Narrows further where a redirect may lead."""


@dataclass(frozen=True)
class Reply:
    url: httpx.URL
    response: httpx.Response
    body: bytes

    @property
    def status(self) -> str:
        return f"{self.response.status_code} {self.response.reason_phrase}".strip()

    @property
    def media_type(self) -> str:
        return str(self.response.headers.get("content-type", "")).partition(";")[0].strip().lower()

    def text(self) -> str:
        from charset_normalizer import from_bytes

        if self.response.charset_encoding:
            return self.body.decode(self.response.encoding or "utf-8", errors="replace")
        if (match := from_bytes(self.body).best()) is None:
            raise SbError(f"The answer is not text but {self.media_type or 'binary data'}.")
        return str(match)


def parse_url(text: str) -> httpx.URL:
    """An address as it will be requested, without its fragment."""
    try:
        url = httpx.URL(text.strip()).copy_with(fragment=None)
        valid = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid:
        raise SbError(f"{shorten(text, 200)} is not a web address. Give a whole one, starting with https://.")
    if url.userinfo:
        raise SbError("An address may not hold a user name or password.")
    return url.copy_with(raw_path=url.raw_path)


def host_of(url: httpx.URL) -> str:
    """What an approval covers: the host in ASCII, so that look-alike letters show, with any unusual port."""
    return url.netloc.decode()


def check_literal(url: httpx.URL, allow_private: Sequence[str]) -> None:
    """Refuses what can be refused before an approval. Looking a name up would already send it."""
    with suppress(ValueError):
        _check(url, [url.host], allow_private)


async def send(request: Request) -> Reply:
    url = request.url
    try:
        async with asyncio.timeout(request.timeout_s):
            for _ in range(MOST_REDIRECTS):
                reply = await _send_once(request, url)
                if not reply.response.has_redirect_location or request.method not in ("GET", "HEAD"):
                    return reply
                url = _redirected(request, url, reply.response.headers["location"])
    except (TimeoutError, httpx.TimeoutException):
        raise SbError(f"{host_of(url)} did not answer in time.") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        raise SbError(f"The request to {host_of(url)} failed: {str(error) or type(error).__name__}") from None
    raise SbError(f"{request.url} redirects more than {MOST_REDIRECTS} times.")


def _redirected(request: Request, url: httpx.URL, location: str) -> httpx.URL:
    onward = parse_url(str(url.join(location)))
    check_literal(onward, request.allow_private)
    downgrade = (url.scheme, onward.scheme) == ("https", "http")
    if host_of(onward) != host_of(url) or downgrade or not request.within(onward):
        raise SbError(f"{url} redirects to {onward}\nThis call does not cover that address. Ask for it in a new one.")
    return onward


async def _send_once(request: Request, url: httpx.URL) -> Reply:
    name = url.raw_host.decode()
    proxies = {} if proxy_bypass(name) else getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    try:
        found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except socket.gaierror:
        if not proxy:
            raise SbError(f"{name} was not found. Check the address and the network.") from None
        found = []  # on some networks only the proxy can look names up
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    _check(url, addresses, request.allow_private)
    if proxy and all(map(is_public, addresses)):
        return await _exchange(request, url, name, proxy if "://" in proxy else f"http://{proxy}")
    # The connection goes to an address that was checked: asked again, the name might give another.
    for address in addresses[:-1]:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await _exchange(request, url, address)
    return await _exchange(request, url, addresses[-1])


def _check(url: httpx.URL, addresses: list[str], allow_private: Sequence[str]) -> None:
    if not all(may_reach(url.host, address, allow_private) for address in addresses):
        raise SbError(
            f"{url.host} is a private or local address, so it was not contacted. "
            "The user can allow it under web_fetch.allow_private."
        )


async def _exchange(request: Request, url: httpx.URL, address: str, proxy: str | None = None) -> Reply:
    outgoing = httpx.Request(
        request.method,
        url.copy_with(host=address),
        headers=HEADERS | request.headers | {"host": host_of(url)},
        content=request.body,
        extensions={"timeout": {"connect": CONNECT_S}} | ({} if proxy else {"sni_hostname": url.raw_host.decode()}),
    )
    transport = httpx.AsyncHTTPTransport(verify=await asyncio.to_thread(_certificates), proxy=proxy)
    async with transport, aclosing(await transport.handle_async_request(outgoing)) as response:
        unread = response.has_redirect_location or request.method == "HEAD"
        return Reply(url, response, b"" if unread else await _body(response, request.limit))


async def _body(response: httpx.Response, limit: int) -> bytes:
    # One round of gzip grows a chunk a thousandfold at most; other codings have no such bound.
    if (coding := response.headers.get("content-encoding", "identity").lower()) not in ("identity", "gzip", "deflate"):
        raise SbError(f"The answer is packed as {coding}, which was not asked for.")
    too_big = SbError(f"The answer is over the limit of {limit // limits.MB} MB.")
    if int(response.headers.get("content-length", 0)) > limit:
        raise too_big
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            raise too_big
    return bytes(body)


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()
