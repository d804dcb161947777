"""The tools that search and list notes."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any, TypeVar

from pydantic import Field

from sbtui.context.standing import add_standing
from sbtui.core.errors import SbError
from sbtui.core.evidence import Filters, Passage
from sbtui.core.model import Record, Strict
from sbtui.core.text import counted
from sbtui.notes import backlinks as links
from sbtui.notes import decisions as records
from sbtui.notes import listing, loops
from sbtui.notes.finished import FinishedTask, finished_tasks
from sbtui.notes.names import tags_in
from sbtui.notes.search import search
from sbtui.notes.terms import facet, stem, term_stems, words
from sbtui.notes.urgency import OPEN, Priority
from sbtui.tools.base import Output, ToolContext, read_tool

PASSAGE_OVERHEAD = 20
"""The characters around a passage in a prompt."""
Item = TypeVar("Item", bound=Record)


class Search(Strict):
    query: str
    top_k: int | None = Field(None, ge=1, le=200)


class Listing(Strict):
    topic: str = Field("", description="Words that each item must have")
    tags: list[str] = []
    path: str = Field("", description="A glob, such as meetings/**")
    where: dict[str, str] = Field({}, description="Frontmatter values")
    offset: int = Field(0, ge=0, description="Items to skip")


class Dated(Listing):
    since: date | None = None
    until: date | None = None


class ListNotes(Dated):
    changed: bool = Field(False, description="Go by when each file was last changed, not by the note's date")
    templates: bool = Field(True, description="Whether templates count")


class OpenLoops(Listing):
    due: date | None = Field(None, description="Only tasks due on or before this day")
    due_from: date | None = Field(None, description="Only tasks due on or after this day")
    priority: Priority | None = Field(None, description="high includes highest")
    in_progress: bool = False
    undated: bool = Field(False, description="Only tasks with no due date")
    all: bool = Field(False, description="Also done and cancelled tasks")
    done: bool = Field(False, description="Only finished tasks, latest first")
    since: date | None = Field(None, description="The first day: with done, of finishing; else of the note")
    until: date | None = Field(None, description="The last day, likewise")


class Backlinks(Strict):
    note: str = Field(description="A path, title or alias")
    offset: int = Field(0, ge=0)


def _search(given: Search, context: ToolContext) -> Output:
    top_k, dates = given.top_k or context.settings.top_k, context.settings.antahkarana
    found = search(given.query, context.scope, top_k=top_k, filters=context.filters, dates=dates)
    successors = add_standing(found.results, context.scope)
    passages = fitting(found.results, context.room)
    left = len(found.results) - len(passages)
    return Output(
        content=f"{counted(left, 'weaker passage')} did not fit." if left else "",
        summary=counted(len(passages), "passage"),
        passages=[*passages, *(successor for successor in successors if successor.text)],
        notes=[successor.file for successor in successors],
        withheld=found.withheld,
        notices=found.notices,
        data=found.model_dump(mode="json", exclude={"results", "withheld", "notices"}),
    )


def _list_notes(given: ListNotes, context: ToolContext) -> Output:
    found = listing.list_notes(
        context.scope,
        _filters(given, context, given.since, given.until),
        given.topic,
        changed=given.changed,
        templates=given.templates,
        limit=given.offset + context.room // PASSAGE_OVERHEAD + 1,
    )

    def passage(note: listing.NoteInfo) -> Passage:
        about = _about(date=note.date, changed=note.modified.date(), tags=", ".join(note.tags))
        return Passage(
            path=note.path, anchor=note.path, title=note.title, line=1, end_line=1, text="", file=note.file, about=about
        )

    output = _page(found.notes, passage, "note", given, context, found.count)
    output.withheld, output.notices = found.withheld, found.notices
    return output


def _finished_tasks(given: OpenLoops, context: ToolContext) -> Output:
    found = finished_tasks(context.scope, _filters(given, context), given.since, given.until)

    def passage(task: FinishedTask) -> Passage:
        place = task.model_dump(include={"path", "anchor", "title", "line", "text", "file"})
        return Passage(**place, end_line=task.line, about=_about(status=task.status, finished=task.finished))

    items = _on_topic(found.tasks, given.topic, lambda task: f"{task.text} {task.title} {task.anchor}")
    output = _page(items, passage, "finished task", given, context)
    output.withheld, output.notices = found.withheld, found.notices
    return output


def _open_loops(given: OpenLoops, context: ToolContext) -> Output:
    if given.done:
        return _finished_tasks(given, context)
    filters = _filters(given, context, given.since, given.until)
    found = loops.open_loops(context.scope, filters, include_closed=given.all, due=given.due)

    def passage(loop: loops.Loop) -> Passage:
        about = _about(status=loop.status, due=loop.due, scheduled=loop.scheduled, rank=", ".join(loop.reasons))
        place = loop.model_dump(include={"path", "anchor", "title", "line", "text", "file"})
        return Passage(**place, end_line=loop.line, about=about + "\nstale: yes" * loop.stale)

    wanted = _tagged([loop for loop in found.open_loops if _is_wanted(loop, given)], given.tags)
    items = _on_topic(wanted, given.topic, lambda loop: f"{loop.text} {loop.title} {loop.anchor}")
    output = _page(items, passage, "task" if given.all else "open loop", given, context)
    overdue = sum(loop.status in OPEN and (loop.due or date.max) < date.today() for loop in items)
    output.passages[-1].about = _about(overdue=overdue, stale=sum(loop.stale for loop in items))
    output.withheld, output.notices = found.withheld, found.notices
    return output


def _is_wanted(loop: loops.Loop, given: OpenLoops) -> bool:
    return (
        (not given.due_from or (loop.due or date.min) >= given.due_from)
        and (given.priority in (None, loop.priority) or (given.priority, loop.priority) == ("high", "highest"))
        and not (given.in_progress and loop.status != "in_progress")
        and not (given.undated and loop.due)
    )


def _tagged(tasks: list[loops.Loop], tags: list[str]) -> list[loops.Loop]:
    """Their notes all have `tags`. But a tag on some of a note's tasks is not on the others."""
    for tag in tags:
        own = [any(f"{facet(each)}/".startswith(f"{facet(tag)}/") for each in tags_in(task.text)) for task in tasks]
        marking = {task.path for task, has_it in zip(tasks, own, strict=True) if has_it}
        tasks = [task for task, has_it in zip(tasks, own, strict=True) if has_it or task.path not in marking]
    return tasks


