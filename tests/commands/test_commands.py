import json

import pytest

from sbtui.agent.approvals import inbox
from sbtui.agent.models import describe_model
from sbtui.agent.sessions import nth_latest_session
from sbtui.cli.output import as_text
from sbtui.commands.settings import cycle_mode
from sbtui.commands.table import COMMANDS, is_command, run_command
from sbtui.core.config import load_settings
from sbtui.core.config_edit import save_setting
from sbtui.core.errors import SbError
from sbtui.providers.overview import provider_health
from sbtui.store.approvals import SavedRule, add_rule, get_approval
from sbtui.store.sessions import get_session
from tests.support.chats import open_chat, turn
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("notes")


@pytest.fixture
def chat():
    return open_chat(provider="local", web="off")


async def shown(chat, line):
    return as_text((await run_command(chat, line)).view)


async def test_settings_confirm_themselves_and_survive_a_change_of_profile(chat):
    profile = await shown(chat, "/agent research")
    assert "Agent profile set to research (web=auto, top_k=8, think=medium, steps=8, timeout=120s)" in profile
    assert "Your own settings stay: web=off" in profile
    assert await shown(chat, "/model local-echo") == "Model set to local-echo"
    assert await shown(chat, "/topk 9") == "Top-k set to 9"
    assert (await shown(chat, "/think high")).splitlines()[0] == "Think level set to high"
    assert await shown(chat, "/permissions auto_edit") == "Permission mode set to auto_edit"
    assert await shown(chat, "/mode brief") == "Chat mode set to brief"
    status = (await shown(open_chat(get_session(chat.session.id), provider="local"), "/status")).splitlines()
    assert {
        f"Session: {chat.session.id}",
        "Provider: local (local-echo)",
        "Profile: research",
        "Chat mode: brief",
        "Web mode: off",
        "Permission mode: ask",
        "Think level: high",
        "Top-k: 9",
        "Turn limits: steps=8, timeout=120s",
        "Tool sets: code, git, projects, research, testing, workflow",
        "Capabilities: on this device, streaming, tools, usage",
    } <= set(status)


async def test_a_control_with_no_effect_is_warned_of_once(chat):
    assert "no effect" in await shown(chat, "/think high")
    assert "no effect" not in await shown(chat, "/think low")
    assert not (await turn(chat, "hello")).of("notice")


@pytest.mark.parametrize("name", ["agent", "provider", "model", "mode", "permissions", "web", "think", "topk"])
async def test_a_setting_with_no_value_offers_choices_that_run(chat, name):
    picker = (await run_command(chat, f"/{name}")).picker
    current = next(choice for choice in picker.choices if choice.current)
    assert " set to " in await shown(chat, current.command)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("/stauts", "Did you mean /status"),
        ("/topk lots", "top_k"),
        ("/topk 0", "top_k"),
        ("/web maybe", "off, auto, on"),
        ("/approvals approve", "approve ID"),
        ("/think hard", "off, low, medium, high"),
        ("/agent reserch", "Did you mean research"),
        ("/provider openai", "OPENAI_API_KEY"),
        ("/model gpt-4o", "only the model local-echo"),
        ("/team", "/team requires sub-agent tools. Restart with sb chat --subagents."),
    ],
)
async def test_a_wrong_command_says_why_and_changes_nothing(chat, line, complaint):
    before = chat.settings
    with pytest.raises(SbError, match=complaint):
        await run_command(chat, line)
    assert chat.settings == before


async def test_switching_provider_offers_to_make_it_the_default(chat, model_server):
    outcome = await run_command(chat, "/provider openai gpt-4o")
    assert (chat.settings.provider, load_settings().provider) == ("openai", "local")
    await run_command(chat, outcome.offer.command)
    assert (load_settings().provider, describe_model(load_settings()).model) == ("openai", "gpt-4o")
    assert "scripted" in await shown(chat, "/models")
    listed = json.loads(await shown(chat, "/providers ready --json"))["providers"]
    assert {record["provider"] for record in listed} == {"local", "openai", "anthropic", "ollama"}


async def test_a_mistyped_model_is_caught_when_it_is_chosen(model_server, monkeypatch):
    chat = open_chat()
    assert await shown(chat, "/model scripted") == "Model set to scripted"
    for line in ("/model gpt-4p", "/provider openai gpt-4p"):
        assert "may be refused. Did you mean gpt-4o" in await shown(chat, line)
    await run_command(chat, "/model gpt-4o")
    # A gateway may take more names than it lists, but the company's own list is the last word.
    monkeypatch.setattr("sbtui.providers.endpoint.Endpoint.official", True)
    with pytest.raises(SbError, match=r"Nothing changed.*no model gpt-4p"):
        await run_command(chat, "/model gpt-4p")
    assert chat.settings.model == "gpt-4o"


