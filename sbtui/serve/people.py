"""Who is asking, and which projects and sessions exist for them."""

from dataclasses import dataclass
from typing import get_args

from sbtui.agent import members
from sbtui.context.labels import Labels
from sbtui.context.projects.operations import role_of
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER, Scope
from sbtui.core.text import shorten
from sbtui.notes.projects import find_project, stored_projects, visible_projects
from sbtui.store import served
from sbtui.store.projects import Project, Role
from sbtui.store.sessions import Session, get_session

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
            raise SbError(f"There is no project “{shorten(which, 80)}”. GET /api/v1/projects lists yours.")
        own = role_of(found[0], self.member) or "can_use"
        if ROLES.index(own) < ROLES.index(role):
            raise Forbidden(f"That takes the role {role}, and yours is {own}.")
        return found[0]

    def scope(self, projects: list[Project]) -> Scope:
        return OWNER if self.is_owner else members.scope_over(projects)

    def session(self, session_id: str) -> Session:
        session = get_session(session_id)
        if not session or not (self.is_owner or self._has(session)):
            raise SbError(f"There is no session {shorten(session_id, 128)}. GET /api/v1/sessions lists yours.")
        return session

    def hidden_turns(self, session: Session) -> list[ev.Span]:
        """A note that is made private takes the turns that drew on it away from a member too."""
        return [] if self.is_owner else Labels(session).private_turns()

    def sees(self, event: ev.Event) -> ev.Event:
        return event if self.is_owner else members.redacted(event)

    def _has(self, session: Session) -> bool:
        in_their_project = session.choices.get("project") in [project.id for project in self.projects()]
        return in_their_project and served.begun_by(session.id)[0] == self.member
