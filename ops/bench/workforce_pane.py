"""The Workforces pane on a real terminal, with one proposal and with 10,000."""

import os
from statistics import median

import psutil

from ops.bench.measure import sb, scratch, show
from tests.support.proposals import finding, found_by
from tests.support.terminal import READY, Terminal

F2, F7, DOWN = "\x1bOQ", "\x1b[18~", "\x1b[B"
STARTS = 3
IDLE_S = 5


def main(_: list[str]) -> None:
    os.environ["SB_WORKER"] = "off"
    for count in (1, 10_000):
        with scratch():
            sb("ask", "hello")
            found = [finding(f"Risk {n}", rank=n % 99) for n in range(count - 1)]
            found_by("portfolio_scouts", [*found, finding("Weightiest", rank=100, detail="Particulars")])
            visits = [_visit(idle=start == 0) for start in range(STARTS)]
            for name in visits[-1]:
                target = 100 if name.startswith("open") else None
                show(f"{count:,} proposals: {name}", median(each[name] for each in visits), "ms", at_most=target)


def _visit(idle: bool) -> dict[str, float]:
    """Milliseconds from each key to the words that it brings."""
    with Terminal("chat", size=(160, 48)) as terminal:
        terminal.wait_for(READY)
        terminal.watch(4)

        def timed(keys: str, words: str) -> float:
            sent = terminal.type(keys)
            took = terminal.wait_for_bytes(words.encode()) - sent
            terminal.watch(1)
            return took * 1e3

        times = {"opening it, to the list": timed(F7, "Weightiest"), "a proposal's details": timed(DOWN, "Particulars")}
        timed("\t", "1 run")
        times["the Proposals tab"] = timed("\t", "Weightiest")
        timed(F2, "Ask your notes")
        times["opening it again"] = timed(F7, "Weightiest")
        if idle:
            process = psutil.Process(terminal.process.pid)
            process.cpu_percent()
            terminal.watch(IDLE_S)
            show("CPU while it is shown and idle", process.cpu_percent(), "%", at_most=1)
        return times
