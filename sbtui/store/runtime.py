"""`runtime.db` holds all that must last, in one file, because a commit is not atomic across two."""

from peewee import Model

from sbtui.store.sqlite import Database

runtime = Database("runtime")


class RuntimeRow(Model):
    class Meta:
        database = runtime
