import json
from pathlib import Path

import pytest

from sbtui.core.config import load_settings
from sbtui.tools.files.undo import undo
from sbtui.tools.web.connectors import check_connectors
from tests.support.chats import open_chat
from tests.support.outside import configure, everything_stored

KEY = "tk-live/0123456789"


@pytest.fixture
def chat(site, monkeypatch):
    monkeypatch.setenv("TRACKER_KEY", KEY)
    tracker = {"base_url": site.url + "/api", "key_env": "TRACKER_KEY", "description": "Our issues"}
    configure(connectors={"tracker": tracker}, web_fetch={"allow_private": "127.0.0.1"})
    return open_chat(tool_sets=["connectors"])


async def test_the_key_reaches_its_service_and_nothing_else(call, chat, site, model_server, home):
    site.page("/api/issues", {"you sent": KEY, "open": 3}, link=f"<?key={KEY}>")
    done = await call(chat, "http_request", service="tracker", url="/issues", method="post", body={"title": "é"})
    [request] = site.requests
    assert (request.method, json.loads(request.body)) == ("POST", {"title": "é"})
    assert (request.headers["authorization"], request.headers["content-type"]) == (f"Bearer {KEY}", "application/json")
    assert '"open": 3' in done.passages[0].text
    assert f"POST {site.url}/api/issues" in done.asked[0].detail and '{"title": "é"}' in done.asked[0].detail
    assert "Our issues" in model_server.everything_received
    assert KEY not in model_server.everything_received and KEY.encode() not in everything_stored(home)


async def test_no_address_or_redirect_leads_the_key_away(call, chat, site, other_site):
    for url in (other_site.url, "../admin", "%2e%2e/admin", "..%2fadmin", site.url + "/api-other", r"..\admin"):
        assert "not under" in (await call(chat, "http_request", service="tracker", url=url)).content
    for target in (other_site.url, "/admin"):
        site.redirect("/api/moved", target)
        assert "does not cover" in (await call(chat, "http_request", service="tracker", url="moved")).content
    done = await call(chat, "http_request", service="tracker", url="x", headers={"Host": "elsewhere"})
    assert done.status == "error"
    await call(chat, "http_request", url=site.page("/api/plain", "hello"))
    assert [(request.path, "authorization" in request.headers) for request in site.requests] == [
        ("/api/moved", True),
        ("/api/moved", True),
        ("/api/plain", False),
    ]
    assert not other_site.requests


async def test_a_service_may_be_local_but_a_plain_address_may_not(call, chat, site):
    configure(connectors={"wiki": {"base_url": site.url, "key_env": "TRACKER_KEY", "header": "X-Api-Key"}})
    assert "private or local" in (await call(chat, "http_request", url=site.page("/", "hello"))).content
    assert (await call(chat, "http_request", service="wiki", url="")).passages[0].text == "hello"
    assert [request.headers["x-api-key"] for request in site.requests] == [KEY]


async def test_a_post_is_not_repeated_and_a_delete_asks_even_under_bypass(call, chat, site):
    chat.choose(permission_mode="bypass")
    done = await call(chat, "http_request", approve=None, url=site.redirect("/a", "/b", 307), method="POST", body="x")
    assert "location: /b" in done.passages[0].about
    assert (await call(chat, "http_request", approve=False, url=site.url, method="DELETE")).status == "denied"
    assert len(site.requests) == 1


async def test_a_download_asks_under_auto_edit_and_can_be_undone(call, chat, site):
    chat.choose(permission_mode="auto_edit")
    done = await call(chat, "download_file", url=site.page("/logo", b"\x89PNG\0", "image/png"), path="./logo.png")
    assert site.url in done.asked[0].detail and Path("logo.png").read_bytes() == b"\x89PNG\0"
    undo(chat.session)
    assert not Path("logo.png").exists()


async def test_a_download_replaces_nothing_and_stays_in_the_roots(call, chat, site, tmp_path):
    Path("mine.txt").write_text("mine")
    url = site.page("/api/file", KEY, "text/plain")
    assert "already exists" in (await call(chat, "download_file", url=url, path="mine.txt")).content
    assert (await call(chat, "download_file", url=url, path=str(tmp_path / "out.txt"))).status == "denied"
    assert "404" in (await call(chat, "download_file", url=site.url + "/gone", path="./a.txt")).content
    assert "key" in (await call(chat, "download_file", service="tracker", url="file", path="./a.txt")).content
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("mine.txt", "mine")]


def test_readiness_names_what_is_missing(monkeypatch):
    monkeypatch.setenv("SET_KEY", KEY)
    base = {"base_url": "https://api.example"}
    configure(connectors={"a": base | {"key_env": "SET_KEY"}, "b": base | {"key_env": "UNSET_KEY"}, "c": {}})
    a, b, c = check_connectors(load_settings()).connectors
    assert (a.ready, b.ready, c.ready) == (True, False, False)
    assert "$UNSET_KEY" in b.problem and "connectors.c.base_url" in c.problem


def test_config_show_hides_every_value_that_may_be_a_key(sb):
    remote = {"url": "https://me:SECRET1@mcp.example/x?key=SECRET2", "headers": {"Authorization": "SECRET3"}}
    configure(mcpServers={"remote": remote, "local": {"command": "x", "env": {"TOKEN": "SECRET4", "PORT": 80}}})
    shown = sb("config", "show").out
    assert "mcp_servers.local.env.TOKEN" in shown and "SECRET" not in shown
    assert load_settings().mcp_servers["local"].env == {"TOKEN": "SECRET4", "PORT": "80"}
