"""The routes and commands that only pass an operation on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from sbtui.store import deleting, history, tokens
from tests.support.chats import tool_call
from tests.support.serving import events_of, until
from tests.support.sessions import stored


async def test_sessions_are_renamed_found_shared_and_deleted(site, notes, sb):
    call, path = site.owner.call, "/api/v1/sessions/s"
    await site.owner.chat("hello", session_id="s")
    await call("PATCH", path, {"title": "Greetings"})
    assert (await call("GET", path))["title"] == (await call("GET", f"{path}/share"))["title"] == "Greetings"
    assert [len((await call("GET", f"/api/v1/sessions?q={q}"))["sessions"]) for q in ("greetings", "else")] == [1, 0]
    assert (await call("GET", f"{path}/health"))["session_id"] == "s"
    first, second = [await call("POST", f"{path}/share", {"messages": 2}, 201) for _ in range(2)]
    await call("DELETE", f"/api/v1/shares/{first['id']}")
    assert [share["id"] for share in (await call("GET", "/api/v1/shares"))["shares"]] == [second["id"]]
    assert second["id"] in sb("serve", "shares", "list").out
    await call("DELETE", path)
    await call("GET", path, status=404)


async def test_found_sessions_come_in_pages(site):
    ids = {stored("the budget", "It is spent.").id for _ in range(3)}
    pages = [await site.owner.call("GET", f"/api/v1/sessions?q=budget&limit=2&skip={skip}") for skip in (0, 2)]
    assert [(len(page["sessions"]), page["more"]) for page in pages] == [(2, True), (1, False)]
    assert {one["id"] for page in pages for one in page["sessions"]} == ids


@pytest.mark.parametrize(
    ("method", "path", "status", "expected"),
    [
        ("GET", "history/s", 200, '"result":"It is spent."'),
        ("GET", "sessions/s/share", 200, "It is spent."),
        ("POST", "sessions/s/share", 404, "There is no session s."),
        ("GET", "sessions/s/events", 200, "event: result"),
    ],
)
async def test_a_session_that_is_deleted_while_it_is_read_comes_whole_or_not_at_all(
    site, monkeypatch, method, path, status, expected
):
    stored("the budget", "It is spent.", id="s")
    select = history.select

    def delete_then_select(*arguments, **options):
        with ThreadPoolExecutor(1) as another_client:
            another_client.submit(deleting.delete, ["s"]).result()
        return select(*arguments, **options)

    monkeypatch.setattr(history, "select", delete_then_select)
    response = await site.owner.request(method, f"/api/v1/{path}", json={"messages": 2})
    assert response.status_code == status and expected in response.text


async def test_members_are_listed_and_removed(site):
    call, path = site.owner.call, "/api/v1/projects/Launch"
    await call("POST", "/api/v1/projects", {"name": "Launch"}, 201)
    await call("POST", f"{path}/members", member := {"email": "ana@example.com", "role": "can_use"})
    ana = site.member(member["email"])
    assert (await ana.call("GET", path))["role"] == "can_use"
    assert (await ana.call("GET", f"{path}/members"))["members"] == [member]
    assert (await call("DELETE", f"{path}/members/Ana@example.com"))["members"] == []
    await ana.call("GET", path, status=404)


async def test_the_pages_are_served(site):
    response = await site.stranger.get("/")
    assert response.status_code == 200 and "/share/" in response.text
    for path in ("/ui", "/ui/workforces"):
        response = await site.owner.get(path)
        assert response.status_code == 200 and "/ui/tickets" in response.text


async def test_projects_providers_and_health(site, notes, model_server, monkeypatch):
    call, path = site.owner.call, "/api/v1/projects/Launch"
    await call("POST", "/api/v1/projects", {"name": "Launch"}, 201)
    await call("POST", f"{path}/knowledge", {"path": "notes/projects/alpha.md"})
    assert [one["path"] for one in (await call("GET", f"{path}/knowledge"))["knowledge"]] == ["notes/projects/alpha.md"]
    assert "alpha.md" in str(await call("GET", f"{path}/brief"))
    assert "local" in [one["provider"] for one in (await call("GET", "/api/v1/providers"))["providers"]]
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-wrong")
    assert "did not accept the API key" in str(await call("GET", "/api/v1/providers/health"))
    assert "local-echo" in str(await call("GET", "/api/v1/providers/local/models"))
    assert (await call("GET", "/api/v1/health"))["notes"] > 0
    assert (await site.member("ana@example.com").call("GET", "/api/v1/health"))["notes"] is None


async def test_a_follower_sees_later_turns_and_approvals_until_its_token_is_revoked(site, notes, hosted):
    hosted.script("Hello.", tool_call("write_file", path="notes/made.md", content="made"), "Written.")
    await site.owner.chat("hello", session_id="s")
    follower = site.holding((token := tokens.create_token()).token)
    async with follower.stream("GET", "/api/v1/sessions/s/events?follow=true") as response:
        events = events_of(response)
        assert (await until(events, "result"))["result"] == "Hello."
        writing = asyncio.create_task(site.owner.turn("Write a note", session_id="s"))
        await until(events, "tool_confirm")
        [waiting] = (await site.owner.call("GET", "/api/v1/approvals"))["approvals"]
        await site.owner.call("POST", f"/api/v1/approvals/{waiting['id']}", {"approved": True})
        assert await until(events, "result") == (await writing)[-1] and (notes / "made.md").exists()
        tokens.revoke_token(token.id)
        assert [event async for event in events] == []


def test_tokens_are_made_listed_and_revoked(sb):
    made = sb("serve", "tokens", "create", "Ana@Example.com", "--name", "laptop")
    assert tokens.holder_of(made.out.strip()) == "ana@example.com" and "in no project yet" in made.err
    assert "ana@example.com  laptop" in sb("serve", "tokens", "list").out
    sb("serve", "tokens", "revoke", made.out.strip())
    assert tokens.holder_of(made.out.strip()) is None
