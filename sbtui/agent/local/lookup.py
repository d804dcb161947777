"""Decides whether the notes answer a question, and how surely."""

from collections.abc import Iterator

from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.paraphrase import find_paraphrases
from sbtui.agent.local.pieces import FILING, TO_DO, pieces_of, properties_of
from sbtui.agent.local.question import Question, stems
from sbtui.agent.local.quoting import in_setting, quoted
from sbtui.agent.local.ranking import Scored, names_of, rank
from sbtui.agent.local.summary import summarise
from sbtui.agent.local.wording import phrase, title_of
from sbtui.core.evidence import Passage

ANSWERABLE = 0.45
# In a few short notes a question finds little that is alike, but one piece may have nearly all its words.
SURELY_ANSWERED = 0.75
WORTH_NAMING = 0.25
# A piece with less of the question than this, and no more alike in meaning, is offered only as the nearest thing.
DIRECT = 0.5
# Cosines between a piece and the question.
ALIKE = 0.45
VERY_ALIKE = 0.55
PARAPHRASE = 0.7
APART = 0.27
UNLIKE = 0.15
CONFIDENT = 0.7
"""Of the search."""
# A further piece must score this share of the best one's.
ALSO = 0.72


def look_up(exchange: Exchange) -> list[str]:
    """A direct answer; else a memory, an answer in other words, the nearest thing, or the admission of none."""
    question, said = exchange.question, exchange.said
    ranked = rank(question, _evidence(exchange), exchange.last_cited)
    remembered = [
        f"{phrase('remembered', said).format(clean(memory))}\n"
        for memory in exchange.memories
        if question.share(stems(memory)) > DIRECT
    ]
    is_near = bool(ranked) and _answers(exchange, ranked[0])
    stands_alone = not (exchange.noticed.mentions or exchange.noticed.follow_up)
    if is_near and _is_direct(question, ranked[0]) and not (stands_alone and _is_chance_match(ranked[0])):
        return [*remembered, *quoted(exchange, ranked[0], _nearly_as_good(question, ranked))]
    if remembered:
        return remembered
    if stands_alone and (paraphrases := find_paraphrases(question, exchange.found_widely)):
        return [phrase("other words", said), "", *quoted(exchange, paraphrases[0], paraphrases[1:])]
    if record := _named_record(exchange):
        return [phrase("nearest", said), "", *summarise(record, [])]
    if is_near:
        return [phrase("nearest", said), "", *quoted(exchange, ranked[0])]
    return _no_answer(exchange, ranked)


def _named_record(exchange: Exchange) -> Passage | None:
    """A note that the question names and that is all properties, as of a film. One of them may be what is asked."""
    asked = exchange.question.names or exchange.question.weights.keys()
    named = next((each for each in exchange.found if asked and asked <= names_of(each)), None)
    return named if named and properties_of(named) and not pieces_of(named) else None


def _evidence(exchange: Exchange) -> list[Passage]:
    named = {passage.path for passage in exchange.read}
    if named and exchange.question.wants_method:  # a search's passage may hold only some of the steps
        return [*exchange.read, *(passage for passage in exchange.found if passage.path not in named)]
    if not exchange.noticed.mentions or not named:
        return [*exchange.found, *exchange.read, *filter(None, [exchange.last_cited])]
    # The search's passages come first because they open on the very lines.
    return [*(passage for passage in exchange.found if passage.path in named), *exchange.read]


def _answers(exchange: Exchange, best: Scored) -> bool:
    question = exchange.question
    if (exchange.noticed.mentions and exchange.read) or exchange.last_cited:
        return best.covered > 0 or best.similarity >= ALIKE / 2 or not question.weights
    if best.covered >= SURELY_ANSWERED or (best.covered >= DIRECT and best.similarity >= PARAPHRASE):
        return True
    shares_only_a_word = best.similarity and best.similarity < UNLIKE
    return question.confidence >= ANSWERABLE and not shares_only_a_word


def _is_direct(question: Question, best: Scored) -> bool:
    names = names_of(best.piece.passage)
    texts = [best.piece.passage.title, *(piece.text for piece in in_setting(best))]
    if best.piece.stems <= question.weights.keys() and len(texts) == 2 and best.piece.kind == "item":
        return False  # a bare mention, as in a list of links
    if best.piece.kind == "property":
        if not question.names <= names | best.piece.stems:  # Tom's birthday is not that in Anna's note
            return False
    elif best.similarity >= PARAPHRASE:
        return True
    elif question.expected:
        if best.piece.is_task and question.is_unmet_by(best.piece.text):
            return False  # "Write to the lawyer" does not say who that is
        if best.similarity < VERY_ALIKE and not any(map(question.is_met_by, texts)):
            return False
    elif best.piece.text.startswith(TO_DO) and best.covered <= question.share(names) < SURELY_ANSWERED:
        return False  # some task in the right note
    is_alike = best.similarity >= ALIKE and question.confidence >= CONFIDENT
    return best.covered >= DIRECT or is_alike or not question.weights


def _is_chance_match(best: Scored) -> bool:
    """Whether it has the question's words in another sense: "a second version" for "a second name"."""
    return best.piece.kind != "property" and 0 < best.similarity < APART


def _no_answer(exchange: Exchange, ranked: list[Scored]) -> list[str]:
    near = dict.fromkeys(f"*{title_of(each.piece.passage)}*" for each in ranked if each.covered >= WORTH_NAMING)
    closest = (
        ["", phrase("closest", exchange.said).format(", ".join(list(near)[:3]))]
        if near and exchange.question.confidence >= WORTH_NAMING / 2
        else []
    )
    return [phrase("no answer", exchange.said), *closest]


def _nearly_as_good(question: Question, ranked: list[Scored]) -> Iterator[Scored]:
    best = ranked[0]
    for each in ranked[1:]:
        piece = each.piece
        if each.score < ALSO * best.score or each.says_little or question.is_unmet_by(piece.text):
            continue
        if piece.kind == "property" and FILING.fullmatch(piece.label):
            continue
        has_words = question.share(piece.stems) or question.is_met_by(piece.text)
        is_about_it = has_words or each.fits_heading or question.wants_summary
        if (is_about_it and each.covered >= ALSO * best.covered) or each.similarity > best.similarity:
            yield each
