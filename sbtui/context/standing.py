"""Tells whoever reads a passage that the decision in it is not in force. Often only its successor says so."""

import re

from sbtui.core.evidence import Passage, Scope
from sbtui.notes.decisions import Decision, decisions
from sbtui.notes.terms import words
from sbtui.store.knowledge import knowledge


def add_standing(passages: list[Passage], scope: Scope) -> list[str]:
    """Adds to each passage's `about`, and returns the files of the successors that it names."""
    paths = list({passage.path for passage in passages})
    marks = ", ".join("?" * len(paths))
    if not knowledge.rows(f"SELECT 1 FROM decisions JOIN notes ON notes.id = note_id WHERE path IN ({marks})", *paths):
        return []
    named = []
    for decision in decisions(scope).decisions:
        for passage in passages:
            if not decision.current and (facts := _facts(decision, passage)):
                passage.about = "\n".join(filter(None, [*facts, passage.about]))
                named += [note.file for note in decision.superseded_by]
    return named


def _facts(decision: Decision, passage: Passage) -> list[str]:
    if decision.path != passage.path:
        return []
    successors = ", ".join(note.title for note in decision.superseded_by)
    if decision.title == passage.title:
        return [f"decision status: {decision.status}", f"superseded by: {successors}" * bool(successors)]
    return [f"superseded decision: {decision.title}"] if passage.line <= decision.line <= passage.end_line else []


def standing_of(passage: Passage, text: str) -> str:
    """Why `text`, which is from `passage`, is not in force: `proposed`, `superseded by …`. Empty if it is."""
    if "decision" not in passage.about:
        return ""
    facts = dict(re.findall(r"^(decision status|superseded by): (.+)", passage.about, re.MULTILINE))
    if status := facts.get("decision status"):
        return f"superseded by {facts['superseded by']}" if "superseded by" in facts else status
    said = " ".join(words(re.sub(r"(?i)^decision:", "", text)))
    lines = [" ".join(words(line)) for line in re.findall(r"^superseded decision: (.+)", passage.about, re.MULTILINE)]
    return "superseded" if said and any(said in line or line in said for line in lines) else ""
