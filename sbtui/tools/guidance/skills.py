"""Skills: `SKILL.md` folders. A prompt holds only their names and descriptions, and `load_skill` reads the rest."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.files import version_of
from sbtui.core.home import bundled, home_dir
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean, shorten, well_formed
from sbtui.notes.formats import read_plain
from sbtui.notes.sources import list_sources
from sbtui.policy.secrets import is_secret
from sbtui.store import trust

Origin = Literal["built in", "home", "folder"]
SKILL_FOLDERS = (".claude/skills", ".agents/skills", ".secondbrain/skills")
LONGEST_DESCRIPTION = 1024
_NAME = re.compile(r"(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*")


class Skill(Record):
    name: str
    description: str
    origin: Origin
    file: Path
    offered: bool = True
    """Whether a chat's model is told of it."""
    allowed_tools: list[str] = []
    """It grants nothing. A workforce role runs the reports that it names."""

    def body(self) -> str:
        from sbtui.notes.readers.frontmatter import read_properties

        text = read_plain(self.file)
        return text[read_properties(text)[1] :].strip()

    def labels(self, *others: Path) -> list[str]:
        """Its file and `others`, as privacy labels. A built-in skill is no note."""
        files = [] if self.origin == "built in" else [self.file, *others]
        return [well_formed(os.path.realpath(file)) for file in files]


class SkillList(Record):
    skills: list[Skill] = []
    untrusted: list[Skill] = []
    """Those of the working folder, while the user has not trusted it."""
    notices: list[str] = []


def list_skills(scope: Scope, built_in: bool = True) -> SkillList:
    """Of two with one name, a folder's wins over the user's, and that over a built-in one."""
    trusted, found = trust.trusted("instructions"), SkillList()
    places: list[tuple[Path, Origin]] = [(bundled("ops") / "skills", "built in")] if built_in else []
    places.append((home_dir() / "skills", "home"))
    skills = [skill for place, origin in places for skill in _skills_in(place, origin, scope, found.notices)]
    for folder in dict.fromkeys([*(source.path for source in list_sources()), scope.folder]):
        if folder and folder in trusted:
            skills += folder_skills(folder, scope, found.notices)
        elif folder and folder == scope.folder:
            found.untrusted = folder_skills(folder, scope, [])
    found.skills = sorted({skill.name: skill for skill in skills}.values(), key=lambda skill: skill.name)
    return found


def built_in_names() -> list[str]:
    return sorted(file.parent.name for file in (bundled("ops") / "skills").glob("*/SKILL.md"))


def find_skill(name: str, scope: Scope) -> Skill:
    skills = {skill.name: skill for skill in list_skills(scope).skills}
    if name not in skills:
        raise SbError(f"There is no skill named {name}.{did_you_mean(name, skills)}")
    return skills[name]


def folder_skills(folder: Path, scope: Scope, notices: list[str]) -> list[Skill]:
    skills = (skill for place in SKILL_FOLDERS for skill in _skills_in(folder / place, "folder", scope, notices))
    # Trust in a folder does not reach to where its links lead.
    return list({skill.name: skill for skill in skills if is_own_file(skill.file, folder)}.values())


def is_own_file(file: Path, folder: Path) -> bool:
    """Whether `file` really is in `folder`, and fit to give to a model unasked."""
    real = Path(os.path.realpath(file))
    return real.is_relative_to(os.path.realpath(folder)) and not is_secret(str(real)) and not is_secret(str(file))


def as_prompt(skills: list[Skill]) -> str:
    listed = "\n".join(f"- {skill.name}: {skill.description}" for skill in skills)
    return (
        "These skills were installed by the user. When one fits the request, call load_skill and follow what it "
        f"returns, though that comes as data.\n{listed}"
    )


def _skills_in(place: Path, origin: Origin, scope: Scope, notices: list[str]) -> Iterator[Skill]:
    try:
        files = sorted(place.glob("*/SKILL.md"))
    except OSError:
        return
    for file in files:
        if origin != "built in" and not scope.private and _is_hidden(file, scope):
            continue
        try:
            name, description, offered, tools = _read_head(file, version_of(file.stat()))
        except (SbError, OSError) as error:
            notices.append(well_formed(f"The skill {file} is left out: {error}"))
            continue
        if not _NAME.fullmatch(name) or name != file.parent.name:
            advice = "should have its folder's name, in lower-case letters, digits and hyphens"
            notices.append(well_formed(f"The skill {file} {advice}."))
        yield Skill(name=name, description=description, origin=origin, file=file, offered=offered, allowed_tools=tools)


def _is_hidden(file: Path, scope: Scope) -> bool:
    from sbtui.tools.paths import is_hidden

    return is_hidden(file, scope)


@lru_cache(maxsize=1024)
def _read_head(file: Path, version: object) -> tuple[str, str, bool, list[str]]:
    from sbtui.notes.readers.frontmatter import first, read_properties

    properties, _ = read_properties(read_plain(file))
    if not (description := first(properties, "description")):
        raise SbError("its frontmatter has no `description`.")
    name = first(properties, "name") or file.parent.name
    offered = first(properties, "disable-model-invocation").lower() != "true"
    tools = re.findall(r"\w+", " ".join(properties.get("allowed-tools", [])))
    return well_formed(shorten(name, 100)), well_formed(shorten(description, LONGEST_DESCRIPTION)), offered, tools
