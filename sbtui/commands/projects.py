"""`/project`."""

from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Choice, Outcome, pick, say
from sbtui.context.projects.details import show_project
from sbtui.core.errors import UsageError
from sbtui.core.evidence import OWNER
from sbtui.core.text import counted
from sbtui.notes.projects import find_project, known_projects
from sbtui.views import projects

LEAVING = ("none", "off", "clear")


def project(chat: Chat, argument: str) -> Outcome:
    word, current = argument.lower(), chat.settings.project
    if word in ("", "list"):
        return _picker(current)
    if word in LEAVING:
        chat.choose(project="")
        return say("Project set to none")
    if word in ("show", "brief"):
        if not current:
            raise UsageError("This session has no project. Choose one with /project.")
        return _brief(current) if word == "brief" else Outcome(projects.details(show_project(current)))
    chosen = find_project(argument.strip("\"'"))
    chat.choose(project=chosen.id)
    return say(f"Project set to {chosen.name}")


def _brief(project_id: str) -> Outcome:
    from sbtui.context.projects.brief import brief
    from sbtui.views import work

    return Outcome(work.brief(brief(project_id, OWNER)))


def _picker(current: str) -> Outcome:
    if not (known := known_projects(OWNER)):
        return say("There are no projects. Make one with `sb projects create NAME` or `sb projects import FOLDER`.")
    choices = [
        Choice(
            each.name,
            f"/project {each.id}",
            counted(len(each.own_knowledge), "knowledge source"),
            each.id == current,
        )
        for each in known
    ]
    return pick("Project", [*choices, Choice("No project", "/project none", "All your notes", not current)])
