"""A second look, for an answer in other words than the question's: "rivals" for "competitor"."""

from sbtui.agent.local.meaning import kinships, piece_similarities, similarities
from sbtui.agent.local.pieces import pieces_of
from sbtui.agent.local.question import Question, stems
from sbtui.agent.local.ranking import COMPARED, IN_TITLE, Scored, is_template, names_of, says_little
from sbtui.context.standing import standing_of
from sbtui.core.evidence import Passage
from sbtui.notes.terms import terms

# Other words rank low by keyword, so the second look takes this many times the passages of the first.
WIDER = 4
# A longer question shares some word with its answer.
MOST_ASKED = 6
MOST_WORDS = 700
MOST_OFFERED = 3
LEAST_SEARCH_SIMILARITY = 0.18
LEAST_COVERED = 0.55
LEAST_SIMILARITY = 0.35
# What each sign adds to a piece's similarity, and the sum that makes it an answer.
COVERED, RIGHT_KIND, SEARCH_RANK = 0.5, 0.1, 0.08
ENOUGH = 0.78
RUNNER_UP = 0.12


def may_be_paraphrased(question: Question) -> bool:
    return 0 < len(question.weights) <= MOST_ASKED and question.similarity >= LEAST_SEARCH_SIMILARITY


def find_paraphrases(question: Question, passages: list[Passage]) -> list[Scored]:
    """The pieces that are near the question as a whole, and also have a near word for most of its words; best first.

    Either sign alone is fooled: any sentence on money is near "How much tax did we pay?".
    """
    candidates = _candidates(question, passages) if may_be_paraphrased(question) else []
    if not candidates:
        return []
    _cover(question, candidates)
    covering = [each for each in candidates if each.covered >= LEAST_COVERED]
    likeliest = sorted(covering, key=lambda each: -each.covered)[:COMPARED]
    titled = piece_similarities(question.text, [each.piece for each in likeliest])
    alone = similarities(question.text, [each.piece.text for each in likeliest])
    for each, *readings in zip(likeliest, titled, alone, strict=True):
        each.similarity = max(readings)
        each.score += each.similarity + COVERED * each.covered
    answers = [each for each in likeliest if each.score >= ENOUGH and each.similarity >= LEAST_SIMILARITY]
    answers.sort(key=lambda each: -each.score)
    return [each for each in answers if each.score >= answers[0].score - RUNNER_UP][:MOST_OFFERED]


def _candidates(question: Question, passages: list[Passage]) -> list[Scored]:
    """The statements in force that have every name of the question, since no other word stands for a name."""
    found: dict[tuple[str, str], Scored] = {}
    for place, passage in enumerate(passages):
        if is_template(passage):
            continue
        names, body = names_of(passage), pieces_of(passage)
        for piece in body:
            is_fact = ": " in piece.text and not (piece.aside or piece.kind == "code")  # short, as "Warranty: 2 years"
            if piece.is_task or (says_little(question, piece, names) and not is_fact):
                continue
            if standing_of(passage, piece.text) or not question.names <= names | piece.stems:
                continue
            score = SEARCH_RANK / (1 + place / 2)
            score += RIGHT_KIND * (question.is_met_by(piece.text) - question.is_unmet_by(piece.text))
            section = [other for other in body if other.heading == piece.heading]
            found.setdefault((passage.path, piece.text), Scored(piece, section, score, covered=0))
    return list(found.values())


def _cover(question: Question, candidates: list[Scored]) -> None:
    """Sets the share of the question that each has, counting near words too."""
    written = [
        (terms(each.piece.text), terms(f"{each.piece.passage.title} {each.piece.heading}")) for each in candidates
    ]
    vocabulary = dict.fromkeys(word for own, above in written for word in [*above, *own] if not word.isdigit())
    kin = kinships([question.words.get(term, term) for term in question.weights], list(vocabulary)[:MOST_WORDS])
    for (term, weight), near in zip(question.weights.items(), kin, strict=True):
        near |= {word: 1 for word in vocabulary if term in stems(word)}
        for each, (own, above) in zip(candidates, written, strict=True):
            in_own, in_above = (max((near.get(word, 0) for word in part), default=0) for part in (own, above))
            is_named_kind = term in question.kind and question.is_met_by(each.piece.text)
            each.covered += weight * max(in_own, IN_TITLE * in_above, is_named_kind)
