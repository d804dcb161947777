"""Speed of indexing and search on a vault generated from a BEIR-style folder: search FOLDER [--keep DIR]

The vault has 10,000 notes of ten passages. Each passage joins halves of two real ones, and its vector is the sum of
their real vectors: embedding 100,000 passages would take most of an hour.
"""

import os
import random
import subprocess
import time
from itertools import cycle
from pathlib import Path
from statistics import mean

import psutil

from ops.bench.measure import SB, sb, scratch, seconds, show
from ops.bench.ranking import indexed, parse
from sbtui.core.evidence import OWNER
from sbtui.notes import signals, vectors
from sbtui.notes.ranking import DEPTH, SHORTLIST
from sbtui.notes.refresh import refresh
from sbtui.notes.search import search
from sbtui.providers.embedding import embed, embedding_model
from sbtui.store.knowledge import knowledge

NOTES, PASSAGES_EACH, QUERIES = 10_000, 10, 40


def main(arguments: list[str]) -> None:
    [collection], keep = parse(arguments)
    queries = [text for text, _ in collection.queries[:QUERIES]]
    with indexed(collection, keep):
        sql = "SELECT text, vector FROM passages JOIN vectors USING (digest) WHERE length(text) > 200"
        sample = [(" ".join(text.replace("#", "").split()), vector) for text, vector in knowledge.rows(sql)]
        asked = cycle(queries)
        sb("search", "--json", queries[0])
        whole = seconds(lambda: sb("search", "--json", next(asked)), 15)
        show(f"whole `sb search` process, {len(collection.notes):,} notes, host warm", whole, "s")
    with scratch() as folder:
        parts = _write_vault(folder / "notes", sample)
        _ingest(folder / "notes")
        _give_vectors(parts)
        _freshness(folder / "notes")
        _queries(queries)


def _write_vault(folder: Path, sample: list[tuple[str, bytes]]) -> dict[str, tuple[bytes, bytes]]:
    """Gives the two vectors behind each heading."""
    chance, parts = random.Random(0), {}
    for number in range(NOTES):
        sections = []
        for place in range(PASSAGES_EACH):
            (one, first), (other, second) = chance.sample(sample, 2)
            parts[f"Part {number}x{place}"] = first, second
            sections.append(
                f"## Part {number}x{place}\n\n{one[: len(one) // 2][:480]} {other[len(other) // 2 :][:480]}"
            )
        file = folder / f"area-{number % 100}" / f"note-{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n\n".join(sections))
    return parts


def _ingest(folder: Path) -> None:
    start = time.perf_counter()
    child = subprocess.Popen([SB, "ingest", str(folder), "--no-embed"], stdout=subprocess.DEVNULL)
    peak = 0
    # The peak that wait4 reports would count this process's own memory, from before the exec.
    watched = psutil.Process(child.pid)
    while child.poll() is None:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.05)
    show(f"keyword index of {vectors.unembedded_count():,} passages", time.perf_counter() - start, "s")
    show("its peak memory", peak / 1e6, "MB", at_most=500)


def _give_vectors(parts: dict[str, tuple[bytes, bytes]]) -> None:
    with knowledge.write():
        headings = knowledge.rows("SELECT digest, heading FROM passages")
        made = ((digest, signals.combined(parts[heading])) for digest, heading in headings)
        knowledge.many("INSERT INTO vectors (digest, vector) VALUES (?, ?)", made)
        vectors.attach_known(0)
        knowledge.set_fact("model", embedding_model())
    size = len(next(iter(parts.values()))[0]) // 4
    # The yardstick has a file of its own, as it would in another program.
    knowledge.rows("ATTACH ? AS bare", str(knowledge.path.with_name("bare.db")))
    knowledge.rows(f"CREATE VIRTUAL TABLE bare.scan USING vec0 (vector float[{size}])")
    knowledge.rows(
        "INSERT INTO scan (rowid, vector) SELECT passage_id, vector FROM sketches JOIN vectors ON id = vector_id"
    )


def _freshness(folder: Path) -> None:
    def walk() -> None:
        for parent, _, names in os.walk(folder):
            for name in names:
                os.stat(f"{parent}/{name}")  # noqa: PTH116  (the yardstick must not pay for pathlib)

    bare, check = seconds(walk, 9), seconds(refresh, 9)
    show(f"checking {NOTES:,} unchanged notes", check * 1e3, "ms")
    show("against a walk that stats each file", check / bare, "x", at_most=2)


def _queries(queries: list[str]) -> None:
    def exact(vector: bytes) -> set[int]:
        return {row[0] for row in knowledge.rows("SELECT rowid FROM scan WHERE vector MATCH ? AND k = 10", vector)}

    def recall(vector: bytes) -> float:
        found = list(signals.nearest_passages(vector, signals.Among(), DEPTH, SHORTLIST + DEPTH))
        return len(exact(vector).intersection(found[:10])) / 10

    embedded = embed(queries, query=True)
    show("recall@10 of the exact scan", mean(map(recall, embedded)), at_least=0.98)
    assert search(queries[0], OWNER).mode == "hybrid"
    texts, probes = cycle(queries), cycle(embedded)
    scan = seconds(lambda: exact(next(probes)), len(queries))
    show("one bare float scan in sqlite-vec", scan * 1e3, "ms")
    for name, fresh in (("hybrid query, checking the files it returns", False), ("and checking all files", True)):
        taken = seconds(lambda fresh=fresh: search(next(texts), OWNER, fresh=fresh), len(queries))
        show(name, taken * 1e3, "ms", at_most=round(scan * 1e3))
