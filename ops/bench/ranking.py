"""Ranking quality on BEIR-style folders: ranking FOLDER… [--keep DIR]"""

import argparse
import gzip
import json
import math
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from ops.bench.measure import show, using_home
from sbtui.core.evidence import OWNER
from sbtui.notes.ingest import ingest
from sbtui.notes.search import Mode, search

Grades = dict[str, int]


@dataclass
class Collection:
    name: str
    notes: dict[str, str]
    """Text by file name."""
    queries: list[tuple[str, Grades]]
    """The judged ones, with their grades by file name."""


def load(folder: Path) -> Collection:
    """Reads `corpus.jsonl`, `queries.jsonl` (either may be gzipped) and `qrels.tsv` or `qrels/test.tsv`."""
    documents = list(_records(folder, "corpus"))
    names = {document["_id"]: f"n{number}.md" for number, document in enumerate(documents)}
    notes = {
        names[document["_id"]]: (f"# {document['title']}\n\n" if document.get("title") else "") + document["text"]
        for document in documents
    }
    grades: dict[str, Grades] = {}
    judgements = next(file for file in (folder / "qrels.tsv", folder / "qrels/test.tsv") if file.exists())
    for query, document, grade in (line.split("\t") for line in judgements.read_text().splitlines() if line):
        if grade.isdigit() and int(grade):
            grades.setdefault(query, {})[names.get(document, document)] = int(grade)
    judged = (query for query in _records(folder, "queries") if query["_id"] in grades)
    return Collection(folder.name, notes, [(" ".join(query["text"].split()), grades[query["_id"]]) for query in judged])


@contextmanager
def indexed(collection: Collection, keep: Path | None) -> Iterator[None]:
    """A home with the collection embedded. One under `keep` is used again by the next run."""
    with tempfile.TemporaryDirectory(prefix="sb-bench-") as temporary:
        folder = Path(keep or temporary, collection.name)
        if not (folder / "notes").exists():
            (folder / "notes").mkdir(parents=True)
            for name, text in collection.notes.items():
                (folder / "notes" / name).write_text(f"{text}\n")
        with using_home(folder / "home"):
            ingest([folder / "notes"])
            yield


def ndcg(paths: list[str], grades: Grades) -> float:
    """At 10, over notes: a note's later passages are passed over."""
    ranked = [grades.get(name, 0) for name in dict.fromkeys(map(os.path.basename, paths))]
    return _discounted(ranked) / _discounted(sorted(grades.values(), reverse=True))


def quality(collection: Collection, mode: Mode) -> float:
    found = (search(text, OWNER, top_k=30, mode=mode, fresh=False).results for text, _ in collection.queries)
    pairs = zip(found, collection.queries, strict=True)
    return mean(ndcg([passage.path for passage in passages], grades) for passages, (_, grades) in pairs)


def parse(arguments: list[str]) -> tuple[list[Collection], Path | None]:
    parser = argparse.ArgumentParser()
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--keep", type=Path, help="keep the embedded homes here, for the next run")
    given = parser.parse_args(arguments)
    return [load(folder.resolve()) for folder in given.folders], given.keep


def main(arguments: list[str]) -> None:
    collections, keep = parse(arguments)
    modes: list[Mode] = ["hybrid", "keyword", "vector"]
    for collection in collections:
        with indexed(collection, keep):
            for mode in modes:
                show(
                    f"{collection.name}, {len(collection.queries)} queries: nDCG@10, {mode}", quality(collection, mode)
                )


def _records(folder: Path, name: str) -> Iterator[dict[str, Any]]:
    file = folder / f"{name}.jsonl"
    with file.open() if file.exists() else gzip.open(f"{file}.gz", "rt") as lines:
        yield from map(json.loads, lines)


def _discounted(grades: list[int]) -> float:
    return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(grades[:10], 1))
