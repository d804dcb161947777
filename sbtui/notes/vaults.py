"""What an Obsidian vault's own settings say about its notes."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sbtui.core.errors import SbError
from sbtui.notes.readers import read_text

_TEMPLATES = re.compile(r"/[\d\W_]{0,8}?(?:templates?|模板)/", re.IGNORECASE)


@dataclass(frozen=True)
class Vault:
    template_folders: tuple[str, ...] = ()
    """Absolute, each ending in `/`."""
    task_filter: str = ""
    """The Tasks plugin's global filter: a checkbox without it is not a task."""
    hide_task_filter: bool = False

    def is_template(self, path: str, file: str) -> bool:
        inside = path[path.find("/") :]
        return file.startswith(self.template_folders) or bool(_TEMPLATES.search(inside))


class Vaults:
    """Finds the vault that a file is in. A source may be part of a vault, or hold several."""

    def __init__(self) -> None:
        self._folders: dict[str, Vault] = {"": Vault()}

    def of(self, file: str) -> Vault:
        folder = file.rpartition("/")[0]
        if folder not in self._folders:
            self._folders[folder] = _vault(Path(folder)) if Path(folder, ".obsidian").is_dir() else self.of(folder)
        return self._folders[folder]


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
        values = json.loads(read_text(root / ".obsidian" / name))
    except (SbError, ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}
