"""`grep` and `list_files` against ripgrep on a 20,000-file repository, and what an edit and a move cost."""

import asyncio
import random
import subprocess
import sysconfig
from functools import partial
from pathlib import Path
from typing import Any

from ops.bench.measure import scratch, seconds, show
from sbtui.core.evidence import Filters, Scope
from sbtui.core.settings import Settings
from sbtui.notes.sources import add_sources
from sbtui.store.sessions import Session
from sbtui.tools.base import Output, Tool, ToolContext
from sbtui.tools.files.editing import edit_file
from sbtui.tools.files.reading import grep, list_files
from sbtui.tools.vault.moving import move_note

FILES = 20_000
IGNORED = "*.pyc\n*.py[cod]\n*.log\n*.egg-info/\nbuild/\ndist/\n/site\ndocs/_build/\n.vscode/*\n!.vscode/tasks.json\n"
# Each matches few lines, so that the whole tree is searched.
PATTERNS = ["zebra_crossing", "ZebraCrossing", r"def \w+_zebra\(", "zebra|giraffe", r"\d{4}-\d\d-\d\dT99"]


def main(arguments: list[str]) -> None:
    with scratch() as folder:
        tree = _tree(folder / "tree")
        add_sources([tree])

        def call(tool: Tool[Any], **given: object) -> Output:
            scope = Scope(private=False, folder=tree)
            context = ToolContext(Session(), 1, Settings(), scope, tree, Filters(), 60_000, print, None)
            return asyncio.run(tool.prepare(tool.arguments(**given), context).run())

        def compare(name: str, ours: partial[Output], *options: str) -> None:
            theirs = seconds(lambda: subprocess.run(["rg", *options, "."], cwd=tree, capture_output=True, check=False))
            taken = seconds(ours)
            show(f"{name}: {taken * 1000:.0f} ms, rg {theirs * 1000:.0f} ms", taken / theirs, "x", at_most=5)

        for pattern in PATTERNS:
            compare(f"grep {pattern}", partial(call, grep, pattern=pattern), "--smart-case", pattern)
        compare("list_files, first page", partial(call, list_files), "--files")
        compare("list_files *zebra*", partial(call, list_files, glob="*zebra*"), "--files", "-g", "*zebra*")

        (tree / "long.md").write_text("".join(f"line {number}\r\n" for number in range(100_000)), newline="")
        edit = partial(call, edit_file, path="long.md", old="line 5000\n", new="changed\n")
        show("edit a note of 100,000 lines", seconds(edit, runs=1) * 1000, "ms")
        move = partial(call, move_note, path="long.md", to="moved")
        show(f"move a note among {FILES:,} files", seconds(move, runs=1) * 1000, "ms")


def _tree(top: Path) -> Path:
    """Files of 0.5 to 10 kB, cut from Python's own library, twenty to a folder."""
    choose = random.Random(1)
    code = b"".join(file.read_bytes() for file in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")))
    code = code.decode("ascii", errors="ignore")
    for number in range(FILES):
        folder = top / f"package{number // 500}" / f"module{number // 20}"
        folder.mkdir(parents=True, exist_ok=True)
        start = choose.randrange(len(code) - 10_000)
        text = code[start : start + choose.randint(500, 10_000)] + "\nzebra_crossing\n" * (number % 2000 == 0)
        (folder / f"file{number}{choose.choice(['.py', '.py', '.ts', '.md'])}").write_text(text)
    (top / ".gitignore").write_text(IGNORED)
    subprocess.run(["git", "init", "-q", top], check=True)
    return top
