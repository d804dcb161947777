"""How a piece of evidence opens: first beside the list, and then in the place where it can be changed."""

import re
from contextlib import suppress
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER, Passage
from sbtui.core.findings import Evidence
from sbtui.core.text import visible
from sbtui.tui.drawing.rows import BOLD, MUTED, WARN
from sbtui.tui.panes.list_pane import Detail
from sbtui.tui.widgets.blockview import Block, View
from sbtui.tui.widgets.source import Lines

LAST_MESSAGES = 6
# What a report may put at the end of a line that it quotes: an aside such as a due date, or a cut.
_ADDED = re.compile(r"\([^()]*\)$|\b\w*…$")
# The command that deals with a kind of record.
COMMANDS = {
    "session": "/session open {id}",
    "provider": "/providers {id}",
    "connector": "/tools",
    "mcp_server": "/mcp",
    "setting": "/settings",
}
# The lists of the Approvals pane, by the kind of record in each.
APPROVALS = ("approval", "rule", "memory")


def opened(evidence: Evidence) -> Detail | Passage:
    if evidence.file and Path(evidence.file).is_file() and not evidence.record:
        return _found(evidence)[0]
    parts: list[RenderableType] = [Text(visible(evidence.title), BOLD), Text(visible(evidence.text)), Text()]
    try:
        parts.append(_record(evidence))
    except SbError as error:
        parts.append(Text(visible(str(error)), WARN))
    return Detail(evidence.place.replace("_", " ", evidence.record.count("_")), [View(part, 1) for part in parts])


def excerpt(evidence: Evidence, around: int) -> list[Block]:
    """The evidence's line with that many on each side; nothing if it has none."""
    if evidence.record or not evidence.line:
        return []
    passage, lines = _found(evidence)
    if not 0 <= (at := passage.line - 1) < len(lines):
        return []
    start, end = max(at - around, 0), at + 1 + around
    stretches = ((start, at), (at, at + 1), (at + 1, end))
    return [Lines(lines[a:b], a + 1, len(str(end)) + 2, a == at) for a, b in stretches if lines[a:b]]


def _found(evidence: Evidence) -> tuple[Passage, list[str]]:
    """Where it is now, and the lines of its note."""
    from sbtui.notes.readers import read_text

    passage = Passage(**evidence.model_dump(include={"title", "text", "path", "anchor", "line", "file"}))
    with suppress(SbError, OSError):
        lines = read_text(Path(evidence.file)).removesuffix("\n").split("\n")
        passage.line = passage.end_line = _line_now(evidence, lines)
        passage.text = ""
        return passage, lines
    return passage, []


def _line_now(evidence: Evidence, lines: list[str]) -> int:
    """The nearest line with all its words, since a report quotes it without markup. Failing that, where it was."""
    words = re.findall(r"\w+", _ADDED.sub("", evidence.text).casefold()) if evidence.line else []
    holding = (number for number, line in enumerate(map(str.casefold, lines), 1) if all(map(line.__contains__, words)))
    return min(holding if words else [], key=lambda number: abs(number - evidence.line), default=evidence.line)


def _record(evidence: Evidence) -> RenderableType:
    which = evidence.record_id
    match evidence.record:
        case "session":
            from sbtui.agent.sessions import existing_session, transcript
            from sbtui.views import sessions

            return sessions.transcript(transcript(existing_session(which), LAST_MESSAGES))
        case "approval":
            from sbtui.store.approvals import get_approval
            from sbtui.views.approvals import approval

            return approval(found) if (found := get_approval(which)) else Text("It has been deleted.", WARN)
        case "project":
            from sbtui.context.projects.brief import brief
            from sbtui.views import work

            return work.brief(brief(which, OWNER))
        case "proposal":
            from sbtui.views.workforce_runs import item
            from sbtui.work.workforce.review import find_item

            return item(find_item(which))
        case "" if not Path(evidence.file).exists():
            return Text(visible(f"{evidence.path} has been moved or deleted."), WARN)
    return Text(visible(evidence.file), MUTED)
