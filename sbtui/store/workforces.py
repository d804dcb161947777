"""Workforce runs, their roles, and what they found."""

import json
import time
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from sbtui.core.findings import Category, Finding, ReportScope
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.store.background import SessionRequest
from sbtui.store.rows import select
from sbtui.store.runtime import new_id, runtime
from sbtui.store.sqlite import LISTED, listed

RunStatus = Literal["running", "completed", "failed"]
RoleStatus = Literal["pending", "running", "completed", "failed"]
ItemStatus = Literal["proposed", "reviewed", "rejected", "promoted", "closed"]
ID_PREFIXES: dict[Category, str] = {"proposal": "prop", "lesson": "lesson", "draft": "post"}
_HAS_WEIGHTIER_TWIN = """EXISTS (SELECT 1 FROM workforce_items AS twin
    WHERE (twin.key, twin.status) = (workforce_items.key, workforce_items.status)
    AND (-twin.rank, twin.rowid) < (-workforce_items.rank, workforce_items.rowid))"""


class Run(Record):
    id: str = Field(default_factory=lambda: new_id("run"))
    workforce_id: str
    title: str
    status: RunStatus = "running"
    scope: ReportScope
    skipped_projects: list[str] = []
    """Those that the spec's limit left out."""
    folder: str
    pages: list[str] = []
    """The names of the generated files that the spec asks for."""
    files: list[str] = []
    problem: str = ""
    created_at: float = Field(default_factory=time.time)
    finished_at: float | None = None


class RoleRun(Record):
    """A role's session request, and how it went."""

    run_id: str
    role_id: str
    session_id: str = Field(default_factory=lambda: new_id("chat"))
    wave: int
    status: RoleStatus = "pending"
    request: SessionRequest
    skills: list[str] = []
    reports: list[str] = []
    depends_on: list[str] = []
    may_be_hosted: bool = False
    """Whether the user named the provider. One that a spec names must be on the device."""
    reason: str = ""
    """Why it failed; or, if it completed, what it could not check."""
    summary: str = ""
    found: int = 0
    new: int = 0
    closed: int = 0
    unsupported: int = 0
    """What its model proposed without evidence that holds, or drafted from a private note."""
    ended_at: float | None = None
    """When its session did. A role that was never launched has no such time."""

    @property
    def provider(self) -> str:
        return str(self.request.choices["provider"])


class Item(Finding):
    id: str
    workforce_id: str
    status: ItemStatus
    source: str
    run_id: str
    role_id: str
    session_id: str
    hosted: bool
    created_at: float
    seen_at: float
    updated_at: float


class Count(Record):
    workforce_id: str
    category: Category
    status: ItemStatus
    count: int


def disabled() -> set[str]:
    return {row[0] for row in runtime.rows("SELECT workforce_id FROM disabled_workforces")}


def set_enabled(workforce_id: str, enabled: bool) -> None:
    with runtime.write():
        runtime.rows("DELETE FROM disabled_workforces WHERE workforce_id = ?", workforce_id)
        if not enabled:
            runtime.rows("INSERT INTO disabled_workforces VALUES (?)", workforce_id)


def add_run(run: Run, roles: list[RoleRun]) -> None:
    with runtime.write():
        values = (run.id, run.workforce_id, run.status, run.model_dump_json(), run.created_at)
        runtime.rows("INSERT INTO workforce_runs VALUES (?, ?, ?, ?, ?)", *values)
        for role in roles:
            columns = (role.run_id, role.role_id, role.session_id, role.status, role.model_dump_json())
            runtime.rows("INSERT INTO workforce_roles VALUES (?, ?, ?, ?, ?, '[]')", *columns)


def save_run(run: Run) -> None:
    with runtime.write():
        sql = "UPDATE workforce_runs SET status = ?, run_json = ? WHERE id = ?"
        runtime.rows(sql, run.status, run.model_dump_json(), run.id)


def get_run(run_id: str) -> Run | None:
    rows = runtime.rows("SELECT run_json FROM workforce_runs WHERE id = ?", well_formed(run_id))
    return Run.model_validate_json(rows[0][0]) if rows else None


def latest_runs(workforce_id: str | None, count: int) -> list[Run]:
    where, values = _matching(workforce_id=workforce_id)
    sql = f"SELECT run_json FROM workforce_runs WHERE {where} ORDER BY created_at DESC LIMIT ?"
    return [Run.model_validate_json(row[0]) for row in runtime.rows(sql, *values, count)]


