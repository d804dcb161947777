"""Every command and slash command that only reads, on a small and a large set-up: wide [WORD…] [--keep DIR]

Figures are CPU time. With WORDs, only the lines that hold one of them are timed. Output goes to a pipe, or with
--terminal to a terminal.
"""

import os
import resource
import shlex
import subprocess
from contextlib import suppress
from functools import partial
from pathlib import Path

from ops.bench.measure import SB, show
from ops.bench.setups import QUERY, looking_ms, parse_options, set_ups, wanted

TARGET = 1.5
BASELINE = "config show"
PLAIN = [
    *("--help", "approvals list", "approvals rules list", "config get top_k", "config path", "host status"),
    *("memory list", "projects list", "projects show project-1", "projects knowledge list project-1"),
    *("projects members list project-1", "providers list", "providers models local", "quota status"),
    *("serve shares list", "serve tokens list", "sessions automations list", "sessions list", "sessions search budget"),
    *("sessions show talk", "social x drafts list", "worker status", "workforce capabilities", "workforce lint"),
    *("workforce lessons list", "workforce list", "workforce proposals list", "workforce show portfolio_scouts"),
    *("workforce templates", "/help", "/sources", "/status", "/session list", "/fork list", "/share list", "/health"),
    *("/approvals", "/diff", "/workforce list", "/sent", "/providers", "/models", "/tools", "/skills", "/mcp"),
    *("/settings", "/project show"),
]
# These check that the index is fresh, and are allowed the time of that and of one search.
ON_NOTES = [
    *(f"search --mode keyword {QUERY}", "backlinks note-1", "context status", "decisions", "doctor", "loops"),
    *(f"pack '{QUERY}'", "projects brief project-1", "projects context-audit project-1", "sources list", "work graph"),
    *("workforce dashboard", f"/search {QUERY}", "/loops", "/project brief", "/workforce dashboard"),
]


def main(arguments: list[str]) -> None:
    options = parse_options([word for word in arguments if word != "--terminal"])
    for name, folder in set_ups(options):
        cpu_ms = partial(_cpu_ms, folder=folder, on_terminal="--terminal" in arguments)
        looking = looking_ms(2 * options.runs)
        show(f"{name}: the freshness check and a search, in process", looking, "ms")
        for line in wanted(PLAIN + ON_NOTES, options.words):
            # In turns, since the machine's speed drifts; and the least of each, since other work can only add to it.
            pairs = [(cpu_ms(line), cpu_ms(BASELINE)) for _ in range(options.runs)]
            took, baseline = map(min, zip(*pairs, strict=True))
            beyond = took - looking * (line in ON_NOTES)
            show(f"{name}: {line} ({took:.0f} ms, against {baseline:.0f})", beyond / baseline, "x", at_most=TARGET)


def _cpu_ms(line: str, folder: Path, on_terminal: bool) -> float:
    project = ["--project", "project-1"] if line.startswith("/project") else []
    session = project or ["--session", "talk"]
    words = ["chat", "--provider", "local", *session, "--print", line] if line.startswith("/") else shlex.split(line)
    ours, theirs = os.openpty() if on_terminal else os.pipe()
    before = _children_s()
    with subprocess.Popen([SB, *words], cwd=folder, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs) as child:
        os.close(theirs)
        # On Linux, a terminal whose other end has closed raises an error.
        with suppress(OSError), os.fdopen(ours, "rb") as output:
            output.read()
    # `sb doctor` also fails when it finds a fault, such as notes with no embeddings.
    assert child.returncode == 0 or line == "doctor", f"{line} failed"
    return 1000 * (_children_s() - before)


def _children_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
