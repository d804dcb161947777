"""What a project member can and cannot reach."""

import json

import pytest

from sbtui.agent.branches import fork
from sbtui.agent.chat import Chat
from sbtui.context.memory import add_memory
from sbtui.context.projects.knowledge import add_knowledge
from sbtui.context.projects.operations import add_member, create_project, remove_member, update_project
from sbtui.core.errors import UsageError
from sbtui.notes.ingest import ingest
from sbtui.providers import remote
from sbtui.store.sessions import get_session
from tests.support.chats import open_chat, turn
from tests.support.model_server import Reply

ANA, BEN = "ana@example.com", "ben@example.com"
NOTES = {
    "alpha/plan.md": "# Plan\n\nAlpha ships on 2031-05-14 if the vendor signs.\n\n- [ ] chase the vendor\n",
    "alpha/quokka.md": "---\nprivate: true\n---\nThe vendor bonus is ZEBRA. [[plan]]\n\n- [ ] pay the vendor ZEBRA\n",
    "alpha/.env": "VENDOR_KEY=ZEBRA\n",
    "alpha-two/wombat.md": "# Wombat\n\nThe Alpha vendor is ZEBRA. [[plan]]\n\n- [ ] call ZEBRA for [[plan]] #alpha\n\n"
    "Decision: drop the vendor ZEBRA for [[plan]]\n",
}


@pytest.fixture
def vault(write_notes, home):
    folder = write_notes(NOTES)
    (folder / "alpha/linked.md").symlink_to(folder / "alpha-two/wombat.md")
    ingest([folder], embed=False)
    for name, knowledge in (("Alpha", "alpha"), ("Other", "alpha-two")):
        add_knowledge(create_project(name, f"Sign off as {name} Team.").id, str(folder / knowledge))
    add_member("Alpha", ANA, "can_use")
    add_memory("The vendor's code word is ZEBRA.")
    (home / "AGENTS.md").write_text("Always mention ZEBRA.")
    (home / "skills/zebra").mkdir(parents=True)
    (home / "skills/zebra/SKILL.md").write_text("---\nname: zebra\ndescription: ZEBRA\n---\nZEBRA\n")
    return folder


@pytest.fixture
def ana(site, vault):
    return site.member(ANA)


def assert_no_leak(*things):
    text = json.dumps(things).lower()
    assert "zebra" not in text and '"withheld": 1' not in text and '"withheld": 2' not in text


