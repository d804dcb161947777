"""The list of workforces. It is the first thing that people ask of them, and needs no Rich."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sbtui.views.layout import Columns, Stack, styled
from sbtui.views.lines import Line, Lines

if TYPE_CHECKING:
    from sbtui.work.workforce.catalog import Workforces
    from sbtui.work.workforce.checks import Problem

STYLES = {
    **dict.fromkeys(["deployed", "completed", "promoted"], "green"),
    **dict.fromkeys(["running", "paused"], "yellow"),
    **dict.fromkeys(["broken", "failed"], "red"),
    **dict.fromkeys(["disabled", "pending", "closed", "rejected"], "dim"),
}


def workforces(found: Workforces) -> Stack:
    rows = [[styled(heading, "dim") for heading in ("id", "state", "schedule", "from", "title")]]
    for one in found.workforces:
        details = (one.spec.schedule if one.spec else "", one.origin, one.title)
        rows.append([styled(one.id), styled(one.state, STYLES.get(one.state, "")), *map(styled, details)])
    problems = [problem_line(one.problems[0]) for one in found.workforces if one.problems]
    return Stack(Columns(rows, wrapping=[2, 4]), Lines(problems))


def problem_line(problem: Problem) -> Line:
    return (("✗ ", "red"), (str(problem), ""))
