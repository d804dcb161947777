"""Answers a question with the pieces that bear on it: the best one in its setting, then a few more."""

import re
from collections.abc import Iterator

from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.pieces import ANNOUNCING, FILING, Piece, pieces_of
from sbtui.agent.local.question import Question, stems
from sbtui.agent.local.ranking import Scored, names_of, rank
from sbtui.agent.local.summary import start_of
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
UNLIKE = 0.15
CONFIDENT = 0.7
# A further piece must score this share of the best one's.
ALSO = 0.72
MOST_FURTHER = 3
MOST_FURTHER_IN_SURVEY = 6
MOST_IN_SETTING = 10
SECTION_CHARS = 2000
SHORT = 90
_LEANS_BACK = re.compile(
    r"(?:It|Its|This|These|That|Those|They|Their|He|She|His|Her|But|However|So|Then|Otherwise|Both|Also|For example)\b"
    r"|[它他她这但]|所以|因此|然而"
)


def look_up(exchange: Exchange) -> list[str]:
    question = exchange.question
    ranked = rank(question, _evidence(exchange), exchange.last_cited)
    remembered = [
        f"{phrase('remembered', exchange.said).format(clean(memory))}\n"
        for memory in exchange.memories
        if question.share(stems(memory)) > DIRECT
    ]
    if not ranked or not _answers(exchange, ranked[0]):
        return remembered or _no_answer(exchange, ranked)
    best, shown = ranked[0], _in_setting(ranked[0])
    if shown[-1] is not best.piece and shown[-1].text.endswith(ANNOUNCING):
        shown.pop()
    direct = _is_direct(question, best, shown)
    if remembered and not direct:
        return remembered
    lines = remembered if direct else [phrase("nearest", exchange.said), ""]
    if standing_of(best.piece.passage, best.piece.text) and (now := successor_of(best.piece.passage, exchange.found)):
        in_force = pieces_of(now)[:2]
        lines += [f"**{title_of(now)}** (in force)", "", *_laid_out(in_force), ""]
        ranked = [each for each in ranked if each.piece.passage.path != now.path]
    lines += [heading_of(best.piece), "", *_laid_out(shown)]
    if best.fits_heading and sum(not piece.aside for piece in best.section) > len(shown):
        return [*lines, "", phrase("goes on", exchange.said)]
    most = MOST_FURTHER_IN_SURVEY if question.wants_summary else MOST_FURTHER
    if direct and (further := list(_further(question, ranked, shown))[:most]):
        lines += ["", phrase("also", exchange.said), "", *further]
    return lines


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


def _is_direct(question: Question, best: Scored, shown: list[Piece]) -> bool:
    names = names_of(best.piece.passage)
    text = " ".join([best.piece.passage.title, *(piece.text for piece in shown)])
    if best.piece.kind == "property":
        if not question.names <= names | best.piece.stems:  # Tom's birthday is not that in Anna's note
            return False
    elif best.similarity >= PARAPHRASE:
        return True
    elif question.expected:
        if best.similarity < VERY_ALIKE and not question.expected.search(text):
            return False
    elif best.piece.text.startswith("To do: ") and best.covered <= question.share(names) < SURELY_ANSWERED:
        return False  # some task in the right note
    is_alike = best.similarity >= ALIKE and question.confidence >= CONFIDENT
    return best.covered >= DIRECT or is_alike or not question.weights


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
    piece, section = best.piece, best.section
    if best.fits_heading:
        section = [other for other in section if other is piece or not (other.aside and other.parent)]
        # From the top, unless the best piece would then be left out.
        top = start_of(section, SECTION_CHARS)
        return top if piece in top else start_of(section[section.index(piece) :], SECTION_CHARS)
    if not section:
        return [piece]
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


def _further(question: Question, ranked: list[Scored], shown: list[Piece]) -> Iterator[str]:
    """Other pieces that are nearly as good and say something new, at most two of a note."""
    best, said, paths = ranked[0], [piece.stems for piece in shown], list[str]()
    for each in ranked[1:]:
        piece = each.piece
        if each.score < ALSO * best.score or each.says_little or paths.count(piece.passage.path) == 2:
            continue
        if piece.kind == "property" and FILING.fullmatch(piece.label):
            continue
        has_words = each.fits_heading or question.wants_summary or question.share(piece.stems)
        if (each.covered < ALSO * best.covered or not has_words) and each.similarity <= best.similarity:
            continue
        if question.expected and not question.expected.search(piece.text):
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
