"""Citations for a reply that has none. Small models often answer from a passage and leave out its number."""

from sbtui.context.markers import find_markers
from sbtui.context.sentences import split_sentences
from sbtui.core.evidence import Passage
from sbtui.notes.terms import term_stems

LEAST_WORDS = 3
LEAST_SHARE = 0.65


def with_markers(reply: str, passages: list[Passage]) -> str:
    """Marks each sentence that is mostly in the words of one line of a passage, for the check to judge."""
    if find_markers(reply) or "```" in reply:
        return reply
    lines = [
        (one.n, term_stems(f"{one.title} {line}"))
        for one in passages
        for line in f"{one.about}\n{one.text}".split("\n")
    ]
    return "\n".join(_marked(line, lines) for line in reply.split("\n"))


def _marked(line: str, sources: list[tuple[int, frozenset[str]]]) -> str:
    for start, end in reversed(split_sentences(line)):
        said = term_stems(line[start:end])
        number, written = max(sources, key=lambda source: len(said & source[1]), default=(0, frozenset[str]()))
        if len(said & written) >= max(LEAST_WORDS, LEAST_SHARE * len(said)):
            line = f"{line[:end]} [{number}]{line[end:]}"
    return line
