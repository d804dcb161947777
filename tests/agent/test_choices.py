import pytest

from sbtui.agent.choices import resolve
from sbtui.agent.models import describe_model
from sbtui.core.errors import SbError
from sbtui.store.sessions import get_session
from tests.support.chats import open_chat


def write_profile(write_notes, text):
    write_notes({"agents/mine/SOUL.yaml": text}, "home")


def test_a_flag_beats_a_variable_then_the_profile_then_the_config(write_notes, monkeypatch):
    write_notes({"config.yaml": "top_k: 2\n"}, "home")
    write_profile(write_notes, "defaults: {top_k: 3}\n")
    assert resolve({})[0].top_k == 2
    assert resolve({"agent_profile": "mine"})[0].top_k == 3
    monkeypatch.setenv("SB_TOP_K", "4")
    assert resolve({"agent_profile": "mine"})[0].top_k == 4
    assert resolve({"agent_profile": "mine", "top_k": 5})[0].top_k == 5


def test_a_profile_never_loosens_what_the_user_wrote(write_notes):
    write_profile(
        write_notes, "defaults: {web: on, permission_mode: bypass, approval_mode: read_only}\nconfirm_tools: a"
    )
    write_notes({"config.yaml": "web: off\npermission_mode: ask\napproval_mode: full\nconfirm_tools: [b]"}, "home")
    chosen, _ = resolve({"agent_profile": "mine"})
    assert (chosen.web, chosen.permission_mode, chosen.approval_mode) == ("off", "ask", "read_only")
    assert chosen.confirm_tools == ["a", "b"]


def test_the_configured_model_stays_with_its_provider(write_notes):
    write_notes({"config.yaml": "provider: openai\nmodel: gpt-4o\n"}, "home")
    assert resolve({"provider": "openai"})[0].model == "gpt-4o"
    assert resolve({"provider": "local"})[0].model is None


def test_plan_mode_forces_read_only():
    chosen, _ = resolve({"chat_mode": "plan", "permission_mode": "bypass", "approval_mode": "full"})
    assert (chosen.permission_mode, chosen.approval_mode) == ("plan", "read_only")


def test_settings_come_back_but_no_mode_looser_than_the_configs():
    chat = open_chat(provider="local")
    chat.choose(top_k=9, permission_mode="bypass", approval_mode="read_only")
    chosen = open_chat(get_session(chat.session.id), provider="local").settings
    assert (chosen.top_k, chosen.permission_mode, chosen.approval_mode) == (9, "ask", "read_only")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("enabled: false\n", "switched off"), ("name: x\ntoolsets: [code]\n", "line 2: toolsets: no such key")],
)
def test_a_profile_that_cannot_be_used_says_why(write_notes, text, complaint):
    write_profile(write_notes, text)
    with pytest.raises(SbError, match=complaint):
        resolve({"agent_profile": "mine"})


def test_a_providers_model_variable_beats_the_configs_model(write_notes, monkeypatch):
    write_notes({"config.yaml": "provider: openai\nmodel: gpt-4o\n"}, "home")
    monkeypatch.setenv("SB_OPENAI_MODEL", "gpt-5.5")
    assert describe_model(resolve({})[0]).model == "gpt-5.5"
