"""Judges a transcript: whether it starts with the wake word, and whether it only repeats the reply."""

import re
from difflib import SequenceMatcher

GREETINGS = {"hey", "hi", "hello", "ok", "okay"}
SOUNDS_LIKE = 0.85
REPEATS = 0.7
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")  # Chinese and Japanese have no spaces


def after_wake_word(text: str, wake_word: str) -> str | None:
    """What follows the wake word, or None if `text` does not start with it. Whisper may spell or split it its way."""
    wanted, words = _letters(wake_word), list(_WORD.finditer(text))
    starts = [0, 1] if words and words[0][0].casefold() in GREETINGS else [0]
    longest = len(_WORD.findall(wake_word)) + 2
    tries = [
        (SequenceMatcher(None, wanted, _letters(text[words[start].start() : last.end()])).ratio(), last.end())
        for start in starts
        for last in words[start : start + longest]
    ]
    likeness, end = max(tries, default=(0, 0))
    if likeness < SOUNDS_LIKE:
        return None
    rest = text[end:].lstrip(" ,.!?:;-–—，。、")
    return rest[:1].upper() + rest[1:]


def repeats(text: str, spoken: str) -> bool:
    heard = _letters(text)
    blocks = SequenceMatcher(None, heard, _letters(spoken), autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= min(3, len(heard))) >= REPEATS * len(heard)


def as_message(text: str) -> str:
    """A transcript is never a slash command."""
    return re.sub(r"^[\s/]+", "", text)


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.casefold()))
