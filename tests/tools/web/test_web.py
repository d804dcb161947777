import gzip
import socket
import ssl
import subprocess
from contextlib import closing

import pytest

from sbtui.agent.approvals import decide
from sbtui.tools.web import network
from tests.support.chats import open_chat
from tests.support.outside import configure
from tests.support.website import Website

PAGE = "<title>Tides</title><nav>Menu</nav><script>x()</script><h1>Tides</h1><p>High water is at 06:40.</p>"


@pytest.fixture(autouse=True)
def engine(monkeypatch):
    """Stands in for ddgs, and keeps every request on this machine."""

    class Engine:
        results, queries = [], []

        def __init__(self, timeout):
            pass

        def text(self, query, max_results):
            self.queries.append(query)
            if isinstance(self.results, Exception):
                raise self.results
            return self.results

    monkeypatch.setattr("ddgs.DDGS", Engine)
    monkeypatch.setattr(network, "getproxies", dict)
    configure(web_fetch={"allow_private": ["127.0.0.1"]})
    return Engine


def resolving(monkeypatch, name, *answers):
    """Makes `name` resolve to each of `answers` in turn."""
    real, left = socket.getaddrinfo, list(answers)

    def look_up(host, *arguments, **options):
        if host in (name, name.encode()):
            host = left.pop(0) if len(left) > 1 else left[0]
        return real(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


async def test_with_the_web_off_there_are_no_web_tools(call, engine, model_server):
    done = await call(open_chat(), "web_search", query="tides")
    assert done.status == "error" and not engine.queries
    assert not [tool for tool in model_server.bodies[0]["tools"] if tool["function"]["name"].startswith("web_")]


async def test_auto_asks_before_a_search_and_a_no_sends_nothing(call, engine):
    done = await call(open_chat(web="auto"), "web_search", approve=False, query="tides in May")
    assert done.status == "denied" and not engine.queries
    assert "tides in May" in done.asked[0].detail


async def test_on_searches_unasked_and_the_results_are_web_citations(call, engine):
    engine.results = [
        {"title": "Tides", "href": "https://tides.example/a#top", "body": "High water is at 06:40."},
        {"title": "Again", "href": "https://tides.example/a", "body": ""},
        {"title": "Script", "href": "javascript:alert(1)", "body": ""},
    ]
    done = await call(open_chat(web="on"), "web_search", approve=None, reply="It is at 06:40 [1].", query="tides")
    [citation] = done.events.end.citations
    assert done.passages == [citation.passage]
    assert (citation.status, citation.passage.kind, citation.passage.path) == ("ok", "web", "https://tides.example/a")


async def test_a_failed_search_is_an_error_and_an_empty_one_is_not(call, engine):
    from ddgs.exceptions import DDGSException

    engine.results = DDGSException("No results found.")
    assert (await call(open_chat(web="on"), "web_search", query="x")).status == "ok"
    engine.results = DDGSException("429 Ratelimit")
    assert "Ratelimit" in (await call(open_chat(web="on"), "web_search", query="x")).content


async def test_only_this_sessions_result_pages_need_no_approval(call, engine, site):
    url = site.page("/tides", PAGE)
    engine.results = [{"title": "Tides", "href": url, "body": ""}]
    chat = open_chat(web="on")
    await call(chat, "web_search", query="tides")
    done = await call(chat, "web_fetch", approve=None, url=url + "#today")
    assert (done.passages[0].title, done.passages[0].text.strip()) == ("Tides", "# Tides\n\nHigh water is at 06:40.")
    assert (await call(chat, "web_fetch", approve=False, url=url + "?notes=leak")).asked[0].targets == [site.host]
    assert (await call(open_chat(web="on"), "web_fetch", approve=False, url=url)).status == "denied"
    chat.choose(web="auto")
    assert (await call(chat, "web_fetch", approve=False, url=url)).status == "denied"
    assert len(site.requests) == 1


async def test_after_a_private_note_even_a_permitted_search_asks(call, engine):
    chat = open_chat(provider="ollama", web="on", permission_mode="bypass")
    await call(chat, "read_file", path="notes/people/quokka-pay.md")
    done = await call(chat, "web_search", approve=False, query="MARKER")
    assert "MARKER" in done.asked[0].detail and not engine.queries


async def test_searxng_is_asked_for_json_and_says_how_to_enable_it(call, site):
    configure(web_search={"backend": "searxng", "url": site.url + "/sx/"})
    site.page("/sx/search", {"results": [{"title": "Tides", "url": "https://tides.example/", "content": "06:40"}]})
    done = await call(open_chat(web="on"), "web_search", query="high & low")
    assert [passage.text for passage in done.passages] == ["06:40"]
    assert site.requests[0].path == "/sx/search?q=high+%26+low&format=json"
    site.page("/sx/search", "no", status=403)
    assert "search.formats" in (await call(open_chat(web="on"), "web_search", query="x")).content


async def test_a_litellm_service_gets_its_key_and_the_model_does_not(call, site, monkeypatch, model_server):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-0123456789")
    monkeypatch.setenv("TAVILY_API_BASE", site.url)
    configure(web_search={"backend": "tavily"})
    site.page("/search", {"results": [{"title": "Tides", "url": "https://tides.example/", "content": "06:40"}]})
    done = await call(open_chat(web="on"), "web_search", query="tides")
    assert [passage.text for passage in done.passages] == ["06:40"]
    assert site.requests[0].headers["authorization"] == "Bearer tvly-0123456789"
    site.page("/search", {"error": "bad key tvly-0123456789"}, status=401)
    assert "bad key" in (await call(open_chat(web="on"), "web_search", query="tides")).content
    assert "tvly-0123456789" not in model_server.everything_received


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "wiki.example", "2130706433", "[::ffff:127.0.0.1]"])
async def test_loopback_is_refused_however_it_is_written(call, site, host, monkeypatch):
    configure()
    resolving(monkeypatch, "wiki.example", "127.0.0.1")
    done = await call(open_chat(web="on"), "web_fetch", url=f"http://{host}:{site.port}/")
    assert "private or local" in done.content and not site.requests


