"""The `sb` entry point."""

import atexit
import gc
import io
import sys


def main() -> None:
    # Start-up allocates much and frees nothing, so collecting rarely saves a quarter of its time.
    gc.set_threshold(100_000)
    # Python's last collections would walk every loaded module, only to free what the system is about to.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    from sbtui.cli.main import run

    run()


if __name__ == "__main__":
    main()
