"""The `codex` engine: a turn whose one call is `delegate_code`, so it is asked about and recorded like any other."""

import json
from collections.abc import AsyncGenerator

from sbtui.agent.journal import Journal
from sbtui.agent.turn import Turn
from sbtui.core import events as ev
from sbtui.core.usage import Usage
from sbtui.providers.capabilities import Capabilities, ProviderError
from sbtui.providers.interface import Completion, Request
from sbtui.store.runtime import new_id
from sbtui.tools.commands.codex import CodexMode, delegate_code
from sbtui.tools.registry import Equipment


class Relay:
    """Stands where the model would: it passes the goal to Codex, and gives Codex's report as the reply."""

    # The relay itself sends nothing anywhere. What Codex can read is in the approval that starts it.
    capabilities = Capabilities(provider="codex", model="codex", on_device=True, context_window=10**6, tools=True)

    def __init__(self, journal: Journal, mode: CodexMode) -> None:
        self._journal, self._mode = journal, mode

    async def complete(self, request: Request) -> AsyncGenerator[Completion, None]:
        result = next((event for event in self._journal.events if isinstance(event, ev.ToolResult)), None)
        if not result:
            arguments = json.dumps({"task": self._journal.start.text, "mode": self._mode})
            yield Completion(
                "", Usage(), calls=[ev.Call(id=new_id("call"), name=delegate_code.name, arguments=arguments)]
            )
        elif result.status == "ok":
            yield Completion(result.content, _usage(result.data.get("usage", {})))
        else:
            raise ProviderError(result.content, "refused")

    def cost(self, usage: Usage) -> float | None:
        return 0.0


async def hand_to_codex(turn: Turn) -> None:
    edits = turn.settings.permission_mode in ("auto_edit", "bypass")
    turn.provider = Relay(turn.journal, "auto-edit" if edits else "suggest")
    turn.equipment = Equipment({delegate_code.name: delegate_code})
    if not turn.journal.context:
        # Codex is given the goal and nothing else, so no notes are retrieved.
        await turn.journal.record(ev.TurnContext(said=turn.journal.start.text))


def _usage(reported: dict[str, int]) -> Usage:
    """Codex does not say which model it used, so the price is not known."""
    return Usage(
        prompt_tokens=reported.get("input_tokens", 0),
        completion_tokens=reported.get("output_tokens", 0),
        cached_tokens=reported.get("cached_input_tokens", 0),
        calls=1,
        cost_usd=None,
    )
