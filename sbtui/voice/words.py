"""Judges a transcript: whether it starts with the wake word, asks for silence, or only repeats the reply."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

GREETINGS = {"hey", "hi", "hello", "ok", "okay"}
STOP_WORDS = {"stop", "wait", "cancel", "enough", "quiet", "hold", "halt", "stopp"}
SPELT_ALIKE = 0.75
REPEATS = 0.7
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")  # Chinese and Japanese have no spaces


def after_wake_word(text: str, wake_word: str) -> str | None:
    """What follows the wake word, or None if `text` does not start with it. Whisper may spell or split it its way."""
    wanted = _letters(wake_word)
    leads = _leads(text, most_words=len(_WORD.findall(wake_word)) + 2)
    alike = [(lead, end) for lead, end in leads if _consonants(lead) == _consonants(wanted)]
    likeness, end = max(((SequenceMatcher(None, wanted, lead).ratio(), end) for lead, end in alike), default=(0, 0))
    if likeness < SPELT_ALIKE:
        return None
    rest = text[end:].lstrip(" ,.!?:;-–—，。、")
    return rest[:1].upper() + rest[1:]


def repeats(text: str, spoken: str) -> bool:
    heard = _letters(text)
    blocks = SequenceMatcher(None, heard, _letters(spoken), autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= min(4, len(heard))) >= REPEATS * len(heard)


def asks_to_stop(text: str) -> bool:
    return not STOP_WORDS.isdisjoint(_WORD.findall(text.casefold()))


def as_message(text: str) -> str:
    """A transcript is never a slash command."""
    return re.sub(r"^[\s/]+", "", text)


def _leads(text: str, most_words: int) -> Iterator[tuple[str, int]]:
    """The letters of the first word, of the first two and so on, and where they end; again without a greeting."""
    words = list(_WORD.finditer(text))
    greets = bool(words) and words[0][0].casefold() in GREETINGS
    for first in (0, 1) if greets else (0,):
        for last in words[first : first + most_words]:
            yield _letters(text[words[first].start() : last.end()]), last.end()


def _consonants(letters: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouyh]", "", letters))


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.casefold()))
