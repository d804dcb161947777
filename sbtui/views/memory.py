"""Memories."""

from rich.text import Text

from sbtui.context.memory import Memories
from sbtui.core.text import visible
from sbtui.store.memories import Memory


def memories(found: Memories) -> Text:
    if not found.memories:
        return Text("Nothing is remembered yet. Add a preference or a fact with /remember, or `sb memory add`.")
    return Text("\n").join(map(memory, found.memories))


def memory(one: Memory) -> Text:
    waiting = " (awaits review)" if one.status == "proposed" else ""
    return Text.assemble((one.id, "dim"), "  ", visible(one.text), (waiting, "yellow"))


def remembered(one: Memory) -> Text:
    return Text.assemble("Remembered: ", visible(one.text), (f"  {one.id}", "dim"))


def forgotten(one: Memory) -> Text:
    return Text(f"Forgotten: {visible(one.text)}")
