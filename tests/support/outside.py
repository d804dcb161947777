"""For the tests of tools that reach outside."""

import json

import pytest

from sbtui.core.config import config_path
from tests.support.chats import turn
from tests.support.model_server import Reply


def configure(**settings):
    config_path().write_text(json.dumps(settings))


def everything_stored(home):
    return b"".join(file.read_bytes() for file in (home / "state").rglob("*") if file.is_file())


@pytest.fixture
def call(model_server, notes):
    """Has the scripted model make one call. The result gets `asked`: the actions that were put to the user."""

    class Called:
        def __init__(self, events):
            self.events = events
            assert events.end.status == "done", events.end
            [self.result] = events.results
            self.status, self.content, self.passages = self.result.status, self.result.content, self.result.passages
            self.asked = [action for event in events.of("tool_confirm") for action in event.actions.values()]

    async def run(chat, tool, approve=True, reply="Done.", **arguments):
        model_server.script(Reply(calls=[(tool, arguments)]), reply)
        return Called(await turn(chat, "thanks", approve=approve))

    return run
