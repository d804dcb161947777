"""The workforces that there are: the built-in ones, and the user's overlays, which win by id."""

from pathlib import Path
from typing import Any, Literal

from sbtui.core.cache import cached
from sbtui.core.errors import NotFound, SbError
from sbtui.core.files import version_of
from sbtui.core.home import bundled, home_dir
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean, shorten, well_formed
from sbtui.store import workforces as store
from sbtui.store.automations import get_automation
from sbtui.work.workforce.checks import Checked, Checker, Problem, read_spec
from sbtui.work.workforce.spec import Spec

Origin = Literal["built in", "overlay"]


class Workforce(Checked):
    id: str
    title: str
    origin: Origin
    enabled: bool
    deployed: bool
    next_run_at: float | None = None

    @property
    def description(self) -> str:
        return self.spec.description if self.spec else ""

    @property
    def state(self) -> str:
        if self.problems:
            return "broken"
        if not self.enabled:
            return "disabled"
        if self.deployed:
            return "deployed" if self.next_run_at else "paused"
        return "ready"


class Workforces(Record):
    count: int
    workforces: list[Workforce]


class Lint(Record):
    ok: bool
    checked: int
    problems: list[Problem]


def overlay_folder() -> Path:
    return home_dir() / "workforces"


def automation_id(workforce_id: str) -> str:
    return f"workforce_{workforce_id}"


def spec_files() -> dict[str, Path]:
    """By id, the built-in ones first."""
    folders = (bundled("ops") / "workforces", overlay_folder())
    files: list[Path] = []
    for folder in folders:
        files += [*sorted(folder.glob("*.yml")), *sorted(folder.glob("*.yaml"))]
    return {well_formed(file.stem): file for file in files if not file.name.startswith(".") and file.is_file()}


def list_workforces() -> Workforces:
    """A broken one is listed too, with its problems."""
    checker, disabled = Checker(), store.disabled()
    found = [_load(name, file, checker, disabled) for name, file in spec_files().items()]
    return Workforces(count=len(found), workforces=found)


def find_workforce(workforce_id: str) -> Workforce:
    return _load(workforce_id, file_of(workforce_id), Checker(), store.disabled())


def file_of(workforce_id: str) -> Path:
    if workforce_id not in (files := spec_files()):
        hint = did_you_mean(workforce_id[:100], files) or " `sb workforce list` shows them."
        raise NotFound(f"There is no workforce {shorten(workforce_id, 100)}.{hint}")
    return files[workforce_id]


def sound_spec(checked: Checked) -> Spec:
    """Raises the first problem, if it has any."""
    if checked.problems or not checked.spec:
        first, *more = checked.problems
        raise SbError(f"{first}\n`sb workforce validate --file` shows {len(more)} more." if more else str(first))
    return checked.spec


def runnable_spec(workforce_id: str) -> Spec:
    workforce = find_workforce(workforce_id)
    if not workforce.enabled:
        raise SbError(f"{workforce_id} is disabled. Switch it on with `sb workforce enable {workforce_id}`.")
    return sound_spec(workforce)


def lint() -> Lint:
    found = list_workforces()
    problems = [problem for workforce in found.workforces for problem in workforce.problems]
    return Lint(ok=not problems, checked=found.count, problems=problems)


def validate(file: Path) -> Lint:
    problems = Checker().check(file).problems
    return Lint(ok=not problems, checked=1, problems=problems)


def _built_in(file: Path) -> Checked:
    """sb's own tests check these. They come through the cache, since the YAML parser is a sixth of a listing."""

    def read() -> dict[str, Any]:
        return read_spec(file).model_dump(mode="json", exclude_unset=True)

    return Checked.model_validate(cached("workforce", file, version_of(file.stat()), read))


def _load(workforce_id: str, file: Path, checker: Checker, disabled: set[str]) -> Workforce:
    is_overlay = file.parent == overlay_folder()
    checked = checker.check(file, workforce_id) if is_overlay else _built_in(file)
    automation = get_automation(automation_id(workforce_id))
    return Workforce(
        **dict(checked),
        id=workforce_id,
        title=checked.spec.title if checked.spec else workforce_id,
        origin="overlay" if is_overlay else "built in",
        enabled=workforce_id not in disabled,
        deployed=automation is not None,
        next_run_at=automation.next_run_at if automation and automation.status == "active" else None,
    )
