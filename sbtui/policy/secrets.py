"""Files that hold credentials, told by their names."""

import re

_FOLDERS = r"\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.password-store|\.config/gcloud|\.config/gh|\.local/share/keyrings"
_FILES = (
    r"\.env(?!\.(?:example|sample|template|dist)$)(?:\.[^/]*)?|[^/]+\.env|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass"
    r"|\.git-credentials|\.docker/config\.json|\.codex/auth\.json|\.?credentials(?:\.json)?|\.?secrets?\.(?:json|ya?ml|toml)"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|[^/]+\.(?:pem|key|p12|pfx|jks|keystore|kdbx|ppk)"
)
_SECRET = re.compile(rf"/(?:(?:{_FOLDERS})(?:/|$)|(?:{_FILES})$)|^/proc/.*/environ$", re.IGNORECASE)


def is_secret(path: str) -> bool:
    """`path` is absolute."""
    return bool(_SECRET.search(path))
