"""Making, changing and listing projects and their members. A project is named by its id or a unique name."""

import os
import re
from collections.abc import Callable
from typing import Any

from sbtui.core.errors import NotFound, UsageError
from sbtui.core.model import Record
from sbtui.core.settings import KnowledgeMode
from sbtui.core.text import shorten, well_formed
from sbtui.notes.projects import find_project, implied_projects, is_id, stored_projects
from sbtui.store import projects as store
from sbtui.store.projects import Member, Project, Role, Status

LONGEST = {"name": 200, "description": 2000, "instructions": 32_000}
_EMAIL = re.compile(r"[^\s@<>,;]{1,64}@[^\s@<>,;]{1,255}")


class Projects(Record):
    count: int
    projects: list[Project]
    archived: int = 0
    """How many were left out."""
    suggested: list[Project] = []
    """While there is no project: those that an import would make."""


class Members(Record):
    project_id: str
    count: int
    members: list[Member]


def create_project(
    name: str, instructions: str = "", description: str = "", knowledge_mode: KnowledgeMode = "retrieval"
) -> Project:
    texts = _checked(name=name, instructions=instructions, description=description)
    project = Project(**texts, knowledge_mode=knowledge_mode)
    store.add_projects([project])
    return project


def list_projects(archived: bool = False) -> Projects:
    stored = stored_projects()
    shown = [project for project in stored if archived or project.status == "active"]
    suggested = [] if stored else [one for one in implied_projects() if archived or one.status == "active"]
    return Projects(count=len(shown), projects=shown, archived=len(stored) - len(shown), suggested=suggested)


def update_project(
    which: str,
    *,
    name: str | None = None,
    instructions: str | None = None,
    description: str | None = None,
    knowledge_mode: KnowledgeMode | None = None,
    status: Status | None = None,
    accept_instructions: bool = False,
    by: str = "",
) -> Project:
    """`by` is the member who makes the change; empty for the machine's owner, who alone can accept one."""
    values = _checked(name=name, instructions=instructions, description=description)
    values |= {key: value for key, value in (("knowledge_mode", knowledge_mode), ("status", status)) if value}
    if not values and not accept_instructions:
        raise UsageError("Say what to change, such as --name, --instructions or --knowledge-mode.")

    def apply(project: Project) -> None:
        if values.get("instructions", project.instructions) != project.instructions or (accept_instructions and not by):
            project.edited_by = by
        if "name" in values and not os.path.lexists(project.origin):
            # A note that has gone may have been private. A name that the user gives is their own.
            project.origin = ""
        for key, value in values.items():
            setattr(project, key, value)

    return change(find_project(which), apply)


def archive_project(which: str) -> Project:
    """It keeps all it has, and leaves the lists and the workforces' rounds."""
    return update_project(which, status="archived")


def change(project: Project, apply: Callable[[Project], None]) -> Project:
    """Changes a project, importing it first if it is only implied."""
    if not project.stored:
        apply(project.model_copy(deep=True))  # A change that is refused imports nothing.
        # The first stored project would hide the other implied ones, so they come with it.
        store.add_projects([project, *([] if stored_projects() else implied_projects())])
    return store.change_project(project.id, apply)


def list_members(which: str) -> Members:
    return _members(find_project(which))


def add_member(which: str, email: str, role: Role) -> Members:
    """Or changes the role of one who is a member."""
    member = Member(email=member_address(email), role=role)

    def apply(project: Project) -> None:
        others = [other for other in project.members if other.email != member.email]
        project.members = sorted([*others, member], key=lambda each: each.email)

    return _members(change(find_project(which), apply))


def remove_member(which: str, email: str) -> Members:
    address = member_address(email)

    def apply(project: Project) -> None:
        if not role_of(project, address):
            raise NotFound(f"{address} is not a member of {project.name}. `sb projects members list` shows who is.")
        project.members = [member for member in project.members if member.email != address]

    return _members(change(find_project(which), apply))


def role_of(project: Project, email: str) -> Role | None:
    return next((member.role for member in project.members if member.email == email.strip().lower()), None)


def _members(project: Project) -> Members:
    return Members(project_id=project.id, count=len(project.members), members=project.members)


def member_address(email: str) -> str:
    address = well_formed(email).strip().lower()
    if not _EMAIL.fullmatch(address) or not address.isprintable():
        raise UsageError(f"“{shorten(address, 80)}” is not an email address. Give one such as ana@example.com.")
    return address


def _checked(**texts: str | None) -> dict[str, Any]:
    given = {key: well_formed(text).replace("\r\n", "\n").strip() for key, text in texts.items() if text is not None}
    if "name" in given:
        given["name"] = " ".join(given["name"].split())
        if not given["name"] or is_id(given["name"]):
            raise UsageError("A project needs a name, and one that does not start with proj_ as ids do.")
    for key, text in given.items():
        if len(text) > LONGEST[key]:
            raise UsageError(f"A project's {key} can have {LONGEST[key]:,} characters; this has {len(text):,}.")
    return given
