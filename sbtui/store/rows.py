"""Tables whose rows are records: a column for each field, and JSON for those whose column ends in `_json`."""

import json
from typing import Any, TypeVar

from sbtui.core.model import Record
from sbtui.store.runtime import runtime

Kept = TypeVar("Kept", bound=Record)


def select(model: type[Kept], sql: str, *parameters: Any) -> list[Kept]:
    cursor = runtime.execute_sql(sql, parameters)
    names = [column[0] for column in cursor.description]
    return [
        model.model_validate(
            {
                name.removesuffix("_json"): json.loads(value) if name.endswith("_json") else value
                for name, value in zip(names, row, strict=True)
            }
        )
        for row in cursor
    ]


def upsert(table: str, record: Record, as_json: tuple[str, ...]) -> None:
    """By `id`. The caller holds the transaction."""
    columns = record.model_dump(mode="json")
    columns |= {f"{name}_json": json.dumps(columns.pop(name)) for name in as_json}
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns if name != "id")
    runtime.rows(
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        f" ON CONFLICT (id) DO UPDATE SET {changes}",
        *columns.values(),
    )
