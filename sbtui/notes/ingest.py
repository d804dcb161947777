"""Indexes the sources whole: words first, then vectors. Each batch is committed, so an interrupted run resumes."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from sbtui.core.errors import NotFound, SbError
from sbtui.core.model import Record
from sbtui.core.text import did_you_mean
from sbtui.notes import generated, vectors, writer
from sbtui.notes.background import ingest_lock
from sbtui.notes.changes import Changes, Look, indexed_digests
from sbtui.notes.privacy import pattern_warnings
from sbtui.notes.refresh import refresh, source_notices
from sbtui.notes.sources import add_sources, list_sources
from sbtui.notes.status import Skipped, SourceList, skipped_files, source_list
from sbtui.providers.embedding import ModelUnavailable
from sbtui.store import sources as store
from sbtui.store.knowledge import knowledge, self_repairing

SILENCE_S = 10
BATCH_NOTES = 500
BATCH_BYTES = 2_000_000

Progress = Callable[[str, int, int], None]
"""Takes the stage, how much of it is done, and its total."""


class IngestReport(Record):
    notes: int = 0
    passages: int = 0
    added: int = 0
    updated: int = 0
    removed: int = 0
    unchanged: int = 0
    embedded: int = 0
    """Passages that this run embedded."""
    unembedded: int = 0
    skipped: list[Skipped] = []
    seconds: float = 0
    notices: list[str] = []


@self_repairing
def ingest(
    paths: Iterable[Path | str] = (), *, full: bool = False, embed: bool = True, progress: Progress | None = None
) -> IngestReport:
    """Registers `paths`, then indexes what changed in all sources; with `full`, reads every file again."""
    started = time.monotonic()
    tell = progress or (lambda stage, done, total: None)
    waiting = partial(tell, "Waiting for another ingest", 0, 0)
    add_sources(paths)
    run = store.start_run()
    report = IngestReport()
    with ingest_lock("reading", waiting):
        if full and not knowledge.is_sound():
            knowledge.discard()
        changes = Look().changes(SILENCE_S, everything=full)
        generated.check_pages(changes)
        _apply(changes, report, full, partial(tell, "Reading notes"))
        vectors.forget_unused()
    report.notices = source_notices(changes) + pattern_warnings()
    if embed and vectors.unembedded_count():
        with ingest_lock("embedding", waiting):
            try:
                report.embedded = vectors.embed_pending(progress=partial(tell, "Embedding passages"))
            except ModelUnavailable as error:
                report.notices.append(f"Search is by keyword for now. {error}")
    report.notes, report.passages = knowledge.rows("SELECT count(DISTINCT note_id), count(*) FROM passages")[0]
    report.unchanged = max(0, report.notes - report.added - report.updated)
    report.unembedded = vectors.unembedded_count()
    report.seconds = round(time.monotonic() - started, 2)
    store.finish_run(run, report.model_dump_json(exclude={"skipped", "notices"}))
    report.skipped = skipped_files(changes.problems)
    if not report.notes:
        report.notices.append("No notes were found. Check the folder with `sb sources list`.")
    return report


def _apply(changes: Changes, report: IngestReport, full: bool, progress: Callable[[int, int], None]) -> None:
    for key, paths in changes.gone.items():
        for start in range(0, len(paths), BATCH_NOTES):
            writer.remove(key, paths[start : start + BATCH_NOTES])
        report.removed += len(paths)
    digests = indexed_digests(changes.changed)
    batch: list[writer.Reading] = []
    size = 0
    for done, (source, path) in enumerate(changes.changed, 1):
        digest = digests.get((str(source.path), path))
        reading = writer.read(source, path, None if full else digest)
        if reading.note:
            report.added += digest is None
            report.updated += digest is not None
        batch.append(reading)
        size += reading.size
        if len(batch) == BATCH_NOTES or size > BATCH_BYTES or done == len(changes.changed):
            writer.write(batch)
            batch, size = [], 0
        progress(done, len(changes.changed))


def remove_source(name_or_path: str) -> SourceList:
    """Takes a source out of the index. Its files stay as they are."""
    sources = list_sources()
    path = Path(name_or_path).resolve()
    chosen = [source for source in sources if source.name == name_or_path.rstrip("/")]
    chosen = chosen or [source for source in sources if source.path == path]
    if not chosen:
        hint = did_you_mean(name_or_path, [source.name for source in sources])
        raise NotFound(f"There is no source named {name_or_path}.{hint} `sb sources list` shows them.")
    if chosen[0].sample:
        raise SbError("The sample notes go by themselves once you add your own: `sb ingest FOLDER`.")
    for source in chosen:
        store.unregister(source.path)
    ingest(embed=False)
    return source_list(refresh())
