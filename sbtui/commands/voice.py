"""`/voice`. The screen carries it out, since only the screen can show that the microphone is open."""

from typing import TYPE_CHECKING

from sbtui.commands.outcome import Choice, Outcome, pick, plain
from sbtui.core.config import Values
from sbtui.core.errors import UsageError
from sbtui.core.text import did_you_mean

if TYPE_CHECKING:
    from sbtui.agent.chat import Chat

MODES = {
    "push-to-talk": "A key starts the recording, and sends it",
    "vad": "A pause sends; the microphone is closed during the reply",
    "hot-mic": "A pause sends; the microphone stays open",
    "wake-word": "Only what follows the wake word is sent",
    "off": "Text only",
}
SWITCHES = {"vad": "vad", "stream-speak": "stream_speak", "barge-in": "barge_in"}
PROVIDERS = {"stt": "stt_provider", "tts": "tts_provider"}


def voice(chat: "Chat", argument: str) -> Outcome:
    if not argument:
        return pick("Voice", [Choice(mode, f"/voice {mode}", detail) for mode, detail in MODES.items()])
    return Outcome(plain("Voice works on the screen. Start it with `sb --voice-mode MODE`."), voice=_changes(argument))


def _changes(argument: str) -> Values:
    name, *rest = argument.split()
    match name.lower().removeprefix("--"), rest:
        case "on", []:
            return {}
        case mode, [] if mode in MODES:
            return {"mode": mode}
        case switch, [] | ["on" | "off"] if switch in SWITCHES:
            return {SWITCHES[switch]: rest != ["off"]}
        case end, [provider] if end in PROVIDERS:
            return {PROVIDERS[end]: provider}
    nearest = "" if rest or name in PROVIDERS else did_you_mean(name, [*MODES, *SWITCHES])
    raise UsageError(
        f"/voice does not take {argument}.{nearest}\n"
        f"Give on, {', '.join(MODES)}; {'|'.join(SWITCHES)} on|off; or stt|tts PROVIDER."
    )
