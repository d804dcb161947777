"""The `sb` entry point."""

import gc


def main() -> None:
    # Start-up allocates much and frees nothing, so collecting rarely saves a quarter of its time.
    gc.set_threshold(100_000)
    from sbtui.cli.main import run

    run()


if __name__ == "__main__":
    main()
