"""Who is asking, and which projects and sessions exist for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from sbtui.agent import members
from sbtui.agent.result import Result, result_of
from sbtui.context.labels import Labels
from sbtui.context.projects.operations import role_of
from sbtui.core import events as ev
from sbtui.core.errors import NotFound, SbError
from sbtui.core.evidence import OWNER, Scope
from sbtui.core.text import shorten
from sbtui.notes.projects import find_project, stored_projects, visible_projects
from sbtui.policy.taint import within
from sbtui.store import history, served
from sbtui.store.projects import Project, Role
from sbtui.store.sessions import Session, get_session

DEFAULT_PROFILE = "system"
ROLES: tuple[Role, ...] = get_args(Role)
"""The weakest first."""


class Forbidden(SbError):
    pass


@dataclass(frozen=True)
class Person:
    member: str
    """Their email address; empty for the machine's owner."""

    @property
    def is_owner(self) -> bool:
        return not self.member

    def must_be_owner(self, deed: str = "do this") -> None:
        if self.member:
            raise Forbidden(f"Only the machine's owner can {deed}.")

    def must_be_allowed_profile(self, agent_id: str | None) -> None:
        if agent_id not in (None, DEFAULT_PROFILE, members.PROFILE):
            self.must_be_owner("choose a profile")

    def projects(self) -> list[Project]:
        """Of a member. One that is named after a private note is as private."""
        joined = [project for project in stored_projects() if role_of(project, self.member)]
        return visible_projects(joined, Scope(private=False))

    def project(self, which: str, role: Role = "can_use") -> Project:
        """By id or name, for something that takes `role`. Another's project is like one that does not exist."""
        if self.is_owner:
            return find_project(which)
        found = [one for one in self.projects() if which.casefold() in (one.id, one.name.casefold())]
        if len(found) != 1:
            raise NotFound(f"There is no project “{shorten(which, 80)}”. GET /api/v1/projects lists yours.")
        own = role_of(found[0], self.member) or "can_use"
        if ROLES.index(own) < ROLES.index(role):
            raise Forbidden(f"That takes the role {role}, and yours is {own}.")
        return found[0]

    def scope(self, projects: list[Project]) -> Scope:
        return OWNER if self.is_owner else members.scope_over(projects)

    def session(self, session_id: str) -> Session:
        if not (session := self.find_session(session_id)):
            raise NotFound(f"There is no session {shorten(session_id, 128)}. GET /api/v1/sessions lists yours.")
        return session

    def find_session(self, session_id: str) -> Session | None:
        session = get_session(session_id)
        return session if session and (self.is_owner or self._has(session)) else None

    def turn_filter(self, session: Session) -> Callable[[int], bool]:
        """Tells by an event's id whether its turn is shown. A note made private takes its turns from a member too."""
        hidden = [] if self.is_owner else Labels(session).private_turns()
        return lambda event_id: not (hidden and within(history.turn_of(event_id), hidden))

    def sees(self, events: list[ev.Event]) -> list[ev.Event]:
        return events if self.is_owner else [members.redacted(one) for one in events if members.is_for_members(one)]

    def result(self, session_id: str, end: ev.TurnEnd) -> Result:
        return result_of(session_id, end if self.is_owner else members.redacted(end))

    def _has(self, session: Session) -> bool:
        in_their_project = session.choices.get("project") in [project.id for project in self.projects()]
        return in_their_project and served.begun_by(session.id)[0] == self.member
