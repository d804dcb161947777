"""Follows a turn's events, and says which sentences to speak and whether they may leave the device."""

from sbtui.context.labels import Labels
from sbtui.context.markers import flag_warnings
from sbtui.core import events as ev
from sbtui.policy.taint import within
from sbtui.providers.speech import SpeechService
from sbtui.store.events import record_sent
from sbtui.store.sessions import Session
from sbtui.voice.prose import CAUTION, Prose, sentences_of


class Reading:
    """One turn's reply, as it is read out."""

    def __init__(self, session: Session, start: ev.TurnStart, streaming: bool) -> None:
        self._session, self._start, self._labels = session, start, Labels(session)
        self._streaming, self._prose = streaming, Prose()
        self._for_the_user = True
        self._streamed = False

    def follow(self, event: ev.Event) -> list[str]:
        match event:
            case ev.LlmCall():
                self._for_the_user = event.purpose == "turn"
            case ev.LlmDelta(thinking=False) if self._streaming and self._for_the_user:
                self._streamed = True
                return self._prose.feed(event.text)
            case ev.LlmResult():
                self._for_the_user = True
                rest = self._prose.finish()
                return rest if event.finished else []
            case ev.TurnEnd() if self._streamed:
                # Citations are checked only now, so a sentence that failed is said again, with its warning.
                return [sentence for sentence in _checked(event) if sentence.startswith(CAUTION)]
            case ev.TurnEnd(status="done"):
                return _checked(event)
        return []

    def release_to(self, service: SpeechService) -> bool:
        """Whether `service` may speak the reply so far; if so, `/sent` lists the notes behind it. It reads files."""
        turn = self._start.id
        if not service.on_device and within(turn, self._labels.private_turns()):
            return False
        speaker = f"{service.endpoint.name}, as speech"
        record_sent(self._session, self._start, speaker, service.on_device, self._labels.files_behind(turn))
        return True


def _checked(end: ev.TurnEnd) -> list[str]:
    return sentences_of(flag_warnings(end.text, end.warnings))
