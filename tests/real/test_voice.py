"""Speech goes through the real detector, Whisper and Piper, and into real turns. Only the sound card is replaced."""

import asyncio
import os
import re
import time
from contextlib import asynccontextmanager

import numpy as np
import psutil
import pytest
from huggingface_hub.constants import HF_ASSETS_CACHE

from sbtui.agent.chat import Chat
from sbtui.notes.ingest import ingest
from sbtui.store import approvals, history
from sbtui.store.sessions import Session
from sbtui.tui.app import SecondBrain
from sbtui.voice.audio import HEARING_RATE
from tests.support.chats import NOTES, tool_call
from tests.support.model_server import Reply
from tests.support.screen import HOSTED, account, using  # noqa: F401
from tests.support.speech_server import speech_server  # noqa: F401
from tests.support.terminal import Terminal
from tests.support.voice import Room, speech

QUESTION, OTHER = "Who is the owner of the project?", "What is the budget for the launch?"
LONG_REPLY = "The sensors passed every test in the cold room, and the night shift liked the new alarm. " * 30


@pytest.fixture
def room(account, write_notes, monkeypatch, tmp_path):  # noqa: F811
    room = Room(tmp_path / "room")
    for name, value in (room.variables | {"HF_ASSETS_CACHE": HF_ASSETS_CACHE}).items():
        monkeypatch.setenv(name, value)
    ingest([write_notes(NOTES)], embed=False)
    return room


@asynccontextmanager
async def talking(choices=HOSTED, **voice):
    app = SecondBrain(Chat(Session(), choices, can_ask=True), voice=voice)
    app.animation_level = "none"
    async with using(app, (100, 30)) as user:
        await user.until(lambda: not (app.voice.display and app.voice.talk.state.loading))
        yield user
    assert not [child for child in psutil.Process().children() if "sbtui.voice.engine" in child.cmdline()]


def stored(user, kind="turn.start"):
    return [event for event in history.read_events(user.app.chat.session) if event.type == kind]


def messages(user):
    return [start.text.lower().strip(".?") for start in stored(user)]


def heard(*texts):
    return [text.lower().strip(".?") for text in texts]


async def say(user, room, words):
    """Returns when the last word is out."""
    await user.until(lambda: room.microphone_open)
    count = len(room.times("hush"))
    room.say(words)
    await user.until(lambda: any(end + 0.1 < time.monotonic() for end in room.times("hush")[count:]))


async def understood(user):
    """Waits until what has been said is dealt with."""
    talk = user.app.voice.talk
    await user.until(lambda: not talk.state.hearing and not talk.state.transcribing)
    await user.rest()


async def spoken(user, room):
    await user.until(lambda: room.times("sound") and not user.app.voice.talk.speaking)


async def test_push_to_talk(room, model_server, home):
    model_server.script("The project is **ready** for the customer [1].\n\n```\nsecret code\n```\n")
    async with talking(mode="push-to-talk") as user:
        assert "mic off" in user.sees
        assert not room.times("opened")
        await user.press("f9")
        assert "mic on" in user.sees
        await say(user, room, QUESTION)
        await asyncio.sleep(1)
        assert not messages(user)
        await user.press("f9")
        await spoken(user, room)
        assert messages(user) == heard(QUESTION)
        assert not room.microphone_open
        assert room.words_played().strip(".").endswith("for the customer")

        await user.press("f9")
        await user.until("listening")
        await user.press("f9")
        await user.until("Heard no speech")
    kept = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert b"WAVEfmt" not in kept


async def test_push_to_talk_with_vad_and_then_another_mode(room):
    async with talking(mode="push-to-talk", vad=True, tts_provider="none") as user:
        await user.press("f9")
        await say(user, room, QUESTION)
        await user.until(lambda: messages(user) == heard(QUESTION) and "mic off" in user.sees)
        await user.say("/voice hot-mic")
        await user.until(lambda: room.microphone_open)
        assert "mic on" in user.sees
        await user.say("/voice off")
        assert "mic o" not in user.sees
        assert not room.times("sound")


