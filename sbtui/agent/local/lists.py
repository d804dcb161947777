"""Exact, counted lists of tasks, decisions, notes and links."""

import re
from collections.abc import Iterator
from typing import Any

from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.summary import gist
from sbtui.agent.local.wording import cited, title_of
from sbtui.core.events import ToolResult
from sbtui.core.evidence import Passage
from sbtui.core.text import counted
from sbtui.notes.dates import NUMBERS

Item = tuple[dict[str, Any], Passage]
MOST_LISTED = 25
TOP_LOOPS = 8
NEXT_ACTIONS = 3
_COUNT = rf"(\d{{1,3}}|{'|'.join(NUMBERS[1:])})"
_HOW_MANY = re.compile(rf"\b(?:top|next|first|best) {_COUNT}\b(?! (?:day|week|month))|\b{_COUNT} (?:most|next|best)\b")
_RANKED = re.compile(r"\b(?:top|best|urgent|important|first|focus|should|priorit\w+|next(?! week| month))\b|最|优先")
_ACTIONS = re.compile(r"\b(?:actions?|should|focus|do next|do first)\b|应该")
_EVERYTHING = re.compile(r"\b(?:all|every|everything|full|complete)\b|所有|全部")


def list_tasks(exchange: Exchange, result: ToolResult) -> list[str]:
    if result.data["arguments"].get("done"):
        return _list_finished(exchange, result)
    items, total, said = _items(result), result.passages[-1], exchange.said.lower()
    facts = dict(re.findall(r"^(overdue|stale): ([1-9]\d*)", total.about, re.MULTILINE))
    noun, scope = "open loop", _scope(result)
    if exchange.noticed.overdue:
        noun, scope = "overdue task", _scope(result, dates=False)
        facts.pop("overdue", None)
    if not items:
        return [cited(f"You have no {noun}s{scope}.", total)]
    tally = f" ({', '.join(f'{count} {name}' for name, count in facts.items())})" if facts else ""
    lines = [cited(f"You have {counted(result.data['count'], noun)}{scope}{tally}.", total), ""]
    wanted = _how_many(said)
    if _ACTIONS.search(said) and _RANKED.search(said):
        first = _next_actions(items, wanted or NEXT_ACTIONS)
        rest = [item for item in items[: TOP_LOOPS + len(first)] if item not in first and not item[0]["stale"]]
        lines += ["**Best next actions**", "", *(f"{n}. {_task(*item, why=True)}" for n, item in enumerate(first, 1))]
        rest = rest[: max(TOP_LOOPS - len(first), 0)]
        lines += ["", "**Next most urgent**", "", *(f"- {_task(*item)}" for item in rest)] if rest else []
        return [*lines, *_left_out(result, len(first) + len(rest), "`/loops` lists them all")]
    shown = items[: wanted or (TOP_LOOPS if _RANKED.search(said) else _limit(said))]
    lines += [f"{n}. {_task(*item)}" for n, item in enumerate(shown, 1)]
    return [*lines, *_left_out(result, len(shown), "`/loops` lists them all")]


def _how_many(said: str) -> int:
    """The 3 of "the top 3"; 0 if no number is asked for."""
    asked = _HOW_MANY.search(said)
    if not asked:
        return 0
    word = asked[1] or asked[2]
    return int(word) if word.isdigit() else NUMBERS.index(word)


def _next_actions(items: list[Item], count: int) -> list[Item]:
    """The most urgent, but for those that cannot be started yet."""
    waiting = [any(reason.startswith("starts") for reason in task["reasons"]) for task, _ in items]
    order = sorted(range(len(items)), key=lambda index: (items[index][0]["stale"], waiting[index]))
    return [items[index] for index in order[:count]]


def _task(task: dict[str, Any], passage: Passage, why: bool = False) -> str:
    reasons = [*task["reasons"], "stale"] if task["stale"] else task["reasons"]
    if why and not reasons:
        reasons = ["nothing dated is more pressing"]
    text = clean(task["text"]) or "(no text)"
    return cited(" · ".join(filter(None, [text, ", ".join(reasons), f"*{title_of(passage)}*"])), passage)


def _list_finished(exchange: Exchange, result: ToolResult) -> list[str]:
    shown, total = _items(result)[: _limit(exchange.said.lower())], result.passages[-1]
    if not shown:
        return [cited(f"I found no finished tasks{_scope(result)}.", total)]
    lines = [cited(f"I found {counted(result.data['count'], 'finished task')}{_scope(result)}.", total), ""]
    for task, passage in shown:
        parts = [clean(task["text"]), task["finished"], f"*{title_of(passage)}*"]
        lines.append(f"- {cited(' · '.join(filter(None, parts)), passage)}")
    return [*lines, *_left_out(result, len(shown), "`sb loops --all` lists them all")]


