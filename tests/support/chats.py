"""Runs turns in this process, as a door does."""

import pytest

from sbtui.agent.approvals import decide
from sbtui.agent.chat import Chat
from sbtui.notes.ingest import ingest
from sbtui.store.sessions import Session
from tests.support.model_server import Reply


def open_chat(session=None, can_ask=True, **choices):
    """A chat on the scripted server's `openai`, unless `provider` says otherwise."""
    hosted = {} if "provider" in choices else {"provider": "openai", "model": "gpt-4o"}
    return Chat(session or Session(), hosted | choices, can_ask)


class Events(list):
    def of(self, kind):
        return [event for event in self if event.type == kind]

    @property
    def end(self):
        return self[-1]

    @property
    def results(self):
        """The results of the model's own calls."""
        automatic = {call.call_id for call in self.of("tool.call") if call.automatic}
        return [result for result in self.of("tool.result") if result.call_id not in automatic]


async def turn(chat, text="go on", approve=None, **options):
    """`approve` answers each approval: True, False, or a function of its event. By default, being asked fails."""
    events = Events()
    async for event in chat.send(text, **options):
        events.append(event)
        if event.type == "tool_confirm":
            assert approve is not None, f"an approval was asked for: {event.actions}"
            if (answer := approve(event) if callable(approve) else approve) is not None:
                decide(event.approval_id, answer)
    return events


MARKER = "ZEBRA-7781"
NOTES = {
    "projects/alpha.md": "# Alpha\n\n## Next steps\n\nAlpha ships on 2031-05-14 if the vendor contract is signed.\n\n"
    "- [ ] sign the vendor contract\n",
    "projects/beta.md": "# Beta\n\nBeta is a prototype for the warehouse, owned by Ines. See [[alpha]].\n",
    "people/quokka-pay.md": f"---\nprivate: true\n---\n# Quokka salaries\n\nThe Alpha vendor bonus is {MARKER}.\n\n"
    f"- [ ] pay {MARKER} for [[alpha]]\n\nDecision: keep {MARKER} quiet\n",
}


def tool_call(name, **arguments):
    return Reply(calls=[(name, arguments)])


def assert_nothing_private_was_sent(server):
    sent = server.everything_received.lower()
    assert sent
    assert MARKER.lower() not in sent
    assert "quokka" not in sent


@pytest.fixture
def notes(write_notes):
    """Three indexed notes, one of them private."""
    folder = write_notes(NOTES)
    ingest([folder], embed=False)
    return folder
