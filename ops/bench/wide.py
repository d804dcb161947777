"""Every command and slash command that only reads, on a small and a large set-up: wide [WORD…] [--keep DIR]

Figures are CPU time. With WORDs, only the lines that hold one of them are timed.
"""

import resource
import shlex
import subprocess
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
    options = parse_options(arguments)
    for name, folder in set_ups(options):
        _compare(name, wanted(PLAIN + ON_NOTES, options.words), folder, options.runs)


def _compare(name: str, lines: list[str], folder: Path, runs: int) -> None:
    baseline = _cpu_ms(BASELINE, folder, 2 * runs)
    looking = looking_ms(2 * runs)
    show(f"{name}: sb {BASELINE}", baseline, "ms")
    show(f"{name}: the freshness check and a search, in process", looking, "ms")
    for line in lines:
        took = _cpu_ms(line, folder, runs)
        beyond = took - looking * (line in ON_NOTES)
        show(f"{name}: {line} ({took:.0f} ms)", beyond / baseline, "x", at_most=TARGET)


def _cpu_ms(line: str, folder: Path, runs: int) -> float:
    """The least of several runs, since other work on the machine can only add to it."""
    project = ["--project", "project-1"] if line.startswith("/project") else []
    session = project or ["--session", "talk"]
    words = ["chat", "--provider", "local", *session, "--print", line] if line.startswith("/") else shlex.split(line)
    times = []
    for _ in range(runs):
        before = _children_s()
        done = subprocess.run([SB, *words], cwd=folder, input="", capture_output=True, text=True, check=False)
        times.append(_children_s() - before)
        # `sb doctor` also fails when it finds a fault, such as notes with no embeddings.
        assert done.returncode == 0 or line == "doctor", f"{line}: {done.stderr}"
    return 1000 * min(times)


def _children_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
