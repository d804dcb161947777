"""How well sb itself has served the user lately."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sbtui.core import events as ev
from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.findings import Evidence, Finding
from sbtui.core.text import counted, shorten
from sbtui.notes.refresh import refresh
from sbtui.notes.search import SearchResult, search
from sbtui.notes.terms import term_stems
from sbtui.store import history
from sbtui.store.runtime import runtime
from sbtui.tools.findings import Report, as_evidence
from sbtui.tools.reports.records import RECENT_DAYS, PastTurn, Records, records_report
from sbtui.tools.reports.wording import MOST_EVIDENCE, fold_up, key, times, when

MOST = 5
MOST_REPLAYED = 25
ANSWERABLE = 0.5
_STOPPED = {"failed": "failed", "timeout": "ran out of time", "max_steps": "ran out of steps"}
_QUESTION = re.compile(r"[?？]\s*$|^(?:who|what|when|where|which|why|how)\b", re.IGNORECASE)
_PARTICULARS = re.compile(r"\S*[\d/]\S*")


def _gist(text: str) -> str:
    """The same for two wordings of a question."""
    return " ".join(sorted(term_stems(text)))


def _cause(message: str) -> str:
    """The same for two errors that differ only in a path, an id or a number."""
    return _PARTICULARS.sub("", shorten(message, 200).partition(". ")[0])


def _unmended(turns: list[PastTurn], is_bad: Callable[[PastTurn], bool]) -> list[PastTurn]:
    """The bad turns whose question has not been put again since, and gone well."""
    mended, left = set[str](), []
    for turn in turns:
        gist = _gist(turn.asked)
        if is_bad(turn):
            if gist not in mended:
                left.append(turn)
        elif gist and turn.end.status == "done":
            mended.add(gist)
    return left


def _about(turns: list[PastTurn], evidence: list[Evidence], **told: Any) -> Finding:
    shown, projects = turns[:MOST_EVIDENCE], {turn.project_id for turn in turns}
    notes = sorted({file for turn in shown for file in turn.notes})
    project_id = projects.pop() if len(projects) == 1 else ""
    return Finding(evidence=evidence[:MOST_EVIDENCE], notes=notes, project_id=project_id, **told)


def _report(records: Records, findings: list[Finding], rest: str, turns: int) -> Report:
    findings.sort(key=lambda finding: -finding.rank)
    few = fold_up(findings, MOST, "", lambda count: f"{count:,} more {rest}", "Open each session and ask again")
    return records.report(few, f"Checked {counted(turns, 'turn')} of the last {RECENT_DAYS} days.")


@records_report("Turns that failed or hit a bound and were not redone, by cause.")
def failed_turns(records: Records) -> Report:
    turns, causes = records.turns(), defaultdict(list)
    last_done = {turn.session.id: turn.id for turn in reversed(turns) if turn.end.status == "done"}
    for turn in _unmended(turns, lambda turn: turn.end.status in _STOPPED):
        # A turn that hit a bound is taken up again with "continue", not with its question.
        if turn.end.status == "failed" or last_done.get(turn.session.id, 0) < turn.id:
            causes[turn.end.status, turn.end.provider, _cause(turn.end.reason)].append(turn)
    findings = [
        _about(
            same,
            [turn.evidence(turn.end.reason) for turn in same],
            key=key("failed_turn", status, provider, cause),
            kind="failed_turn",
            title=f"{counted(len(same), 'turn')} on {provider or 'no provider'} {_STOPPED[status]}: "
            f"{shorten(same[0].end.reason.partition('. ')[0], 100).rstrip('.')}",
            detail=f"The latest was {when(same[0].day)}. {shorten(same[0].end.reason, 400)}",
            action="Mend the cause, then ask again",
            rank=(58 if status == "failed" else 44) + 3 * min(len(same), 7),
        )
        for (status, provider, cause), same in causes.items()
    ]
    return _report(records, findings, "causes made turns fail", len(turns))


@records_report("Tools that failed and have not worked since.")
def failing_tools(records: Records) -> Report:
    turns, worked, failures = records.turns(), set[str](), defaultdict(list)
    for turn in turns:
        for name, status, error in _tool_results(turn):
            if status == "ok":
                worked.add(name)
            elif name not in worked:
                failures[name].append((turn, error))
    findings = [
        _about(
            [turn for turn, _ in failed],
            [turn.evidence(f"{name}: {error}") for turn, error in failed],
            key=key("failing_tool", name),
            kind="failing_tool",
            title=f"The tool {name} failed {times(len(failed))}: "
            f"{shorten(failed[0][1].partition('. ')[0], 100).rstrip('.')}",
            detail=f"It has not worked since {failed[-1][0].day}. {shorten(failed[0][1], 400)}",
            action=f"Find out why {name} fails",
            rank=32 + 8 * min(len(failed), 5),
        )
        for name, failed in failures.items()
    ]
    return _report(records, findings, "tools have failed", len(turns))


def _tool_results(turn: PastTurn) -> list[tuple[str, str, str]]:
    """Name, status and error, newest first. A command that exits with an error is a tool that worked."""
    return runtime.rows(
        "SELECT payload_json ->> 'name',"
        " iif(payload_json ->> '$.data.exit_code' IS NULL, payload_json ->> 'status', 'ok'),"
        " substr(payload_json ->> 'content', 1, 500) FROM session_events"
        " WHERE session_id = ? AND type = 'tool.result' AND event_id BETWEEN ? AND ?"
        " AND payload_json ->> 'status' IN ('ok', 'error') ORDER BY event_id DESC",
        *(turn.session.id, turn.id, turn.end.id),
    )


@records_report("Replies with a citation that its source does not bear out.")
def flagged_citations(records: Records) -> Report:
    turns, findings = records.turns(), []
    for turn in _unmended(turns, lambda turn: bool(turn.end.warnings)):
        reasons = " ".join(f"{each.marker}: {each.reason.rstrip('.')}." for each in turn.end.warnings[:3])
        sources = (as_evidence(each.passage) for each in turn.end.citations if each.status != "ok")
        findings.append(
            _about(
                [turn],
                [turn.evidence(turn.end.text), *filter(None, sources)],
                key=key("flagged_citation", _gist(turn.asked) or turn.id),
                kind="flagged_citation",
                title=f"The answer to “{shorten(turn.asked, 80)}” is not borne out by its sources",
                detail=f"{turn.end.provider} gave it {when(turn.day)}. {reasons}",
                action="Check that answer against its sources before you rely on it",
                rank=68,
            )
        )
    return _report(records, findings, "answers have a flagged citation", len(turns))


def _searched(turn: PastTurn) -> str:
    """The query of a turn that began with nothing but a search."""
    calls = turn.context.calls if turn.context and turn.end.status == "done" else []
    return str(json.loads(calls[0].arguments)["query"]) if [call.name for call in calls] == ["local_search"] else ""


def _latest_of_each(turns: list[PastTurn]) -> list[list[PastTurn]]:
    asked = defaultdict(list)
    for turn in turns:
        if gist := _gist(_searched(turn)):
            asked[gist].append(turn)
    return list(asked.values())


def _to_replay(questions: list[list[PastTurn]], records: Records) -> list[list[PastTurn]]:
    older = (same for same in questions[MOST_REPLAYED:] if same[0].session.id in records.cited)
    return [*questions[:MOST_REPLAYED], *older]


def _first_search(turn: PastTurn) -> ev.ToolResult | None:
    found = history.next_id(turn.session, "tool.result", turn.id)
    result = history.event_by_id(found) if found < turn.end.id else None
    return result if isinstance(result, ev.ToolResult) and result.status == "ok" else None


def _replay(turn: PastTurn, records: Records, top_k: int) -> SearchResult | None:
    """With the filters that the turn had. None if those name a project that is gone."""
    start = history.event_by_id(turn.id)
    filters = start.filters if isinstance(start, ev.TurnStart) else None
    try:
        return search(_searched(turn), records.scope, top_k=top_k, filters=filters, fresh=False)
    except SbError:
        return None


@records_report("Questions that the notes did not answer, each asked again of the notes as they are now.")
def unanswered_questions(records: Records) -> Report:
    turns, findings = records.turns(), []
    questions = _latest_of_each([turn for turn in turns if _QUESTION.search(turn.asked)])
    # With a citation it was answered, and with another tool's result the notes were not where it was looked for.
    missed = [same for same in questions if not same[0].end.citations and len(_tool_results(same[0])) == 1]
    freshness = refresh() if missed else None
    for same in _to_replay(missed, records):
        turn, question = same[0], shorten(same[0].asked, 100)
        then, now = _first_search(turn), _replay(turn, records, 1)
        if not then or not now:
            continue
        known = {(passage.path, passage.text) for passage in then.passages}
        new = [each for each in now.results if (each.path, each.text) not in known]
        answer = as_evidence(new[0]) if new and now.relevance.confidence >= ANSWERABLE else None
        findings.append(
            _about(
                same,
                [*filter(None, [answer]), *(each.evidence(each.end.text) for each in same)],
                key=key("answerable_question" if answer else "unanswered_question", _gist(_searched(turn))),
                kind="answerable_question" if answer else "unanswered_question",
                title=f"Your notes {'may now answer' if answer else 'still do not answer'} “{question}”",
                detail=f"You asked {times(len(same))}, last {when(turn.day)}, and got no answer from the notes.",
                action=f"Ask again: {question}" if answer else f"Write down the answer to: {question}",
                rank=(50 if answer else 34) + 6 * min(len(same) - 1, 4),
            )
        )
    report = _report(records, findings, "questions went unanswered", len(turns))
    report.complete = not freshness or freshness.complete
    return report


@records_report("Past questions whose cited note is no longer among the results of the same search.")
def search_regressions(records: Records) -> Report:
    answered = _to_replay(_latest_of_each(records.turns(lambda end: bool(end.citations))), records)
    freshness, findings = refresh() if answered else None, []
    for turn, *_ in answered:
        then = _first_search(turn)
        supplied = {passage.file for passage in then.passages if passage.score} if then else set()
        cited = [each.passage for each in turn.end.citations if each.status == "ok" and each.passage.file in supplied]
        top_k = max(load_settings().top_k, len(then.passages) if then else 0)
        # A note that was deleted or moved is no fault of search.
        if not (cited := [each for each in cited if Path(each.file).exists()]):
            continue
        now = _replay(turn, records, top_k)
        if not now or not {each.file for each in cited}.isdisjoint(each.file for each in now.results):
            continue
        lost, first = cited[0], now.results[:1]
        instead = f"“{first[0].title}” comes first" if first else "the search finds nothing"
        findings.append(
            _about(
                [turn],
                [*filter(None, map(as_evidence, [lost, *first])), turn.evidence(turn.end.text)],
                key=key("search_regression", _gist(_searched(turn)), lost.path),
                kind="search_regression",
                title=f"“{shorten(lost.title, 60)}” is no longer found for “{shorten(turn.asked, 80)}”",
                detail=f"The answer of {turn.day} cited it. Now it is not in the first {top_k}, and {instead}.",
                action=f"Check which of the two is right, and update “{shorten(lost.title, 60)}” or its rivals",
                rank=56,
            )
        )
    report = _report(records, findings, "searches no longer find the note they did", len(answered))
    report.complete = not freshness or freshness.complete
    return report
