"""Buddhi picks the strategy and the first reads, and judges from their results how sure an answer can be."""

from datetime import date, timedelta
from typing import Any

from sbtui.agent.framing.manas import Noticed
from sbtui.core.events import Strategy, ToolResult
from sbtui.core.settings import ChatMode

Read = tuple[str, dict[str, Any]]
RECENT_DAYS = 7
HINTS: dict[Strategy, str] = {
    "exact list": "The list below is exact. Give its total, and if the user asked for all of it, give all of it.",
    "multi-step": "This may take several steps.",
    "look-up": "",
    "plain talk": "",
}


def strategy(noticed: Noticed, mode: ChatMode) -> Strategy:
    if noticed.intent == "talk":
        return "plain talk"
    if noticed.intent == "action" or mode in ("plan", "execute"):
        return "multi-step"
    return "look-up" if noticed.intent == "question" or noticed.excludes else "exact list"


def first_reads(noticed: Noticed, mode: ChatMode) -> list[Read]:
    if noticed.intent == "talk":
        return []
    search: Read = ("local_search", {"query": noticed.query})
    narrowed = _given(topic=noticed.topic, tags=noticed.tags) | noticed.narrowing
    period, days = noticed.dates, days_of(noticed)
    match noticed.intent:
        case "tasks":
            last_day = str(date.today() - timedelta(days=1)) if noticed.overdue else days.get("until")
            first_day = period and period.bounded and days.get("since")
            reads = [("open_loops", narrowed | _given(due=last_day, due_from=first_day))]
        case "finished":
            reads = [("open_loops", narrowed | days | {"done": True}), search]
        case "agenda":
            reads = [("open_loops", narrowed | _given(due_from=days.get("since"), due=days.get("until"))), search]
        case "decisions":
            reads = [("decisions", narrowed | days), *([search] if noticed.topic else [])]
        case "notes":
            reads = [("list_notes", narrowed | days | _given(changed=period and period.changed)), search]
        case "backlinks":
            reads = [("backlinks", {"note": noticed.topic})]
        case _:
            reads = [search]
    of_mode: dict[ChatMode, Read] = {
        "decide": ("decisions", _given(topic=noticed.topic)),
        "reflect": ("list_notes", {"since": str(date.today() - timedelta(days=RECENT_DAYS)), "changed": True}),
    }
    if mode in of_mode and of_mode[mode][0] not in dict(reads):
        reads.append(of_mode[mode])
    return reads


def days_of(noticed: Noticed) -> dict[str, Any]:
    ends = {"since": noticed.dates.start, "until": noticed.dates.end} if noticed.dates else {}
    return {name: str(day) for name, day in ends.items() if date.min < day < date.max}


def confidence(results: list[ToolResult]) -> float:
    """1 for what was listed or read outright; for a search, how well its best result bears on the question."""
    found = [result for result in results if result.status == "ok"]
    measures = [result.data.get("relevance", {}).get("confidence", 1.0) for result in found]
    return round(float(max(measures, default=0.0 if results else 1.0)), 2)


def _given(**arguments: object) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value}
