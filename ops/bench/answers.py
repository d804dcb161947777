"""The `local` provider on BEIR-style folders: answers FOLDER… [--keep DIR]"""

import asyncio
from pathlib import PurePosixPath
from statistics import mean

from ops.bench.measure import show
from ops.bench.ranking import indexed, parse
from sbtui.agent.chat import Chat
from sbtui.context.markers import find_markers
from sbtui.core.events import ToolResult, TurnEnd
from sbtui.store.sessions import Session


class Turn:
    """One question, asked in a session of its own."""

    def __init__(self, question: str) -> None:
        self.found = self.cited = ""
        """The file names of the search's first note and of the first that the reply cites."""
        self.flagged = False
        self.text = ""
        asyncio.run(self._ask(question))

    async def _ask(self, question: str) -> None:
        async for event in Chat(Session(), {"provider": "local"}, can_ask=False).send(question):
            if isinstance(event, ToolResult) and event.name == "local_search" and event.passages:
                self.found = PurePosixPath(event.passages[0].path).name
            elif isinstance(event, TurnEnd):
                if event.status != "done":
                    raise RuntimeError(f"{question}: {event.reason}")
                paths = {citation.passage.n: citation.passage.path for citation in event.citations}
                markers = find_markers(event.text)
                self.cited = PurePosixPath(paths[markers[0].numbers[0]]).name if markers else ""
                self.text, self.flagged = event.text, bool(event.warnings)


def main(arguments: list[str]) -> None:
    collections, keep = parse(arguments)
    for collection in collections:
        with indexed(collection, keep):
            own = [(Turn(text), grades) for text, grades in collection.queries]
            foreign = [Turn(text) for other in collections if other is not collection for text, _ in other.queries]
        name = collection.name
        searched = 100 * mean(turn.found in grades for turn, grades in own)
        cited = 100 * mean(turn.cited in grades for turn, grades in own)
        show(f"{name}: search's first note is relevant", searched, "%")
        show(f"{name}: the first cited note is (a refusal is a miss)", cited, "%", at_least=searched)
        show(f"{name}: its own questions declined", 100 * mean(not turn.cited for turn, _ in own), "%", at_most=5)
        if foreign:
            show(f"{name}: other questions declined", 100 * mean(not turn.cited for turn in foreign), "%", at_least=90)
        show(f"{name}: replies with a citation warning", sum(turn.flagged for turn, _ in own), at_most=0)
