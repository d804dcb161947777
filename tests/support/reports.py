"""Runs a built-in workforce with `local`, and checks that all it finds has evidence that opens."""

import os
import time
from datetime import date, timedelta
from pathlib import Path

import pytest

from sbtui.notes.ingest import ingest
from sbtui.store.workforces import list_items
from tests.support.workforces import run


def day(days):
    return date.today() + timedelta(days=days)


def age(file, days):
    os.utime(file, (time.time() - days * 86_400,) * 2)


class Found(list):
    @property
    def titles(self):
        return [item.title for item in self]

    @property
    def kinds(self):
        return sorted(item.kind for item in self)

    def one(self, kind):
        [item] = [item for item in self if item.kind == kind]
        return item

    def lines(self, kind):
        """What an editor would show at each piece of the finding's evidence."""
        places = [each for each in self.one(kind).evidence if each.line]
        return [Path(each.file).read_text().split("\n")[each.line - 1] for each in places]

    def records(self, kind):
        return [(each.record, each.record_id) for each in self.one(kind).evidence if each.record]


async def proposed(workforce_id, **options):
    """What awaits review after a run, weightiest first."""
    ran = await run(workforce_id, **options)
    assert ran.status == "completed" and not ran.problem, [(role.role_id, role.reason) for role in ran.roles]
    items = Found(list_items(workforce_id=workforce_id, status="proposed"))
    assert all(each.record_id or Path(each.file).is_file() for item in items for each in item.evidence)
    return items


@pytest.fixture
def plant(write_notes):
    def write(files):
        folder = write_notes(files)
        ingest([folder], embed=False)
        return folder

    return write
