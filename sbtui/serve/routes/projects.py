"""Projects, their knowledge and their members."""

from fastapi import APIRouter
from pydantic import Field

from sbtui.context.projects import knowledge, operations
from sbtui.context.projects.brief import Brief, brief
from sbtui.context.projects.knowledge import KnowledgeList, KnowledgeStatus
from sbtui.context.projects.operations import Members
from sbtui.core.errors import NotFound
from sbtui.core.evidence import OWNER
from sbtui.core.model import Record
from sbtui.core.settings import KnowledgeMode
from sbtui.serve.people import ROLES, Person
from sbtui.serve.routing import OWNER_ONLY, Asker, Body, threaded
from sbtui.store.projects import Project, Role, Status

router = APIRouter(prefix="/api/v1/projects", tags=["projects"])


class Shown(Project):
    knowledge: list[KnowledgeStatus]  # type: ignore[assignment]
    role: Role | None
    """The asker's; null for the machine's owner."""


class Projects(Record):
    count: int
    projects: list[Shown]


class NewProject(Body):
    name: str
    instructions: str = ""
    description: str = ""
    knowledge_mode: KnowledgeMode = "retrieval"


class Changes(Body):
    instructions: str | None = None
    knowledge_mode: KnowledgeMode | None = None
    name: str | None = None
    description: str | None = None
    status: Status | None = None
    accept_instructions: bool = False


class NewKnowledge(Body):
    path: str = Field(max_length=1000, description="An absolute path, or a note's path or name.")
    title: str = ""


class NewMember(Body):
    email: str
    role: Role


def _shown(project: Project, person: Person) -> Shown:
    readable = knowledge.knowledge_of(project, person.scope([project]))
    origin = project.origin
    if not person.is_owner:
        origin, readable = "", list(map(_without_files, readable))
    return Shown(**dict(project, knowledge=readable, origin=origin), role=operations.role_of(project, person.member))


def _without_files(item: KnowledgeStatus) -> KnowledgeStatus:
    """What is in no source has its file for a path."""
    return item.model_copy(
        update={"file": "", "notes": [], "path": item.title if item.path == item.file else item.path}
    )


def _knowledge(project_id: str, person: Person) -> KnowledgeList:
    shown = _shown(person.project(project_id), person)
    return KnowledgeList(project_id=shown.id, count=len(shown.knowledge), knowledge=shown.knowledge)


def _to_manage(project_id: str, person: Person, email: str, granted: Role = "can_edit") -> Project:
    """Nobody grants a role above their own, or changes the role of someone above them."""
    held = operations.role_of(person.project(project_id), email) or "can_use"
    involved: list[Role] = ["can_edit", held, granted]
    return person.project(project_id, max(involved, key=ROLES.index))


@router.get("")
@threaded
def list_projects(person: Asker, archived: bool = False) -> Projects:
    found = operations.list_projects(archived).projects if person.is_owner else person.projects()
    shown = [_shown(project, person) for project in found if archived or project.status == "active"]
    return Projects(count=len(shown), projects=shown)


@router.post("", status_code=201, dependencies=OWNER_ONLY)
@threaded
def create_project(given: NewProject, person: Asker) -> Shown:
    return _shown(operations.create_project(**dict(given)), person)


@router.get("/{project_id}")
@threaded
def show_project(project_id: str, person: Asker) -> Shown:
    return _shown(person.project(project_id), person)


@router.patch("/{project_id}")
@threaded
def update_project(project_id: str, given: Changes, person: Asker) -> Shown:
    """A member's instructions are not followed until the machine's owner accepts them."""
    project = person.project(project_id, "can_edit")
    if given.model_dump(exclude_defaults=True, exclude={"instructions", "knowledge_mode"}):
        person.must_be_owner("rename, describe or archive a project, or accept its instructions")
    return _shown(operations.update_project(project.id, **dict(given), by=person.member), person)


@router.get("/{project_id}/brief", dependencies=OWNER_ONLY)
@threaded
def project_brief(project_id: str) -> Brief:
    return brief(project_id, OWNER)


@router.get("/{project_id}/knowledge")
@threaded
def list_knowledge(project_id: str, person: Asker) -> KnowledgeList:
    return _knowledge(project_id, person)


@router.post("/{project_id}/knowledge")
@threaded
def add_knowledge(project_id: str, given: NewKnowledge, person: Asker) -> KnowledgeList:
    person.must_be_owner("add a path")
    return knowledge.add_knowledge(project_id, given.path, given.title)


@router.delete("/{project_id}/knowledge/{knowledge_id}")
@threaded
def remove_knowledge(project_id: str, knowledge_id: str, person: Asker) -> KnowledgeList:
    """The file is left alone."""
    project = _shown(person.project(project_id, "can_edit"), person)
    if knowledge_id not in [item.id for item in project.knowledge]:
        raise NotFound("There is no such knowledge in this project. Give an id from its list.")
    knowledge.remove_knowledge(project.id, knowledge_id)
    return _knowledge(project.id, person)


@router.get("/{project_id}/members")
@threaded
def list_members(project_id: str, person: Asker) -> Members:
    return operations.list_members(person.project(project_id).id)


@router.post("/{project_id}/members")
@threaded
def add_member(project_id: str, given: NewMember, person: Asker) -> Members:
    """Or changes a member's role. They get in only with a token from the machine's owner."""
    return operations.add_member(_to_manage(project_id, person, given.email, given.role).id, given.email, given.role)


@router.delete("/{project_id}/members/{email}")
@threaded
def remove_member(project_id: str, email: str, person: Asker) -> Members:
    return operations.remove_member(_to_manage(project_id, person, email).id, email)
