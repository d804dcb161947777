"""Narrows a list as the user types."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")


def best_matches(query: str, items: Iterable[Item], name: Callable[[Item], str] = str) -> list[Item]:
    """The items that match, closest first and otherwise in their own order. Linear in the length of the names."""
    words = query.casefold().split()
    ranked = [(rank, item) for item in items if (rank := _rank(words, name(item).casefold())) is not None]
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _rank(words: list[str], name: str) -> int | None:
    last_part = name.rpartition("/")[2]
    if not words or last_part.startswith(" ".join(words)):
        return 0
    if all(word in name for word in words):
        return 1 if all(word in last_part for word in words) else 2
    letters = iter(last_part)
    return 3 if all(letter in letters for letter in "".join(words)) else None
