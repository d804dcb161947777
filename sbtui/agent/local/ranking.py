"""Scores each piece of the evidence by how well it answers the question."""

import re
from dataclasses import dataclass

from sbtui.agent.local.meaning import piece_similarities
from sbtui.agent.local.pieces import ANNOUNCING, CANCELLED, DONE, TO_DO, Piece, pieces_of, properties_of
from sbtui.agent.local.question import Question, stems, word_pairs
from sbtui.context.standing import standing_of
from sbtui.core.evidence import Passage

# What each sign is worth, where a piece with every word of the question has 1.
IN_HEADING = 1.0
IN_TITLE = 0.85
IN_NEIGHBOUR = 0.45
SEARCH_RANK = 0.45
MEANING = 1.0
SAME_ORDER = 0.4
RIGHT_KIND = 0.3
ASKED_PROPERTY = 0.45
SAME_SUBJECT = 0.6
WEAK = 0.25
SUPERSEDED = 0.25
TEMPLATE = 0.4
CHANGELOG = 1.0
# Embedding takes a few milliseconds a piece, so only the likeliest are compared by meaning.
COMPARED = 24
HOPELESS = 0.3
_METHOD_HEADING = re.compile(
    r"usage|directions|instructions|steps|method|procedure|how to|用法|步骤|方法", re.IGNORECASE
)
# It has the words of every feature, and says how to use none.
_CHANGELOG = re.compile(r"change[ _-]?log|release[ _-]notes", re.IGNORECASE)
_INSTRUCTING = re.compile(r"To [a-z]|You can |In order to ")
_DEFINING = re.compile(r"[^,.:，。]{0,40}?(?: (?:is|are|means|refers)\b|: |[：是指])")


@dataclass
class Scored:
    piece: Piece
    section: list[Piece]
    """All that stands under the same heading."""
    score: float
    covered: float
    """The share of the question that it has, with its heading and title."""
    fits_heading: bool = False
    """Whether the heading matches the question better than the piece itself."""
    says_little: bool = False
    only_named: bool = False
    """Whether all that it has of the question is in its note's name."""
    similarity: float = 0.0


def rank(question: Question, passages: list[Passage], subject: Passage | None = None) -> list[Scored]:
    """`passages` come best first. `subject` is the note that a follow-up is taken to be about."""
    scored: dict[tuple[str, str], Scored] = {}
    for place, passage in enumerate(passages):
        names, body = names_of(passage), pieces_of(passage)
        prior = SEARCH_RANK / (1 + place / 2)
        if (subject and subject.path == passage.path) or (not subject and question.subject & names):
            prior += SAME_SUBJECT
        if is_template(passage) and "templat" not in question.weights:
            prior -= TEMPLATE
        if question.wants_method and _CHANGELOG.search(passage.path):
            prior -= CHANGELOG
        sections: dict[str, list[Piece]] = {}
        for piece in body:
            sections.setdefault(piece.heading, []).append(piece)
        for piece in [*body, *properties_of(passage)]:
            section = [] if piece.kind == "property" else sections[piece.heading]
            each = _score(question, piece, section, names)
            each.score += prior - SUPERSEDED * standing_of(passage, piece.text).startswith("superseded")
            if each.covered or piece.kind != "property":
                scored.setdefault((passage.path, piece.text), each)
    ranked = sorted(scored.values(), key=lambda each: -each.score)
    hopeless = question.confidence < HOPELESS and not subject and not any(each.covered > HOPELESS for each in ranked)
    if question.similarity and question.weights and ranked and not hopeless:
        ranked = ranked[:COMPARED]
        similarities = piece_similarities(question.text, [each.piece for each in ranked])
        for each, similarity in zip(ranked, similarities, strict=True):
            each.similarity = similarity
            each.score += MEANING * similarity
    return sorted(ranked, key=lambda each: -each.score)


def names_of(passage: Passage) -> set[str]:
    """The stems of the note's title, file name and aliases."""
    aliases = " ".join(re.findall(r"^alias(?:es)?: (.*)", passage.about, re.MULTILINE))
    return stems(f"{passage.title} {passage.path.rpartition('/')[2].rpartition('.')[0]} {aliases}")


