"""Tokens, hosts, sizes and malformed requests."""

import asyncio
import re
import socket

import pytest
from fastapi.routing import iter_route_contexts
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from sbtui.core.errors import SbError
from sbtui.core.limits import BODY_BYTES, PROMPT_BYTES
from sbtui.serve import browser
from sbtui.serve.address import Address, listen
from sbtui.store import tokens
from sbtui.store.backup import back_up, restore
from sbtui.store.runtime import runtime
from sbtui.store.sqlite import Database

FOR_MEMBERS = re.compile(
    r"/openapi.json|/stream-events|/api/v1/(chat|chat/stream|search|health|history/.*"
    r"|sessions(/\{session_id}(/events|/stop)?)?|projects(/\{project_id}(/knowledge.*|/members.*)?)?)"
)


def routes_of(app):
    for route in iter_route_contexts(app.routes):
        for method in route.methods or ["WS"]:
            yield method, route.path or route.original_route.path


async def status_of(site, client, method, path):
    path = re.sub(r"\{\w+}", "x", path)
    if method != "WS":
        return (await client.request(method, path)).status_code
    with pytest.raises(InvalidStatus) as refused:
        await connect(site.url.replace("http", "ws") + path, additional_headers=client.headers.items(), proxy=None)
    return refused.value.response.status_code


async def test_every_route_but_the_share_page_needs_a_token_and_most_need_the_owners(site):
    routes, member = set(routes_of(site.app)), site.member("ana@example.com")
    public = {("GET", "/"), ("GET", "/share/{token}")}
    assert len(routes) > 55 and public < routes and "WS" in dict(routes)
    for method, path in routes - public:
        assert await status_of(site, site.stranger, method, path) == 401, path
        if not FOR_MEMBERS.fullmatch(path):
            assert await status_of(site, member, method, path) == 403, path
    page = await site.stranger.get("/workforces?id=x&tab=runs", headers={"Accept": "text/html"})
    assert page.status_code == 401 and "Paste the owner's token" in page.text


async def test_tokens_are_stored_hashed_and_end_when_revoked(site, monkeypatch):
    made = tokens.create_token()
    secret = made.token.partition(".")[2]
    assert secret not in str(runtime.rows("SELECT * FROM api_tokens"))
    await site.holding(made.token).call("GET", "/api/v1/sessions")
    for wrong in (made.id, made.token[:-1], secret, tokens.digest(made.token)):
        await site.holding(wrong).call("GET", "/api/v1/sessions", status=401)
    tokens.revoke_token(made.id)
    assert "revoked" in (await site.holding(made.token).call("GET", "/api/v1/sessions", status=401))["detail"]
    monkeypatch.setenv("SB_API_KEY", "my.own-key")
    await site.holding("my.own-key").call("GET", "/api/v1/approvals")


def test_the_first_start_makes_one_token_and_a_restore_revokes_it(tmp_path):
    tokens.create_token("ana@example.com")
    made = tokens.first_token()
    assert tokens.holder_of(made.token) == "" and tokens.first_token() is None
    back_up(tmp_path / "backup.tar.gz")
    for database in Database.opened:
        database.close_all()
    restore(tmp_path / "backup.tar.gz")
    assert tokens.holder_of(made.token) is None and not tokens.list_tokens().count


async def test_foreign_hosts_and_origins_are_refused(site):
    foreign = [{"Host": host} for host in ("evil.example", "localhost.evil.example", "192.0.2.1", "[")]
    foreign += [{"Origin": origin} for origin in ("https://evil.example", "null", "http://127.0.0.1:1")]
    for headers in foreign:
        for path in ("/", "/api/v1/sessions"):
            await site.owner.call("GET", path, status=403, headers=headers)
    for headers in ({"Origin": site.url}, {"Host": "localhost:9000", "Origin": "http://localhost:9000"}):
        await site.owner.call("GET", "/api/v1/sessions", headers=headers)


def test_beyond_loopback_any_address_is_accepted_but_only_the_servers_own_names():
    address = Address("https://notes.example", False, frozenset({"notes.example"}))
    assert address.accepts("192.0.2.1:80", None) and address.accepts("notes.example", "https://notes.example")
    assert not address.accepts("evil.example", None) and not address.accepts("192.0.2.1", "http://evil.example")


def test_a_port_in_use_gets_one_line_and_a_short_key_stays_on_this_machine(sb, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        [line] = sb("serve", "--port", port, code=1).err.splitlines()
    assert f"Port {port} is in use" in line
    monkeypatch.setenv("SB_API_KEY", "1234")
    with pytest.raises(SbError, match="short enough to guess"):
        listen("127.0.0.1", 0, "https://notes.example")


async def test_bad_bodies_are_refused_with_the_field_named_and_each_request_is_recorded(site):
    async def chunks():
        for _ in range(3):
            yield b" " * (BODY_BYTES // 2)

    await site.owner.chat("x" * BODY_BYTES, status=413)
    await site.owner.call("POST", "/api/v1/chat", status=413, content=chunks())
    wrong = {
        b"{}": "text",
        b'{"text": "%b"}' % (b"x" * (PROMPT_BYTES + 1)): "text",
        b'{"text": " "}': "text",
        b'{"text": "hi", "user_id": "\\ud800"}': "user_id",
        b'{"text": "hi", "conversation_mode": "wild"}': "conversation_mode",
        b'{"text": "hi", "permission_mode": "bypass"}': "permission_mode",
        b'{"text": "hi", "session_id": "a/b"}': "session_id",
        b'{"text": ': 9,
    }
    for body, field in wrong.items():
        options = {"content": body, "headers": {"Content-Type": "application/json"}}
        [fault] = (await site.owner.call("POST", "/api/v1/chat", status=422, **options))["detail"]
        assert fault["loc"] == ["body", field]
    as_curl_d = {"content": b'{"text": "hi"}', "headers": {"Content-Type": "application/x-www-form-urlencoded"}}
    assert "application/json" in str(await site.owner.call("POST", "/api/v1/chat", status=422, **as_curl_d))
    await site.owner.call("GET", "/api/v1/history/a-secret-name", status=404)
    # A request is recorded after it is answered.
    while len(recorded := runtime.rows("SELECT name, outcome FROM observation_envelopes")) < 12:
        await asyncio.sleep(0.01)
    assert recorded.count(("POST /api/v1/chat", "422")) == 9 and recorded.count(("unrouted", "413")) == 2
    assert ("GET /api/v1/history/{session_id}", "404") in recorded


async def test_a_ticket_opens_only_the_apps_files_and_not_for_long(site, monkeypatch):
    async def folder():
        return "/ui/tickets/" + (await site.owner.call("POST", "/ui/tickets", {}, 201))["ticket"]

    fresh = await folder()
    assert (await site.stranger.get(f"{fresh}/xterm.css")).status_code == 200
    await site.stranger.call("GET", f"{fresh}/other.js", status=404)
    await site.holding(fresh.rpartition("/")[2]).call("GET", "/api/v1/sessions", status=401)
    await site.owner.call("POST", "/ui/tickets", {"id": "x; true"}, 422)
    monkeypatch.setattr(browser, "TICKET_S", 0)
    await site.stranger.call("GET", f"{await folder()}/xterm.css", status=401)
