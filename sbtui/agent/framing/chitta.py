"""Chitta recalls: approved memories, and earlier chats that bear on the message."""

import re
from dataclasses import dataclass, field
from itertools import islice

from sbtui.agent import prompts
from sbtui.agent.turn import Turn
from sbtui.context import memory
from sbtui.context.past_chats import excerpts
from sbtui.core.text import counted
from sbtui.notes.terms import terms
from sbtui.store.search import Found, search_messages

PAST_MESSAGES = 3
CANDIDATES = 20
_LOOKS_BACK = re.compile(
    r"\b(?:(?:we|i|you) (?:discuss|talk|chat|t(?:old|ell)|sa(?:id|y)|mention|ask)\w*|last time|earlier|"
    r"(?:previous|other|last|past) (?:chat|conversation|session)s?)\b",
    re.IGNORECASE,
)


@dataclass
class Recalled:
    memories: list[str] = field(default_factory=list)
    chats: list[str] = field(default_factory=list)
    notes: set[str] = field(default_factory=set)

    def as_text(self) -> str:
        lines = ["The user asked you to remember:", *(f"- {text}" for text in self.memories)] if self.memories else []
        return "\n".join(
            lines + (["From earlier chats:", prompts.as_data("\n".join(self.chats))] if self.chats else [])
        )

    def thought(self) -> str:
        memories, chats = counted(len(self.memories), "memory", "memories"), counted(len(self.chats), "past message")
        return f"Chitta: {memories}, {chats}"


def recall(turn: Turn, query: str) -> Recalled:
    memories = memory.recall(query, turn.scope)
    said = [] if turn.delegation else list(islice(excerpts(_related_messages(turn, query), turn.scope), PAST_MESSAGES))
    notes = set[str]().union(*(one.notes for one in memories), *(excerpt.notes for excerpt in said))
    return Recalled([one.text for one in memories], [excerpt.as_text() for excerpt in said], notes)


def _related_messages(turn: Turn, query: str) -> list[Found]:
    """Unless the user looks back, only what they stated themselves: an old reply may be staler than the notes."""
    looks_back = bool(_LOOKS_BACK.search(query))
    words = terms(_LOOKS_BACK.sub(" ", query))
    if not (looks_back or 2 <= len(words) <= 6):
        return []
    found = search_messages(words[:12], CANDIDATES, every_word=not looks_back)
    own = {session_id for session_id, _ in turn.session.segments}
    elsewhere = [message for message in found if message.session_id not in own]
    return [message for message in elsewhere if looks_back or _is_statement(message, words)]


def _is_statement(message: Found, words: list[str]) -> bool:
    return message.role == "user" and not message.text.endswith(("?", "？")) and len(terms(message.text)) > len(words)
