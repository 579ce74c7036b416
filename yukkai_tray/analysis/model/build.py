"""The child that turns SmolLM2's safetensors into a 4-bit GGUF of its first blocks."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from yukkai_tray.analysis.model.seal import seal

_QUANTISED = gguf.GGMLQuantizationType.Q4_0
_ROWS_AT_ONCE = 4096


def build(weights: Path, target: Path, blocks: int, progress: Callable[[int], None]) -> None:
    """`progress` counts the blocks, and reaches one more than their number when the file is whole."""
    config = json.loads((weights / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config, blocks)
    _add_vocabulary(writer, config, json.loads((weights / "tokenizer.json").read_bytes()))

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, blocks)
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    finished = 0
    with SafetensorsLocal(weights / "model.safetensors") as tensors:
        for source, tensor in tensors.items():
            # The blocks that are left out have no name in the map.
            if name := names.get_name(source, try_suffixes=[".weight"]):
                role = name.split(".")[-2]
                _add_tensor(writer, name, tensor, heads.get(role))
                if role == "attn_v":
                    finished += 1
                    progress(finished)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    seal(target)
    progress(blocks + 1)


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any], blocks: int) -> None:
    writer.add_block_count(blocks)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)


def _add_vocabulary(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    numbers = tokenizer["model"]["vocab"]
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _add_tensor(writer: gguf.GGUFWriter, name: str, tensor: LocalTensor, heads: int | None) -> None:
    values = tensor.mmap_bytes().view("<u2").reshape(tensor.shape)
    if values.ndim == 1:
        writer.add_tensor(name, _widen(values))
        return
    if heads:
        # llama.cpp rotates neighbouring rows, where the publisher rotates the two halves of a head.
        values = values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
    parts = [
        gguf.quantize(_widen(values[row : row + _ROWS_AT_ONCE]), _QUANTISED)
        for row in range(0, len(values), _ROWS_AT_ONCE)
    ]
    writer.add_tensor(name, np.concatenate(parts), raw_dtype=_QUANTISED)


def _widen(bfloat16: NDArray[np.uint16]) -> NDArray[np.float32]:
    return (np.asarray(bfloat16, np.uint32) << 16).view(np.float32)