def roles_of(run_id: str) -> list[RoleRun]:
    rows = runtime.rows("SELECT role_json FROM workforce_roles WHERE run_id = ? ORDER BY rowid", run_id)
    return [RoleRun.model_validate_json(row[0]) for row in rows]


def role_in(session_id: str) -> RoleRun | None:
    rows = runtime.rows("SELECT role_json FROM workforce_roles WHERE session_id = ?", session_id)
    return RoleRun.model_validate_json(rows[0][0]) if rows else None


def save_role(role: RoleRun, keys: Iterable[str] = ()) -> None:
    """The caller holds the transaction in which it read the role."""
    sql = "UPDATE workforce_roles SET status = ?, role_json = ?, keys_json = ? WHERE session_id = ?"
    runtime.rows(sql, role.status, role.model_dump_json(), listed(keys), role.session_id)


def keep_findings(run: Run, role: RoleRun, source: str, findings: list[Finding], hosted: bool, at: float) -> int:
    """Stores what was found at time `at`, and returns how many are newly proposed. The caller holds the transaction.

    One that is known keeps its id and the user's verdict, whichever workforce that was given in.
    """
    sql = """
        INSERT INTO workforce_items (
            id, workforce_id, key, category, kind, rank, project_id, source, run_id, role_id, session_id, hosted,
            finding_json, created_at, seen_at, updated_at, status)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?14, ?14, coalesce(
            (SELECT status FROM workforce_items WHERE key = ?3 AND status IN ('reviewed', 'rejected', 'promoted')),
            'proposed'))
        ON CONFLICT (key, workforce_id) DO UPDATE SET
            category = excluded.category, kind = excluded.kind, rank = excluded.rank, project_id = excluded.project_id,
            source = excluded.source, hosted = excluded.hosted, finding_json = excluded.finding_json,
            seen_at = excluded.seen_at, updated_at = excluded.updated_at,
            -- One that had closed is new again.
            status = iif(status = 'closed', excluded.status, status),
            run_id = iif(status = 'closed', excluded.run_id, run_id),
            created_at = iif(status = 'closed', excluded.created_at, created_at)
        -- A slow run does not undo what a later one has stored.
        WHERE seen_at < excluded.seen_at AND (status != 'closed' OR updated_at < excluded.seen_at)
        RETURNING status = 'proposed' AND created_at = ?14
    """
    new = 0
    for found in findings:
        identity = (new_id(ID_PREFIXES[found.category]), run.workforce_id, found.key, found.category, found.kind)
        origin = (source, run.id, role.role_id, role.session_id, hosted)
        text = found.model_dump_json(exclude_defaults=True)
        new += sum(row[0] for row in runtime.rows(sql, *identity, found.rank, found.project_id, *origin, text, at))
    return new


def not_seen_since(workforce_id: str, source: str, at: float) -> list[Item]:
    """The open items of one source that it did not find at time `at` or later."""
    where = "workforce_id = ? AND source = ? AND status IN ('proposed', 'reviewed') AND seen_at < ?"
    return _items(where, workforce_id, source, at)


def open_items(source: str | None = None, kind: str | None = None) -> list[Item]:
    """Those of a report, or of a kind, that would close if they were not found again."""
    where, values = _matching(source=source, kind=kind)
    return _items(f"{where} AND status IN ('proposed', 'reviewed')", *values)


def known_among(keys: Iterable[str]) -> set[tuple[str, str, ItemStatus]]:
    """The key, kind and status of each that has been proposed, and has not closed."""
    sql = f"SELECT key, kind, status FROM workforce_items WHERE key IN {LISTED} AND status != 'closed'"
    return set(runtime.rows(sql, listed(keys)))


def finders_of(key: str) -> list[str]:
    return [row[0] for row in runtime.rows("SELECT workforce_id FROM workforce_items WHERE key = ?", key)]


def close_items(ids: list[str], at: float) -> None:
    with runtime.write():
        sql = f"UPDATE workforce_items SET status = 'closed', updated_at = ? WHERE id IN {LISTED}"
        runtime.rows(sql, at, json.dumps(ids))


def judge(key: str, status: ItemStatus) -> None:
    """The user's verdict on a cause, in every workforce that has found it."""
    with runtime.write():
        sql = "UPDATE workforce_items SET status = ?, updated_at = ? WHERE key = ?"
        if status == "reviewed":
            sql += " AND status != 'closed'"
        runtime.rows(sql, status, time.time(), key)


