"""A spec that is being written. Its YAML is the one truth: the forms change values in it, and keep its comments."""

import re
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from sbtui.core.decoding import decode
from sbtui.core.errors import SbError
from sbtui.core.files import write_atomically
from sbtui.core.home import state_dir
from sbtui.core.text import well_formed
from sbtui.core.yamlfile import check_bounds
from sbtui.store.runtime import new_id
from sbtui.views.workforces import when
from sbtui.work.workforce import authoring
from sbtui.work.workforce.catalog import Workforce, spec_files
from sbtui.work.workforce.checks import RESERVED_IDS, Where
from sbtui.work.workforce.spec import Role, Spec

LONGEST_ID = 56
WIDEST_LINE = 4096


def _folder() -> Path:
    return state_dir("workforce-drafts")


def _round_trip() -> YAML:
    # Specs are read as YAML 1.1, where a bare `no` is not text, so such text must be quoted.
    editor = YAML()
    editor.preserve_quotes, editor.version, editor.width = True, (1, 1), WIDEST_LINE
    return editor


class Draft:
    def __init__(self, text: str, file: Path | None = None, editing: str = "", note: str = "") -> None:
        self.text = self._kept = text
        self.file = file or _folder() / f"{new_id('new')}.yaml"
        self.editing = editing
        """The id of the overlay that it replaces, if any."""
        self.note = note
        """Something to say when it is opened."""
        self.heading = f"Edit {editing}" if editing else "New workforce"
        self._parsed: tuple[str, Any] = "", None

    @property
    def document(self) -> Any:
        """None if the text is not in a shape that the forms can show."""
        if self._parsed[0] != self.text:
            self._parsed = self.text, None
            with suppress(YAMLError, yaml.YAMLError, ValueError):
                check_bounds(self.text)
                found = _round_trip().load(self.text)
                if isinstance(found, dict) and isinstance(found.get("project_selector", {}), dict):
                    roles = found.get("roles")
                    if roles and isinstance(roles, list) and all(isinstance(role, dict) for role in roles):
                        self._parsed = self.text, found
        return self._parsed[1]

    @property
    def roles(self) -> list[Any]:
        return list(self.document["roles"])

    def get(self, where: Where) -> Any:
        value = self.document
        for key in where:
            value = value[key] if isinstance(key, int) else value.get(key, {})
        return None if value == {} else value

    def put(self, *changes: tuple[Where, Any]) -> None:
        """None takes a key out."""
        for (*above, key), value in changes:
            parent = self.document
            for name in above:
                parent = parent[name] if isinstance(name, int) else parent.setdefault(name, {})
            if value is not None:
                parent[key] = value
            elif key in parent:
                del parent[key]
        self._write()

    def add_role(self) -> None:
        self.document["roles"].append(_blank_role(_unused("role", [role.get("id") for role in self.roles])))
        self._write()

    def remove_role(self, index: int) -> None:
        for _, other, _, at in reversed(self.references_to(index)):
            del self.document["roles"][other]["depends_on"][at]
        del self.document["roles"][index]
        self._write()

    def references_to(self, index: int) -> list[Where]:
        """Where other roles name this one as a prerequisite."""
        roles = self.roles
        return [
            ("roles", other, "depends_on", at)
            for other, role in enumerate(roles)
            if other != index and isinstance(role.get("depends_on"), list)
            for at, name in enumerate(role["depends_on"])
            if name == roles[index].get("id")
        ]

    def _write(self) -> None:
        document, written = self.document, StringIO()
        _round_trip().dump(document, written)
        self.text = written.getvalue().replace("%YAML 1.1\n---\n", "", 1)
        self._parsed = self.text, document

    def keep(self) -> None:
        """On disk, so that neither closing nor a kill loses it."""
        if self.text != self._kept:
            self._kept = self.text
            write_atomically(self.file, well_formed(self.text).encode())

    def discard(self) -> None:
        self._kept = self.text
        self.file.unlink(missing_ok=True)

    def save(self) -> Workforce:
        if self.editing:
            saved = authoring.update_workforce(self.editing, self.text)
        else:
            saved = authoring.create_workforce(self.text)
        self.discard()
        return saved


def id_for(title: str) -> str:
    from sbtui.notes.terms import fold

    words = "_".join(re.findall(r"[a-z0-9]+", fold(title))).lstrip("0123456789_")[:LONGEST_ID]
    return _unused(words or "workforce", [*spec_files(), *RESERVED_IDS])


def _unused(name: str, taken: list[Any]) -> str:
    return next(each for each in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if each not in taken)


def _blank_role(role_id: str) -> dict[str, Any]:
    role: dict[str, Any] = yaml.safe_load(_text(role_id))["roles"][0]
    return role


def _text(role_id: str) -> str:
    """Of a spec with one role, and nothing filled in."""
    spec = Spec(id=id_for(""), title="", roles=[Role(id=role_id, goal="")])
    # `spec_text` leaves an empty title out.
    return authoring.spec_text(spec).replace("\n", "\ntitle: ''\n", 1)


def starts() -> list[tuple[str, str, Draft]]:
    """What a new workforce can start from, each with a name and a few words: unsaved drafts, nothing, a template."""
    found = []
    for file in sorted(_folder().glob("new_*.yaml"), key=lambda each: -each.stat().st_mtime):
        draft = Draft(decode(file.read_bytes()), file)
        title = (draft.document and draft.get(("title",))) or "untitled"
        found.append((f"Your draft: {title}", f"Unsaved since {when(file.stat().st_mtime)}", draft))
    found.append(("Blank", "One role, with nothing filled in", Draft(_text("scout"))))
    for template in authoring.templates().templates:
        spec = template.spec.model_copy(update={"id": id_for(template.spec.title)})
        found.append((spec.title, spec.description, Draft(authoring.spec_text(spec))))
    return found


def cloning(workforce_id: str) -> Draft:
    spec = authoring.cloned_spec(workforce_id, workforce_id)
    draft = Draft(authoring.spec_text(spec.model_copy(update={"id": id_for(spec.title)})))
    draft.heading = f"Clone {workforce_id}"
    return draft


def editing(one: Workforce) -> Draft:
    overlay, file = Path(one.file), _folder() / f"edit_{one.id}.yaml"
    try:
        text = decode((file if file.exists() else overlay).read_bytes())
    except OSError as error:
        raise SbError(f"{overlay} cannot be read: {error.strerror}.") from None
    note = ""
    if file.exists():
        note = "These are your unsaved changes."
        if overlay.stat().st_mtime > file.stat().st_mtime:
            note += " The file has changed since, and saving replaces it."
    return Draft(text, file, one.id, note)
