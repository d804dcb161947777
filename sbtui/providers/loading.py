"""Loads each slow thing once, in whichever process runs the models. One load never waits for another."""

import os
import sys
import threading
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol, TypeVar, cast

from sbtui.core.errors import SbError

DEFAULT_EMBEDDER = "all-MiniLM-L6-v2"
REMEMBER_FAILURE_SECONDS = 30
BACKGROUND_NICENESS = 5
T = TypeVar("T")


class Embedder(Protocol):
    def embed(self, texts: list[str], query: bool) -> list[bytes]: ...


class Reranker(Protocol):
    def score(self, query: str, texts: list[str]) -> list[float]: ...


class ModelUnavailable(SbError):
    """An embedder or reranker cannot be used now. The message says why and what to do."""


class _Slot:
    """One thing to load. A failure is remembered for a while, so that a dead network is not waited for twice."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.value: Any = None
        self.failure = ""
        self.retry_at = 0.0

    def get(self, load: Callable[[], T]) -> T:
        with self.lock:
            if self.value is None:
                if time.monotonic() < self.retry_at:
                    raise ModelUnavailable(self.failure)
                try:
                    self.value = load()
                except ModelUnavailable as error:
                    self.failure, self.retry_at = str(error), time.monotonic() + REMEMBER_FAILURE_SECONDS
                    raise
            return cast(T, self.value)


_slots: dict[tuple[str, str], _Slot] = {}


def embedder(model: str) -> Embedder:
    def load() -> Embedder:
        if model == DEFAULT_EMBEDDER:
            from sbtui.providers.minilm import MiniLM

            return MiniLM()
        from sbtui.providers.torch_models import SentenceEmbedder

        return SentenceEmbedder(model)

    return _slots.setdefault(("embedder", model), _Slot()).get(load)


def reranker(model: str) -> Reranker:
    def load() -> Reranker:
        from sbtui.providers.torch_models import CrossEncoderReranker

        return CrossEncoderReranker(model)

    return _slots.setdefault(("reranker", model), _Slot()).get(load)


def chat() -> ModuleType:
    """`completions`, and with it litellm, set up. Python's own lock on a module makes a second caller wait."""
    return import_module("sbtui.providers.completions")


async def complete(arguments: dict[str, Any], direct: bool) -> AsyncGenerator[dict[str, Any], None]:
    """`completions.complete`, with its import kept off the event loop."""
    import asyncio

    completions = await asyncio.to_thread(chat)
    async with aclosing(completions.complete(arguments, direct)) as answers:
        async for answer in answers:
            yield answer


def warm(embedding_model: str, reranker_model: str | None, litellm: bool, background: bool) -> None:
    """Starts loading in a thread. A failure is left for the request that needs the model to report."""

    def load() -> None:
        if background:
            lower_priority()
        with suppress(SbError):
            embedder(embedding_model)
        if litellm:
            chat()
        if reranker_model:
            with suppress(SbError):
                reranker(reranker_model)

    threading.Thread(target=load, daemon=True).start()


def lower_priority() -> None:
    """Lets typing and queries go ahead of this thread. Only Linux gives a thread its own priority."""
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, max(os.getpriority(os.PRIO_PROCESS, thread), BACKGROUND_NICENESS))