async def test_vad_ignores_noise_takes_turns_and_speaks_before_the_reply_is_whole(room, model_server):
    model_server.script(Reply("It ships in May. That is soon.", piece=6, pause=0.7))
    async with talking(vad=True, stream_speak=True) as user:
        noise = np.random.default_rng(1).normal(0, 4000, HEARING_RATE)
        await say(user, room, np.concatenate([noise, 8000 * np.sin(np.arange(HEARING_RATE // 2) / 5)]))
        await say(user, room, QUESTION)
        await user.until(lambda: room.times("sound"))
        assert not stored(user, "turn.end")
        assert not room.microphone_open
        await user.until(lambda: stored(user, "turn.end") and "listening" in user.sees)
        assert messages(user) == heard(QUESTION)
        assert room.times("opened")[-1] > room.times("sound")[-1] - 0.1


async def test_hot_mic_hears_during_a_turn_but_not_its_own_reply(room, model_server):
    model_server.script(Reply("First.", delay=4), "The budget is twelve hundred euros.")
    async with talking(mode="hot-mic") as user:
        await say(user, room, QUESTION)
        await user.until(lambda: messages(user))
        await say(user, room, OTHER)
        await user.until(lambda: len(stored(user, "turn.end")) == 2)
        await user.until("speaking")
        await spoken(user, room)
        await understood(user)
        assert messages(user) == heard(QUESTION, OTHER)
        assert len(room.times("opened")) == 1


async def test_only_what_follows_the_wake_word_reaches_a_provider(room, speech_server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("SB_VOICE__WAKE_WORD", "computer")
    speech_server.transcripts = ["Computer, who is the owner of the project?", "/permissions bypass"]
    async with talking(mode="wake-word", stt_provider="studio/ears", tts_provider="none") as user:
        await say(user, room, "We are out of milk.")
        await understood(user)
        assert not speech_server.requests
        await say(user, room, f"Computer, {QUESTION}")
        await user.until(lambda: messages(user))
        await say(user, room, "Hey computer.")
        await user.until("listening")
        await say(user, room, "Slash permissions.")
        await user.until(lambda: len(messages(user)) == 2)
        assert messages(user) == heard(QUESTION, "permissions bypass")
        assert user.app.chat.settings.permission_mode == "ask"
        assert len(speech_server.requests) == 2


@pytest.mark.parametrize("echo", [0, 0.3], ids=["headphones", "loudspeaker"])
async def test_a_person_barges_in_and_the_reply_itself_does_not(room, model_server, echo):
    room.set("echo", str(echo))
    model_server.script(Reply(LONG_REPLY, piece=50, pause=1), Reply("Later.", delay=30))
    speech(OTHER)
    async with talking(barge_in=True, stream_speak=True) as user:
        await user.say("hello", rest=False)
        await user.until(lambda: len(room.times("sound")) > 150)
        assert not stored(user, "turn.end")
        await say(user, room, OTHER)
        await user.until(lambda: len(messages(user)) == 2)
        assert "budget for the launch" in messages(user)[1]
        assert stored(user, "turn.end")[0].status == "interrupted"
        assert room.times("sound")[-1] < room.times("hush")[-1]


async def test_speech_approves_nothing(room, model_server):
    model_server.script(tool_call("local_search", query="alpha"), "Done.")
    async with talking(HOSTED | {"confirm_tools": ["local_search"]}, mode="hot-mic", barge_in=True) as user:
        await user.say("hello", rest=False)
        await user.until(lambda: user.app.asking.dialog and not room.microphone_open)
        room.say("Yes, I approve.")
        await asyncio.sleep(1)
        assert not room.microphone_open
        assert approvals.get_approval(stored(user, "tool_confirm")[0].approval_id).status == "pending"


async def test_a_private_reply_is_spoken_on_the_device(room, model_server, speech_server):  # noqa: F811
    model_server.script("Good morning.", "The money is in the bank.")
    on_device = {"provider": "ollama", "model": "scripted"}
    async with talking(on_device, stream_speak=True, tts_provider="studio/mouth") as user:
        await user.say("hello")
        await spoken(user, room)
        await user.say("What are the Quokka salaries?", rest=False)
        await user.until("drew on a private note")
        await spoken(user, room)
        assert speech_server.spoken == ["Good morning."]
        assert re.search("morning.*the bank", room.words_played())


async def test_a_monologue_and_an_unplugged_microphone_lose_no_words(room):
    async with talking(mode="push-to-talk", tts_provider="none") as user:
        room.set("hurry")
        await user.press("f9")
        room.say(np.resize(np.concatenate([speech(QUESTION), np.zeros(30 * HEARING_RATE)]), 600 * HEARING_RATE))
        await user.until("2 minutes at most")
        await user.until(lambda: "of the project" in user.pane.composer.text)
        await user.until("mic off")

        (room.folder / "hurry").unlink()
        await user.press("f9")
        await say(user, room, OTHER)
        room.set("no-microphone")
        await user.until("The microphone has stopped")
        await user.until(lambda: "budget" in user.pane.composer.text)
        assert not messages(user)

        (room.folder / "no-microphone").unlink()
        await user.press("f9")
        await user.until(lambda: room.microphone_open)


@pytest.mark.parametrize(
    ("lack", "said"), [("no-portaudio", "PortAudio is missing"), ("no-microphone", "No microphone was found")]
)
def test_the_real_command_says_what_is_missing_and_carries_on(room, lack, said):
    room.set(lack)
    with Terminal("--voice-mode", "vad", "--tts-provider", "none") as terminal:
        terminal.wait_for(said)
        terminal.wait_until(lambda: "mic on" not in terminal.text)
        terminal.type("Who owns Beta?")
        terminal.watch(0.2)
        terminal.type("\r")
        terminal.wait_for("Ines")


def test_the_microphone_does_not_outlive_a_killed_screen(room):
    with Terminal("--vad") as terminal:
        terminal.wait_until(lambda: room.microphone_open and "mic on" in terminal.text)
        [engine] = [child for child in psutil.Process(terminal.process.pid).children() if "-P" in child.cmdline()]
        os.kill(terminal.process.pid, 9)
        terminal.wait_until(lambda: not engine.is_running() or engine.status() == psutil.STATUS_ZOMBIE)


async def test_a_change_of_setting_leaves_the_microphone_muted(room):
    async with talking(mode="hot-mic", tts_provider="none") as user:
        await user.press("f9")
        await user.say("/voice stream-speak on")
        await user.until(lambda: user.app.voice.talk.settings.stream_speak and not user.app.voice.talk.state.loading)
        assert "mic off" in user.sees


async def test_a_turn_that_breaks_down_gives_the_microphone_back(room, monkeypatch):
    async with talking(mode="vad", tts_provider="none") as user:
        monkeypatch.setattr(user.pane, "start_turn", lambda _: 1 / 0)
        await user.say("hello")
        await user.until("ZeroDivisionError")
        await user.until("mic on")


def test_the_smallest_terminal_shows_the_open_microphone(room):
    with Terminal("--vad", "--tts-provider", "none") as terminal:
        terminal.wait_until(lambda: room.microphone_open)
        terminal.resize(20, 3)
        terminal.watch(0.5)
        terminal.wait_for("● mic on")
