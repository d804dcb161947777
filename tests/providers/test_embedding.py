import shutil
import socket

import numpy as np
import pytest

from sbtui.providers import hub, minilm, torch_models
from sbtui.providers.embedding import ModelUnavailable, embed, embedding_model, rerank


def vectors(*texts, query=False):
    return np.array([np.frombuffer(vector, np.float32) for vector in embed(list(texts), query=query)])


def test_meaning_decides_what_is_near():
    [question] = vectors("When does the product launch?", query=True)
    release, soup = vectors("The release date is 14 May.", "Simmer the lentils for an hour.")
    assert question @ release > question @ soup + 0.2


def test_any_text_has_a_unit_vector_whatever_its_batch():
    texts = ["", " ", "\0", "bad \udc80 byte", "中文", "🙂", "word " * 1_000_000, "x" * 1_000_000]
    together = vectors(*texts)
    assert together.shape == (len(texts), 384)
    assert np.allclose(np.linalg.norm(together, axis=1), 1)
    assert np.array_equal(together, [vectors(text, query=True)[0] for text in texts])
    assert embed([], query=False) == []


def test_words_past_the_128th_token_count():
    start = "word " * 200
    first, second = vectors(start + "volcano eruption", start + "piano concerto")
    assert not np.array_equal(first, second)


def test_a_fetched_model_loads_with_no_network(monkeypatch):
    expected = embed(["tea"], query=True)
    monkeypatch.setattr(socket, "socket", None)
    assert minilm.MiniLM().embed(["tea"], True) == expected


def test_a_damaged_model_says_what_to_delete(monkeypatch, tmp_path):
    embed(["tea"], query=True)
    snapshots = hub.model_dir(minilm.REPOSITORY) / "snapshots"
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    copy = shutil.copytree(snapshots, hub.model_dir(minilm.REPOSITORY) / "snapshots")
    next(copy.rglob("model_quantized.onnx")).write_bytes(b"cut off")
    with pytest.raises(ModelUnavailable, match=f"Delete {copy.parent}"):
        minilm.MiniLM()


def test_the_default_models_long_name_is_the_same_model(monkeypatch):
    short = embedding_model()
    monkeypatch.setenv("SB_EMBEDDING__MODEL", f"sentence-transformers/{short}")
    assert embedding_model() == short


def test_other_models_name_the_extra_that_they_need(monkeypatch):
    monkeypatch.setattr(torch_models, "find_spec", lambda name: None)
    monkeypatch.setenv("SB_EMBEDDING__MODEL", "some/embedder")
    monkeypatch.setenv("SB_SEARCH__RERANKER", "some/reranker")
    with pytest.raises(ModelUnavailable, match=r"(?s)embedding\.model.*pip install"):
        embed(["tea"], query=True)
    with pytest.raises(ModelUnavailable, match=r"(?s)search\.reranker.*pip install"):
        rerank("tea", ["tea"])
