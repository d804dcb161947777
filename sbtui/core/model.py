"""The base of every record that crosses a boundary."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # Building a schema takes about a millisecond, and a command uses few of those it imports.
    model_config = ConfigDict(defer_build=True)


class Strict(Record):
    """For what people and models write, where an unknown key is a typing mistake."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
