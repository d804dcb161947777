"""The `sb` entry point."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    # Start-up allocates much and frees nothing, so collecting rarely saves a quarter of its time.
    gc.set_threshold(100_000)
    # Or pydantic reads every installed package's entry points, in case one is a plugin.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    code: object = None
    # Registered first, this runs last: once the threads have ended and the other handlers have run.
    atexit.register(lambda: _leave(code))
    from sbtui.cli.main import run

    try:
        run()
    except SystemExit as ending:
        code = ending.code or 0
        raise


def _leave(code: object) -> None:
    """Python would go on to take every module apart, only to free what the system is about to."""
    if isinstance(code, int):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(code)


if __name__ == "__main__":
    main()
