"""What `sb doctor` finds."""

from typing import Literal, NamedTuple

from sbtui.core.model import Record

Status = Literal["ok", "warning", "fault"]


class Finding(NamedTuple):
    status: Status
    detail: str
    fix: str = ""


class Check(Record):
    name: str
    status: Status
    detail: str
    fix: str


class Checkup(Record):
    ok: bool
    checks: list[Check]