def is_template(passage: Passage) -> bool:
    return "/templates/" in passage.path.lower()


def has_method(note: Passage) -> bool:
    return any(_METHOD_HEADING.match(piece.heading) for piece in pieces_of(note))


def _score(question: Question, piece: Piece, section: list[Piece], names: set[str]) -> Scored:
    if piece.kind == "property":
        return _score_property(question, piece, names)
    own = piece.stems | question.kind if question.is_met_by(piece.text) else piece.stems
    heading = stems(piece.heading) - own
    near = {term for other in (piece.parent, piece.before) if other for term in other.stems}
    titled = names - own - heading
    score = (
        question.share(own)
        + IN_HEADING * question.share(heading)
        + IN_TITLE * question.share(titled)
        + IN_NEIGHBOUR * question.share(near - own - heading - names)
    )
    covered = question.share(own | heading | names | near)
    by_heading = question.share(stems(piece.heading) - names)
    fits_heading = by_heading > question.share(piece.stems - stems(piece.heading) - names)
    score += WEAK * by_heading
    if question.pairs:
        pairs = word_pairs(piece.text) | word_pairs(piece.passage.title)
        score += SAME_ORDER * len(question.pairs & pairs) / len(question.pairs)
    if question.is_met_by(piece.text):
        score += RIGHT_KIND * covered
        fits_heading = False
    if question.wants_method and question.share(names) > 0.9 and _METHOD_HEADING.match(piece.heading):
        score, fits_heading = score + 2 * RIGHT_KIND, True
    elif question.wants_method and _INSTRUCTING.match(piece.text):
        score += RIGHT_KIND * question.share(piece.stems)
    if question.wants_definition:
        score += _as_definition(question, piece, section)
    is_slight = not piece.children and says_little(question, piece, names)
    if is_slight and not fits_heading:
        score -= WEAK * (2 if question.is_unmet_by(piece.text) else 1)
    elif piece.text.startswith(TO_DO) and question.weights.keys().isdisjoint({"due", "deadlin", "task"}):
        score -= WEAK  # its date is not that of the thing it names
    if piece is section[0]:
        score += WEAK / 5
    only_named = 0 < covered <= question.share(names)
    return Scored(piece, section, score, covered, fits_heading, is_slight, only_named)


def _as_definition(question: Question, piece: Piece, section: list[Piece]) -> float:
    """A definition starts with its term, and tends to open its note."""
    if question.share(stems(piece.text[: len(question.text) + 10])) < 0.9:
        return 0
    defined = _DEFINING.match(piece.text)
    opens = piece is section[0] and not piece.heading
    return RIGHT_KIND * (bool(defined and question.share(stems(defined[0])) > 0.9) + opens)


def _score_property(question: Question, piece: Piece, names: set[str]) -> Scored:
    by_key = question.asks_for(piece.label) - names
    if by_key or piece.label in question.properties:
        # "Who is in charge of" has no word in common with `owner`, but it is answered all the same.
        rest = question.share(names | piece.stems | by_key)
        covered = rest if by_key else max(rest, (1 + rest) / 2 if rest or question.subject else 0)
        return Scored(piece, [], covered * (1 + ASKED_PROPERTY), covered)
    if question.share(piece.stems - names):
        covered = question.share(piece.stems | names)
        return Scored(piece, [], covered - 2 * WEAK, covered)
    return Scored(piece, [], 0, 0)


def says_little(question: Question, piece: Piece, names: set[str]) -> bool:
    """A question, a task, code or a mere echo of the question or the title is seldom the answer."""
    news = piece.stems - question.weights.keys() - names
    return (
        len(news) < 3
        or piece.aside
        or piece.text.endswith(ANNOUNCING)
        or piece.kind == "code"
        or piece.text.endswith(("?", "？"))
        or piece.text.startswith((DONE, CANCELLED, "http"))
        or (piece.text.startswith(TO_DO) and question.share(piece.stems - names) < 0.5)
    )
