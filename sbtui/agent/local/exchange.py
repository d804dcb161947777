"""What `local` takes from a request: the question, this turn's results, and what the last reply rested on."""

import json
from dataclasses import dataclass
from functools import cached_property

from sbtui.agent.framing.buddhi import Read
from sbtui.agent.framing.manas import Noticed, notice
from sbtui.agent.local.question import Question
from sbtui.context.markers import find_markers
from sbtui.core.events import ToolResult
from sbtui.core.evidence import Passage
from sbtui.providers.interface import Message


@dataclass
class Exchange:
    said: str
    noticed: Noticed
    results: list[ToolResult]
    asked: list[Read]
    """The reads that `local` has already asked for in this turn."""
    memories: list[str]
    last_cited: Passage | None = None
    """Of a follow-up: the passage that led the last reply."""

    @classmethod
    def of(cls, messages: list[Message]) -> "Exchange":
        starts = [0, 0, *(index for index, message in enumerate(messages) if message.said)]
        earlier, turn = messages[starts[-2] : starts[-1]], messages[starts[-1] :]
        noticed = notice(turn[0].said, _subject(earlier))
        asked = [(call.name, json.loads(call.arguments)) for message in turn for call in message.calls]
        exchange = cls(turn[0].said, noticed, _results(turn), asked, turn[0].recalled)
        if noticed.follow_up and earlier[-1].role == "assistant":
            passages = {each.n: each for result in _results(earlier) for each in result.passages if each.kind == "note"}
            cited = (marker.numbers[0] for marker in find_markers(earlier[-1].text))
            exchange.last_cited = next((passages[n] for n in cited if n in passages), None)
        return exchange

    def result_of(self, tool: str) -> ToolResult | None:
        """The latest, leaving aside the wide search."""
        usable = (each for each in reversed(self.results) if each.status == "ok" and each is not self._wide_search)
        return next((each for each in usable if each.name == tool), None)

    @cached_property
    def _wide_search(self) -> ToolResult | None:
        """The search that `local` asked for with a `top_k` of its own."""
        if not any("top_k" in arguments for _, arguments in self.asked):
            return None
        return next((each for each in reversed(self.results) if each.name == "local_search"), None)

    @property
    def found_widely(self) -> list[Passage]:
        return self._wide_search.passages if self._wide_search else self.found

    @cached_property
    def found(self) -> list[Passage]:
        """What the search gave, best first."""
        search = self.result_of("local_search")
        return search.passages if search else []

    @cached_property
    def read(self) -> list[Passage]:
        """The notes that were read whole."""
        return [passage for result in self.results if result.name == "read_file" for passage in result.passages]

    @cached_property
    def question(self) -> Question:
        search = self.result_of("local_search")
        evidence = " ".join(f"{passage.title} {passage.text}" for passage in self.found)
        return Question.of(self.said, self.noticed, search.data if search else {}, evidence)


def _subject(turn: list[Message]) -> str:
    """What a turn searched for, or else what the user said."""
    searches = [result.data["query"] for result in _results(turn) if "query" in result.data]
    if searches:
        return str(searches[-1])
    return turn[0].said if turn else ""


def _results(messages: list[Message]) -> list[ToolResult]:
    return [result for message in messages for result in message.results]
