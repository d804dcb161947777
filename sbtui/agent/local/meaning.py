"""How alike texts and single words are, by the embedder."""

from array import array
from operator import mul
from statistics import median

from sbtui.agent.local.pieces import Piece
from sbtui.providers.embedding import ModelUnavailable, embed

COMPARED_CHARS = 320
# How far a word stands from a typical one toward the word asked: "rival" and "competitor" are about 0.45.
UNRELATED, SYNONYM = 0.2, 0.5


def piece_similarities(question: str, pieces: list[Piece]) -> list[float]:
    """Each piece is read under its title and heading."""
    return similarities(question, [f"{piece.passage.title[:80]}. {piece.heading} {piece.text}" for piece in pieces])


def similarities(question: str, texts: list[str]) -> list[float]:
    return _cosines([question], [text[:COMPARED_CHARS] for text in texts])[0]


def kinships(asked: list[str], written: list[str]) -> list[dict[str, float]]:
    """For each word asked, how well each written one can stand for it, from 0 to 1."""
    if not written:
        return [{} for _ in asked]
    return [dict(zip(written, _kinship(cosines), strict=True)) for cosines in _cosines(asked, written)]


def _kinship(cosines: list[float]) -> list[float]:
    # Embedders differ in how alike they find any two words.
    typical = min(median(cosines), 0.9)
    nearness = ((cosine - typical) / (1 - typical) for cosine in cosines)
    return [min(max((each - UNRELATED) / (SYNONYM - UNRELATED), 0), 1) for each in nearness]


def _cosines(rows: list[str], columns: list[str]) -> list[list[float]]:
    """All zero if the embedder is not at hand."""
    try:
        vectors = [array("f", vector) for vector in embed([*rows, *columns], query=True)]
    except ModelUnavailable:
        return [[0.0] * len(columns) for _ in rows]
    return [[sum(map(mul, row, column)) for column in vectors[len(rows) :]] for row in vectors[: len(rows)]]
