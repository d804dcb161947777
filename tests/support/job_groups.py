"""Reads the queue in a way that only tests need."""

from sbtui.store import rows
from sbtui.store.background import JOBS, Job


def jobs_in(group_id):
    return rows.select(Job, f"SELECT * FROM {JOBS} WHERE group_id = ? ORDER BY rowid", group_id)
