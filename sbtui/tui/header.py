"""What the top two lines say: the session's project, branches and health, and how far the index has come."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text

from sbtui.agent.chat import Chat
from sbtui.core.errors import SbError
from sbtui.core.text import counted, shorten
from sbtui.store.sessions import Session
from sbtui.tui.drawing.rows import ACCENT, BOLD, FAINT, MUTED, STRONG, WARN, on_click, one_line
from sbtui.tui.widgets.bar import DOT

if TYPE_CHECKING:
    from sbtui.notes.status import IndexStatus

TITLE_LENGTHS = [60, 36, 20]
PROGRESS_CELLS = 10


@dataclass(frozen=True)
class Standing:
    health: Text = field(default_factory=Text)
    project: str = ""
    branches: list[Session] = field(default_factory=list)

    def stored(self, session: Session) -> Session:
        """The session as it was last read, which in the middle of a turn is ahead of the chat's copy."""
        return next((one for one in self.branches if one.id == session.id), session)


def read_standing(chat: Chat) -> Standing:
    from sbtui.agent.branches import branches
    from sbtui.agent.health import report
    from sbtui.notes.projects import find_project
    from sbtui.views.health import status

    health = status(report(chat.session, chat.settings.health))
    health.stylize(on_click("screen.pane('health')"))
    try:
        project = find_project(chat.settings.project).name if chat.settings.project else ""
    except SbError:
        project = chat.settings.project or ""
    return Standing(health, project, branches(chat.session))


def titles(session: Session, standing: Standing) -> list[Text]:
    """The header's left end, longest first. In the last, the title is what gets cut."""
    name, family = Text("SecondBrain", STRONG), standing.branches
    project = Text(standing.project and f"◆ {one_line(shorten(standing.project, 24))}", "magenta")
    project.stylize(on_click("screen.command('/project')"))
    chips = current = Text()
    if len(family) > 1 and session.id in (ids := [one.id for one in family]):
        chips = Text().join(_chip(one, one.id == session.id, f"branch({n})") for n, one in enumerate(family))
        current = _chip(session, True, "command('/branch')")
        current.append(f" {ids.index(session.id) + 1}/{len(ids)}", MUTED)
    ends = [[name, project, Text(one_line(shorten(session.title, cells)), BOLD), chips] for cells in TITLE_LENGTHS]
    ends += [[name, project, chips]] if chips else []
    ends.append([name, project, current, Text(one_line(session.title), BOLD)])
    return [Text("  ").join(filter(None, parts)) for parts in ends]


def _chip(branch: Session, current: bool, action: str) -> Text:
    label = "⑂" * (branch.branch != "main") + one_line(branch.branch)
    return Text.assemble(
        (f" {label} ", (ACCENT + Style(reverse=True) if current else MUTED) + on_click(f"screen.{action}"))
    )


def index_states(index: "IndexStatus") -> list[Text]:
    """The right end of the line of tabs: in full, and as the one part that matters most."""
    notes = counted(index.notes, "sample note" if index.sample else "note")
    state = [Text(notes, MUTED + on_click("screen.pane('notes')"))]
    percent = 100 * index.embedded // max(index.passages, 1)
    if index.indexing and index.pending:
        state.append(Text(f"reading {index.pending:,} more", ACCENT))
    elif index.indexing and index.embedded < index.passages:
        done = PROGRESS_CELLS * index.embedded // index.passages
        bar = (("━" * done, ACCENT), ("━" * (PROGRESS_CELLS - done), FAINT))
        state.append(Text.assemble(("embedding ", MUTED), *bar, (f" {percent}%", MUTED)))
    if faults := len(index.skipped) + sum(bool(source.problem) for source in index.sources):
        state.append(Text(f"{faults:,} not read", WARN + on_click("screen.index_status")))
    brief = state[-1]
    if index.indexing:
        brief = Text("reading…" if index.pending else f"index {percent}%", ACCENT)
    elif index.sample:
        brief = Text("samples", state[0].style)
    return [DOT.join(state), brief]