async def test_a_provider_is_named_in_any_case_unless_the_config_gives_it_capitals(chat, model_server):
    save_setting("providers.LMStudio", f"{{base_url: '{model_server.url}/v1', key_env: OPENAI_API_KEY}}")
    assert await shown(chat, "/provider LMStudio") == "Provider set to LMStudio (gpt-4o)"
    assert await shown(chat, "/provider OpenAI gpt-4o") == "Provider set to openai (gpt-4o)"
    assert "openai: 2 models" in await shown(chat, "/models OpenAI")


async def test_commands_that_show_notes_and_replies(chat):
    assert "There is no reply yet." in await shown(chat, "/sources")
    await turn(chat, "When does Alpha ship?")
    assert "[1] ✓ notes/projects/alpha.md#next-steps" in await shown(chat, "/sources")
    assert "2031-05-14" in (await run_command(chat, "/copy")).copy
    assert "notes/projects/beta.md" in await shown(chat, "/search warehouse")
    assert "[projects/alpha.md:7] sign the vendor contract" in await shown(chat, "/loops")
    assert "local_search" in await shown(chat, "/tools")
    assert "top_k: 8" in await shown(chat, "/settings")
    listed = await shown(chat, "/help")
    assert all(f"/{command.name}" in listed and command.usage in listed for command in COMMANDS)


async def test_clear_starts_a_new_session_with_the_same_settings_and_keeps_the_old(chat):
    await run_command(chat, "/topk 3")
    await turn(chat, "hello")
    old = chat.session.id
    assert (await run_command(chat, "/clear")).session_changed
    assert (chat.events(), chat.settings.top_k, get_session(old).message_count) == ([], 3, 2)


def test_a_path_is_a_message_not_a_command():
    assert is_command(" /help")
    assert not is_command("/usr/bin/env is missing")


def test_the_mode_cycle(chat):
    seen = []
    for _ in range(3):
        cycle_mode(chat)
        seen.append((chat.settings.chat_mode, chat.settings.permission_mode))
    assert seen == [("plan", "plan"), ("execute", "auto_edit"), ("ask", "ask")]


async def test_a_default_model_gives_way_to_its_variable_and_stays_with_its_provider(chat, model_server, monkeypatch):
    save_setting("model", "older")
    await run_command(chat, "/provider openai gpt-4o --default")
    monkeypatch.setenv("SB_OPENAI_MODEL", "scripted")
    assert describe_model(load_settings()).model == "scripted"
    save_setting("model", "gpt-4o")
    save_setting("provider", "ollama")
    assert describe_model(load_settings()).model == "scripted:latest"


async def test_resume_opens_the_session_that_a_script_moved_to():
    chat = open_chat(can_ask=False, provider="local")
    await turn(chat, "hello")
    visited = []
    for line in ("/fork", "/branch main", "/clear", f"/session open {chat.session.id}"):
        await run_command(chat, line)
        visited.append(chat.session.id)
        assert nth_latest_session(1, with_scripts=True).id == chat.session.id, line
    assert nth_latest_session(2, with_scripts=True).id == visited[2]
    with pytest.raises(SbError, match="only 3 chats"):
        nth_latest_session(10**30, with_scripts=True)


async def test_the_advice_after_a_refused_message_gets_the_session_going(model_server):
    model_server.script(lambda body: Reply("filtered", status=400) if "rude" in str(body["messages"]) else "Fine.")
    chat = open_chat()
    assert "/edit last TEXT" in (await turn(chat, "something rude")).end.reason
    outcome = await run_command(chat, "/edit last something kind")
    assert (await turn(chat, outcome.send)).end.text == "Fine."


async def test_lists_name_the_model_that_a_provider_would_use(chat, model_server):
    await turn(open_chat())
    save_setting("provider", "ollama")
    save_setting("model", "missing")
    details = {choice.label: choice.detail for choice in (await run_command(chat, "/provider")).picker.choices}
    assert (details["openai"], details["ollama"]) == ("gpt-4o", "not set up")
    assert "ollama pull missing" in provider_health(["ollama"]).providers[0].setup


async def test_approvals_are_listed_and_answered_by_command(model_server):
    chat = open_chat(health={"max_total_tokens": 1})
    await turn(chat)
    for answer in ("deny", "approve"):
        assert (await turn(chat)).end.status == "paused"
        [waiting] = inbox().approvals
        assert waiting.id in await shown(chat, "/approvals")
        await run_command(chat, f"/approvals {answer} {waiting.id} my reason")
        decided = get_approval(waiting.id)
        assert (decided.status, decided.reason) == (("denied", "my reason") if answer == "deny" else ("approved", ""))
    assert "Nothing is waiting" in await shown(chat, "/approvals")
    add_rule(SavedRule(tool="shell_exec", target="make check", scope="session", holder=chat.session.id))
    assert "make check" in await shown(chat, "/approvals rules")
