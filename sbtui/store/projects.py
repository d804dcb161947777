"""Projects, with their knowledge and their members."""

import time
from collections.abc import Callable, Iterable
from typing import Any, Literal

from pydantic import Field

from sbtui.core.model import Record
from sbtui.core.settings import KnowledgeMode
from sbtui.store.rows import columns_of, insert, select, upsert
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sqlite import LISTED, listed

Role = Literal["can_use", "can_edit", "owner"]
Status = Literal["active", "archived"]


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
    return select(
        LinkedSession,
        "SELECT id, choices_json ->> 'project' AS project_id, title, origin, message_count, updated_at"
        f" FROM chat_sessions WHERE choices_json ->> 'project' IN {LISTED}"
        " AND origin != 'child' AND (message_count OR origin = 'background') ORDER BY updated_at DESC",
        listed(project_ids),
    )


def _read(where: str, *parameters: Any) -> list[Project]:
    sql = f"""SELECT *,
        (SELECT json_group_array(json_object(
            'id', id, 'file', file, 'title', title, 'generated', generated, 'notes', json(notes_json)
         ) ORDER BY rowid) FROM project_knowledge WHERE project_id = projects.id) AS knowledge_json,
        (SELECT json_group_array(json_object('email', email, 'role', role) ORDER BY email)
         FROM project_members WHERE project_id = projects.id) AS members_json
        FROM projects WHERE {where} ORDER BY name COLLATE NOCASE, id"""
    return select(Project, sql, *parameters)


def _write(project: Project) -> None:
    upsert("projects", project, only=Project.model_fields.keys() - {"stored", "knowledge", "members"})
    for table, items in (("project_knowledge", project.knowledge), ("project_members", project.members)):
        runtime.rows(f"DELETE FROM {table} WHERE project_id = ?", project.id)
        for item in items:
            insert(table, {"project_id": project.id, **columns_of(item, as_json=["notes"])})
