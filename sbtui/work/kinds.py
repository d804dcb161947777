"""Kinds of job that are more than a goal. A kind's module is imported only when it has a job."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from sbtui.core.errors import SbError
from sbtui.store.background import Job

if TYPE_CHECKING:
    from sbtui.agent.turn import Turn

KINDS = {"workforce": "sbtui.work.workforce.jobs"}


class Kind(Protocol):
    """After a crash, each of these may be called again with the same arguments."""

    def start(self, payload: dict[str, Any], group_id: str) -> None:
        """An automation is due: queues the run's first sessions, in that group."""

    async def equip(self, job: Job, turn: "Turn") -> None:
        """Adjusts the job's turn before it starts or goes on."""

    def finished(self, job: Job) -> None:
        """The job is over. Its group stays open until this returns, so it may queue more."""


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise SbError(f"This sb has no kind of job named {name}. Upgrade it.")
    return cast(Kind, import_module(KINDS[name]))
