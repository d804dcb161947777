"""Makes a read tool of a report: a function that looks through the notes and records for what needs the user."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sbtui.core.evidence import Passage
from sbtui.core.findings import Evidence, Finding, ReportScope
from sbtui.core.text import counted, shorten
from sbtui.tools.base import Output, Tool, ToolContext, read_tool

MOST_SPELT_OUT = 40
MOST_CITED = 3
RECORD = "record:"


@dataclass
class Report:
    findings: list[Finding]
    """All that there are: one that is missing counts as solved."""
    checked: str = ""
    """What was looked at, in a sentence: `Checked 212 tasks in 20 projects.`"""
    context: list[Evidence] = field(default_factory=list)
    """What is not wrong, but helps a model to judge, such as the state of each project."""
    notes: list[str] = field(default_factory=list)
    """Files that `checked` draws on."""
    withheld: int = 0
    complete: bool = True
    """False if part of it could not be looked at, so that nothing may close."""


def report_tool(name: str, description: str, run: Callable[[ReportScope, ToolContext], Report]) -> Tool[ReportScope]:
    def read(given: ReportScope, context: ToolContext) -> Output:
        report = run(given, context)
        if given.only:
            wanted = set(given.projects or [])
            report.findings = [finding for finding in report.findings if finding.project_id in wanted]
        return as_output(report, context.room)

    return read_tool(name, description, ReportScope, read)


def as_output(report: Report, room: int) -> Output:
    """Every finding as data, and for a model to read, as many of the weightiest as fit in `room`."""
    findings = sorted(report.findings, key=lambda finding: -finding.rank)
    passages, lines = list[Passage](), list[str]()
    for finding in findings[:MOST_SPELT_OUT]:
        cited = [as_passage(each) for each in finding.evidence[:MOST_CITED]]
        line = f"- {finding.category}, {finding.kind}: {finding.title} {shorten(finding.detail, 300)}".strip()
        room -= len(line) + sum(map(_size, cited))
        if room < 0 and lines:
            break
        passages += cited
        lines.append(f"{line} ({'; '.join(each.place for each in finding.evidence[:MOST_CITED])})")
    if left := len(findings) - len(lines):
        lines.append(f"…and {left:,} of less weight.")
    for passage in map(as_passage, report.context[:MOST_SPELT_OUT]):
        room -= _size(passage)
        passages += [passage] if room > 0 else []
    total = counted(len(findings), "finding")
    return Output(
        content="\n".join(filter(None, [report.checked, f"{total}{':' if findings else '.'}", *lines])),
        summary=total,
        passages=passages,
        notes=[*report.notes, *(file for finding in findings for file in finding.labels)],
        withheld=report.withheld,
        data={
            "findings": [finding.model_dump(mode="json", exclude_defaults=True) for finding in findings],
            "checked": report.checked,
            "complete": report.complete,
        },
    )


def as_passage(evidence: Evidence) -> Passage:
    if evidence.record:
        path = f"{RECORD}{evidence.record}:{evidence.record_id}"
        return Passage(kind="total", path=path, anchor=evidence.place, title=evidence.title, text=evidence.text)
    place = evidence.model_dump(include={"path", "title", "text", "line", "file"})
    last_line = evidence.line and evidence.line + evidence.text.count("\n")
    return Passage(**place, anchor=evidence.anchor or evidence.path, end_line=last_line)


def as_evidence(passage: Passage) -> Evidence | None:
    """None for a passage that opens nothing, such as a total."""
    text = shorten(passage.text, 300)
    if passage.kind == "total" and passage.path.startswith(RECORD):
        record, _, record_id = passage.path.removeprefix(RECORD).partition(":")
        return Evidence(title=passage.title, text=text, record=record, record_id=record_id)
    if passage.kind != "note" or not passage.file:
        return None
    return Evidence(**passage.model_dump(include={"title", "path", "anchor", "line", "file"}), text=text)


def _size(passage: Passage) -> int:
    return len(passage.text.encode()) + len(passage.anchor) + len(passage.title) + 30
