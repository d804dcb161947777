"""What a reader makes of one file. Lines count from 1 and refer to `read_text(file).split("\\n")`."""

import datetime
from dataclasses import dataclass, field

from sbtui.notes.urgency import Priority, TaskStatus

Properties = dict[str, list[str]]


@dataclass(slots=True)
class Section:
    """Runs from `line` to the next section: a heading, a PDF page or a canvas card."""

    line: int
    heading: str
    """The headings above and of this section, as `Plan > Next steps`."""
    fragment: str
    """What follows `#` in an anchor: `next-steps` or `page=3`. Empty before the first heading."""


@dataclass(slots=True)
class ParsedPassage:
    heading: str
    fragment: str
    line: int
    end_line: int
    text: str
    """Its lines as written. A line too long for one passage is shared out among several."""


@dataclass(slots=True)
class ParsedTask:
    line: int
    fragment: str
    text: str
    """Without its bullet, marker, dates and priority."""
    status: TaskStatus
    priority: Priority = "none"
    due: datetime.date | None = None
    scheduled: datetime.date | None = None
    start: datetime.date | None = None
    finished: datetime.date | None = None
    checkbox: bool = False
    """The Tasks plugin's global filter applies only to checkboxes."""


@dataclass(slots=True)
class ParsedDecision:
    line: int
    fragment: str
    title: str
    status: str
    """One lower-case word: `accepted`, `proposed`, `rejected`, `deprecated`, `superseded`, or the note's own."""
    date: datetime.date | None = None
    rationale: str = ""
    supersedes: list[str] = field(default_factory=list)
    """Link targets or record numbers, as written."""
    superseded_by: list[str] = field(default_factory=list)
    record: bool = True
    """A whole note, as against one `Decision:` line."""


@dataclass(slots=True)
class ParsedLink:
    line: int
    fragment: str
    """Of the section that holds the link."""
    target: str
    """As written, without its heading and label: `Note`, `dir/Note.md` or `../My Note.md`."""
    name: str
    """`link_name(target)`, by which links to a note are looked up."""
    text: str
    """The words around the link."""


@dataclass(slots=True)
class ParsedNote:
    title: str
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    """In lower case, without `#`, from properties and from the text."""
    properties: Properties = field(default_factory=dict)
    """Keys in lower case, nested ones joined by dots. Values are text as written; one value is a list of one."""
    date: datetime.date | None = None
    """From the properties, else from the file's name."""
    private: bool = False
    """Whether the note marks itself private. `notes.privacy.is_private` also knows the patterns."""
    sections: list[Section] = field(default_factory=list)
    passages: list[ParsedPassage] = field(default_factory=list)
    """Empty for a note that has no text."""
    tasks: list[ParsedTask] = field(default_factory=list)
    decisions: list[ParsedDecision] = field(default_factory=list)
    links: list[ParsedLink] = field(default_factory=list)
