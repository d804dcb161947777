"""Turns over HTTP, their streams and their confirmations."""

import asyncio
import re
from pathlib import Path

from sbtui.agent import approvals
from sbtui.core import events as ev
from sbtui.serve import streams, turns
from sbtui.store.sessions import get_session
from tests.support.chats import tool_call
from tests.support.model_server import Reply
from tests.support.serving import until

WRITE = tool_call("write_file", path="notes/made.md", content="made\n")


async def test_a_chat_is_answered_kept_and_forked(site, notes):
    result = await site.owner.chat(session_id="my chat", user_id="kiosk")
    assert "2031-05-14" in result["result"] and result["local_citations"][0]["path"] == "notes/projects/alpha.md"
    assert get_session("my chat").choices["agent_profile"] == "system"
    await site.owner.chat("Who owns Beta?", session_id="my chat")
    entries = (await site.owner.call("GET", "/api/v1/history/my chat"))["entries"]
    assert [entry["role"] for entry in entries] == ["user", "assistant"] * 2 and entries[1]["result"] == result

    fork = {"upto_entry_id": entries[1]["id"], "agent_id": "research"}
    await site.owner.call("POST", "/api/v1/history/my chat/fork", fork | {"agent_id": "nobody"}, 400)
    missing = await site.owner.call("POST", "/api/v1/history/my chat/fork", {"upto_entry_id": 9999}, 404)
    assert "GET /api/v1/history/my chat" in missing["detail"]
    branch = (await site.owner.call("POST", "/api/v1/history/my chat/fork", fork))["session_id"]
    assert len((await site.owner.call("GET", f"/api/v1/history/{branch}"))["entries"]) == 2
    await site.owner.chat(session_id=branch)
    assert get_session(branch).choices["agent_profile"] == "research"
    listed = (await site.owner.call("GET", "/api/v1/sessions"))["sessions"]
    assert [(one["id"], one["user_id"]) for one in listed] == [(branch, "kiosk"), ("my chat", "kiosk")]


async def test_the_plain_route_denies_a_gated_tool_and_the_servers_folder_is_no_root(site, notes, hosted):
    (here := Path("here.txt").absolute()).write_text("where the server was started")
    hosted.script(WRITE, tool_call("read_file", path=str(here)), "I could not.")
    result = await site.owner.chat("Write a note")
    assert [denial["tool_name"] for denial in result["permission_denials"]] == ["write_file", "read_file"]
    assert not (notes / "made.md").exists() and "was started" not in hosted.everything_received


async def test_a_stream_pauses_until_its_own_person_confirms(site, notes, hosted, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_S", 0.05)
    monkeypatch.setattr(turns, "GRACE_S", 0)
    hosted.script(WRITE, "Written.")
    async with site.owner.streaming("Write a note", session_id="s") as events:
        asked = await until(events, "tool_confirm")
        assert (asked["tool"], asked["arguments"]["path"]) == ("write_file", "notes/made.md")
        await until(events, "heartbeat")
        assert "middle of a turn" in (await site.owner.chat(session_id="s", status=409))["detail"]
        answer, member = {"call_id": asked["call_id"], "approved": True}, site.member("ana@example.com")
        await member.call("POST", "/api/v1/chat/confirm", answer, 403)
        await member.call("POST", f"/api/v1/approvals/{asked['approval_id']}", {"approved": True}, 403)
        assert not (notes / "made.md").exists()
        await site.owner.call("POST", "/api/v1/chat/confirm", answer)
        assert (await until(events, "result"))["result"] == "Written."
    assert (notes / "made.md").read_text() == "made\n"
    await site.owner.call("POST", "/api/v1/chat/confirm", answer, 404)


async def test_a_no_keeps_the_tool_from_running_and_its_reason_reaches_the_model(site, notes, hosted):
    hosted.script(WRITE, "I could not.")
    async with site.owner.streaming("Write a note") as events:
        answer = {"call_id": (await until(events, "tool_confirm"))["call_id"], "approved": False, "reason": "Not there"}
        await site.owner.call("POST", "/api/v1/chat/confirm", answer | {"approved": "no"}, 422)
        await site.owner.call("POST", "/api/v1/chat/confirm", answer)
        await until(events, "result")
    assert not (notes / "made.md").exists() and "Not there" in hosted.everything_received


async def test_a_client_that_drops_picks_up_where_it_was_and_the_inbox_can_answer(site, notes, hosted):
    hosted.script(WRITE, "Written.")
    async with site.owner.streaming("Write a note", session_id="s") as events:
        asked = await until(events, "tool_confirm")
    resumed = asyncio.create_task(site.owner.replay("s", asked["id"]))
    [waiting] = approvals.inbox().approvals
    approvals.decide(waiting.id, True)
    rest, whole = await resumed, await site.owner.replay("s")
    assert (rest[0]["type"], rest[-1]["type"], rest[-1]["result"]) == ("tool.decision", "result", "Written.")
    assert whole[0]["type"] == "turn.start" and whole[whole.index(asked) + 1 :] == rest


async def test_a_confirmation_whose_client_is_gone_is_denied(site, notes, hosted, monkeypatch):
    monkeypatch.setattr(turns, "GRACE_S", 0.05)
    hosted.script(WRITE, "I could not.")
    async with site.owner.streaming("Write a note") as events:
        await until(events, "tool_confirm")
    while site.app.state.turns.running:
        await asyncio.sleep(0.02)
    assert not (notes / "made.md").exists() and turns.CLIENT_GONE in hosted.everything_received


async def test_streams_do_not_mix_and_one_can_be_stopped(site, notes, hosted):
    def echo(body):
        word = re.findall(r"word\d+|endless", str(body))[-1]
        return Reply(word * 2000, pause=0.05) if word == "endless" else f"{word} " * 20

    hosted.script(echo)
    async with site.owner.streaming("endless", session_id="slow") as slow:
        await until(slow, "llm.delta")
        for n, events in enumerate(await asyncio.gather(*(site.owner.turn(f"word{n}") for n in range(4)))):
            assert "".join(event["text"] for event in events if event["type"] == "llm.delta") == f"word{n} " * 20
            assert len({event["session_id"] for event in events}) == 1
        await site.owner.call("POST", "/api/v1/sessions/slow/stop")
        assert (await until(slow, "result"))["status"] == "interrupted"


async def test_a_plan_is_applied_only_within_the_configs_ceiling(site, notes, hosted, monkeypatch):
    hosted.script("1. Write the note", WRITE, "I could not.")
    events = await site.owner.turn("Plan a note", session_id="s", conversation_mode="plan")
    [plan_id] = [event["plan_id"] for event in events if event["type"] == "plan_artifact"]
    await site.owner.chat("Go", session_id="s", apply_plan_id="plan_none", status=400)
    assert (await site.owner.chat("Go", session_id="s", apply_plan_id=plan_id))["permission_denials"]
    monkeypatch.setenv("SB_APPROVAL_MODE", "read_only")
    assert "read-only" in (await site.owner.chat("Go", session_id="s", apply_plan_id=plan_id))["errors"][0]


async def test_every_event_type_is_listed(site):
    kinds = ev.BaseEvent.__subclasses__()
    listed = await site.owner.call("GET", "/stream-events")
    assert set(listed["types"]) == {"result", *(kind.model_fields["type"].default for kind in kinds)}
