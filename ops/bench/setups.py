"""A small and a large set-up of notes, sessions and projects, for the topics that time many things on both."""

import argparse
import tempfile
import time
import timeit
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ops.bench.measure import using_home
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
QUERY = " ".join(WORDS[:2])


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="*", help="time only the lines that hold one of these")
    parser.add_argument("--keep", type=Path, help="build the set-ups here, and reuse them")
    parser.add_argument("--size", choices=SIZES)
    parser.add_argument("--runs", type=int, default=3)
    return parser.parse_args(arguments)


def wanted(lines: list[str], words: list[str]) -> list[str]:
    return [line for line in lines if not words or any(word in line for word in words)]


def set_ups(options: argparse.Namespace) -> Iterator[tuple[str, Path]]:
    """The name and folder of each, whose home is `SB_HOME` until the next is asked for."""
    with tempfile.TemporaryDirectory(prefix="sb-bench-") as temporary:
        for name in [options.size] if options.size else SIZES:
            folder = (options.keep or Path(temporary)).resolve() / name
            with _set_up(folder, SIZES[name]):
                yield name, folder


def looking_ms(runs: int) -> float:
    """The CPU time of the freshness check and one search, in this process."""
    find = partial(search, QUERY, OWNER, mode="keyword")
    return 1000 * min(timeit.repeat(find, timer=time.process_time, repeat=runs, number=1))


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
