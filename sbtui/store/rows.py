"""Tables whose rows are records: a column for each field, and JSON for those whose column ends in `_json`."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from sbtui.core.model import Record
from sbtui.store.runtime import runtime
from sbtui.store.sqlite import marks

Kept = TypeVar("Kept", bound=Record)


def select(model: type[Kept], sql: str, *parameters: Any) -> list[Kept]:
    cursor = runtime.cursor(sql, *parameters)
    names = [column[0] for column in cursor.description]
    return [model.model_validate(_fields(dict(zip(names, row, strict=True)))) for row in cursor]


def select_one(model: type[Kept], sql: str, *parameters: Any) -> Kept | None:
    return next(iter(select(model, sql, *parameters)), None)


def columns_of(record: Record, as_json: Iterable[str] = (), only: Iterable[str] | None = None) -> dict[str, Any]:
    columns = record.model_dump(mode="json", include=None if only is None else set(only))
    for name in columns.keys() & as_json:
        columns[f"{name}_json"] = json.dumps(columns.pop(name))
    return columns


def insert(table: str, columns: dict[str, Any], on_conflict: str = "DO NOTHING") -> None:
    """The caller holds the transaction."""
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(columns)}) ON CONFLICT {on_conflict}"
    runtime.rows(sql, *columns.values())


def upsert(table: str, record: Record, as_json: Iterable[str] = (), only: Iterable[str] | None = None) -> None:
    """By `id`. The caller holds the transaction."""
    columns = columns_of(record, as_json, only)
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns if name != "id")
    insert(table, columns, f"(id) DO UPDATE SET {changes}")


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    return {
        name.removesuffix("_json"): json.loads(value) if name.endswith("_json") else value
        for name, value in row.items()
    }
