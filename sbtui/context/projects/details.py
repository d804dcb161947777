"""All that is recorded of one project, for its owner."""

from sbtui.context.projects.knowledge import KnowledgeStatus, knowledge_of
from sbtui.core.evidence import OWNER
from sbtui.notes.projects import find_project
from sbtui.store.projects import LinkedSession, Project, linked_sessions


class Details(Project):
    knowledge: list[KnowledgeStatus]  # type: ignore[assignment]
    sessions: list[LinkedSession]


def show_project(which: str) -> Details:
    project = find_project(which)
    return Details(**dict(project, knowledge=knowledge_of(project, OWNER)), sessions=linked_sessions([project.id]))
