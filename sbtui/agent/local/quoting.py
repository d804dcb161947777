"""Lays out an answer: the best piece in its setting, then a few more."""

import re
from collections.abc import Iterable, Iterator

from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.pieces import ANNOUNCING, Piece, pieces_of
from sbtui.agent.local.ranking import Scored
from sbtui.agent.local.summary import start_of
from sbtui.agent.local.wording import bullet, cited, heading_of, joined, phrase, run_on, title_of
from sbtui.context.standing import standing_of, successor_of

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


def quoted(exchange: Exchange, best: Scored, others: Iterable[Scored] = ()) -> list[str]:
    """`best` in its setting, under the decision that replaced it if any, and then those of `others` that add to it."""
    question, passage, shown, lines = exchange.question, best.piece.passage, in_setting(best), []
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


def in_setting(best: Scored) -> list[Piece]:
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
