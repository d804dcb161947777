"""Turns "Which projects are blocked?" into an exact list, where the notes' properties can answer it."""

import re

from sbtui.agent.framing.buddhi import Read, days_of
from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.pieces import Piece, properties_of
from sbtui.agent.local.question import stems
from sbtui.notes.terms import stem

_KIND = re.compile(
    r"\W*(?:which|what|who|list|show|how many)(?: (?:me|are|all|of|the|my|our)){0,4}(?: [\w-]+)?? (?P<kind>\w{3,}s)\b",
    re.IGNORECASE,
)
_CLASSIFYING = {"type", "category", "categories", "kind"}
_IDLE = stems("list show read watched seen visited got attended held saved kept noted own played")


def list_of_kind(exchange: Exchange) -> Read | None:
    """The `list_notes` call that answers the question, if each of its words is the value of a property."""
    noticed, asked = exchange.noticed, _KIND.match(exchange.said)
    if not asked or noticed.intent != "question" or noticed.mentions:
        return None
    kind = stem(asked["kind"].lower())
    for passage in exchange.found:
        values = [(piece, value) for piece in properties_of(passage) for value in _values(piece)]
        classed = {
            piece.label: value for piece, value in values if piece.label in _CLASSIFYING and stems(value) == {kind}
        }
        wanted = exchange.question.weights.keys() - _IDLE - {kind}
        narrowed = {
            piece.label: value
            for piece, value in values
            if piece.label not in classed and (own := stems(value) - {"at", "in", "on"}) and own <= wanted
        }
        explained = {term for key, value in narrowed.items() for term in stems(value) | exchange.question.asks_for(key)}
        if classed and wanted <= explained:
            return "list_notes", {"where": classed | narrowed, "templates": False} | days_of(noticed)
    return None


def _values(piece: Piece) -> list[str]:
    return piece.text.partition(": ")[2].split(", ")
