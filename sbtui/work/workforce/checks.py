"""Reads a spec, and says of each fault where it is and how to fix it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import BaseModel, ValidationError

from sbtui.core.errors import SbError, explain
from sbtui.core.evidence import OWNER
from sbtui.core.limits import YAML_BYTES
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean, shorten, well_formed
from sbtui.work.workforce.spec import ProjectSelector, ProviderPolicy, Role, Spec

MOST_PROBLEMS = 20
ID = re.compile(r"[a-z][a-z0-9_-]{0,63}")
Where = tuple[int | str, ...]
Fault = tuple[Where, str, str]
"""The keys that lead to a value, what is wrong with it, and the fix."""
# Each of a role's keys that has one right answer: the values that give it, and why any other is refused.
_FIXED: dict[str, tuple[tuple[object, ...], str]] = {
    "engine": (("native",), "a role cannot run on a bridge engine, or on any but sb's own"),
    "runner_kind": (("chat",), "a role is a chat session"),
    "permission_mode": (("ask",), "a role's only mode is ask"),
    "approval_mode": (("ask", "safe"), "a role's only mode is ask"),
    "write_capable": ((False,), "a workforce proposes, and never writes"),
}
RESERVED_IDS = ("capabilities", "dashboard", "lessons", "proposals", "runs", "templates", "validate")
"""`sb serve` has a route of its own at /workforces/<each of these>."""
_PATH_KEYS = ("ownership_scope", "consumes_artifacts", "produces_artifacts")


class Problem(Record):
    file: str
    line: int
    problem: str
    fix: str = ""

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem} {self.fix}".strip()


class Checked(Record):
    file: str
    spec: Spec | None = None
    """None if it could not be read."""
    text: str = ""
    problems: list[Problem] = []


def read_spec(file: Path) -> Checked:
    """Its YAML and its shape are checked, but not its values."""
    from sbtui.core.decoding import decode
    from sbtui.core.yamlfile import read_yaml

    checked = Checked(file=well_formed(str(file)))
    try:
        values, checked.text = read_yaml(file)
        checked.spec = Spec.model_validate(values)
    except (SbError, OSError) as error:
        said = re.fullmatch(r"(?s)(?:, line (\d+))?:? ?(.*)", explain(error).removeprefix(str(file)))
        line, problem = said.groups() if said else (1, "")
        checked.problems = [Problem(file=checked.file, line=int(line or 1), problem=well_formed(problem))]
        with suppress(SbError, OSError):
            # So that it can be shown, and mended.
            checked.text = decode(file.read_bytes()) if file.stat().st_size <= YAML_BYTES else ""
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and is the better thing to hear first.
        errors = sorted(error.errors(), key=lambda each: each["type"] == "missing")
        checked.problems = _located(checked, map(_misshapen, errors))
    return checked


def _located(checked: Checked, faults: Iterable[Fault]) -> list[Problem]:
    from sbtui.core.yamlfile import line_of

    return [
        Problem(file=checked.file, line=line_of(checked.text, where), problem=shorten(problem, 300), fix=fix)
        for where, problem, fix in islice(faults, MOST_PROBLEMS)
    ]


class Checker:
    """One look at the skills, shared by all the specs that are checked."""

    def check(self, file: Path, expected_id: str | None = None) -> Checked:
        checked = read_spec(file)
        if checked.spec:
            checked.problems = _located(checked, self._faults(checked.spec, expected_id))
        return checked

    @cached_property
    def skills(self) -> list[str]:
        from sbtui.tools.guidance.skills import list_skills

        return [skill.name for skill in list_skills(OWNER).skills]

    def _faults(self, spec: Spec, expected_id: str | None) -> Iterator[Fault]:
        yield from _id_faults(("id",), spec.id)
        if spec.id in RESERVED_IDS:
            yield ("id",), f"the id {spec.id} is reserved.", f"Choose another, such as my_{spec.id}."
        if expected_id is not None and ID.fullmatch(spec.id) and spec.id != expected_id:
            yield ("id",), f"the id {spec.id} is not its file's name.", f"Rename the file to {spec.id}.yaml."
        if not spec.title.strip():
            yield ("title",), "the title is empty.", "Give it a few words."
        yield from _schedule_faults(spec.schedule)
        yield from _provider_faults(("provider_policy", "primary"), spec.provider_policy.primary)
        for index, role in enumerate(spec.roles):
            if any(earlier.id == role.id for earlier in spec.roles[:index]):
                yield ("roles", index, "id"), f"two roles have the id {role.id}.", "Rename one."
            for where, problem, fix in self._role_faults(role, spec):
                yield ("roles", index, *where), f"role {role.id}: {problem}", fix
        yield from _circle_faults(spec)

    def _role_faults(self, role: Role, spec: Spec) -> Iterator[Fault]:
        from sbtui.tools.sets import TOOL_SETS

        yield from _id_faults(("id",), role.id)
        if not role.goal.strip():
            yield ("goal",), "the goal is empty.", "Say what it should look for."
        for key, (allowed, why) in _FIXED.items():
            if (value := getattr(role, key)) not in allowed:
                right = str(allowed[0]).lower()
                yield (key,), f"`{key}: {str(value).lower()}` is refused: {why}.", f"Set `{key}: {right}`."
        if role.provider:
            yield from _provider_faults(("provider",), role.provider)
        for key in _PATH_KEYS:
            for index, path in enumerate(getattr(role, key)):
                if _is_unsafe(path):
                    yield (key, index), f"{path} is an unsafe path.", "Give a relative one, without `..` or `~`."
        yield from _unknown("skills", "skill", role.skills, self.skills if role.skills else [])
        yield from _unknown("toolsets", "tool set", role.toolsets, TOOL_SETS)
        yield from _unknown("depends_on", "role", role.depends_on, [other.id for other in spec.roles])
        handed = {name for other in spec.roles if other.id in role.depends_on for name in other.produces_artifacts}
        for index, name in enumerate(role.consumes_artifacts):
            if name not in handed:
                problem = f"it consumes {name}, which no role that it depends on produces."
                yield ("consumes_artifacts", index), problem, "Add the role that produces it to `depends_on`."


def _id_faults(where: Where, name: str) -> Iterator[Fault]:
    if not ID.fullmatch(name):
        cause = "an unsafe path" if re.search(r"[/\\]|^[.~]", name) else "not valid"
        yield where, f"the id {name!r} is {cause}.", "Use up to 64 lower-case letters, digits, _ and -, a letter first."


def _misshapen(error: Any) -> Fault:
    where = error["loc"]
    key = ".".join(str(part) for part in where if not isinstance(part, int))
    if error["type"] == "extra_forbidden":
        inner: dict[str, type[BaseModel]] = {
            "roles": Role,
            "project_selector": ProjectSelector,
            "provider_policy": ProviderPolicy,
        }
        keys = (inner[where[0]] if len(where) > 1 else Spec).model_fields
        return where, f"there is no key {where[-1]}.", _suggestion(str(where[-1]), keys)
    if error["type"] == "missing":
        return where, f"{key} is missing.", f"Add `{where[-1]}:`."
    message = "expected `name: value` lines" if error["type"] == "model_type" else error["msg"]
    return where, f"{key}: {message[0].lower()}{message[1:]}.", "`sb workforce templates` shows the form."


def _schedule_faults(schedule: str) -> Iterator[Fault]:
    if schedule != "manual":
        from sbtui.work.schedule import parse_schedule

        try:
            parse_schedule(schedule)
        except SbError as error:
            yield ("schedule",), f"bad schedule: {error}", "For none, write `schedule: manual`."


def _provider_faults(where: Where, name: str) -> Iterator[Fault]:
    if name == "local":
        return
    from sbtui.providers.endpoint import find_endpoint

    try:
        if not find_endpoint(name).on_device:
            fix = f"Use `local`, and choose it for one run with `--provider {name}`."
            yield where, f"the provider {name} is not on this device.", fix
    except SbError as error:
        problem, _, fix = str(error).partition("\n")
        yield where, problem, fix


def _unknown(key: str, noun: str, names: list[str], known: Iterable[str]) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if name not in known:
            yield (key, index), f"`{key}` names an unknown {noun}, {name}.", _suggestion(name, known)


def _suggestion(name: str, known: Iterable[str]) -> str:
    return did_you_mean(name[:100], known).strip() or shorten(f"Choose from {', '.join(known)}.", 300)


def _circle_faults(spec: Spec) -> Iterator[Fault]:
    try:
        TopologicalSorter({role.id: role.depends_on for role in spec.roles}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        index = [role.id for role in spec.roles].index(circle[0])
        yield ("roles", index, "depends_on"), f"circular dependency: {' → '.join(circle)}.", "Remove one of them."


def _is_unsafe(path: str) -> bool:
    parsed = PureWindowsPath(path)  # which takes both kinds of slash
    return bool(parsed.root) or path.startswith("~") or ".." in parsed.parts or "\0" in path
