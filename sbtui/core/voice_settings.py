"""The settings under `voice`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from sbtui.core.model import Strict

VoiceMode = Literal["push-to-talk", "vad", "hot-mic", "wake-word"]


class VoiceSettings(Strict):
    # YAML reads a bare `off` as a boolean.
    mode: Annotated[VoiceMode | Literal["off"], BeforeValidator(lambda mode: "off" if mode is False else mode)] = "off"
    vad: bool = Field(False, description="in push-to-talk, a pause sends as the key does")
    stream_speak: bool = False
    barge_in: bool = False
    pause_s: float = Field(0.7, ge=0.2, le=10, description="the silence that ends a message")
    wake_word: str = Field("second brain", pattern=r"\w")
    language: str | None = Field(None, description="a code such as `de`; detected if not set")
    stt_provider: str = Field("local", description="`local`, `provider` or `provider/model`")
    stt_model: str = Field("openai/whisper-base", description="on the device: a Hugging Face name or a folder")
    tts_provider: str = Field("local", description="`local`, `none`, `provider` or `provider/model`")
    tts_model: str = Field("en_US-ljspeech-medium", description="on the device: a Piper voice, or its file or folder")
    tts_voice: str = Field("alloy", description="the hosted provider's voice")
    input_device: str | None = Field(None, description="part of the microphone's name")
    output_device: str | None = Field(None, description="part of the speaker's name")
