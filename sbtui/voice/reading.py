"""Follows a turn's events, and says which sentences to speak and whether they may leave the device."""

from collections.abc import Callable
from functools import partial

from sbtui.context.labels import Labels
from sbtui.core import events as ev
from sbtui.policy.taint import within
from sbtui.store.sessions import Session
from sbtui.voice.prose import Prose


class Reading:
    """One turn's reply, as it is read out."""

    def __init__(self, session: Session, start: ev.TurnStart, streaming: bool) -> None:
        self.is_private: Callable[[], bool] = partial(_is_private, Labels(session), start.id)
        """Whether the turn has drawn on a private note so far, directly or through earlier turns. It reads files."""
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
            case ev.TurnEnd(status="done"):
                return self._prose.feed("" if self._streamed else event.text) + self._prose.finish()
        return []


def _is_private(labels: Labels, turn: int) -> bool:
    return within(turn, labels.private_turns())
