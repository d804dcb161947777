"""The programs beside the screen: the clipboard, the editor and Obsidian."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from sbtui.core.errors import SbError

# The variable that shows a clipboard is there -> the program that fills it from standard input.
CLIPBOARDS = {
    "WAYLAND_DISPLAY": ["wl-copy"],
    "DISPLAY": ["xclip", "-selection", "clipboard"],
    "TMUX": ["tmux", "load-buffer", "-w", "-"],
}
# Where Obsidian keeps its settings on macOS, as a Flatpak and as a Snap.
OBSIDIAN_HOMES = [
    "Library/Application Support",
    ".var/app/md.obsidian.Obsidian/config",
    "snap/obsidian/current/.config",
]


def copy(text: str) -> None:
    """Fills each clipboard in reach, as many terminals ignore the escape sequence for it."""
    commands = [command for variable, command in CLIPBOARDS.items() if os.environ.get(variable)]
    for command in [*commands, *([["pbcopy"]] if sys.platform == "darwin" else [])]:
        with suppress(OSError, subprocess.TimeoutExpired):
            quiet = subprocess.DEVNULL
            subprocess.run(command, input=text.encode(errors="replace"), stdout=quiet, stderr=quiet, timeout=3)


def editor_command(file: Path, line: int) -> list[str]:
    try:
        editor = shlex.split(os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi")
    except ValueError:
        editor = []
    if not editor or not shutil.which(editor[0]):
        raise SbError("No editor was found. Set $EDITOR to one, such as `export EDITOR=nano`, and start sb again.")
    match Path(editor[0]).name:
        case "code" | "code-insiders" | "codium" | "cursor":
            return [*editor, "--goto", f"{file}:{line}"]
        case "hx" | "helix" | "subl" | "zed":
            return [*editor, f"{file}:{line}"]
        case _:
            return [*editor, f"+{line}", str(file)]


def obsidian_address(file: Path) -> str:
    if not any((folder / ".obsidian").is_dir() for folder in file.parents):
        raise SbError(f"{file.name} is not in an Obsidian vault. Open it in the editor instead.")
    return f"obsidian://open?path={quote(os.fsencode(file), safe='')}"


def launch(target: str) -> None:
    """Hands a file or an address to the desktop."""
    opener = next(filter(shutil.which, ["open"] if sys.platform == "darwin" else ["wslview", "xdg-open"]), None)
    if not opener:
        raise SbError("Nothing here can open it. Install xdg-utils, or open it yourself.")
    quiet = subprocess.DEVNULL
    subprocess.Popen([opener, target], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def obsidian_vaults() -> list[Path]:
    """The vaults that Obsidian knows on this machine, the last used first."""
    home = Path.home()
    folders = [Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config"), *(home / each for each in OBSIDIAN_HOMES)]
    used: dict[Path, float] = {}
    for folder in folders:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            vaults = json.loads((folder / "obsidian/obsidian.json").read_bytes())["vaults"].values()
            used |= {Path(each["path"]): float(each.get("ts", 0)) for each in vaults if Path(each["path"]).is_dir()}
    return sorted(used, key=used.__getitem__, reverse=True)
