"""Recent sessions as a report may know them. A turn is as private as the notes that it drew on."""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

from sbtui.context.labels import Labels
from sbtui.core import events as ev
from sbtui.core.evidence import Scope
from sbtui.core.findings import Evidence, Finding, ReportScope
from sbtui.notes.privacy import withheld_from
from sbtui.store import history
from sbtui.store.background import DAY_S
from sbtui.store.runtime import runtime
from sbtui.store.sessions import NO_LIMIT, Session, get_session
from sbtui.store.sqlite import LISTED
from sbtui.store.workforces import open_items
from sbtui.tools.base import Tool, ToolContext
from sbtui.tools.findings import Report, report_tool
from sbtui.tools.reports.wording import distinct, record

RECENT_DAYS = 30
MOST_TURNS = 1000


@dataclass
class PastTurn:
    session: Session
    id: int
    asked: str
    """As it was passed on, so without any mention of a note that its provider was not to know of."""
    end: ev.TurnEnd
    context: ev.TurnContext | None
    labels: Labels

    @cached_property
    def notes(self) -> list[str]:
        """Finding these reads the whole session, so it is left to the few turns that are reported."""
        return sorted(self.labels.files_behind(self.id))

    @property
    def day(self) -> date:
        return date.fromtimestamp(self.end.at)

    @property
    def project_id(self) -> str:
        return str(self.session.choices.get("project") or "")

    def evidence(self, text: str) -> Evidence:
        return record("session", self.session.id, self.asked[:200] or f"A turn on {self.day}", text)


class Records:
    def __init__(self, scope: Scope, report_name: str) -> None:
        self.scope, self._report_name = scope, report_name
        self._withheld: set[str] = set()
        self._sessions: dict[str, tuple[Session, Labels] | None] = {}

    @cached_property
    def cited(self) -> dict[str, float]:
        """The id of each record that an open finding of this report rests on, and when that was first found.

        A report goes on looking at these however old they get, or the finding would close as if it were solved.
        """
        items = sorted(open_items(self._report_name), key=lambda item: -item.created_at)
        return {each.record_id: item.created_at for item in items for each in item.evidence if each.record}

    def since(self, record_id: str = "") -> float:
        """How far back to look in that record."""
        return self.cited.get(record_id, time.time()) - RECENT_DAYS * DAY_S

    def may_read(self, files: Iterable[str]) -> bool:
        hidden = withheld_from(self.scope, files)
        self._withheld |= hidden
        return not hidden

    def files_behind(self, session_id: str) -> list[str]:
        return sorted(found[1].files_behind(NO_LIMIT)) if (found := self._session(session_id)) else []

    def turns(self, wanted: Callable[[ev.TurnEnd], bool] = lambda _: True) -> list[PastTurn]:
        """The recent ones, newest first. A workforce's own are left out, or it would come to report on itself."""
        rows = runtime.rows(
            "SELECT session_id, turn, payload_json FROM session_events WHERE event_id IN ("
            " SELECT event_id FROM session_events WHERE type = 'turn.end' AND session_id IN ("
            "  SELECT id FROM chat_sessions WHERE origin IN ('chat', 'script', 'background') AND updated_at >= ?"
            "  EXCEPT SELECT id FROM background_agent_sessions WHERE kind = 'workforce'"
            " ) ORDER BY event_id DESC LIMIT ?"
            f") OR (type = 'turn.end' AND session_id IN {LISTED}) ORDER BY event_id DESC",
            self.since(),
            MOST_TURNS,
            json.dumps([*self.cited]),
        )
        turns = []
        is_open = cache(lambda session_id: self.scope.private or self.may_read(self.files_behind(session_id)))
        for session_id, turn, payload in rows:
            end = ev.TurnEnd.model_validate_json(payload)
            if end.at >= self.since(session_id) and wanted(end) and (found := self._session(session_id)):
                context = history.context_of(found[0], turn)
                past = PastTurn(found[0], turn, context.said if context else "", end, context, found[1])
                if is_open(session_id) or self.may_read(past.notes):
                    turns.append(past)
        return turns

    def report(self, findings: Iterable[Finding], checked: str) -> Report:
        return Report(distinct(findings), checked, withheld=len(self._withheld))

    def _session(self, session_id: str) -> tuple[Session, Labels] | None:
        if session_id not in self._sessions:
            session = get_session(session_id)
            self._sessions[session_id] = (session, Labels(session)) if session else None
        return self._sessions[session_id]


def records_report(description: str) -> Callable[[Callable[[Records], Report]], Tool[ReportScope]]:
    """Makes the tool of a function that reads sb's own records or settings."""

    def make(run: Callable[[Records], Report]) -> Tool[ReportScope]:
        def read(_: ReportScope, context: ToolContext) -> Report:
            return run(Records(context.scope, run.__name__))

        return report_tool(run.__name__, description, read)

    return make
