"""Trust in a folder: whether its skills and its `AGENTS.md` steer the model, and whether its MCP servers may run."""

from collections.abc import Collection
from pathlib import Path

from sbtui.context.workspace import instructions_file
from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER
from sbtui.core.home import is_too_wide
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.store import trust
from sbtui.tools.guidance.skills import folder_skills
from sbtui.tools.mcp.config import folder_servers

EVERYTHING: tuple[trust.Subject, ...] = ("instructions", "mcp")


class FolderTrust(Record):
    """What is trusted in one folder, as its files are now."""

    folder: str
    trusted: bool = True
    instructions: str = ""
    skills: list[str] = []
    servers: dict[str, str] = {}
    """The command or address of each."""
    variables: list[str] = []
    """The user's environment variables that those servers are given."""
    notices: list[str] = []


class TrustList(Record):
    folders: list[FolderTrust]


def trust_folder(folder: Path, subjects: Collection[trust.Subject] = EVERYTHING) -> FolderTrust:
    folder = folder.resolve()
    if not folder.is_dir():
        raise SbError(f"There is no folder at {folder}. Check the path.")
    if is_too_wide(folder):
        raise SbError("Your home folder, and those above it, cannot be trusted as a whole. Name a folder inside it.")
    trust.grant(folder, {subject: folder_servers(folder)[1] if subject == "mcp" else "" for subject in subjects})
    return _describe(folder)


def revoke_trust(folder: Path) -> FolderTrust:
    folder = folder.resolve()
    if not trust.revoke(folder):
        raise SbError(f"{folder} is not trusted. `sb trust --list` shows the folders that are.")
    return FolderTrust(folder=well_formed(str(folder)), trusted=False)


def list_trusted() -> TrustList:
    folders = {folder for subject in EVERYTHING for folder in trust.trusted(subject)}
    return TrustList(folders=[_describe(folder) for folder in sorted(folders)])


def _describe(folder: Path) -> FolderTrust:
    found = FolderTrust(folder=well_formed(str(folder)))
    if folder in trust.trusted("instructions"):
        found.instructions = file.name if (file := instructions_file(folder)) else ""
        found.skills = [skill.name for skill in folder_skills(folder, OWNER, found.notices)]
    try:
        servers, _ = folder_servers(folder)
    except SbError as error:
        found.notices.append(str(error))
        return found
    if all(server.trusted for server in servers):
        found.servers = {server.name: server.address for server in servers}
        found.variables = sorted({name for server in servers for name in server.variables})
    else:
        found.notices.append("Its MCP config is new or has changed, so its servers are not trusted.")
    return found
