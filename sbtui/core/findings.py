"""What a workforce's reports find, and what each finding rests on."""

from typing import Literal

from pydantic import Field

from sbtui.core.model import Record, Strict

Category = Literal["proposal", "lesson", "draft"]


class Evidence(Record):
    """Something that opens: lines of a note or file, or one of sb's records."""

    title: str
    text: str = ""
    """The line or the fact itself."""
    path: str = ""
    anchor: str = ""
    line: int = 0
    file: str = ""
    """The absolute path. It counts as a privacy label."""
    record: str = ""
    """In place of a file, the kind of record: `session`, `approval`, `project`, `memory`, `proposal`, `provider`…"""
    record_id: str = ""

    @property
    def place(self) -> str:
        if self.record:
            return f"{self.record} {self.record_id}".strip()
        return f"{self.path}:{self.line}" if self.line else self.path


class Finding(Record):
    key: str
    """Names the cause, the same in every run for as long as it lasts: no line number, age or count belongs in it."""
    kind: str
    """What sort of thing was found, such as `overdue_task`."""
    category: Category = "proposal"
    title: str
    detail: str = ""
    """Of a lesson, what to remember if the title does not say it all. Of a draft, the post."""
    action: str = ""
    """What to do about it, worded as a task."""
    rank: float = 50
    """From 0 to 100: 80 and over needs the user today, 50 this week, under 30 can wait."""
    project_id: str = ""
    evidence: list[Evidence] = Field(min_length=1)
    notes: list[str] = []
    """Files that it drew on besides those of `evidence`."""
    facts: dict[str, str] = {}
    """Particulars of its kind, such as a draft's `pillar` and `format`."""

    @property
    def labels(self) -> list[str]:
        """Every file that it drew on. It is private if any of them is."""
        return sorted({*self.notes, *(each.file for each in self.evidence)} - {""})


class ReportScope(Strict):
    """The arguments of every report."""

    projects: list[str] | None = Field(None, description="Project ids; by default, every active project")
    only: bool = Field(False, description="Leave out what belongs to none of these projects")
