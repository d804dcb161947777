"""Runs turns in this process, as a door does."""

from sbtui.agent.approvals import decide
from sbtui.agent.chat import Chat
from sbtui.store.sessions import Session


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
