"""Answers a question with the pieces that bear on it: the best one in its setting, then a few more."""

import re
from collections.abc import Iterable, Iterator

from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.paraphrase import find_paraphrases
from sbtui.agent.local.pieces import ANNOUNCING, FILING, TO_DO, Piece, pieces_of, properties_of
from sbtui.agent.local.question import Question, stems
from sbtui.agent.local.ranking import Scored, names_of, rank
from sbtui.agent.local.summary import start_of, summarise
from sbtui.agent.local.wording import bullet, cited, heading_of, joined, phrase, run_on, title_of
from sbtui.context.standing import standing_of, successor_of
from sbtui.core.evidence import Passage

ANSWERABLE = 0.45
# In a few short notes a question finds little that is alike, but one piece may have nearly all its words.
SURELY_ANSWERED = 0.75
WORTH_NAMING = 0.25
# A piece with less of the question than this, and no more alike in meaning, is offered only as the nearest thing.
DIRECT = 0.5
ALIKE = 0.45
VERY_ALIKE = 0.55
PARAPHRASE = 0.7
APART = 0.27
UNLIKE = 0.15
CONFIDENT = 0.7
# A further piece must score this share of the best one's.
ALSO = 0.72
MOST_FURTHER = 3
MOST_FURTHER_IN_SURVEY = 6
MOST_IN_SETTING = 10
SECTION_CHARS = 2000
SHORT_SECTION = 300
SHORT = 90
_LEANS_BACK = re.compile(
    r"(?:It|Its|This|These|That|Those|They|Their|He|She|His|Her|But|However|So|Then|Otherwise|Both|Also|For example)\b"
    r"|[它他她这但]|所以|因此|然而"
)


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
        return [*remembered, *_quoted(exchange, ranked[0], _nearly_as_good(question, ranked))]
    if remembered:
        return remembered
    if stands_alone and (paraphrases := find_paraphrases(question, exchange.found_widely)):
        return [phrase("other words", said), "", *_quoted(exchange, paraphrases[0], paraphrases[1:])]
    if record := _named_record(exchange):
        return [phrase("nearest", said), "", *summarise(record, [])]
    if is_near:
        return [phrase("nearest", said), "", *_quoted(exchange, ranked[0])]
    return _no_answer(exchange, ranked)


def _quoted(exchange: Exchange, best: Scored, others: Iterable[Scored] = ()) -> list[str]:
    """`best` in its setting, under the decision that replaced it if any, and then those of `others` that add to it."""
    question, passage, shown, lines = exchange.question, best.piece.passage, _in_setting(best), []
    if standing_of(passage, best.piece.text) and (successor := successor_of(passage, exchange.found)):
        lines += [f"**{title_of(successor)}** (in force)", "", *_laid_out(pieces_of(successor)[:2]), ""]
        others = [each for each in others if each.piece.passage.path != successor.path]
    lines += [heading_of(best.piece), "", *_laid_out(shown)]
    if best.fits_heading and sum(not piece.aside for piece in best.section) > len(shown):
        return [*lines, "", phrase("goes on", exchange.said)]
    most = MOST_FURTHER_IN_SURVEY if question.wants_summary else MOST_FURTHER
    if further := list(_further(best, others, shown))[:most]:
        lines += ["", phrase("also", exchange.said), "", *further]
    return lines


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
    texts = [best.piece.passage.title, *(piece.text for piece in _in_setting(best))]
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


def _in_setting(best: Scored) -> list[Piece]:
    """The best piece with what it needs to make sense, in the note's order."""
    shown = _surroundings(best)
    dangles = shown[-1] is not best.piece and shown[-1].text.endswith(ANNOUNCING)
    return shown[:-1] if dangles else shown


def _surroundings(best: Scored) -> list[Piece]:
    piece, section = best.piece, best.section
    if best.fits_heading:
        section = [other for other in section if other is piece or not (other.aside and other.parent)]
        # From the top, unless the best piece would then be left out.
        top = start_of(section, SECTION_CHARS)
        return top if piece in top else start_of(section[section.index(piece) :], SECTION_CHARS)
    if not section:
        return [piece]
    if best.only_named and start_of(section, SHORT_SECTION) == section:
        return [other for other in section if other is piece or not other.aside]
    chosen = [piece, *(other for other in _descendants(piece) if not other.aside or piece.text.endswith(ANNOUNCING))]
    if piece.parent:
        chosen.append(piece.parent)
        if piece.label and piece.kind == "item":  # one step of several
            chosen += piece.parent.children
    if piece.before and (_LEANS_BACK.match(piece.text) or (len(piece.text) < SHORT / 2 and not piece.children)):
        chosen.append(piece.before)
    following = next((other for other in section if other.before is piece), None)
    if following and (_LEANS_BACK.match(following.text) or (len(piece.text) < SHORT and not following.children)):
        chosen += [following, *_descendants(following)]
    wanted = list(dict.fromkeys(chosen))[:MOST_IN_SETTING]
    return [other for other in section if other in wanted]


def _descendants(piece: Piece) -> Iterator[Piece]:
    for child in piece.children[:MOST_IN_SETTING]:
        yield child
        yield from child.children[:MOST_IN_SETTING]


def _laid_out(pieces: list[Piece]) -> list[str]:
    """Sentences run on as paragraphs; items and rows form lists, nested as in the note."""
    lines: list[str] = []
    depths: dict[Piece | None, int] = {}
    for previous, piece in zip([None, *pieces], pieces, strict=False):
        listed = piece.kind in ("item", "row") and (len(pieces) > 1 and (previous or not piece.children or piece.label))
        if piece.kind == "code":
            code = piece.text.split("\n")[: 2 * MOST_IN_SETTING]
            margin = min(len(line) - len(line.lstrip()) for line in code if line.strip())
            lines += ["", f"````{piece.label}", *(line[margin:] for line in code), "````", ""]
            lines += [] if previous else [cited("From the note", piece.passage)]
        elif listed:
            depths[piece] = depths.get(piece.parent, -1) + 1
            lines += [] if previous in depths else [""]
            lines.append(f"{'    ' * depths[piece]}{piece.label or '-'} {cited(piece.text, piece.passage)}")
        elif previous and piece.before is previous:
            lines[-1] = run_on(lines[-1], piece.text, piece.passage)
        else:
            lines += ["", cited(piece.text, piece.passage)]
    return lines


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


def _further(best: Scored, others: Iterable[Scored], shown: list[Piece]) -> Iterator[str]:
    """Those of `others` that say something new, at most two of a note."""
    said, paths = [piece.stems for piece in shown], list[str]()
    for piece in (each.piece for each in others):
        if paths.count(piece.passage.path) == 2:
            continue
        if any(len(piece.stems & other) >= 0.8 * len(piece.stems) for other in said):
            continue
        leaned_on = piece.before if piece.before not in shown and _LEANS_BACK.match(piece.text) else None
        parts = [*filter(None, [leaned_on]), piece]
        text = " ".join(part.text for part in parts)
        if text.endswith(ANNOUNCING):
            if not (children := [child for child in piece.children[:3] if child.kind != "code" and not child.aside]):
                continue
            text = f"{text} {joined(children)}"
        said += [part.stems for part in [*parts, *piece.children[:3]]]
        paths.append(piece.passage.path)
        yield bullet(text, piece, same_note=piece.passage.path == best.piece.passage.path)
