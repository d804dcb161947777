"""Projects, with their knowledge and their members."""

import json
import time
from collections.abc import Callable, Iterable
from typing import Any, Literal

from pydantic import Field

from sbtui.core.model import Record
from sbtui.core.settings import KnowledgeMode
from sbtui.store.runtime import new_id, runtime

Role = Literal["can_use", "can_edit", "owner"]
Status = Literal["active", "archived"]
_COLUMNS = (
    *("id", "name", "description", "instructions", "edited_by"),
    *("knowledge_mode", "status", "origin", "created_at", "updated_at"),
)


class Knowledge(Record):
    id: str = Field(default_factory=lambda: new_id("know"))
    file: str
    """The absolute path of a note or a folder."""
    title: str
    generated: bool = False
    """Written by a workforce. It is not indexed, so it never yields a task or a finding."""
    notes: list[str] = []
    """The files that a generated one drew on."""


class Member(Record):
    email: str
    role: Role


class Project(Record):
    id: str = Field(default_factory=lambda: new_id("proj"))
    name: str
    description: str = ""
    instructions: str = ""
    edited_by: str = ""
    """The member who last changed the instructions, until the machine's owner accepts them."""
    knowledge_mode: KnowledgeMode = "retrieval"
    status: Status = "active"
    origin: str = ""
    """The note or folder that it was made from. Its name comes from there, and is as private."""
    stored: bool = True
    """False for one that was found in the notes and has not been imported."""
    knowledge: list[Knowledge] = []
    members: list[Member] = []
    created_at: float = Field(default_factory=time.time)
    updated_at: float = Field(default_factory=time.time)

    @property
    def own_knowledge(self) -> list[Knowledge]:
        """What the user wrote, as against what was generated."""
        return [item for item in self.knowledge if not item.generated]


class LinkedSession(Record):
    id: str
    project_id: str
    title: str
    origin: str
    message_count: int
    updated_at: float


def all_projects() -> list[Project]:
    """By name, archived ones too."""
    return _read("1")


def get_project(project_id: str) -> Project | None:
    return next(iter(_read("projects.id = ?", project_id)), None)


def add_projects(projects: Iterable[Project]) -> None:
    """One whose id is stored already is left as it is."""
    with runtime.write():
        for project in projects:
            if not runtime.rows("SELECT 1 FROM projects WHERE id = ?", project.id):
                _write(project)


def change_project(project_id: str, change: Callable[[Project], None]) -> Project:
    """Reads, changes and writes in one transaction, so that two changes at once both hold."""
    with runtime.write():
        [project] = _read("projects.id = ?", project_id)
        before = project.model_copy(deep=True)
        change(project)
        if project != before:
            project.updated_at = time.time()
            _write(project)
    return project


def linked_sessions(project_ids: Iterable[str]) -> list[LinkedSession]:
    """Newest first, without sub-agents and chats in which nothing was said."""
    rows = runtime.rows(
        "SELECT id, choices_json ->> 'project', title, origin, message_count, updated_at FROM chat_sessions"
        " WHERE choices_json ->> 'project' IN (SELECT value FROM json_each(?))"
        " AND origin != 'child' AND (message_count OR origin = 'background') ORDER BY updated_at DESC",
        json.dumps(list(project_ids)),
    )
    return [LinkedSession(**dict(zip(LinkedSession.model_fields, row, strict=True))) for row in rows]


def _read(where: str, *parameters: Any) -> list[Project]:
    joined = f"JOIN projects ON projects.id = project_id WHERE {where}"
    # One snapshot, or a project added meanwhile would have knowledge and no row.
    with runtime.snapshot():
        rows = runtime.rows(f"SELECT * FROM projects WHERE {where} ORDER BY name COLLATE NOCASE, id", *parameters)
        known = runtime.rows(f"SELECT k.* FROM project_knowledge AS k {joined} ORDER BY k.rowid", *parameters)
        members = runtime.rows(f"SELECT m.* FROM project_members AS m {joined} ORDER BY email", *parameters)
    projects = {row[0]: Project(**dict(zip(_COLUMNS, row, strict=True))) for row in rows}
    for project_id, knowledge_id, file, title, generated, notes in known:
        item = Knowledge(id=knowledge_id, file=file, title=title, generated=generated, notes=json.loads(notes))
        projects[project_id].knowledge.append(item)
    for project_id, email, role in members:
        projects[project_id].members.append(Member(email=email, role=role))
    return list(projects.values())


def _write(project: Project) -> None:
    runtime.rows(
        f"INSERT INTO projects VALUES ({', '.join('?' * len(_COLUMNS))}) ON CONFLICT DO UPDATE"
        f" SET {', '.join(f'{name} = excluded.{name}' for name in _COLUMNS[1:])}",
        *(getattr(project, name) for name in _COLUMNS),
    )
    for table in ("project_knowledge", "project_members"):
        runtime.rows(f"DELETE FROM {table} WHERE project_id = ?", project.id)
    for item in project.knowledge:
        values = (project.id, item.id, item.file, item.title, item.generated, json.dumps(item.notes))
        runtime.rows("INSERT INTO project_knowledge VALUES (?, ?, ?, ?, ?, ?)", *values)
    for member in project.members:
        runtime.rows("INSERT INTO project_members VALUES (?, ?, ?)", project.id, member.email, member.role)
