"""Each pane, list and picker on a real terminal: from its key until it shows what it has read, the first time."""

import os
from statistics import median

from ops.bench.measure import show
from ops.bench.setups import QUERY, parse_options, set_ups
from tests.support.model_server import ModelServer
from tests.support.terminal import Terminal

TARGET_MS = 100
ESCAPE, CLEAR = "\x1b[27u", "\x15"
# What is timed, its keys, and a text that shows once it is done. Those with no name only lead to the next.
STEPS = [
    ("Notes", "\x1bOR", "changed lately"),
    ("  a search", QUERY, " result"),
    ("  open loops", "\t", "☐"),
    ("  a letter that narrows them", "¤", "Nothing matches"),
    ("  decisions", "\t", " decision"),
    ("Approvals", "\x1bOS", "Nothing waits"),
    ("Health", "\x1b[15~", "Repeated calls"),
    ("Providers", "\x1b[17~", "anthropic"),
    ("Workforces", "\x1b[18~", "Nothing has run"),
    ("Sessions", "\x1b[19~", " messages"),
    ("Chat", "\x1bOQ", "your notes…"),
    ("  @ to complete a note", "@", "Note "),
    ("", CLEAR, "your notes…"),
    ("  earlier chats", "\x12", "Enter choose"),
    ("", ESCAPE, "SecondBrain"),
    ("Palette", "\x10", "Go to the chat"),
    ("", ESCAPE, "SecondBrain"),
    ("Help", "\x1bOP", "Break the line"),
]


def one_visit() -> list[float]:
    took = []
    with Terminal("chat", "--session", "talk", size=(140, 42)) as terminal:
        terminal.wait_for("0 notes", 120)
        terminal.watch(5)
        for _, keys, sign in STEPS:
            sent = terminal.type(keys)
            took.append((terminal.wait_for_bytes(sign.encode(), 60) - sent) * 1e3)
            terminal.watch(1)
    return took


def main(arguments: list[str]) -> None:
    options, server = parse_options(arguments), ModelServer()
    os.environ.update(server.variables)
    for size, folder in set_ups(options):
        os.chdir(folder)
        visits = [one_visit() for _ in range(options.runs)]
        for (name, _, _), times in zip(STEPS, zip(*visits, strict=True), strict=True):
            if name:
                show(f"{size}: {name}", median(times), "ms", TARGET_MS)
    server.stop()
