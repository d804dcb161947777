"""The line that finds text in the transcript."""

from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from sbtui.tui.actions import Keyed
from sbtui.tui.chat.transcript import Transcript
from sbtui.tui.widgets.choices import Field


class FindBar(Keyed, Widget):
    SCOPE = "Finding"

    class Closed(Message):
        pass

    def __init__(self, transcript: Transcript) -> None:
        super().__init__()
        self._transcript = transcript
        self.field, self._matches = Field(placeholder="Find in this chat…"), Static(id="matches", markup=False)

    def compose(self) -> ComposeResult:
        yield Static("Find", classes="lead")
        yield self.field
        yield self._matches

    def on_input_changed(self) -> None:
        self.action_next(0)

    def action_next(self, by: int) -> None:
        self.brain.attempt(self._find(by))

    async def _find(self, by: int) -> None:
        self._matches.update(await self._transcript.find(self.field.value, by))

    async def action_find_close(self) -> None:
        await self._transcript.find("")
        self.post_message(self.Closed())