def get_item(item_id: str) -> Item | None:
    return next(iter(_items("id = ?", well_formed(item_id))), None)


def item_with_key(workforce_id: str, key: str) -> Item | None:
    return next(iter(_items("key = ? AND workforce_id = ?", key, workforce_id)), None)


def reword(item: Item) -> None:
    """Stores what it says. The caller holds the transaction in which it read the item."""
    text = item.model_dump_json(include=set(Finding.model_fields), exclude_defaults=True)
    runtime.rows("UPDATE workforce_items SET finding_json = ? WHERE id = ?", text, item.id)


def list_items(
    category: str | None = None,
    workforce_id: str | None = None,
    status: str | None = None,
    kind: str | None = None,
    project_id: str | None = None,
    limit: int | None = None,
    newest_first: bool = False,
) -> list[Item]:
    """Those that await review and then the rest, weightiest first. A cause that several workforces found comes once."""
    where, values = _filtered(category, workforce_id, status, kind, project_id)
    order = "created_at DESC, " if newest_first else ""
    if not status:
        order += "status != 'proposed', status = 'closed', "
    return _items(f"{where} ORDER BY {order}rank DESC, rowid LIMIT ?", *values, limit or -1)


def count_items(
    category: str | None, workforce_id: str | None, status: str | None, kind: str | None, project_id: str | None
) -> int:
    where, values = _filtered(category, workforce_id, status, kind, project_id)
    return int(runtime.rows(f"SELECT count(*) FROM workforce_items WHERE {where}", *values)[0][0])


def found_by(run: Run, role_ids: list[str], statuses: list[ItemStatus], limit: int = -1) -> list[Item]:
    """What these roles found in `run`, weightiest first."""
    keys = f"SELECT value FROM workforce_roles, json_each(keys_json) WHERE run_id = ? AND role_id IN {LISTED}"
    where = f"key IN ({keys}) AND +workforce_id = ? AND status IN {LISTED} ORDER BY rank DESC, rowid LIMIT ?"
    return _items(where, run.id, json.dumps(role_ids), run.workforce_id, json.dumps(statuses), limit)


def kinds(categories: list[str], workforce_id: str | None) -> list[str]:
    where, values = _matching(workforce_id=workforce_id)
    sql = f"SELECT DISTINCT kind FROM workforce_items WHERE {where} AND category IN {LISTED} ORDER BY 1"
    return [row[0] for row in runtime.rows(sql, *values, json.dumps(categories))]


def counts() -> list[Count]:
    columns = "workforce_id, category, status, sum(count) AS count"
    return select(Count, f"SELECT {columns} FROM workforce_counts WHERE workforce_counts.count GROUP BY 1, 2, 3")


def totals(workforce_id: str | None = None) -> list[tuple[Category, ItemStatus, str, int]]:
    """By category, status and project. As in `list_items`, a cause that several workforces found counts once."""
    where, values = _matching(workforce_id=workforce_id)
    sql = f"SELECT category, status, project_id, count FROM workforce_counts WHERE {where}"
    if not workforce_id:
        shared = "key IN (SELECT key FROM workforce_items GROUP BY key HAVING count(*) > 1)"
        sql += f" UNION ALL SELECT category, status, project_id, -1 FROM workforce_items WHERE {shared}"
        sql += f" AND {_HAS_WEIGHTIER_TWIN}"
    sql = f"SELECT category, status, project_id, sum(count) FROM ({sql}) GROUP BY 1, 2, 3 HAVING sum(count)"
    return runtime.rows(sql, *values)


def _filtered(
    category: str | None, workforce_id: str | None, status: str | None, kind: str | None, project_id: str | None
) -> tuple[str, list[str]]:
    where, values = _matching(
        category=category, workforce_id=workforce_id, status=status, kind=kind, project_id=project_id
    )
    return where if workforce_id else f"{where} AND NOT {_HAS_WEIGHTIER_TWIN}", values


def _matching(**columns: str | None) -> tuple[str, list[str]]:
    given = {name: well_formed(value) for name, value in columns.items() if value}
    return " AND ".join(f"{name} = ?" for name in given) or "true", list(given.values())


def _items(where: str, *values: Any) -> list[Item]:
    names = [name for name in Item.model_fields if name not in Finding.model_fields]
    rows = runtime.rows(f"SELECT finding_json, {', '.join(names)} FROM workforce_items WHERE {where}", *values)
    return [Item.model_validate(json.loads(text) | dict(zip(names, row, strict=True))) for text, *row in rows]
