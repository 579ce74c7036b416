"""Turns a sentence into a vector of the model's hidden states. Only for a child process."""

import logging
import os
from pathlib import Path

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from yukkai_tray.analysis.model.child import ModelError
from yukkai_tray.analysis.model.prompt import MAX_TOKENS, PREFIX, SUFFIX
from yukkai_tray.analysis.model.seal import is_broken

_CONTEXT_TOKENS = 512
_MOST_THREADS = 4


class Encoder:
    """Holds the model until its process ends."""

    def __init__(self, file: Path) -> None:
        model = _load(file)
        self._vocabulary = llama_cpp.llama_model_get_vocab(model)
        self._width = llama_cpp.llama_model_n_embd(model)
        self._layer = llama_cpp.llama_model_n_layer(model) - 1
        self._context = _context(model)
        llama_cpp.llama_set_embeddings_layer_inp(self._context, self._layer, True)
        self._prefix, self._suffix = self.tokens(PREFIX), self.tokens(SUFFIX)
        self._decode(self._prefix)

    def tokens(self, text: str) -> list[int]:
        """Text that spells a special token stays text."""
        data = text.encode(errors="replace")
        tokens = (llama_cpp.llama_token * (len(data) + 1))()
        count = llama_cpp.llama_tokenize(self._vocabulary, data, len(data), tokens, len(tokens), False, False)
        return list(tokens[:count])

    def encode(self, sentence: str) -> NDArray[np.float16]:
        """The mean state over the sentence, joined with the state after the suffix.

        Sentences go one at a time. Several in one decode are only a tenth faster, and the order of
        llama.cpp's sums then makes each vector depend on the others.
        """
        words = self.tokens(" " + " ".join(sentence.split()))[:MAX_TOKENS]
        # The prefix stays in the cache, so it costs almost nothing.
        memory = llama_cpp.llama_get_memory(self._context)
        llama_cpp.llama_memory_seq_rm(memory, 0, len(self._prefix), -1)
        self._decode(words + self._suffix)
        states = llama_cpp.llama_get_embeddings_layer_inp(self._context, self._layer)
        last = llama_cpp.llama_get_embeddings_seq(self._context, 0)
        mean = _unit(self._rows(states, len(words))).mean(axis=0)
        return np.concatenate([mean, _unit(self._rows(last, 1))[0]]).astype("<f2")

    def _rows(self, pointer: object, count: int) -> NDArray[np.float32]:
        return np.ctypeslib.as_array(pointer, (count, self._width))

    def _decode(self, tokens: list[int]) -> None:
        array = (llama_cpp.llama_token * len(tokens))(*tokens)
        if code := llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(array, len(tokens))):
            raise ModelError(f"The model could not read a sentence (llama.cpp's code {code}).")


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = rows / np.sqrt(np.square(rows).mean(axis=1, keepdims=True))
    return scaled


def _load(file: Path) -> llama_cpp.llama_model_p:
    damaged = f"The model file {file} is damaged or not a GGUF model. Delete it and download it again."
    try:
        if is_broken(file):
            raise ModelError(damaged)
    except FileNotFoundError:
        raise ModelError(f"The model file {file} is missing.") from None
    except OSError as error:
        raise ModelError(f"The model file {file} can't be read: {error.strerror}.") from error
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL)
    llama_cpp.llama_backend_init()
    settings = llama_cpp.llama_model_default_params()
    settings.n_gpu_layers = 0
    # The weights are rearranged for the processor, so a mapped file would hold them twice.
    settings.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
    model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(os.fsencode(file), settings)
    if not model:
        raise ModelError(damaged)
    return model


def _context(model: llama_cpp.llama_model_p) -> llama_cpp.llama_context_p:
    settings = llama_cpp.llama_context_default_params()
    settings.n_ctx = _CONTEXT_TOKENS
    settings.n_batch = settings.n_ubatch = 256
    # Half of the logical processors, which are often two to a core.
    processors = os.cpu_count() or 1
    settings.n_threads = settings.n_threads_batch = min(processors, max(2, processors // 2), _MOST_THREADS)
    settings.embeddings = True
    # With pooling, llama.cpp leaves out the logits.
    settings.pooling_type = llama_cpp.LLAMA_POOLING_TYPE_LAST
    settings.op_offload = settings.offload_kqv = False
    context: llama_cpp.llama_context_p | None = llama_cpp.llama_init_from_model(model, settings)
    if not context:
        raise ModelError("The model could not start: there may be too little memory.")
    return context
