"""What was said in earlier chats, as far as the reader may know it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from sbtui.context.labels import Labels
from sbtui.context.markers import defuse_markers
from sbtui.core.evidence import Scope
from sbtui.core.text import shorten
from sbtui.policy.taint import within
from sbtui.store import history
from sbtui.store.search import Found
from sbtui.store.sessions import get_session

EXCERPT_WIDTH = 600


@dataclass(frozen=True)
class Excerpt:
    day: date
    session_id: str
    role: str
    text: str
    notes: set[str]

    def as_text(self) -> str:
        return f"{self.day}, session {self.session_id}, {self.role}: {self.text}"


def excerpts(messages: Iterable[Found], scope: Scope) -> Iterator[Excerpt]:
    for found in messages:
        if not (session := get_session(found.session_id)):
            continue
        labels, said = Labels(session), found.text
        if not scope.private and within(found.turn, labels.private_turns()):
            continue
        if found.role == "user" and not scope.private:
            # As typed, it may mention a private note; as it was passed on, it does not.
            said = context.said if (context := history.context_of(session, found.turn)) else ""
        if said:
            text = defuse_markers(shorten(said, EXCERPT_WIDTH))
            day = date.fromtimestamp(found.created_at)
            yield Excerpt(day, session.id, found.role, text, labels.files_behind(found.turn))
