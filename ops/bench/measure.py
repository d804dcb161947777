"""What every benchmark shares. A topic is a module here with `main(arguments)`; `ops/bench/run TOPIC` calls it."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from sbtui.store.sqlite import Database

SB = str(Path(sys.executable).with_name("sb"))


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that holds a fresh `SB_HOME`, for this process and its children."""
    with tempfile.TemporaryDirectory(prefix="sb-bench-") as folder, using_home(Path(folder, "home")):
        yield Path(folder)


@contextmanager
def using_home(home: Path) -> Iterator[None]:
    os.environ["SB_HOME"] = str(home)
    try:
        # A port that is ours and that nothing listens on, so that no figure depends on the machine's own Ollama.
        with socket.socket() as held:
            held.bind(("127.0.0.1", 0))
            os.environ["OLLAMA_HOST"] = f"http://127.0.0.1:{held.getsockname()[1]}"
            yield
    finally:
        subprocess.run([SB, "host", "stop"], capture_output=True, check=False)
        for database in Database.opened:
            database.close_all()


def sb(*arguments: object, stdin: str = "") -> str:
    return subprocess.run([SB, *map(str, arguments)], input=stdin, capture_output=True, text=True, check=True).stdout


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median wall time of `work`."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def show(name: str, value: float, unit: str = "", at_most: float | None = None, at_least: float | None = None) -> None:
    """Prints one figure, and whether it meets its target."""
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:g}"
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:g}"
    print(f"{name:<64}{value:>10.4g} {unit:<6}{verdict}", flush=True)