def _decisions(given: Dated, context: ToolContext) -> Output:
    found = records.decisions(context.scope, _filters(given, context, given.since, given.until))

    def passage(decision: records.Decision) -> Passage:
        successors = ", ".join(note.title for note in decision.superseded_by)
        about = _about(status=decision.status, date=decision.date, superseded_by=successors)
        place = decision.model_dump(include={"path", "anchor", "title", "line", "file"})
        return Passage(**place, end_line=decision.line, text=decision.rationale, about=about)

    items = _on_topic(found.decisions, given.topic, lambda item: f"{item.title} {item.rationale} {item.anchor}")
    output = _page(items, passage, "decision", given, context)
    output.passages[-1].about = _about(current=sum(item.current for item in items))
    output.notes = [note.file for item in items for note in item.superseded_by]
    output.withheld, output.notices = found.withheld, found.notices
    return output


def _backlinks(given: Backlinks, context: ToolContext) -> Output:
    found = links.backlinks(given.note, context.scope, context.filters)

    def passage(link: links.Backlink) -> Passage:
        return Passage(**link.model_dump(), end_line=link.line)

    output = _page(found.backlinks, passage, "backlink", given, context)
    output.notes, output.withheld, output.notices = [found.note.file], found.withheld, found.notices
    return output


def _page(
    items: Sequence[Item],
    passage: Callable[[Item], Passage],
    noun: str,
    given: Listing | Backlinks,
    context: ToolContext,
    count: int | None = None,
) -> Output:
    """As many items as fit, each a passage, and then their total as one more, so that the count can be cited.

    `count` is the total, if `items` are only the first of them.
    """
    count = len(items) if count is None else count
    passages = fitting(map(passage, items[given.offset :][: context.most_listed]), context.room)
    end = given.offset + len(passages)
    narrowing = given.model_dump(mode="json", exclude_defaults=True, exclude={"offset"})
    total = counted(count, noun)
    described = f"{total} ({_in_words(narrowing)})" if narrowing else total
    passages.append(Passage(kind="total", path=context.tool, anchor=context.tool, title="Total", text=described))
    shown = [item.model_dump(mode="json") for item in items[given.offset : end]]
    return Output(
        content=f"These are {given.offset + 1} to {end}. Go on with offset={end}." if end < count else "",
        summary=total,
        passages=passages,
        data={"count": count, "items": shown, "arguments": narrowing},
    )


def _in_words(arguments: dict[str, Any]) -> str:
    parts = []
    for name, value in arguments.items():
        if isinstance(value, dict):
            parts += [f"{key}: {wanted}" for key, wanted in value.items()]
        elif isinstance(value, bool):
            parts.append(name if value else f"no {name}")
        else:
            parts.append(f"{name.replace('_', ' ')}: {' and '.join(value) if isinstance(value, list) else value}")
    return ", ".join(parts)


def fitting(passages: Iterable[Passage], room: int) -> list[Passage]:
    """Those that fit in `room`, and always the first."""
    kept: list[Passage] = []
    for passage in passages:
        room -= len(passage.text.encode()) + len(passage.about + passage.anchor + passage.title) + PASSAGE_OVERHEAD
        if room < 0 and kept:
            break
        kept.append(passage)
    return kept


def _on_topic(items: list[Item], topic: str, text_of: Callable[[Item], str]) -> list[Item]:
    """The items that have the most words of `topic`; none, if no item has any."""
    if not (wanted := term_stems(topic)):
        return items
    shared = [len(wanted.intersection(map(stem, words(text_of(item))))) for item in items]
    most = max([1, *shared])
    return [item for item, count in zip(items, shared, strict=True) if count == most]


def _filters(given: Listing, context: ToolContext, since: date | None = None, until: date | None = None) -> Filters:
    """The call's filters, within those that the user gave the turn."""
    outer = context.filters
    for key, value in given.where.items():
        if facet(outer.where.get(key, value)) != facet(value):
            raise SbError(f"The user limited this turn to notes with {key}={outer.where[key]}. Leave {key} out.")
    return Filters(
        tags=[*outer.tags, *given.tags],
        paths=outer.paths,
        also_paths=[given.path] if given.path else [],
        where=given.where | outer.where,
        project=outer.project,
        since=max(filter(None, [outer.since, since]), default=None),
        until=min(filter(None, [outer.until, until]), default=None),
    )


def _about(**facts: object) -> str:
    return "\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in facts.items() if value not in (None, ""))


local_search = read_tool("local_search", "Search the notes by meaning and by keyword.", Search, _search)
list_notes = read_tool("list_notes", "List and count every note that matches.", ListNotes, _list_notes)
open_loops = read_tool(
    "open_loops", "List and count the tasks in the notes, most urgent first.", OpenLoops, _open_loops
)
decisions = read_tool("decisions", "List and count recorded decisions, with their status.", Dated, _decisions)
backlinks = read_tool("backlinks", "List the lines of other notes that link to a note.", Backlinks, _backlinks)
