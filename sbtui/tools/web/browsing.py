"""`web_search` and `web_fetch`."""

import asyncio
import json
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from sbtui.core.action import Action
from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.model import Strict
from sbtui.core.outside_settings import WebSearchSettings
from sbtui.core.text import counted, shorten, well_formed
from sbtui.store.web import was_search_result
from sbtui.tools.base import Output, Prepared, Tool, ToolContext, in_thread
from sbtui.tools.outside_text import page_of

if TYPE_CHECKING:
    from sbtui.tools.web.network import Reply, Request

PAGE_CHARS = 20_000
SNIPPET_CHARS = 1500
TITLE_CHARS = 200
KEPT_PAGES = 8


class WebSearch(Strict):
    query: str = Field(min_length=1, max_length=1000)
    max_results: int = Field(8, ge=1, le=20)


class WebFetch(Strict):
    url: str
    offset: int = Field(0, ge=0, description="Characters to skip, to read on")


class Page(NamedTuple):
    url: str
    title: str
    text: str

    def passage(self, text: str) -> Passage:
        title = well_formed(shorten(self.title, TITLE_CHARS)) or self.url
        return Passage(kind="web", path=self.url, anchor=self.url, title=title, text=well_formed(text))


# By session and address. Reading on in a long page sends nothing, and its offsets hold.
_fetched: dict[tuple[str, str], Page] = {}


def _prepare_search(given: WebSearch, context: ToolContext) -> Prepared:
    from sbtui.tools.web.network import host_of, parse_url

    chosen = context.settings.web_search
    if chosen.backend == "searxng" and not chosen.url:
        raise SbError("The SearXNG instance has no address. Set it with `sb config set web_search.url URL`.")
    service = host_of(parse_url(chosen.url)) if chosen.url and chosen.backend != "ddgs" else chosen.backend
    action = Action(
        effect="network",
        summary=f"Search the web for “{shorten(given.query, 80)}”",
        detail=f"To {service}:\n{given.query}",
        targets=[service],
        sends=True,
        permitted=context.settings.web == "on",
    )
    return Prepared(action, lambda: _search(given, chosen, context.room))


async def _search(given: WebSearch, chosen: WebSearchSettings, room: int) -> Output:
    from sbtui.tools.web.network import parse_url

    if chosen.backend == "ddgs":
        results = await asyncio.to_thread(_from_ddgs, given)
    elif chosen.backend == "searxng":
        results = await _from_searxng(given, chosen.url)
    else:
        from sbtui.providers.web_search import search_with

        found = await search_with(chosen.backend, given.query, given.max_results, chosen.url)
        results = [Page(item["url"], item["title"], item["snippet"]) for item in found]
    pages: dict[str, Page] = {}
    for result in results:
        with suppress(SbError):
            url = str(parse_url(result.url))
            pages.setdefault(url, result._replace(url=url))
    width = max(min(SNIPPET_CHARS, room // given.max_results - TITLE_CHARS), 100)
    passages = [page.passage(shorten(page.text, width)) for page in pages.values()][: given.max_results]
    return Output(summary=counted(len(passages), "result"), passages=passages)


def _from_ddgs(given: WebSearch) -> list[Page]:
    from ddgs import DDGS
    from ddgs.exceptions import DDGSException

    try:
        found = DDGS(timeout=5).text(given.query, max_results=given.max_results)
    except DDGSException as error:
        if str(error) == "No results found.":
            return []
        raise SbError(f"The search failed: {shorten(str(error), 200)}\nTry later, or set web_search.backend.") from None
    return [Page(item.get("href", ""), item.get("title", ""), item.get("body", "")) for item in found]


async def _from_searxng(given: WebSearch, address: str) -> list[Page]:
    from sbtui.tools.web.network import Request, parse_url, send

    base = parse_url(address)
    url = base.copy_with(path=base.path.rstrip("/").removesuffix("/search") + "/search")
    reply = await send(Request(url.copy_merge_params({"q": given.query, "format": "json"}), [base.host]))
    if reply.response.status_code == 403:
        raise SbError("SearXNG refused to answer in JSON. Add `json` to search.formats in its settings.yml.")
    try:
        answer = json.loads(reply.body)
        pages = [Page(item["url"], item.get("title") or "", item.get("content") or "") for item in answer["results"]]
    except (ValueError, KeyError, TypeError):
        raise SbError(f"{base.host} answered {reply.status}, but not as SearXNG does. Check web_search.url.") from None
    if not pages and answer.get("unresponsive_engines"):
        raise SbError("SearXNG found nothing, and some of its engines did not answer. Try again later.")
    return pages


def _prepare_fetch(given: WebFetch, context: ToolContext) -> Prepared:
    from sbtui.tools.web.network import Request, check_literal, host_of, parse_url

    url, room = parse_url(given.url), min(context.room, PAGE_CHARS)
    key = (context.session.id, str(url))
    if given.offset and (page := _fetched.get(key)):
        return in_thread(lambda: _part(page, given.offset, room))
    request = Request(url, context.settings.web_fetch.allow_private)
    check_literal(url, request.allow_private)
    action = Action(
        effect="network",
        summary=f"Fetch a page from {host_of(url)}",
        detail=f"GET {url}",
        targets=[host_of(url)],
        sends=True,
        permitted=context.settings.web == "on" and was_search_result(context.session, str(url)),
    )

    async def run() -> Output:
        page = _fetched[key] = await _fetch(request)
        if len(_fetched) > KEPT_PAGES:
            del _fetched[next(iter(_fetched))]
        return _part(page, given.offset, room)

    return Prepared(action, run)


async def _fetch(request: "Request") -> Page:
    from sbtui.tools.web.network import send

    reply = await send(request)
    if not reply.response.is_success:
        raise SbError(f"{reply.url} answered {reply.status}.")
    try:
        page = await asyncio.to_thread(_readable, reply)
    except SbError as error:
        raise SbError(f"{reply.url} cannot be read: {error}") from None
    if not page.text.strip():
        raise SbError(f"{reply.url} has no text. It may need JavaScript.")
    return page


def _readable(reply: "Reply") -> Page:
    from sbtui.notes.readers.extracted import read_pdf
    from sbtui.notes.readers.html import read_html

    url, kind = str(reply.url), reply.media_type
    if reply.body.startswith(b"%PDF-"):
        document = read_pdf(reply.body)
        return Page(url, document.properties.get("title", [""])[0], document.text)
    if kind and not kind.startswith("text/") and not kind.endswith(("json", "xml", "yaml", "javascript")):
        raise SbError(f"it is {kind}, not text.")
    if "html" in kind or (not kind and reply.body.lstrip().startswith(b"<")):
        document = read_html(well_formed(reply.text()))
        return Page(url, document.title, document.text)
    return Page(url, "", reply.text().replace("\r\n", "\n"))


def _part(page: Page, offset: int, room: int) -> Output:
    text, more = page_of(page.text, offset, room)
    passage = page.passage(text)
    return Output(more, passage.title, [passage])


web_search = Tool(
    "web_search", "Search the web. Put nothing confidential in the query.", WebSearch, _prepare_search, "side by side"
)
web_fetch = Tool("web_fetch", "Read a web page or an online PDF as text.", WebFetch, _prepare_fetch, "side by side")
