"""`runtime.db` holds all that must last, in one file, because a commit is not atomic across two."""

import os

from peewee import Model

from sbtui.store.sqlite import Database

runtime = Database("runtime")


class RuntimeRow(Model):
    class Meta:
        database = runtime


def new_id(prefix: str) -> str:
    return f"{prefix}_{os.urandom(6).hex()}"
