"""Tells whoever reads a passage that the decision in it is not in force. Often only its successor says so."""

import re

from sbtui.core.evidence import Passage, Scope
from sbtui.notes.catalog import LinkedNote
from sbtui.notes.decisions import Decision, decisions
from sbtui.notes.terms import words
from sbtui.store.knowledge import knowledge
from sbtui.store.sqlite import LISTED, listed


def add_standing(passages: list[Passage], scope: Scope) -> list[Passage]:
    """Adds to the `about` of each passage just found, and returns the decisions that replaced those in them."""
    paths = listed({passage.path for passage in passages})
    if not knowledge.rows(f"SELECT 1 FROM decisions JOIN notes ON notes.id = note_id WHERE path IN {LISTED}", paths):
        return []
    recorded, replaced = decisions(scope, fresh=False).decisions, []
    for decision in recorded:
        for passage in passages:
            if not decision.current and (facts := _facts(decision, passage)):
                passage.about = "\n".join(filter(None, [*facts, passage.about]))
                replaced.append(decision)
    by_path = {decision.path: decision for decision in reversed(recorded)}
    successors: dict[str, Passage] = {}
    for decision in replaced:  # which grows, as a successor may have been replaced in its turn
        for note in decision.superseded_by:
            if note.path not in successors:
                successors[note.path] = _successor(note, by_path.get(note.path))
                replaced += filter(None, [by_path.get(note.path)])
    return list(successors.values())


def _successor(note: LinkedNote, decision: Decision | None) -> Passage:
    line, text = (decision.line, decision.rationale or decision.title) if decision else (1, "")
    passage = Passage(
        path=note.path, anchor=note.path, title=note.title, line=line, end_line=line, text=text, file=note.file
    )
    if decision and not decision.current:
        passage.about = "\n".join(_facts(decision, passage))
    return passage


def successor_of(passage: Passage, supplied: list[Passage]) -> Passage | None:
    """The decision among `supplied` that holds in place of the one in `passage`."""
    for _ in supplied:  # bounded, since two records may each claim to replace the other
        standing = standing_of(passage, passage.text)
        if not standing:
            return passage
        newer = [other for other in supplied if other.text and standing.startswith(f"superseded by {other.title}")]
        if not newer:
            break
        passage = newer[-1]
    return None


def _facts(decision: Decision, passage: Passage) -> list[str]:
    if decision.path != passage.path:
        return []
    successors = ", ".join(note.title for note in decision.superseded_by)
    if decision.title == passage.title:
        status = f"decision status: {decision.status}"
        return [status, f"superseded by: {successors}"] if successors else [status]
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
