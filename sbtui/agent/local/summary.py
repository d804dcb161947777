"""A note in brief: its main properties, its opening, and the start of each section."""

from itertools import groupby

from sbtui.agent.local.pieces import Piece, pieces_of, properties_of
from sbtui.agent.local.wording import cited, heading_of
from sbtui.core.evidence import Passage

MOST_PROPERTIES = 6
MOST_SECTIONS = 8
OPENING_CHARS = 450
SECTION_CHARS = 220
_FILING = {"tags", "tag", "aliases", "alias", "type", "categories", "created", "updated", "modified", "date created"}


def summarise(note: Passage, narrower: list[Passage]) -> list[str]:
    """`narrower` are passages that the search gave. One is cited in place of the whole note if it has the lines."""
    parts = {piece.text: piece.passage for part in narrower if part.path == note.path for piece in pieces_of(part)}
    pieces = [piece for piece in pieces_of(note) if piece.kind != "code"]
    properties = [piece.text for piece in properties_of(note) if piece.label not in _FILING and len(piece.text) < 200]
    standing = next((part for part in narrower if part.path == note.path), note)
    lines = [heading_of(Piece("", "sentence", standing)), ""]
    if properties:
        lines += [cited(" · ".join(properties[:MOST_PROPERTIES]), note), ""]
    sections = [(heading, list(section)) for heading, section in groupby(pieces, lambda piece: piece.heading)]
    for heading, section in sections[:MOST_SECTIONS]:
        shown = _start_of(section, SECTION_CHARS if heading else OPENING_CHARS * (1 + (len(sections) == 1)))
        if heading:
            source = {parts.get(piece.text, note).n for piece in shown}
            passage = parts[shown[0].text] if len(source) == 1 and shown[0].text in parts else note
            lines.append(f"- **{heading.replace('*', '')}**: {cited(_run_on(shown), passage)}")
            continue
        for is_prose, run in groupby(shown, lambda piece: piece.kind == "sentence"):
            texts = [cited(piece.text, parts.get(piece.text, note)) for piece in run]
            lines += [" ".join(texts), ""] if is_prose else [*(f"- {text}" for text in texts), ""]
    if len(sections) > MOST_SECTIONS:
        lines += ["", "The note goes on after these sections."]
    return lines if properties or pieces else [*lines, cited("This note has no text to quote.", note)]


def gist(note: Passage) -> str:
    """How the note begins, on one line."""
    return _run_on(_start_of([piece for piece in pieces_of(note) if piece.kind != "code"], SECTION_CHARS))


def _start_of(pieces: list[Piece], room: int) -> list[Piece]:
    for count, piece in enumerate(pieces):
        room -= len(piece.text.encode()) + 10
        if room < 0 and count:
            return pieces[:count]
    return pieces


def _run_on(pieces: list[Piece]) -> str:
    ended = [piece.text if piece.text[-1] in '.!?:。！？："”' else f"{piece.text};" for piece in pieces]
    return " ".join(ended).removesuffix(";")