async def test_a_redirect_is_checked_against_dns_again(call, site, monkeypatch):
    resolving(monkeypatch, "wiki.example", "127.0.0.1", "127.0.0.2")
    site.redirect("/a", "/b")
    done = await call(open_chat(web="on"), "web_fetch", url=f"http://wiki.example:{site.port}/a")
    assert "private or local" in done.content
    assert [(request.path, request.headers["host"]) for request in site.requests] == [
        ("/a", f"wiki.example:{site.port}")
    ]


async def test_a_redirect_is_followed_only_on_the_approved_host(call, site, other_site):
    chat, final = open_chat(web="on"), site.page("/new", PAGE)
    assert (await call(chat, "web_fetch", url=site.redirect("/old", "/new"))).passages[0].path == final
    done = await call(chat, "web_fetch", url=site.redirect("/away", other_site.page("/", PAGE)))
    assert done.status == "error" and other_site.url in done.content and not other_site.requests
    assert "more than 10" in (await call(chat, "web_fetch", url=site.redirect("/loop", "/loop"))).content
    assert "not a web address" in (await call(chat, "web_fetch", url=site.redirect("/f", "file:///notes"))).content


async def test_a_saved_rule_covers_its_host_alone(call, site, other_site):
    chat = open_chat(web="auto")
    await call(
        chat, "web_fetch", lambda event: decide(event.approval_id, True, "session") and None, url=site.page("/", PAGE)
    )
    assert (await call(chat, "web_fetch", approve=None, url=site.page("/b", PAGE))).status == "ok"
    assert (await call(chat, "web_fetch", approve=False, url=other_site.url)).status == "denied"


async def test_a_long_page_is_read_in_parts_from_one_request(call, site):
    text = "".join(f"line {number}\n" for number in range(5000))
    chat, url = open_chat(web="auto"), site.page("/long", text, "text/plain")
    done = await call(chat, "web_fetch", url=url)
    read = done.passages[0].text
    while done.content:
        assert f"offset={len(read)}" in done.content
        done = await call(chat, "web_fetch", approve=None, url=url, offset=len(read))
        read += done.passages[0].text
    assert read == text and len(site.requests) == 1


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("<p>Привет, как дела?</p>".encode("cp1251"), "text/html; charset=windows-1251"),
        ('<meta charset="koi8-r"><p>Привет, как дела?</p>'.encode("koi8-r"), "text/html"),
        ("<p>Привет, как дела?</p>".encode(), "text/html; charset=nonsense"),
        ("Привет, как дела?".encode(), "text/plain"),
    ],
)
async def test_pages_are_decoded_as_they_say(call, site, body, kind):
    done = await call(open_chat(web="on"), "web_fetch", url=site.page("/", body, kind))
    assert done.passages[0].text.strip() == "Привет, как дела?"


async def test_what_cannot_be_read_is_named(call, site):
    packed = gzip.compress(b" " * (network.PAGE_BYTES + 1), 1)
    for url, reason in {
        site.url + "/missing": "404",
        site.page("/image", b"\x89PNG", "image/png"): "image/png",
        site.page("/app", "<script>x()</script>"): "JavaScript",
        site.page("/big", packed, content_encoding="gzip"): "10 MB",
        site.page("/twice", gzip.compress(packed), content_encoding="gzip, gzip"): "not asked for",
        site.page("/cut", "short", content_length="900"): "failed",
        f"http://me:pw@{site.host}/": "password",
        "tides": "not a web address",
    }.items():
        done = await call(open_chat(web="on"), "web_fetch", url=url)
        assert done.status == "error" and reason in done.content


async def test_a_proxy_carries_public_pages_only(call, site, other_site, monkeypatch):
    def unknown(host, *arguments, real=socket.getaddrinfo, **options):
        if host == "tides.example":
            raise socket.gaierror
        return real(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    monkeypatch.setattr(network, "getproxies", lambda: {"http": other_site.url})
    other_site.page("http://tides.example/", PAGE)
    for url in ("http://tides.example/", site.page("/", PAGE)):
        assert (await call(open_chat(web="on"), "web_fetch", url=url)).status == "ok"
    assert (len(site.requests), len(other_site.requests)) == (1, 1)


async def test_the_certificate_is_checked_against_the_name_not_the_address(call, monkeypatch):
    making = (
        "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=x -addext subjectAltName=DNS:wiki.example"
    )
    subprocess.run(["openssl", *making.split()], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert", "key")
    monkeypatch.setattr(network, "_certificates", lambda: ssl.create_default_context(cafile="cert"))
    resolving(monkeypatch, "wiki.example", "127.0.0.1")
    with closing(Website(tls)) as secure:
        chat, host = open_chat(web="on"), f"wiki.example:{secure.port}"
        secure.page("/", PAGE)
        secure.redirect("/down", f"http://{host}/")
        assert (await call(chat, "web_fetch", url=f"https://{host}/")).status == "ok"
        assert "does not cover" in (await call(chat, "web_fetch", url=f"https://{host}/down")).content
        assert "certificate" in (await call(chat, "web_fetch", url=f"https://{secure.host}/")).content
