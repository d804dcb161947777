"""The default embedder: all-MiniLM-L6-v2 with 8-bit weights, on ONNX Runtime."""

import ctypes
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from sbtui.providers import hub
from sbtui.providers.loading import ModelUnavailable, lower_priority

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # stored vectors must keep their meaning
MAX_TOKENS = 256
MAX_CHARACTERS = MAX_TOKENS * 32  # saves splitting a huge text into tokens that would be dropped


class MiniLM:
    def __init__(self) -> None:
        weights, vocabulary = hub.fetch(REPOSITORY, REVISION, ["onnx/model_quantized.onnx", "tokenizer.json"])
        # One passage a call on each core is faster than spreading a batch over them. It also needs no padding, and
        # keeps a vector independent of its neighbours, with which it would share a quantisation scale.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # they keep memory, and gain no speed
        options.log_severity_level = 4
        try:
            self.session = onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])
            self.tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # neither library has a common base for its errors
            folder = hub.model_dir(REPOSITORY)
            raise ModelUnavailable(f"The embedding model is damaged. Delete {folder} to fetch it again.") from error
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        _release_memory()

    def embed(self, texts: list[str], query: bool) -> list[bytes]:
        if query:
            return [self._vector(text) for text in texts]
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        with ThreadPoolExecutor(cores, initializer=lower_priority) as pool:
            vectors = list(pool.map(self._vector, texts))
        _release_memory()
        return vectors

    def _vector(self, text: str) -> bytes:
        ids = np.array([self.tokenizer.encode(text[:MAX_CHARACTERS]).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self.session.run(None, inputs)[0][0].mean(axis=0)
        return bytes((mean / np.linalg.norm(mean)).tobytes())


def _release_memory() -> None:
    """glibc keeps freed memory, here some 30 MB, until it is asked for it."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
