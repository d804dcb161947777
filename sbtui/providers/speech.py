"""Hosted speech, both ways, through litellm. Its callers decide what may leave the device."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

from sbtui.core.text import shorten
from sbtui.providers import loading
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.discovery import CLOUD_TAG
from sbtui.providers.endpoint import COMPATIBLE_SERVER, Endpoint, find_endpoint
from sbtui.providers.failures import Failure
from sbtui.providers.remote import NO_KEY

Direction = Literal["stt", "tts"]
DEFAULT_MODELS = {
    ("openai", "stt"): "gpt-4o-mini-transcribe",
    ("openai", "tts"): "gpt-4o-mini-tts",
    ("groq", "stt"): "whisper-large-v3-turbo",
}
TIMEOUT_S = 60


@dataclass(frozen=True)
class SpeechService:
    endpoint: Endpoint
    model: str

    @property
    def on_device(self) -> bool:
        return self.endpoint.on_device and not CLOUD_TAG.search(self.model)

    def transcribe(self, wav: bytes, language: str | None) -> str:
        return str(self._call("transcription", file=("speech.wav", wav, "audio/wav"), language=language).text or "")

    def synthesise(self, text: str, voice: str) -> bytes:
        """A sound file, in whichever format the provider prefers."""
        return bytes(self._call("speech", input=text, voice=voice).content)

    def _call(self, operation: str, **arguments: Any) -> Any:
        endpoint, completions = self.endpoint, loading.chat()
        # Only litellm's `openai` route has both directions. The key is always given, so OpenAI's own is never sent.
        route = "openai" if endpoint.service == COMPATIBLE_SERVER else endpoint.service.route
        arguments |= {
            "model": f"{route}/{self.model}",
            "api_base": endpoint.address or None,
            "api_key": endpoint.key() or (None if endpoint.official else NO_KEY),
        }
        if endpoint.loopback or endpoint.on_device:
            completions.bypass_proxy(urlsplit(endpoint.address).hostname or "")
        try:
            return getattr(completions.litellm, operation)(**arguments, max_retries=1, timeout=TIMEOUT_S)
        except Exception as error:
            failure = Failure(**completions.describe_failure(error, arguments))
        problem = failure.error(endpoint, self.model)
        if problem.kind in ("refused", "overflow") or failure.status == 404:
            # The advice that fits a chat model does not fit here.
            said = f": {shorten(failure.detail, 200).rstrip('.')}" if failure.detail else ""
            advice = "Name one of its speech models as provider/model, or use `local`."
            problem = ProviderError(
                f"{endpoint.name} refused {operation} with {self.model}{said}.\n{advice}", "refused"
            )
        raise problem


def find(named: str, direction: Direction) -> SpeechService:
    """`named` is `provider` or `provider/model`. Nothing is sent."""
    name, _, model = named.partition("/")
    if name == "local":
        raise ProviderError(
            f"`local` takes no model here. Give `local` alone, and set voice.{direction}_model.", "setup"
        )
    endpoint = find_endpoint(name)
    if not (model := model or DEFAULT_MODELS.get((name, direction), "")):
        raise ProviderError(
            f"{name} has no default speech model. Name one: --{direction}-provider {name}/MODEL.", "setup"
        )
    endpoint.check_has_key()
    return SpeechService(endpoint, model)
