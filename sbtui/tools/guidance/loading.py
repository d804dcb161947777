"""`load_skill`."""

import os
from itertools import islice
from pathlib import Path

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.notes import readers
from sbtui.tools.base import Output, Tool, ToolContext, read_tool
from sbtui.tools.guidance.skills import find_skill, is_own_file
from sbtui.tools.outside_text import paged
from sbtui.tools.paths import is_hidden

MOST_FILES_NAMED = 50


class LoadSkill(Strict):
    name: str
    file: str = Field("", description="Another file of the skill, such as references/api.md")
    offset: int = Field(0, ge=0, description="Characters to skip, to read on")


def _load(given: LoadSkill, context: ToolContext) -> Output:
    skill = find_skill(given.name, context.scope)
    folder = skill.file.parent

    def readable(file: Path) -> bool:
        return os.path.isfile(file) and is_own_file(file, folder) and not is_hidden(file, context.scope)  # noqa: PTH113

    if given.file:
        files = [folder / given.file]
        if not readable(files[0]):
            raise SbError(f"The skill {skill.name} has no file {given.file}.")
        text = readers.read_text(files[0])
    else:
        others = (file for file in folder.rglob("*") if file != skill.file and not file.name.startswith("."))
        files = sorted(islice(filter(readable, others), MOST_FILES_NAMED))
        names = ", ".join(str(file.relative_to(folder)) for file in files)
        text = skill.body() + (f"\n\nIts other files, in {folder}: {names}" if files else "")
    return Output(paged(text, given.offset, context.room), skill.name, notes=skill.labels(*files))


load_skill: Tool[LoadSkill] = read_tool(
    "load_skill", "Load a skill's instructions, or another of its files.", LoadSkill, _load
)
