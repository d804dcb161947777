"""The routes and commands that only pass an operation on."""

import asyncio

from sbtui.store import tokens
from tests.support.chats import tool_call
from tests.support.serving import events_of, until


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


async def test_projects_providers_and_health(site, notes):
    call, path = site.owner.call, "/api/v1/projects/Launch"
    await call("POST", "/api/v1/projects", {"name": "Launch"}, 201)
    await call("POST", f"{path}/knowledge", {"path": "notes/projects/alpha.md"})
    assert [one["path"] for one in (await call("GET", f"{path}/knowledge"))["knowledge"]] == ["notes/projects/alpha.md"]
    assert "alpha.md" in str(await call("GET", f"{path}/brief"))
    assert "local" in [one["provider"] for one in (await call("GET", "/api/v1/providers"))["providers"]]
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
