"""Every command and slash command that only reads, on a small and a large set-up: wide [WORD…] [--keep DIR]

Figures are CPU time. With WORDs, only the lines that hold one of them are timed.
"""

import argparse
import resource
import shlex
import subprocess
import tempfile
import time
import timeit
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ops.bench.measure import SB, show, using_home
from ops.bench.workforce import WORDS, write_vault
from sbtui.context.projects.importing import import_projects
from sbtui.core.evidence import OWNER
from sbtui.notes.background import ingest_lock
from sbtui.notes.ingest import ingest
from sbtui.notes.search import search
from sbtui.store.runtime import runtime
from tests.support.sessions import stored


class Size(NamedTuple):
    notes: int
    sessions: int
    projects: int


SIZES = {"small": Size(100, 10, 2), "large": Size(50_000, 10_000, 200)}
TARGET = 1.5
QUERY = " ".join(WORDS[:2])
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
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="*")
    parser.add_argument("--keep", type=Path, help="build the set-ups here, and reuse them")
    parser.add_argument("--size", choices=SIZES)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    lines = [line for line in PLAIN + ON_NOTES if not options.words or any(word in line for word in options.words)]
    with tempfile.TemporaryDirectory(prefix="sb-bench-") as temporary:
        for name in [options.size] if options.size else SIZES:
            folder = (options.keep or Path(temporary)).resolve() / name
            with _set_up(folder, SIZES[name]):
                _compare(name, lines, folder, options.runs)


@contextmanager
def _set_up(folder: Path, size: Size) -> Iterator[None]:
    # While the lock is held, no command starts embedding in the background.
    with using_home(folder / "home"), ingest_lock("embedding"):
        if not (built := folder / "built").exists():
            write_vault(folder / "notes", size.notes, size.projects)
            ingest([folder / "notes"], embed=False)
            import_projects()
            with runtime.write():
                for number in range(size.sessions - 1):
                    stored(f"the budget of part {number}", " ".join(WORDS[:80]))
                stored(QUERY, "It is in the first passage.", id="talk")
            built.touch()
        yield


def _compare(name: str, lines: list[str], folder: Path, runs: int) -> None:
    baseline = _cpu_ms(BASELINE, folder, 2 * runs)
    find = partial(search, QUERY, OWNER, mode="keyword")
    looking = 1000 * min(timeit.repeat(find, timer=time.process_time, repeat=2 * runs, number=1))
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
