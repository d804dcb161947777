"""A note in brief: its main properties, its opening, and the start of each section."""

from itertools import groupby

from sbtui.agent.local.pieces import ANNOUNCING, FILING, Piece, pieces_of, properties_of
from sbtui.agent.local.wording import cited, heading_of, joined, run_on
from sbtui.core.evidence import Passage

MOST_PROPERTIES = 6
MOST_SECTIONS = 8
OPENING_CHARS = 450
SECTION_CHARS = 220


def summarise(note: Passage, narrower: list[Passage]) -> list[str]:
    """`narrower` are passages that the search gave. One is cited in place of the whole note if it has the lines."""
    parts = {piece.text: piece.passage for part in narrower if part.path == note.path for piece in pieces_of(part)}
    pieces = [piece for piece in pieces_of(note) if piece.kind != "code"]
    pieces = [piece for piece in pieces if not piece.aside or piece.parent] or pieces
    properties = [piece.text for piece in properties_of(note) if not FILING.fullmatch(piece.label)]
    if not (pieces or properties):
        properties = [piece.text for piece in properties_of(note)]
    standing = next((part for part in narrower if part.path == note.path), note)
    lines = [heading_of(Piece("", "sentence", standing)), ""]
    if properties:
        lines += [cited(" · ".join(properties[:MOST_PROPERTIES]), note), ""]
    sections = [(heading, list(section)) for heading, section in groupby(pieces, lambda piece: piece.heading)]
    opening_room = 2 * OPENING_CHARS if len(sections) == 1 else OPENING_CHARS
    for heading, section in sections[:MOST_SECTIONS]:
        if heading:
            shown = start_of(section, SECTION_CHARS)
            sources = [parts.get(piece.text, note) for piece in shown]
            passage = sources[0] if len({source.n for source in sources}) == 1 else note
            lines.append(f"- **{heading.replace('*', '')}**: {cited(joined(shown), passage)}")
        else:
            for piece in start_of(section, opening_room):
                _append(lines, piece, parts.get(piece.text, note))
            lines.append("")
    if len(sections) > MOST_SECTIONS:
        lines += ["", "The note goes on after these sections."]
    return lines if properties or pieces else [*lines, cited("This note has no text to quote.", note)]


def _append(lines: list[str], piece: Piece, passage: Passage) -> None:
    """A sentence continues its paragraph, and an item its list."""
    if piece.before:
        lines[-1] = run_on(lines[-1], piece.text, passage)
    elif piece.kind == "sentence":
        lines += ["", cited(piece.text, passage)]
    else:
        if not lines[-1].startswith("- "):
            lines.append("")
        lines.append(f"- {cited(piece.text, passage)}")


def gist(note: Passage) -> str:
    """How the note begins, on one line."""
    return joined(start_of([piece for piece in pieces_of(note) if piece.kind != "code"], SECTION_CHARS))


def start_of(pieces: list[Piece], room: int) -> list[Piece]:
    """As many as fit in `room` bytes, and never a colon without what it announces."""
    for count, piece in enumerate(pieces):
        room -= len(piece.text.encode()) + 10
        if room < 0 and count and not pieces[count - 1].text.endswith(ANNOUNCING):
            return pieces[:count]
    return pieces
