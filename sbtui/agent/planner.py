"""`local` in plan mode. With no model to reason, it orders what the repository and the notes say into steps."""

import re
from collections.abc import AsyncGenerator
from typing import Any

from sbtui.agent.local import LocalProvider
from sbtui.context.markers import defuse_markers
from sbtui.core.events import Call
from sbtui.core.evidence import Passage
from sbtui.core.plan import Plan, Step
from sbtui.core.text import counted, shorten
from sbtui.core.usage import Usage
from sbtui.providers.interface import Completion, Delta, Message, Request, Retry
from sbtui.store.runtime import new_id

MOST_FILES = 4
MOST_NOTES = 3
MOST_TASKS = 5
RELEVANT = 0.5
_OPEN_TASK = re.compile(r"^[ \t>]*[-*+] \[[ /]\] +(.+)", re.MULTILINE)


class LocalPlanner(LocalProvider):
    async def complete(self, request: Request) -> AsyncGenerator[Delta | Retry | Completion, None]:
        asked = next(message for message in reversed(request.messages) if message.said)
        notes, repository = _evidence(asked)
        if not notes and not repository.get("files"):
            text = "I found nothing in your notes or this folder to build that plan on. Name a note, a file or a topic."
        elif request.messages[-1] is asked:
            call = Call(id=new_id("plan"), name="update_plan", arguments=_draft(asked.said, notes, repository))
            yield Completion("", Usage(calls=1), calls=[call])
            return
        else:
            text = _reply(notes, repository)
        yield Delta(text)
        yield Completion(text, Usage(calls=1))


def _evidence(asked: Message) -> tuple[list[Passage], dict[str, Any]]:
    """The best passage of each note that bears on the goal, and the repository's context."""
    results = [result for result in asked.results if result.status == "ok"]
    best: dict[str, Passage] = {}
    for result in results:
        if result.data.get("relevance", {}).get("confidence", 1) >= RELEVANT:
            for passage in (passage for passage in result.passages if passage.kind == "note"):
                best.setdefault(passage.path, passage)
    repository = next((result.data for result in results if result.name == "repository_context"), {})
    return list(best.values())[:MOST_NOTES], repository


def _draft(goal: str, notes: list[Passage], repository: dict[str, Any]) -> str:
    files, checks = repository.get("files", [])[:MOST_FILES], repository.get("validation", [])
    tasks = [(task, note) for note in notes for task in _OPEN_TASK.findall(note.text)][:MOST_TASKS]
    steps = [
        *(f"Read what is already written in {note.anchor}" for note in notes),
        *(f"Close the open task “{shorten(task, 120)}” ({note.title})" for task, note in tasks),
        *(f"Read {file['path']} from line {file['line']}, and change it as the goal needs" for file in files),
        *(f"Run `{command}`" for command in checks if files),
    ]
    return Plan(
        goal=goal,
        summary=f"Drawn from {counted(len(files), 'file')} and {counted(len(notes), 'note')}, with no model.",
        steps=[Step(title=title) for title in steps],
        expected_changes=[file["path"] for file in files] or list(dict.fromkeys(note.path for _, note in tasks)),
        verification=checks if files else [],
        risks=repository.get("safety", []) if files else [],
        assumptions=["The files and notes were chosen by their words alone, so some may not need a change."],
    ).model_dump_json()


def _reply(notes: list[Passage], repository: dict[str, Any]) -> str:
    lines = [
        f"- `{file['path']}`, for {', '.join(file['matched'])}" for file in repository.get("files", [])[:MOST_FILES]
    ]
    lines += [f"- {defuse_markers(note.title)} [{note.n}]" for note in notes]
    return "\n".join(["The plan rests on:", "", *lines, "", "Carrying it out needs a model: /provider, then /apply."])
