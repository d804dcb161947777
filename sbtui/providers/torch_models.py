"""Any other embedder, and the reranker, through the optional sentence-transformers package."""

import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from sbtui.core.text import shorten
from sbtui.providers import hub
from sbtui.providers.loading import ModelUnavailable

BATCH = 16
MAX_CHARACTERS = 100_000
T = TypeVar("T")


class _Turns:
    """Lends a model, whose tokenizer is not thread-safe, for a batch at a time, so that a query waits for only one."""

    def __init__(self) -> None:
        self.next_in_line, self.in_use = threading.Lock(), threading.Lock()

    def map(self, work: Callable[[list[str]], list[T]], texts: list[str]) -> list[T]:
        # Texts of like length share a batch, which saves padding.
        order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
        results: dict[int, T] = {}
        for start in range(0, len(order), BATCH):
            places = order[start : start + BATCH]
            with self.next_in_line:
                self.in_use.acquire()
            try:
                results.update(zip(places, work([texts[place][:MAX_CHARACTERS] for place in places]), strict=True))
            finally:
                self.in_use.release()
        return [results[place] for place in range(len(texts))]


class SentenceEmbedder:
    def __init__(self, name: str) -> None:
        self.model = _load("SentenceTransformer", name, "sentence-transformers", "embedding.model")
        self.turns = _Turns()
        # The E5 family was trained with these prefixes, but its files do not say so.
        if "e5-" in Path(name).name and not any(self.model.prompts.values()):
            self.model.prompts = {"query": "query: ", "document": "passage: "}

    def embed(self, texts: list[str], query: bool) -> list[bytes]:
        encode = self.model.encode_query if query else self.model.encode_document

        def work(batch: list[str]) -> list[bytes]:
            vectors = encode(batch, normalize_embeddings=True, show_progress_bar=False)
            return [vector.astype("float32").tobytes() for vector in vectors]

        return self.turns.map(work, texts)


class CrossEncoderReranker:
    def __init__(self, name: str) -> None:
        self.model = _load("CrossEncoder", name, "cross-encoder", "search.reranker")
        self.turns = _Turns()

    def score(self, query: str, texts: list[str]) -> list[float]:
        def work(batch: list[str]) -> list[float]:
            pairs = [(query[:MAX_CHARACTERS], text) for text in batch]
            scores = self.model.predict(pairs, activation_fn=lambda logits: logits, show_progress_bar=False)
            return [float(score) for score in scores]

        return self.turns.map(work, texts)


def _load(kind: str, name: str, default_owner: str, setting: str) -> Any:
    """From the disk if it is there, with no request to the hub."""
    if not find_spec("sentence_transformers"):
        raise ModelUnavailable(
            f"{setting} is {name}, which needs the sentence-transformers extra.\n"
            f"Install it: {sys.executable} -m pip install sentence-transformers"
        )
    if name.startswith("/") and not Path(name).is_dir():
        raise ModelUnavailable(f"{name} is not a folder. Correct {setting}.")
    source = name if "/" in name else f"{default_owner}/{name}"
    if not (name.startswith("/") or hub.model_dir(source).exists()):
        hub.check_reachable(source, "config.json")  # before the slow import

    import sentence_transformers
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call,unused-ignore]
    make = getattr(sentence_transformers, kind)
    try:
        try:
            return make(source, local_files_only=True)
        except (OSError, ValueError):  # not downloaded, or only in part
            if name.startswith("/"):
                raise
            hub.check_reachable(source, "config.json")
            return make(source)
    except ModelUnavailable:
        raise
    except Exception as error:  # a model's files can be wrong in many ways
        raise ModelUnavailable(f"{name} could not be loaded: {shorten(str(error), 150)}\nCheck {setting}.") from error
