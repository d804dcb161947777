"""Upkeep of what answers rest on: notes, knowledge sources and memories."""

import os
import re
from collections.abc import Iterator
from datetime import date

from sbtui.core.findings import Finding
from sbtui.core.text import counted, shorten
from sbtui.notes.readers.dates import date_in
from sbtui.store.memories import Memory, all_memories
from sbtui.store.sessions import get_session
from sbtui.tools.findings import Report
from sbtui.tools.reports.notebook import UPDATED, Note, Notebook, notes_report
from sbtui.tools.reports.records import Records, records_report
from sbtui.tools.reports.wording import MOST_EVIDENCE, days_since, fold_up, key, record, span, together, when

STALE_DAYS = 120
FORGOTTEN_DAYS = 365
MOST = 5
REVIEW = ("review", "review by", "review_by", "next review", "next_review", "expires")
_UNFINISHED = re.compile(r"active|current|in[ -]progress|wip|draft|doing|进行中")
_OF_ITS_DAY = re.compile(r"/[\d\W_]{0,8}?(?:daily|journals?|meetings?|decisions?|adrs?|logs?|calendar)\b", re.I)


@notes_report("Notes that claim to be current and have not changed for months, or are due for review.", with_tasks=True)
def stale_notes(notebook: Notebook) -> Report:
    # Nobody expects the record of a day, a finished thing or another's article to be kept up to date.
    notes = [
        note
        for note in notebook.select()
        if not (_OF_ITS_DAY.search(note.path[note.path.find("/") :]) or date_in(note.path.rpartition("/")[2]))
        and not (note.is_over or note.is_clipping)
        and notebook.covers(note)
    ]
    stale, forgotten = [], []
    for note in sorted(notes, key=notebook.touched, reverse=True):
        if found := _staleness(note, notebook):
            stale.append((note, *found))
        elif days_since(notebook.touched(note)) >= FORGOTTEN_DAYS:
            forgotten.append((note, "Nothing in it says that it is still in use.", 12.0))
    stale.sort(key=lambda found: -found[2])
    action = "Update these notes, or move them to an archive"
    findings = [_stale(*found, notebook, quoted=place <= MOST) for place, found in enumerate(stale)]
    findings = fold_up(findings, MOST, "", lambda count: f"{count:,} more notes may be out of date", action)
    # Where most notes are that old, age says nothing.
    if 0 < len(forgotten) <= MOST_EVIDENCE:
        title = f"{counted(len(forgotten), 'note has', 'notes have')} not changed for over a year"
        each = [_stale(*found, notebook, quoted=False) for found in forgotten]
        findings.append(together(each, key("forgotten_notes"), title, action))
    return notebook.report(findings, f"Checked {counted(len(notes), 'note')} that should stay current.")


def _staleness(note: Note, notebook: Notebook) -> tuple[str, float] | None:
    touched = notebook.touched(note)
    if (review := note.day_of(*REVIEW)) and touched < review <= date.today():
        return f"It was to be reviewed {when(review)}.", 50
    if days_since(touched) < STALE_DAYS:
        return None
    if _UNFINISHED.fullmatch(status := note.value("status")):
        return f"Its status is still “{status}”.", 36
    if tasks := notebook.tasks_by_path.get(note.path):
        return f"It still has {counted(len(tasks), 'open task')}.", 32
    return None


def _stale(note: Note, why: str, rank: float, notebook: Notebook, quoted: bool) -> Finding:
    touched = notebook.touched(note)
    evidence = note.at_property(*(REVIEW if rank == 50 else ()), *UPDATED) if quoted else note.at(1, "")
    evidence.text = evidence.text or f"Last changed {touched}"
    return Finding(
        key=key("stale_note", note.path),
        kind="stale_note",
        title=f"“{shorten(note.title, 80)}” has not changed for {span(days_since(touched))}",
        detail=f"{why} Answers that cite it may be out of date.",
        action=f"Bring “{shorten(note.title, 80)}” up to date, or archive it",
        rank=rank,
        project_id=notebook.project_of(note),
        evidence=[evidence],
    )


