"""Each step either asks for the reads that are still missing or gives the reply."""

import asyncio
import json
from collections.abc import AsyncGenerator

from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.reply import reads_needed, write_reply
from sbtui.core.events import Call
from sbtui.core.usage import Usage
from sbtui.providers.capabilities import Capabilities
from sbtui.providers.catalog import LOCAL
from sbtui.providers.interface import Completion, Delta, Request, Retry
from sbtui.store.runtime import new_id


class LocalProvider:
    @property
    def capabilities(self) -> Capabilities:
        return LOCAL

    async def complete(self, request: Request) -> AsyncGenerator[Delta | Retry | Completion, None]:
        completion = await asyncio.to_thread(_step, request)
        if completion.text and request.stream:
            yield Delta(completion.text)
        yield completion

    def cost(self, usage: Usage) -> float | None:
        return 0.0


def _step(request: Request) -> Completion:
    exchange, offered = Exchange.of(request.messages), {tool.name for tool in request.tools}
    calls = [
        Call(id=new_id("read"), name=name, arguments=json.dumps(arguments))
        for name, arguments in reads_needed(exchange)
        if name in offered and (name, arguments) not in exchange.asked
    ]
    return Completion("" if calls else write_reply(exchange), Usage(calls=1), calls=calls)
