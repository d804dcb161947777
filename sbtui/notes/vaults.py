"""What an Obsidian vault's own settings say about its notes."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sbtui.core.errors import SbError
from sbtui.notes.formats import read_bytes

_TEMPLATES = re.compile(r"/[\d\W_]{0,8}?(?:templates?|模板)/", re.IGNORECASE)


@dataclass(frozen=True)
class Vault:
    template_folders: tuple[str, ...] = ()
    """Absolute, each ending in `/`."""
    task_filter: str = ""
    """The Tasks plugin's global filter: a checkbox without it is not a task."""
    hide_task_filter: bool = False

    def task_text(self, text: str) -> str:
        """A checkbox's text as the Tasks plugin shows it; empty if the global filter says that it is no task."""
        if self.task_filter not in text:
            return ""
        if self.task_filter and self.hide_task_filter:
            return re.sub(rf"(?<!\S){re.escape(self.task_filter)}(?: |$)", "", text).strip()
        return text


class Vaults:
    """Finds the vault that a file is in. A source may be part of a vault, or hold several."""

    def __init__(self) -> None:
        self._folders: dict[str, Vault] = {"": Vault()}
        self._holds_templates: dict[str, bool] = {}

    def of(self, file: str) -> Vault:
        folder = file.rpartition("/")[0]
        if folder not in self._folders:
            is_top = os.path.isdir(f"{folder}/.obsidian")  # noqa: PTH112  (quicker than Path, and never raises)
            self._folders[folder] = _vault(Path(folder)) if is_top else self.of(folder)
        return self._folders[folder]

    def is_template(self, path: str, file: str) -> bool:
        folder = file.rpartition("/")[0]
        if folder not in self._holds_templates:
            by_name = _TEMPLATES.search(path, path.find("/"))
            self._holds_templates[folder] = bool(by_name) or file.startswith(self.of(file).template_folders)
        return self._holds_templates[folder]


def _vault(root: Path) -> Vault:
    tasks = obsidian_settings(root, "plugins/obsidian-tasks-plugin/data.json")
    folders = (
        obsidian_settings(root, "templates.json").get("folder"),
        obsidian_settings(root, "plugins/templater-obsidian/data.json").get("templates_folder"),
    )
    return Vault(
        tuple(f"{root}/{name}/" for folder in folders if (name := str(folder or "").strip("/"))),
        str(tasks.get("globalFilter") or "").strip(),
        bool(tasks.get("removeGlobalFilter")),
    )


def obsidian_settings(root: Path, name: str) -> dict[str, Any]:
    try:
        values = json.loads(read_bytes(root / ".obsidian" / name))
    except (SbError, ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}
