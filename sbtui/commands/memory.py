"""`/remember`."""

from sbtui.agent.chat import Chat
from sbtui.commands.outcome import Outcome
from sbtui.context import memory
from sbtui.views import memory as views


def remember(chat: Chat, text: str) -> Outcome:
    match text.split():
        case []:
            return Outcome(views.memories(memory.list_memories()))
        case ["approve", memory_id] if memory_id.startswith("mem_"):
            return Outcome(views.remembered(memory.approve_memory(memory_id)))
        case ["forget", memory_id] if memory_id.startswith("mem_"):
            return Outcome(views.forgotten(memory.forget_memory(memory_id)))
    return Outcome(views.remembered(memory.add_memory(text)))
