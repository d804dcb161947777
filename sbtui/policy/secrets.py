"""Files that hold credentials or grant rights, told by their names."""

import re

SECRET_FOLDERS = (
    *(".ssh", ".gnupg", ".aws", ".azure", ".kube", ".password-store"),
    *(".config/gcloud", ".config/gh", ".local/share/keyrings", "Library/Keychains"),
)
_FILES = (
    r"\.env(?!\.(?:example|sample|template|dist)$)(?:[.~_-][^/]*)?|[^/]+\.env|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass"
    r"|\.git-credentials|\.docker/config\.json|\.codex/auth\.json|\.?credentials(?:\.json|\.toml)?"
    r"|\.?secrets?\.(?:json|ya?ml|toml)|\.vault-token|\.htpasswd"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|[^/]+\.(?:pem|key|p12|pfx|jks|keystore|kdbx|ppk|tfstate)"
)
_FOLDERS = "|".join(map(re.escape, SECRET_FOLDERS))
_SECRET = re.compile(rf"/(?:(?:{_FOLDERS})(?:/|$)|(?:{_FILES})$)|^/proc/.*/environ$", re.IGNORECASE)

_AGENT_FOLDER = "it holds an agent's settings and skills"
_INSTRUCTIONS = "it holds standing instructions for agents"
# Each name, with why a write there needs a person's yes.
PROTECTED_FOLDERS = {
    ".git": "it is part of git's own records",
    ".obsidian": "it holds Obsidian's settings and plugins",
    **dict.fromkeys([".agents", ".claude", ".codex", ".secondbrain"], _AGENT_FOLDER),
}
PROTECTED_FILES = {
    ".sbignore": "it decides which notes are private",
    ".mcp.json": "it names programs that agents start",
    "SOUL.yaml": "it sets what an agent may do",
    **dict.fromkeys(["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "SKILL.md"], _INSTRUCTIONS),
}
# Some file systems ignore case.
_PROTECTED = {name.casefold(): why for name, why in (PROTECTED_FOLDERS | PROTECTED_FILES).items()}


def is_secret(path: str) -> bool:
    """`path` is absolute."""
    return bool(_SECRET.search(path))


def protection(path: str) -> str:
    """Why a write to `path` always asks, going by its name and those of its folders; empty if it does not."""
    return next((_PROTECTED[name] for name in path.casefold().split("/") if name in _PROTECTED), "")
