"""`sb voice`, and the check in `sb doctor`."""

import shutil
from pathlib import Path

import av
import numpy as np
import pytest

from sbtui.core.errors import SbError
from sbtui.core.voice_settings import VoiceSettings
from sbtui.voice import models, trials
from sbtui.voice.audio import HEARING_RATE, as_wav
from sbtui.voice.whisper_weights import converted
from tests.support.speech_server import speech_server  # noqa: F401
from tests.support.voice import TINY, Room, speech

WORDS = "Who is the owner of the project?"


def transcribe(file, **settings):
    return trials.transcribe(Path(file), VoiceSettings(**{"stt_model": TINY} | settings), print).text


@pytest.fixture
def recording():
    Path("question.wav").write_bytes(as_wav(speech(WORDS), HEARING_RATE))
    return "question.wav"


@pytest.fixture
def room(tmp_path, monkeypatch):
    room = Room(tmp_path / "room")
    for name, value in room.variables.items():
        monkeypatch.setenv(name, value)
    return room


def test_what_is_said_is_transcribed(sb, room):
    assert sb("voice", "say", "Good **morning** to you [1].", "--out", "a.wav", "--json").json["seconds"] > 0.5
    assert "good morning to you" in sb("voice", "transcribe", "a.wav").out.lower()
    assert "already exists" in sb("voice", "say", "again", "--out", "a.wav", code=1).err
    sb("voice", "say", stdin="Thank you very much.")
    assert "thank you very much" in room.words_played()


def test_a_phone_recording_and_models_in_folders(tmp_path):
    with av.open("memo.m4a", "w") as file:
        stream = file.add_stream("aac", 44_100, layout="stereo")
        frame = av.AudioFrame.from_ndarray(speech(WORDS)[None], "s16", "mono")
        frame.sample_rate = HEARING_RATE
        file.mux([*stream.encode(frame), *stream.encode(None)])
    folder = converted(models.whisper_folder(TINY, print))
    assert transcribe("memo.m4a", stt_model=str(folder)).lower() == WORDS.lower()
    voice = models.piper_file(VoiceSettings().tts_model, print)
    assert models.piper_file(str(voice.parent), None) == voice


@pytest.mark.parametrize("level", [0, 3000])
def test_silence_and_noise_have_no_words(level):
    noise = np.random.default_rng(0).normal(0, level, 3 * HEARING_RATE).astype(np.int16)
    Path("noise.wav").write_bytes(as_wav(noise, HEARING_RATE))
    assert transcribe("noise.wav") == ""


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.wav", b""), ("a.mp3", b"# A note\n" * 99), ("a.ffconcat", b"ffconcat version 1.0\nfile question.wav\n")],
)
def test_a_file_that_is_not_audio(recording, name, content):
    Path(name).write_bytes(content)
    with pytest.raises(SbError, match="is not audio"):
        transcribe(name)


def test_a_wrong_model_or_language(recording):
    with pytest.raises(SbError, match="not a Whisper model"):
        transcribe(recording, stt_model=".")
    with pytest.raises(SbError, match="does not know the language German"):
        transcribe(recording, language="German")
    shutil.copytree(models.whisper_folder(TINY, print), "cut", ignore=shutil.ignore_patterns("*.safetensors"))
    Path("cut/model.safetensors").write_bytes(b"cut short")
    with pytest.raises(SbError, match="cannot be loaded"):
        transcribe(recording, stt_model="cut")


def test_a_provider_gets_only_its_own_key_and_its_refusal_is_told(recording, speech_server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("OPENAI_BASE_URL", speech_server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai")
    speech_server.transcripts = ["One.", "Two."]
    assert [transcribe(recording, stt_provider=name) for name in ("openai", "studio/ears")] == ["One.", "Two."]
    assert ["sk-for-openai" in key for key, _ in speech_server.requests] == [True, False]
    speech_server.status = 400
    with pytest.raises(SbError, match=r"openai refused speech with gpt-4o-mini-tts: .*No such voice"):
        trials.say("Hello.", Path("a.wav"), VoiceSettings(tts_provider="openai"), print, may_leave=True)
    assert not Path("a.wav").exists()


def test_the_doctor(sb, room, recording):
    room.set("no-microphone")
    checks = [check for check in sb("doctor", "--json").json["checks"] if check["name"] == "voice"]
    assert (checks[0]["status"], checks[0]["detail"]) == ("warning", "No microphone was found.")
    assert [check["detail"] for check in checks[2:]] == [
        "speaker: Room speaker",
        "en_US-ljspeech-medium is on this device",
    ]


def test_text_reaches_only_a_provider_that_the_command_names(sb, speech_server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("SB_VOICE__TTS_PROVIDER", "studio/mouth")
    assert "spoken on this device" in sb("voice", "say", "--out", "a.wav", stdin="The bonus is large.").err
    assert "spoken on this device" in sb("voice", "say", "The bonus is large.", "--out", "c.wav").err
    assert not speech_server.requests
    sb("voice", "say", "--out", "b.wav", "--tts-provider", "studio/mouth", stdin="Good morning.")
    assert speech_server.spoken == ["Good morning."]
