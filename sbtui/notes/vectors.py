"""Gives passages their vectors."""

import json
import time
from collections.abc import Callable

from sbtui.notes import background
from sbtui.notes.signals import combined, note_of
from sbtui.providers.embedding import ModelUnavailable, embed, embedding_model
from sbtui.providers.host import in_process
from sbtui.store.knowledge import PLACE_BITS, knowledge
from sbtui.store.sqlite import LISTED, listed

BATCH = 64
EMBEDDED_INLINE = 16
RETRY_AFTER_S = 300


def embedded_text(title: str, heading: str, text: str) -> str:
    """The title and the headings go in front, unless the passage itself begins with them."""
    opening = text[: len(title) + len(heading) + 10]
    context = [part for part in dict.fromkeys([title, *heading.split(" > ")]) if part not in opening]
    return "\n".join([*context, text])


def embedded_count() -> int:
    """Vectors of a model other than the one now set do not count."""
    return int(knowledge.rows("SELECT count(*) FROM sketches")[0][0]) if _is_current() else 0


def unembedded_count() -> int:
    return int(knowledge.rows(f"SELECT count(*) FROM {'unembedded' if _is_current() else 'passages'}")[0][0])


def any_embedded() -> bool:
    return _is_current() and bool(knowledge.rows("SELECT 1 FROM sketches LIMIT 1"))


def recent_failure() -> str:
    """Why the model now set failed, if it did so too lately to be worth trying again unasked."""
    at, model, message = json.loads(knowledge.fact("failure") or '[0, "", ""]')
    return str(message) if model == embedding_model() and time.time() - at < RETRY_AFTER_S else ""


def catch_up() -> bool:
    """Before a search: embeds a few passages, or leaves many to a child. Says whether all are embedded."""
    if not (waiting := unembedded_count()):
        return True
    if failure := recent_failure():
        raise ModelUnavailable(failure)
    # Until something is embedded the model may have to be fetched, which is too long to wait for.
    if in_process() or (waiting <= EMBEDDED_INLINE and any_embedded()):
        embed_pending(EMBEDDED_INLINE)
    elif not background.is_indexing():
        background.start_ingest()
    return not unembedded_count()


def _is_current() -> bool:
    return knowledge.fact("model") == embedding_model()


def _vectors_of(texts: list[str]) -> list[bytes]:
    try:
        return embed(texts, query=False)
    except ModelUnavailable as error:
        knowledge.set_fact("failure", json.dumps([time.time(), embedding_model(), str(error)]))
        raise


def _use_current_model() -> None:
    """Forgets the old model's vectors only once the new one works: a mistyped name must not cost an hour's work."""
    if _is_current():
        return
    _vectors_of(["Does it load?"])
    with knowledge.write():
        if not _is_current():
            knowledge.rows("INSERT INTO unembedded SELECT passage_id FROM sketches")
            for table in ("sketches", "note_vectors", "vectors"):
                knowledge.rows(f"DELETE FROM {table}")
            knowledge.set_fact("model", embedding_model())


def embed_pending(limit: int | None = None, progress: Callable[[int, int], None] | None = None) -> int:
    """Embeds the passages that have no vector, newest notes first, and counts them. Raises `ModelUnavailable`."""
    _use_current_model()
    done = 0
    newest_first = """SELECT passage_id FROM unembedded CROSS JOIN notes ON notes.id = passage_id >> ?
                      ORDER BY mtime DESC, passage_id LIMIT ?"""
    while waiting := [passage_id for (passage_id,) in knowledge.rows(newest_first, PLACE_BITS, limit or -1)]:
        total = done + len(waiting)
        for start in range(0, len(waiting), BATCH):
            if progress:
                progress(done, total)
            done += _embed(waiting[start : start + BATCH])
        if progress:
            progress(done, done)
        if limit:
            break
    return done


def _embed(passage_ids: list[int]) -> int:
    model = embedding_model()
    rows = knowledge.rows(
        f"""SELECT passages.digest, title, heading, text FROM unembedded
           CROSS JOIN passages ON passages.id = passage_id CROSS JOIN notes ON notes.id = note_id
           WHERE passage_id IN {LISTED} AND passages.digest NOT IN (SELECT digest FROM vectors)""",
        listed(passage_ids),
    )
    texts = {digest: embedded_text(*parts) for digest, *parts in rows}
    vectors = _vectors_of(list(texts.values()))
    with knowledge.write():
        if not model == embedding_model() == knowledge.fact("model"):
            raise ModelUnavailable("The embedding model was changed meanwhile. Run `sb ingest` again.")
        knowledge.rows("DELETE FROM facts WHERE key = 'failure'")
        knowledge.many("INSERT OR IGNORE INTO vectors (digest, vector) VALUES (?, ?)", zip(texts, vectors, strict=True))
        _attach(f"passage_id IN {LISTED}", listed(passage_ids))
    return len(rows)


def attach_known(first_passage_id: int) -> None:
    """Within a write, gives new passages the vectors that their text already has."""
    _attach("passage_id >= ?", first_passage_id)


def _attach(which: str, parameter: object) -> None:
    attached = knowledge.rows(
        f"""INSERT INTO sketches SELECT passage_id, vectors.id, vec_quantize_binary(vector) FROM unembedded
            CROSS JOIN passages ON passages.id = passage_id CROSS JOIN vectors USING (digest)
            WHERE {which} RETURNING passage_id""",
        parameter,
    )
    knowledge.many("DELETE FROM unembedded WHERE passage_id = ?", attached)
    for note_id in {note_of(passage_id) for (passage_id,) in attached}:
        span = (note_id << PLACE_BITS, (note_id + 1 << PLACE_BITS) - 1)
        if knowledge.rows("SELECT 1 FROM unembedded WHERE passage_id BETWEEN ? AND ? LIMIT 1", *span):
            continue
        sql = "SELECT vector FROM sketches JOIN vectors ON id = vector_id WHERE passage_id BETWEEN ? AND ?"
        vectors = [vector for (vector,) in knowledge.rows(sql, *span)]
        knowledge.rows(
            "INSERT INTO note_vectors VALUES (?, ?)", note_id, combined(vectors) if vectors[1:] else vectors[0]
        )


def forget_unused() -> None:
    with knowledge.write():
        used = "SELECT vector_id FROM sketches"
        knowledge.rows(f"DELETE FROM vectors WHERE id IN (SELECT id FROM vectors WHERE digest NOT NULL EXCEPT {used})")
