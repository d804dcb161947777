"""Vectors and reranking scores, from the model host. Each function raises `ModelUnavailable` if it cannot work."""

from binascii import a2b_base64
from pathlib import Path
from typing import Any

from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.text import well_formed
from sbtui.providers import host, loading
from sbtui.providers.loading import DEFAULT_EMBEDDER, ModelUnavailable

__all__ = ["ModelUnavailable", "embed", "embedding_model", "rerank", "reranker_model", "warm"]


def embedding_model() -> str:
    """The name of the embedder in use. Vectors made under different names cannot be compared."""
    name = load_settings().embedding.model
    return DEFAULT_EMBEDDER if name == f"sentence-transformers/{DEFAULT_EMBEDDER}" else _located(name)


def reranker_model() -> str | None:
    name = load_settings().search.reranker
    return _located(name) if name else None


def embed(texts: list[str], *, query: bool) -> list[bytes]:
    """A vector of length one, as float32, for each text. A query does not wait for passages."""
    if not texts:
        return []
    model, texts = embedding_model(), [well_formed(text) for text in texts]
    if host.in_process():
        return loading.embedder(model).embed(texts, query)
    return [a2b_base64(vector) for vector in _call("embed", model=model, texts=texts, query=query)["vectors"]]


def rerank(query: str, texts: list[str]) -> list[float]:
    """How well each text answers `query` by `search.reranker`: a logit, higher for better."""
    model = reranker_model()
    if not model:
        raise ModelUnavailable("No reranker is set. Name a cross-encoder in the setting search.reranker.")
    if not texts:
        return []
    query, texts = well_formed(query), [well_formed(text) for text in texts]
    if host.in_process():
        return loading.reranker(model).score(query, texts)
    return list(_call("rerank", model=model, query=query, texts=texts)["scores"])


def warm(provider: str = "local", *, background: bool = False) -> None:
    """Has the host load what search and `provider` will need. It does not wait, and leaves errors to the first use.

    `background` loads at a low priority, for when nobody is waiting yet.
    """
    if host.in_process():
        return
    try:
        models = {"embedding_model": embedding_model(), "reranker_model": reranker_model()}
        host.tell("warm", **models, litellm=provider != "local", background=background)
    except (SbError, OSError):
        return


def _call(operation: str, **arguments: Any) -> dict[str, Any]:
    try:
        answer = host.call(operation, **arguments)
    except SbError as error:
        raise ModelUnavailable(str(error)) from error
    if "error" in answer:
        raise ModelUnavailable(answer["error"])
    return answer


def _located(name: str) -> str:
    """A model in a folder goes by its whole path, since the host has another working folder."""
    return str(Path(name).expanduser().resolve()) if name.startswith(("/", "~", ".")) else name