@notes_report("Sources of notes and of project knowledge that are no longer there.")
def missing_sources(notebook: Notebook) -> Report:
    findings = list(_missing_knowledge(notebook))
    for source in notebook.freshness.sources:
        if why := notebook.freshness.unavailable.get(str(source.path)):
            findings.append(
                Finding(
                    key=key("missing_source", source.path),
                    kind="missing_source",
                    title=f"The source {source.name} {why}",
                    detail="Its notes are left out of every answer.",
                    action=f"Bring back {source.path}, or run `sb sources remove {source.name}`",
                    rank=84,
                    evidence=[record("source", source.name, source.name, f"{source.path} {why}.")],
                )
            )
    checked = f"Checked {counted(len(notebook.freshness.sources), 'source')} and "
    report = notebook.report(findings, f"{checked}{counted(len(notebook.projects), 'project')}.")
    report.complete = True  # a source that is away is what this looks for
    return report


def _missing_knowledge(notebook: Notebook) -> Iterator[Finding]:
    away = tuple(f"{path}/" for path in notebook.freshness.unavailable)
    for project in notebook.projects.values():
        gone = [item for item in project.own_knowledge if not os.path.exists(item.file)]  # noqa: PTH110
        # A file that is gone may have been private, so even its name is.
        for item in (item for item in gone if not item.file.startswith(away) and not notebook.hidden([item.file])):
            yield Finding(
                key=key("missing_knowledge", project.id, item.file),
                kind="missing_knowledge",
                title=f"{project.name} has lost its knowledge “{item.title}”",
                detail=f"There is nothing at {item.file}, so the project's chats no longer draw on it.",
                action=f"Add it where it is now, then run `sb projects knowledge remove {project.id} {item.id}`",
                rank=66,
                project_id=project.id,
                evidence=[record("project", project.id, project.name, f"Missing: {item.file}")],
                notes=[item.file],
            )
        if not project.own_knowledge:
            yield Finding(
                key=key("no_knowledge", project.id),
                kind="no_knowledge",
                title=f"{project.name} has no knowledge to draw on",
                detail="No note or folder belongs to it.",
                action=f"Add its notes with `sb projects knowledge add {project.id} PATH`",
                rank=44,
                project_id=project.id,
                evidence=[record("project", project.id, project.name, "No knowledge")],
            )


@records_report("Memories that await review, or whose source is gone.")
def memory_review(records: Records) -> Report:
    memories = [memory for memory in reversed(all_memories()) if records.may_read(memory.notes)]
    waiting, orphaned = [], []
    for memory in memories:
        forget = f"`sb memory forget {memory.id}`"
        if memory.status == "proposed":
            action = f"Keep it with `sb memory approve {memory.id}`, or run {forget}"
            detail = f"It was proposed {when(date.fromtimestamp(memory.created_at))}, and is not used until approved."
            waiting.append(_memory(memory, "memory_review", "A memory awaits your review", detail, action, 48))
        elif why := _lost_source(memory):
            detail, action = f"{why}, and it still shapes answers.", f"If it no longer holds, run {forget}"
            orphaned.append(_memory(memory, "memory_without_source", "A memory has no source", detail, action, 40))
    action = "Go through `sb memory list`"
    findings = [
        *fold_up(waiting, MOST, "", lambda count: f"{count:,} more memories await review", action),
        *fold_up(orphaned, MOST, "", lambda count: f"{count:,} more memories have no source", action),
    ]
    return records.report(findings, f"Checked {counted(len(memories), 'memory', 'memories')}.")


def _lost_source(memory: Memory) -> str:
    if not memory.source:
        return "Nothing says where it came from"
    if memory.source.startswith(("chat_", "job_")) and not get_session(memory.source):
        return "The session that it came from has been deleted"
    if memory.notes and not any(map(os.path.exists, memory.notes)):
        return "The notes that it came from are gone"
    return ""


def _memory(memory: Memory, kind: str, title: str, detail: str, action: str, rank: float) -> Finding:
    return Finding(
        key=key(kind, memory.id),
        kind=kind,
        title=f"{title}: {shorten(memory.text, 100)}",
        detail=detail,
        action=action,
        rank=rank,
        evidence=[record("memory", memory.id, "Memory", memory.text)],
        notes=memory.notes,
    )
