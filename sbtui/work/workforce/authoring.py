"""Writing a workforce: what a spec may use, starters, and saving, editing and cloning overlays."""

from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from sbtui.core.errors import SbError, UsageError
from sbtui.core.evidence import OWNER
from sbtui.core.files import write_atomically
from sbtui.core.home import bundled
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean, well_formed
from sbtui.core.yamlfile import line_of
from sbtui.store.workforces import set_enabled
from sbtui.work.workforce.catalog import Workforce, file_of, find_workforce, overlay_folder, sound_spec, spec_files
from sbtui.work.workforce.checks import Checked, Checker, Problem, Where, read_spec
from sbtui.work.workforce.spec import ProviderPolicy, Spec

DRAFT_NAME = "The spec"
SAFE_ROLE = {
    "engine": "native",
    "runner_kind": "chat",
    "provider": "local",
    "permission_mode": "ask",
    "approval_mode": "ask",
    "write_capable": False,
}


class RoleSkill(Record):
    name: str
    description: str
    reports: list[str]


class Capabilities(Record):
    providers: list[str]
    """Those on this device."""
    engines: list[str] = ["native"]
    runner_kinds: list[str] = ["chat"]
    toolsets: dict[str, list[str]]
    """With the tools of each that a role is given."""
    skills: list[RoleSkill]
    reports: list[str]


class Template(Record):
    name: str
    spec: Spec
    text: str


class Templates(Record):
    templates: list[Template]


def capabilities() -> Capabilities:
    from sbtui.core.config import load_settings
    from sbtui.tools.guidance.skills import list_skills
    from sbtui.tools.reports import REPORTS, reports_among
    from sbtui.tools.sets import READ_TOOLS, TOOL_SETS

    toolsets = {
        name: [entry.rpartition(".")[2] for entry in entries if entry in READ_TOOLS]
        for name, entries in TOOL_SETS.items()
    }
    return Capabilities(
        providers=["local", *filter(_is_on_device, dict.fromkeys(["ollama", *load_settings().providers]))],
        toolsets={name: tools for name, tools in toolsets.items() if tools},
        skills=[
            RoleSkill(name=skill.name, description=skill.description, reports=reports_among(skill.allowed_tools))
            for skill in list_skills(OWNER).skills
        ],
        reports=list(REPORTS),
    )


def templates(name: str | None = None) -> Templates:
    files = {file.stem: file for file in sorted((bundled("ops") / "workforces" / "templates").glob("*.yaml"))}
    if name and name not in files:
        hint = did_you_mean(name, files) or f" Choose from {', '.join(files)}."
        raise UsageError(f"There is no template {name}.{hint}")
    read = {stem: read_spec(file) for stem, file in files.items() if name in (None, stem)}
    return Templates(templates=[Template(name=stem, spec=sound_spec(one), text=one.text) for stem, one in read.items()])


def spec_text(spec: Spec) -> str:
    """`spec` as YAML, with every role spelt out as local, native, asking and unable to write."""
    values = spec.model_copy(update={"provider_policy": ProviderPolicy()}).model_dump(exclude_none=True)
    values["roles"] = [_without_empty_lists(role) | SAFE_ROLE for role in values["roles"]]
    return yaml.safe_dump({key: value for key, value in values.items() if value}, sort_keys=False, allow_unicode=True)


def _without_empty_lists(role: dict[str, Any]) -> dict[str, Any]:
    """No tool sets is not the default, so that is kept."""
    return {key: value for key, value in role.items() if value != [] or key == "toolsets"}


def check_text(text: str) -> Checked:
    """For a spec that is still being typed."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "spec.yaml")
        file.write_bytes(well_formed(text).encode())
        checked = Checker().check(file)
    checked.file = DRAFT_NAME
    for problem in checked.problems:
        problem.file = DRAFT_NAME
    return checked


def draft_problems(text: str, editing: str = "") -> list[Problem]:
    """What keeps `text` from being saved: over the overlay that is being edited, or else as a new workforce."""
    checked = check_text(text)

    def problem(where: Where, words: str, fix: str) -> Problem:
        return Problem(file=checked.file, line=line_of(text, where), problem=words, fix=fix)

    found = list(checked.problems)
    if spec := checked.spec:
        if editing and spec.id != editing:
            found.append(problem(("id",), f"an edit keeps the id {editing}.", "For another, clone it."))
        elif not editing and spec.id in spec_files():
            found.append(problem(("id",), f"the id {spec.id} is in use.", "Choose another."))
        providers: dict[Where, str] = {("provider_policy", "primary"): spec.provider_policy.primary}
        providers |= {("roles", n, "provider"): role.provider or "local" for n, role in enumerate(spec.roles)}
        for where, name in providers.items():
            if name != "local" and not editing:
                found.append(problem(where, "a new workforce starts on local.", "Change that by editing it later."))
    return sorted(found, key=lambda each: each.line)


def create_workforce(source: Path | str) -> Workforce:
    """From a file, or from YAML text. Its comments and layout are kept."""
    from sbtui.work.workforce.deploying import follow_spec

    checked = Checker().check(source) if isinstance(source, Path) else check_text(source)
    spec = sound_spec(checked)
    file = overlay_folder() / f"{spec.id}.yaml"
    if spec.id in spec_files() or lexists(file):
        raise SbError(f"The id {spec.id} is in use, by {spec_files().get(spec.id, file)}. Choose another.")
    # It inherits neither the deployment nor the switch of a deleted workforce that had its id.
    follow_spec(spec.id)
    set_enabled(spec.id, True)
    file.parent.mkdir(exist_ok=True)
    write_atomically(file, checked.text.encode())
    return find_workforce(spec.id)


def update_workforce(workforce_id: str, text: str) -> Workforce:
    """Replaces an overlay's YAML. If it is deployed, its automation follows the new schedule."""
    from sbtui.work.workforce.deploying import follow_spec

    file = file_of(workforce_id)
    if file.parent != overlay_folder():
        raise SbError(f"{workforce_id} is built in, and cannot be changed. Clone it to a new id, and edit that.")
    checked = check_text(text)
    if (spec := sound_spec(checked)).id != workforce_id:
        raise SbError(f"An edit keeps the id {workforce_id}. To have it as {spec.id}, clone it.")
    write_atomically(file, checked.text.encode())
    follow_spec(workforce_id)
    return find_workforce(workforce_id)


def cloned_spec(workforce_id: str, new_id: str, title: str = "") -> Spec:
    """A copy with the schedule off, not yet saved."""
    spec = sound_spec(find_workforce(workforce_id))
    return spec.model_copy(update={"id": new_id, "title": title or f"{spec.title} (copy)", "schedule": "manual"})


def clone_workforce(workforce_id: str, new_id: str, title: str = "") -> Workforce:
    return create_workforce(spec_text(cloned_spec(workforce_id, new_id, title)))


def _is_on_device(provider: str) -> bool:
    from sbtui.providers.endpoint import find_endpoint

    try:
        return find_endpoint(provider).on_device
    except SbError:
        return False
