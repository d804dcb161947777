"""Rewrites Whisper's published weights for CTranslate2, whose own converter needs PyTorch."""

import hashlib
import json
import shutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from sbtui.core.locks import lock


def converted(source: Path) -> Path:
    """A folder that CTranslate2 loads. It is made once, and kept beside Hugging Face's cache."""
    if (source / "model.bin").exists():
        return source
    from huggingface_hub import cached_assets_path

    weights = (source / "model.safetensors").resolve()
    key = hashlib.sha256(f"{weights} {weights.stat().st_mtime_ns}".encode()).hexdigest()[:16]
    target = cached_assets_path("sbtui", "whisper") / key
    with lock(target.with_suffix(".lock")):
        if not target.exists():
            draft = target.with_suffix(".new")
            draft.mkdir(exist_ok=True)
            _convert(source, draft)
            draft.rename(target)
    return target


def _specs() -> Any:
    """They import PyTorch if it is installed, which takes seconds and is of no use here."""
    if "torch" in sys.modules:
        return import_module("ctranslate2.specs")
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        return import_module("ctranslate2.specs")
    finally:
        del sys.modules["torch"]


def _convert(source: Path, target: Path) -> None:
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config, generation = (json.loads((source / f"{name}config.json").read_bytes()) for name in ("", "generation_"))
    weights = {name.removeprefix("model."): value for name, value in load_file(source / "model.safetensors").items()}

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        no_bias = np.zeros(config["d_model"], spec.weight.dtype)
        spec.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.layer_norm.gamma, spec.layer_norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(spec: Any, name: str, *stacks: list[str]) -> None:
        for part, stack in zip(spec.linear, stacks, strict=True):
            linear(part, *(f"{name}.{projection}_proj" for projection in stack))
        norm(spec, f"{name}_layer_norm")

    sides = ("encoder", "decoder")
    model = _specs().WhisperSpec(
        *(config[f"{side}_{size}"] for side in sides for size in ("layers", "attention_heads"))
    )
    linear(model.encoder.conv1, "encoder.conv1")
    linear(model.encoder.conv2, "encoder.conv2")
    model.decoder.embeddings.weight = model.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    for side in sides:
        spec = getattr(model, side)
        spec.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(spec, f"{side}.layer_norm")
        for number, layer in enumerate(spec.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ["q", "k", "v"], ["out"])
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ["q"], ["k", "v"], ["out"])
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
            norm(layer.ffn, f"{name}.final_layer_norm")

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokens = {number: token for token, number in tokenizer.get_vocab().items()}
    model.register_vocabulary([tokens.get(number, f"<|{number}|>") for number in range(config["vocab_size"])])
    model.config.suppress_ids = generation["suppress_tokens"]
    model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    model.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    model.config.alignment_heads = generation.get("alignment_heads", [])
    model.validate()
    model.optimize("int8")
    model.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        if (source / name).exists():
            shutil.copyfile(source / name, target / name)