def list_decisions(exchange: Exchange, result: ToolResult) -> list[str]:
    items, total = _items(result), result.passages[-1]
    if not items:
        return [cited(f"I found no recorded decisions{_scope(result)}.", total)]
    current = re.search(r"^current: (\d+)", total.about, re.MULTILINE)
    count = result.data["count"]
    tally = f", {current[1]} of them in force" if current and int(current[1]) < count and count > 1 else ""
    lines = [cited(f"Your notes record {counted(count, 'decision')}{_scope(result)}{tally}.", total), ""]
    shown = items[: _limit(exchange.said.lower())]
    lines += _decisions([item for item in shown if item[0]["current"]], with_reasons=count <= TOP_LOOPS)
    if other := [item for item in shown if not item[0]["current"]]:
        lines += ["", "**Not in force**", "", *_decisions(other, with_reasons=False)]
    return [*lines, *_left_out(result, len(shown), "`sb decisions` lists them all")]


def _decisions(items: list[Item], with_reasons: bool) -> Iterator[str]:
    for decision, passage in items:
        successors = " and ".join(clean(note["title"]) for note in decision["superseded_by"])
        status = f"superseded by {successors}" if successors else decision["status"]
        facts = ", ".join(filter(None, ["" if status == "decided" else status, decision["date"]]))
        reason = f": {clean(decision['rationale'])}" if with_reasons and decision["rationale"] else ""
        title = clean(decision["title"]).replace("*", "").rstrip(".")
        label = f"**{title}** ({facts})" if facts else f"**{title}**"
        yield f"- {label}{cited(reason, passage)}"


def list_notes(exchange: Exchange, result: ToolResult) -> list[str]:
    items, total = _items(result), result.passages[-1]
    changed = result.data["arguments"].get("changed")
    scope = f"{' changed' if changed else ''}{_scope(result)}"
    if not items:
        return [cited(f"I found no notes{scope}.", total)]
    lines = [cited(f"I found {counted(result.data['count'], 'note')}{scope}.", total), ""]
    shown, read = items[: _limit(exchange.said.lower())], {note.path: note for note in exchange.read}
    dated = "where" not in result.data["arguments"]
    for note, passage in shown:
        day = note["modified"][:10] if changed else str(note["date"] or "")
        if passage.path in read and (opening := gist(read[passage.path])):
            lines.append(f"- **{title_of(passage)}**: {cited(opening, read[passage.path])}")
        else:
            when = f" ({day})" if dated and day not in passage.title else ""
            lines.append(f"- **{title_of(passage)}**{when} [{passage.n}]")
    return [*lines, *_left_out(result, len(shown), "ask for all of them to see the rest")]


def list_backlinks(exchange: Exchange, result: ToolResult) -> list[str]:
    shown = _items(result)[: _limit(exchange.said.lower())]
    total = f"I found {counted(result.data['count'], 'link')} to *{clean(result.data['arguments']['note'])}*."
    lines = [f"- **{title_of(passage)}**: {cited(clean(passage.text), passage)}" for _, passage in shown]
    return [
        cited(total, result.passages[-1]),
        "",
        *lines,
        *_left_out(result, len(shown), "ask for all of them to see the rest"),
    ]


def _items(result: ToolResult) -> list[Item]:
    return list(zip(result.data["items"], result.passages, strict=False))


def most_shown(said: str) -> int | None:
    """How many items a reply to `said` can show; None for all."""
    limit = _limit(said.lower())
    return limit and max(limit, _how_many(said.lower()))


def _limit(said: str) -> int | None:
    return None if _EVERYTHING.search(said) else MOST_LISTED


def _left_out(result: ToolResult, shown: int, remedy: str) -> list[str]:
    rest = result.data["count"] - shown
    return ["", f"{rest:,} more {'is' if rest == 1 else 'are'} not shown; {remedy}."] if rest else []


def _scope(result: ToolResult, dates: bool = True) -> str:
    """What the list was narrowed to, in words that follow its noun."""
    given = result.data["arguments"]
    since, until, due, due_from = (given.get(name) if dates else None for name in ("since", "until", "due", "due_from"))
    deadline = f"due {_period(due_from, due)}" if due_from else f"due by {due}"
    priority = given.get("priority", "")
    parts = [
        f"about *{clean(given['topic'])}*" if "topic" in given else "",
        f"tagged {' and '.join(f'#{tag}' for tag in given['tags'])}" if "tags" in given else "",
        f"with {' and '.join(f'{key} *{value}*' for key, value in given['where'].items())}" if "where" in given else "",
        f"in *{given['path']}*" if "path" in given else "",
        f"of {priority} priority{' or above' * (priority == 'high')}" if priority else "",
        "in progress" if "in_progress" in given else "",
        "with no due date" if "undated" in given else "",
        deadline if due or due_from else "",
        _period(since, until) if since or until else "",
    ]
    return "".join(f" {part}" for part in parts if part)


def _period(first: str | None, last: str | None) -> str:
    if not (first and last):
        return f"from {first} on" if first else f"up to {last}"
    return f"on {first}" if first == last else f"from {first} to {last}"
