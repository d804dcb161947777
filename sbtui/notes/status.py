"""What the index holds."""

from datetime import datetime

from sbtui.core.model import Record
from sbtui.notes import background
from sbtui.notes.privacy import pattern_warnings
from sbtui.notes.refresh import Freshness, last_known, refresh
from sbtui.store.knowledge import knowledge, self_repairing
from sbtui.store.sources import last_finished


class Skipped(Record):
    path: str
    reason: str


class SourceStatus(Record):
    name: str
    path: str
    notes: int
    sample: bool
    problem: str | None
    """Such as `is missing`."""


class SourceList(Record):
    sources: list[SourceStatus]
    notices: list[str]


class IndexStatus(SourceList):
    notes: int
    passages: int
    embedded: int
    pending: int
    """Changed files that are not read yet."""
    indexing: bool
    sample: bool
    model: str
    skipped: list[Skipped]
    last_ingest: datetime | None


@self_repairing
def status(*, fresh: bool = True) -> IndexStatus:
    from sbtui.notes import vectors
    from sbtui.providers.embedding import embedding_model

    freshness = refresh() if fresh else last_known()
    listed = source_list(freshness)
    embedded = vectors.embedded_count()
    unembedded = vectors.unembedded_count()
    failure = vectors.recent_failure() if unembedded else ""
    warnings = pattern_warnings() if fresh else []
    finished = last_finished()
    return IndexStatus(
        sources=listed.sources,
        notices=listed.notices + warnings + ([f"Search is by keyword for now. {failure}"] if failure else []),
        notes=sum(source.notes for source in listed.sources),
        passages=embedded + unembedded,
        embedded=embedded,
        pending=len(freshness.outdated),
        indexing=background.is_indexing(),
        sample=freshness.sources[0].sample,
        model=embedding_model(),
        skipped=skipped_files(freshness.problems),
        last_ingest=datetime.fromtimestamp(round(finished)) if finished else None,
    )


@self_repairing
def source_list(freshness: Freshness | None = None) -> SourceList:
    freshness = freshness or refresh()
    counts = dict(knowledge.rows("SELECT source, count(*) FROM files WHERE problem IS NULL GROUP BY source"))
    sources = [
        SourceStatus(
            name=source.name,
            path=str(source.path),
            notes=counts.get(str(source.path), 0),
            sample=source.sample,
            problem=freshness.unavailable.get(str(source.path)),
        )
        for source in freshness.sources
    ]
    return SourceList(sources=sources, notices=freshness.notices)


def skipped_files(met_on_walk: dict[str, str]) -> list[Skipped]:
    problems = met_on_walk | dict(knowledge.rows("SELECT path, problem FROM files WHERE problem NOT NULL"))
    return [Skipped(path=path, reason=reason) for path, reason in sorted(problems.items())]
