"""The bearer tokens of `sb serve`. A token is its id and a secret, and only its digest is kept."""

import hashlib
import hmac
import os
import secrets
import time

from pydantic import Field

from sbtui.core.errors import NotFound
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.store import rows
from sbtui.store.runtime import new_id, runtime


class Token(Record):
    id: str = Field(default_factory=lambda: new_id("tok"))
    member: str = ""
    """A member's email address; empty for the machine's owner."""
    name: str = ""
    created_at: float = Field(default_factory=time.time)


class NewToken(Token):
    token: str


class Tokens(Record):
    count: int
    tokens: list[Token]


def digest(secret: str) -> str:
    """A secret is random and long, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def owners_key() -> str:
    return os.environ.get("SB_API_KEY", "").strip()


def create_token(member: str = "", name: str = "") -> NewToken:
    token = Token(member=member, name=shorten(well_formed(name), 100))
    secret = f"{token.id}.{secrets.token_urlsafe(32)}"
    with runtime.write():
        rows.insert("api_tokens", rows.columns_of(token) | {"digest": digest(secret)})
    return NewToken(**dict(token), token=secret)


def first_token() -> NewToken | None:
    """One for the owner, unless they have a way in already."""
    with runtime.write():
        has_one = owners_key() or any(not token.member for token in list_tokens().tokens)
        return None if has_one else create_token(name="first start")


def list_tokens() -> Tokens:
    found = rows.select(Token, "SELECT * FROM api_tokens ORDER BY created_at")
    return Tokens(count=len(found), tokens=found)


def revoke_token(token_id: str) -> Token:
    """By its id, which is also how the token itself starts."""
    token_id = well_formed(token_id).partition(".")[0].strip()
    with runtime.write():
        found = rows.select_one(Token, "DELETE FROM api_tokens WHERE id = ? RETURNING *", token_id)
    if not found:
        raise NotFound(f"There is no token {shorten(token_id, 40)}. `sb serve tokens list` shows them.")
    return found


def holder_of(secret: str) -> str | None:
    """The member whose token this is, "" for the owner, or None."""
    known = runtime.rows("SELECT digest, member FROM api_tokens WHERE id = ?", secret.partition(".")[0])
    if key := owners_key():
        known.append((digest(key), ""))
    return next((member for kept, member in known if hmac.compare_digest(kept, digest(secret))), None)
