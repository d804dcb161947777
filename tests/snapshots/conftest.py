import pytest

from sbtui.agent.approvals import inbox
from sbtui.tui import header
from sbtui.tui.chat.thinking import Thinking
from sbtui.tui.drawing import times
from tests.support.screen import User, account, notes  # noqa: F401


@pytest.fixture
def picture(snap_compare, monkeypatch):
    monkeypatch.setattr(times, "clock", lambda at: "10:42")
    monkeypatch.setattr(times, "duration", lambda milliseconds: "9ms")

    # The embedder's last digits differ between processors, and the sample notes are not this test's to count.
    add = Thinking.add
    monkeypatch.setattr(Thinking, "add", lambda self, event: add(self, event.model_copy(update={"confidence": 0.9})))
    monkeypatch.setattr(header, "counted", lambda count, noun: f"{noun}s" if "sample" in noun else f"{count} {noun}s")

    def compare(app, size, flow=None):
        async def run(pilot):
            user = await User(pilot).arrive()
            if flow:
                await flow(user)
            await user.until(lambda: app.window.pending == {each.id for each in inbox().approvals})

        assert snap_compare(app, terminal_size=size, run_before=run)

    return compare
