import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sbtui.cli.voice import voice
from sbtui.commands.table import run_command
from sbtui.core.errors import SbError, UsageError
from sbtui.core.voice_settings import VoiceSettings
from sbtui.providers import speech
from sbtui.store.sessions import Session
from sbtui.voice import needs
from sbtui.voice.checkup import examine_voice
from sbtui.voice.talk import switched_on
from tests.support.chats import open_chat
from tests.support.screen import account, make_app, using  # noqa: F401


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setattr(needs, "EXTRA", [*needs.EXTRA, "a_package_that_is_not_installed"])


@pytest.mark.parametrize(
    ("configured", "line", "mode"),
    [
        ("off", "on", "push-to-talk"),
        ("off", "stream-speak", "push-to-talk"),
        ("off", "barge-in", "vad"),
        ("off", "barge-in off", "push-to-talk"),
        ("off", "tts openai/tts-1", "push-to-talk"),
        ("hot-mic", "barge-in on", "hot-mic"),
        ("hot-mic", "Wake-Word", "wake-word"),
        ("vad", "off", "off"),
    ],
)
async def test_the_mode_that_a_command_leads_to(configured, line, mode):
    outcome = await run_command(open_chat(), f"/voice {line}")
    assert switched_on(VoiceSettings(mode=configured), outcome.voice).mode == mode


async def test_a_mistyped_mode():
    with pytest.raises(UsageError, match="Did you mean hot-mic"):
        await run_command(open_chat(), "/voice hotmic")


async def test_without_the_extra_the_chat_carries_on_in_text(account, no_extra):  # noqa: F811
    async with using(make_app()) as user:
        await user.say("/voice vad")
        await user.until("Voice is not installed")
        assert "mic o" not in user.sees
        await user.say("hello")
        assert user.app.chat.last_reply().status == "done"


async def test_neither_a_stored_session_nor_a_browser_turns_voice_on(account, no_extra, monkeypatch):  # noqa: F811
    async with using(make_app(Session(choices={"voice": {"mode": "hot-mic"}}))) as user:
        monkeypatch.setenv("TEXTUAL_DRIVER", "textual.drivers.web_driver:WebDriver")
        await user.press("f9")
        await user.until("Voice does not work in a browser")
        assert user.app.voice is None


def test_without_the_extra_the_commands_say_so(no_extra, monkeypatch):
    with pytest.raises(SbError, match="Voice is not installed"):
        CliRunner().invoke(voice, ["say", "hello"], catch_exceptions=False)
    assert [finding.status for finding in examine_voice()] == ["ok"]
    monkeypatch.setenv("SB_VOICE__MODE", "vad")
    [finding] = examine_voice()
    assert finding.status == "fault"
    assert "sbtui[voice]" in finding.fix


def test_the_doctor_loads_no_sound_library_until_voice_is_used():
    code = (
        "import sys; from sbtui.voice import checkup, needs; needs.EXTRA.clear();"
        "print(*checkup.examine_voice(), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("F9 starts it', fix='') False\n")


def test_the_screen_imports_no_voice_until_it_is_asked_for():
    code = "import sys, sbtui.cli.chat, sbtui.tui.app; print(*(name for name in sys.modules if 'voice' in name))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["sbtui.core.voice_settings"]


def test_a_cloud_model_behind_ollama_is_not_on_the_device(monkeypatch):
    monkeypatch.setenv("SB_PROVIDERS__OLLAMA__BASE_URL", "http://127.0.0.1:11434")
    assert [speech.find(f"ollama/{model}", "tts").on_device for model in ("mouth", "mouth:cloud")] == [True, False]


def test_a_model_named_after_local_is_pointed_to_its_setting():
    with pytest.raises(SbError, match=r"set voice\.stt_model"):
        speech.find("local/whisper-small", "stt")


def test_onnx_runtime_starts_no_telemetry(tmp_path):
    """It would leave a session's id in the temporary folder."""
    (folder := tmp_path / "temporary").mkdir()
    code = "import os, sbtui; assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'; import onnxruntime"
    variables = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    subprocess.run([sys.executable, "-c", code], env=variables | {"TMPDIR": str(folder)}, check=True)
    assert not list(folder.iterdir())
