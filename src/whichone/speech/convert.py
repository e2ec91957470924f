"""Convert a Whisper checkpoint from the Transformers layout to CTranslate2's, without PyTorch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file

from whichone.speech.tokens import END, Tokens

Weights = dict[str, NDArray[Any]]


def convert(source: Callable[[str], Path], folder: Path) -> None:
    """Write an int8 model and its tokenizer to `folder`. `source` locates a checkpoint's file."""
    config = json.loads(source("config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    tokens = Tokens(shutil.copyfile(source("tokenizer.json"), folder / "tokenizer.json"))
    weights = {
        name.removeprefix("model."): array.astype(np.float32, copy=False)
        for name, array in load_file(source("model.safetensors")).items()
    }
    _set_layer(spec.encoder.conv1, weights, "encoder.conv1")
    _set_layer(spec.encoder.conv2, weights, "encoder.conv2")
    _set_stack(spec.encoder, weights, "encoder")
    _set_stack(spec.decoder, weights, "decoder")
    _set_vocabulary(spec, weights["decoder.embed_tokens.weight"], tokens)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _set_vocabulary(spec: Any, embeddings: NDArray[Any], tokens: Tokens) -> None:
    # Scoring every token is half of the decoder's work, so those never used are cut out.
    kept = [token_id for token_id in range(len(embeddings)) if tokens.is_needed(token_id)]
    names = [tokens.name(token_id) for token_id in kept]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings[kept]
    spec.register_vocabulary(names)
    spec.config.suppress_ids = [new for new, old in enumerate(kept) if not tokens.is_writable(old)]
    spec.config.suppress_ids_begin = [names.index(END)]


def _set_stack(stack: Any, weights: Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _set_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for index, layer in enumerate(stack.layer):
        prefix = f"{name}.layers.{index}"
        _set_attention(layer.self_attention, weights, f"{prefix}.self_attn", ("qkv",))
        if name == "decoder":
            _set_attention(layer.attention, weights, f"{prefix}.encoder_attn", ("q", "kv"))
        _set_layer(layer.ffn.linear_0, weights, f"{prefix}.fc1")
        _set_layer(layer.ffn.linear_1, weights, f"{prefix}.fc2")
        _set_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")


def _set_attention(attention: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    """`fused` groups the query, key and value projections that CTranslate2 keeps in one matrix."""
    *inputs, output = attention.linear
    no_bias = np.zeros_like(weights[f"{name}.q_proj.bias"])  # Whisper's keys have none.
    for linear, group in zip(inputs, fused, strict=True):
        parts = [f"{name}.{letter}_proj" for letter in group]
        linear.weight = np.concatenate([weights[f"{part}.weight"] for part in parts])
        linear.bias = np.concatenate([weights.get(f"{part}.bias", no_bias) for part in parts])
    _set_layer(output, weights, f"{name}.out_proj")
    _set_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _set_layer(layer: Any, weights: Weights, name: str) -> None:
    layer.weight, layer.bias = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _set_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