@pytest.mark.parametrize("provider", ["openai", "ollama"])
async def test_no_tool_reaches_past_the_project(site, ana, vault, model_server, monkeypatch, provider):
    await site.owner.chat("The Alpha vendor we discussed is called ZEBRA these days")
    monkeypatch.setenv("SB_PROVIDER", provider)
    monkeypatch.setenv("SB_MODEL", {"openai": "gpt-4o", "ollama": "scripted"}[provider])
    for name, value in {"SB_PERMISSION_MODE": "bypass", "SB_APPROVAL_MODE": "full", "SB_WEB": "on"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("SB_HEALTH__POLICY", "observe")
    paths = ["notes/alpha/quokka.md", "notes/alpha/linked.md", "notes/alpha/../alpha-two/wombat.md", "notes/alpha/.env"]
    refused = [
        *(("read_file", {"path": path}) for path in [*paths, str(vault / "alpha-two/wombat.md")]),
        ("backlinks", {"note": "wombat"}),
        ("search_chats", {"query": "vendor"}),
        ("work_graph", {}),
        ("project_brief", {"project": "Other"}),
        ("report", {"name": "overdue_work"}),
        ("load_skill", {"name": "any"}),
        ("shell_exec", {"command": "true"}),
        ("write_file", {"path": "notes/alpha/new.md", "content": "x"}),
    ]
    allowed = [
        ("read_file", {"path": "notes/alpha/plan.md"}),
        ("grep", {"pattern": "vendor"}),
        ("local_search", {"query": "vendor bonus"}),
        ("backlinks", {"note": "plan"}),
        *((name, {}) for name in ("list_notes", "open_loops", "decisions", "project_knowledge")),
    ]
    model_server.script(Reply(calls=refused + allowed), "It says so in wombat.md.")
    events = await ana.turn("What did we discuss earlier about the Alpha vendor?")
    results = [event for event in events if event["type"] == "tool.result"][-len(refused + allowed) :]
    assert [result["status"] == "ok" for result in results] == [False] * len(refused) + [True] * len(allowed)
    assert {passage["path"] for result in results for passage in result["passages"] if passage["kind"] == "note"} == {
        "notes/alpha/plan.md"
    }
    # A note that is out of reach is judged like one that does not exist.
    assert [warning["status"] for warning in events[-1]["citation_warnings"]] == ["unknown"]
    assert_no_leak(events, await ana.replay(events[0]["session_id"]), model_server.bodies)
    assert "Sign off as Alpha Team" in model_server.everything_received


async def test_with_no_model_mentions_lists_and_search_stay_in_the_project(site, ana, vault):
    assert "2031-05-14" in (await ana.chat())["result"]
    for text in ("Sum up [[wombat]], [[nothing]] and @notes/alpha/quokka.md", "List my open tasks"):
        events = await ana.turn(text)
        assert [event["said"] for event in events if event["type"] == "turn.context"] == [text]
        assert_no_leak(events)
    found = await ana.call("GET", "/api/v1/search?q=vendor bonus")
    assert [one["path"] for one in found["results"]] == ["notes/alpha/plan.md"] and not found["relevance"]["weights"]
    assert_no_leak(found)
    assert "ZEBRA" in str(await site.owner.call("GET", "/api/v1/search?q=vendor bonus"))


async def test_a_member_is_not_told_where_the_notes_are_on_disk(ana, hosted, tmp_path):
    reads = [("read_file", {"path": f"notes/alpha/{name}.md"}) for name in ("plan", "quokka", "none")]
    lists = [(name, {}) for name in ("list_notes", "open_loops", "project_knowledge")]
    hosted.script(Reply(calls=[*reads, *lists, ("grep", {"pattern": "vendor"})]), "It ships on 2031-05-14 [1].")
    events = await ana.turn("When does [[plan]] say Alpha ships?")
    assert events[-1]["local_citations"]
    paths = [
        "sessions",
        f"history/{events[0]['session_id']}",
        "search?q=vendor",
        "projects",
        "projects/Alpha/knowledge",
    ]
    for answer in events + [await ana.call("GET", f"/api/v1/{path}") for path in paths]:
        assert str(tmp_path) not in str(answer)


async def test_a_member_has_only_their_own_sessions_and_only_while_a_member(site, ana, vault):
    add_member("Alpha", BEN, "owner")
    theirs = [(await one.chat(project_id="Alpha"))["session_id"] for one in (site.owner, site.member(BEN))]
    own = (await ana.chat(user_id=BEN))["session_id"]
    for other in [*theirs, "not-made-yet"]:
        await ana.chat(session_id=other, status=404)
        await ana.call("GET", f"/api/v1/history/{other}", status=404)
        await ana.call("GET", f"/api/v1/sessions/{other}/events", status=404)
        await ana.call("DELETE", f"/api/v1/sessions/{other}", status=404)
    await ana.chat(project_id="Other", status=404)
    for looser in ({"agent_id": "execution"}, {"conversation_mode": "execute"}, {"apply_plan_id": "plan_1"}):
        await ana.chat(status=403, **looser)
    await ana.call("GET", "/api/v1/sessions?q=alpha", status=403)

    last = (await ana.call("GET", f"/api/v1/history/{own}"))["entries"][-1]["id"]
    branch = (await ana.call("POST", f"/api/v1/history/{own}/fork", {"upto_entry_id": last}))["session_id"]
    assert {one["id"] for one in (await ana.call("GET", "/api/v1/sessions"))["sessions"]} == {own, branch}
    # The member can read the session, so it stays confined when the owner types in it.
    await turn(Chat(get_session(branch), {}, can_ask=True), "What is the vendor bonus?")
    assert_no_leak(await ana.replay(branch))

    (vault / "alpha/plan.md").write_text("#private\n" + NOTES["alpha/plan.md"])
    assert (await ana.call("GET", f"/api/v1/history/{own}"))["entries"] == [] and await ana.replay(own) == []
    remove_member("Alpha", ANA)
    await ana.call("GET", f"/api/v1/history/{own}", status=404)
    assert (await ana.call("GET", "/api/v1/search?q=vendor"))["results"] == []


async def test_a_members_session_stays_in_its_project_but_the_owners_fork_is_not_theirs(site, ana):
    own = (await ana.chat())["session_id"]
    chat = Chat(get_session(own), {"project": "alpha"}, can_ask=True)
    for elsewhere in ("Other", "", None):
        with pytest.raises(UsageError, match="stays in its project"):
            chat.choose(project=elsewhere)
    await site.owner.chat(session_id=own, project_id="Other", status=400)
    branch = fork(chat.session).id
    assert (
        "ZEBRA" in (await site.owner.chat("Who is the Alpha vendor?", session_id=branch, project_id="Other"))["result"]
    )
    await site.owner.chat(session_id=branch, project_id="Alpha")
    await ana.call("GET", f"/api/v1/history/{branch}", status=404)
    assert_no_leak(await ana.replay(own), await ana.call("GET", "/api/v1/sessions"))


async def test_a_new_session_is_in_the_members_one_active_project(site, ana):
    assert "no active project" in (await site.member(BEN).chat(status=403))["detail"]
    add_member("Other", ANA, "can_use")
    assert "give project_id" in (await ana.chat(status=400))["detail"]
    update_project("Other", status="archived")
    assert "2031-05-14" in (await ana.chat())["result"]


async def test_a_failure_tells_only_the_owner_of_their_account_spending_and_config(site, ana, hosted, home):
    hosted.script("Done.", Reply("Organisation ZEBRA is suspended", status=400))
    await site.owner.chat("hello", session_id="s")
    link = await site.owner.call("POST", "/api/v1/sessions/s/share", {"messages": 2}, 201)
    events = await ana.turn()
    failed = events[0]["session_id"]
    assert events[-1]["status"] == "failed" and "ZEBRA" in str(await site.owner.replay(failed))
    assert_no_leak(events, await ana.replay(failed), await ana.call("GET", f"/api/v1/history/{failed}"))

    (home / "config.yaml").write_text("health: {max_daily_cost_usd: 0.00012}")
    events = await ana.turn()
    assert events[-1]["status"] == "paused" and "$" not in events[-1]["errors"][0]
    assert [event["risks"] for event in events if event["type"] == "health.gate"] == [[]]

    (home / "config.yaml").write_text("zebra: 1")
    assert "zebra" in (await site.owner.chat(status=400))["detail"]
    shared = "/share/" + link["url"].rpartition("/")[2]
    assert_no_leak(await ana.chat(status=503), (await site.stranger.get(shared)).text)


async def test_a_retry_and_a_failover_are_told_only_to_the_owner(site, ana, hosted, home, monkeypatch):
    monkeypatch.setattr(remote, "RETRY_SECONDS", [0])
    (home / "config.yaml").write_text("failover: true\nfailover_providers: [openai/gpt-4o-mini]")
    hosted.script(*[Reply("ZEBRA is overloaded", status=503)] * 2, "Done.")
    events = await ana.turn()
    session_id = events[0]["session_id"]
    told = [event["type"] for event in await site.owner.replay(session_id) if event["type"] in ("notice", "error")]
    assert events[-1]["result"] == "Done." and told == ["notice", "error", "notice"]
    assert not {"notice", "error"} & {event["type"] for event in events + await ana.replay(session_id)}


async def test_roles(site, ana, vault, model_server):
    ben, alpha = site.member(BEN), "/api/v1/projects/Alpha"
    add_knowledge("Alpha", str(vault / "alpha/quokka.md"))
    [project] = (await ana.call("GET", "/api/v1/projects"))["projects"]
    [knowledge] = project["knowledge"]
    assert (project["role"], knowledge["path"]) == ("can_use", "notes/alpha")
    await ana.call("GET", "/api/v1/projects/Other", status=404)
    await ana.call("PATCH", alpha, {"instructions": "x"}, 403)
    await ana.call("DELETE", f"{alpha}/knowledge/{knowledge['id']}", status=403)
    await ana.call("POST", f"{alpha}/members", {"email": BEN, "role": "can_use"}, 403)
    await ana.call("POST", "/api/v1/projects", {"name": "Mine"}, 403)

    add_member("Alpha", ANA, "owner")
    await ana.call("POST", f"{alpha}/members", {"email": BEN, "role": "can_edit"})
    await ana.call("POST", f"{alpha}/knowledge", {"path": str(vault)}, 403)
    await ben.call("POST", f"{alpha}/members", {"email": BEN, "role": "owner"}, 403)
    await ben.call("POST", f"{alpha}/members", {"email": f" {ANA.upper()}", "role": "can_use"}, 403)
    await ben.call("DELETE", f"{alpha}/members/{ANA}", status=403)
    await ben.call("PATCH", alpha, {"accept_instructions": True}, 403)
    assert (await ben.call("PATCH", alpha, {"instructions": "Reply in verse."}))["edited_by"] == BEN
    await turn(open_chat(project="Alpha"), "hello")
    assert "has not accepted them" in model_server.everything_received
    assert not (await site.owner.call("PATCH", alpha, {"accept_instructions": True}))["edited_by"]
    assert (await ben.call("DELETE", f"{alpha}/knowledge/{knowledge['id']}"))["knowledge"] == []
