"""The sentence-transformers extra, with real models."""

import socket

import numpy as np
import pytest

from sbtui.providers import host
from sbtui.providers.embedding import ModelUnavailable, embed, rerank
from sbtui.providers.torch_models import SentenceEmbedder

QUESTION = "When does the product launch?"
TEXTS = [
    "Simmer the lentils for an hour, then add the cumin and a little lemon juice.",
    "The product launches on 14 May.",
    "Invoice PIO-1384 is overdue by €1,200 — ask Zoë.",
    "The vendor wants the contract signed before any work starts. " * 40,
]


def matrix(vectors):
    return np.array([np.frombuffer(vector, np.float32) for vector in vectors])


def test_onnx_vectors_agree_with_sentence_transformers():
    reference = matrix(SentenceEmbedder("all-MiniLM-L6-v2").embed(TEXTS, False))
    assert (matrix(embed(TEXTS, query=False)) * reference).sum(axis=1).min() > 0.98


def test_a_multilingual_model_finds_across_languages(monkeypatch):
    monkeypatch.setenv("SB_EMBEDDING__MODEL", "paraphrase-multilingual-MiniLM-L12-v2")
    passages = matrix(embed(TEXTS, query=False))
    assert np.allclose(np.linalg.norm(passages, axis=1), 1, atol=1e-5)
    assert (passages @ matrix(embed(["Wie kocht man Linsen?"], query=True))[0]).argmax() == 0


def test_e5_tells_queries_from_passages_and_then_needs_no_network(monkeypatch):
    monkeypatch.setenv("SB_EMBEDDING__MODEL", "intfloat/e5-small-v2")
    question = embed([QUESTION], query=True)
    assert question != embed([QUESTION], query=False)
    assert (matrix(embed(TEXTS, query=False)) @ matrix(question)[0]).argmax() == 1
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    assert SentenceEmbedder("intfloat/e5-small-v2").embed([QUESTION], True) == question
    assert attempts == []


def test_a_model_in_a_folder_and_the_reranker_work_through_the_host(monkeypatch):
    saved = SentenceEmbedder("all-MiniLM-L6-v2")
    saved.model.save("./model")
    monkeypatch.delenv("SB_HOST")
    monkeypatch.setenv("SB_EMBEDDING__MODEL", "./model")
    monkeypatch.setenv("SB_SEARCH__RERANKER", "cross-encoder/ms-marco-MiniLM-L6-v2")
    try:
        assert np.allclose(matrix(embed(TEXTS, query=False)), matrix(saved.embed(TEXTS, False)), atol=1e-5)
        scores = rerank(QUESTION, TEXTS * 5)
    finally:
        host.stop_host()
    assert [score > 0 for score in scores] == [False, True, False, False] * 5


@pytest.mark.parametrize("folder", ["missing", "."])
def test_a_folder_with_no_model_names_the_setting(monkeypatch, folder):
    monkeypatch.setenv("SB_EMBEDDING__MODEL", f"./{folder}")
    with pytest.raises(ModelUnavailable, match=r"embedding\.model"):
        embed(["tea"], query=True)
