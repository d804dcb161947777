"""What it costs to parse a note, to check files for privacy, and to list tasks and links."""

import random
import time
from pathlib import Path

from ops.bench.measure import scratch, seconds, show
from sbtui.core.evidence import Scope
from sbtui.notes.backlinks import backlinks
from sbtui.notes.ingest import ingest
from sbtui.notes.loops import open_loops
from sbtui.notes.privacy import private_among
from sbtui.notes.readers import parse_note

NOTES = 2000


def main(arguments: list[str]) -> None:
    choose = random.Random(1)
    words = ["".join(choose.choices("etaoinshrdlu", k=choose.randint(2, 10))) for _ in range(5000)]
    bodies = [
        " ".join(" ".join(choose.choices(words, k=20)).capitalize() + "." for _ in range(10)) for _ in range(NOTES)
    ]
    plain = [f"# Title\n\n{body}\n".encode() for body in bodies]
    parsing = seconds(lambda: [parse_note(Path("/notes/a.md"), "notes/a.md", data) for data in plain])
    show("parse a plain 200-word note", parsing / NOTES * 1000, "ms", at_most=0.3)

    with scratch() as folder:
        (notes := folder / "notes").mkdir()
        files = [notes / f"{number}.md" for number in range(NOTES)]
        for number, (file, body) in enumerate(zip(files, bodies, strict=True)):
            file.write_text(f"---\ntags: [a]\n---\n{body}\n\n- [ ] see [[{number % 10}]]\n")
        time.sleep(0.1)  # a file that was just written is not cached
        names, hosted = list(map(str, files)), Scope(private=False)
        show(f"privacy of {NOTES:,} files, first time", seconds(lambda: private_among(names), runs=1) * 1000, "ms")
        show(f"privacy of {NOTES:,} files, again", seconds(lambda: private_among(names)) * 1000, "ms")
        ingest([notes], embed=False)
        show(f"{NOTES:,} open loops for a hosted provider", seconds(lambda: open_loops(hosted)) * 1000, "ms")
        show(f"backlinks among {NOTES:,} notes", seconds(lambda: backlinks("1", hosted)) * 1000, "ms")
