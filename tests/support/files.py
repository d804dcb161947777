"""Lets a scripted model call the file tools."""

from pathlib import Path

import pytest

from sbtui.commands.table import run_command
from sbtui.notes.sources import add_sources
from tests.support.chats import open_chat, turn
from tests.support.model_server import Reply


class Agent:
    def __init__(self, server, **choices):
        self.server = server
        chosen = {"tool_sets": ["research", "workflow", "code"], "permission_mode": "auto_edit"} | choices
        self.chat = open_chat(chosen.pop("session", None), antahkarana=False, **chosen)
        # Many calls here fail on purpose.
        self.chat.choose(health={"policy": "observe"})

    async def steps(self, *steps, approve=None):
        """Each step is a `(tool, arguments)` pair or a list of them. Returns the results."""
        self.server.script(*(Reply(calls=step if isinstance(step, list) else [step]) for step in steps), "Done.")
        self.events = await turn(self.chat, "zzz", approve)
        assert self.events.end.status == "done", self.events.end.reason
        order = [call.call_id for call in self.events.of("tool.call")]
        return sorted(self.events.results, key=lambda result: order.index(result.call_id))

    async def call(self, tool, approve=None, **arguments):
        [result] = await self.steps((tool, arguments), approve=approve)
        return result

    async def command(self, line):
        return (await run_command(self.chat, line)).view.plain

    @property
    def asked(self):
        return [action for event in self.events.of("tool_confirm") for action in event.actions.values()]


@pytest.fixture
def agent(model_server):
    """Makes an agent on a hosted model, or with `on_device=True` on one that may read private notes."""

    def make(on_device=False, **choices):
        return Agent(model_server, **({"provider": "ollama", "model": "scripted"} if on_device else {}), **choices)

    return make


@pytest.fixture
def vault(write_notes):
    """Writes notes and makes their folder the source `notes`."""

    def make(files):
        add_sources([folder := write_notes(files)])
        return folder

    return make


def snapshot(folder: Path):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
