"""Asks a provider directly, as the engine does."""

import json

from sbtui.providers.interface import Message, Request, ToolSpec

GREP = ToolSpec("grep", "Searches notes.", {"type": "object", "properties": {"pattern": {"type": "string"}}})
QUESTION = [Message("system", "Answer from the notes."), Message("user", "When does Alpha ship?")]


async def collect(provider, request):
    return [piece async for piece in provider.complete(request)]


async def ask(provider, messages=QUESTION):
    return (await collect(provider, Request(messages, [GREP], "low")))[-1]


def answered(completion):
    """The reply, as it comes back from the store, and a result for each of its calls."""
    state = json.loads(json.dumps(completion.provider_state))
    results = [Message("tool", "found it", call_id=call.id) for call in completion.calls]
    return [Message("assistant", completion.text, completion.calls, provider_state=state), *results]
