"""Turns a sentence into vectors of the model's hidden states. Only for a child process."""

import ctypes
from collections.abc import Callable, Sequence
from pathlib import Path

import llama_cpp
import numpy as np
from llama_cpp._ctypes_extensions import load_shared_library
from numpy.typing import NDArray

from yukkai_tray.analysis.model.child import ModelError
from yukkai_tray.analysis.model.prompt import MAX_TOKENS, PREFIX, SUFFIX
from yukkai_tray.analysis.model.weights import Weights

Vector = NDArray[np.float16]

_CONTEXT_TOKENS = 256


class Encoder:
    """Watches llama.cpp work through the blocks, and stops it as soon as enough has been seen."""

    def __init__(self, file: Path) -> None:
        self.weights = Weights(file)
        self.blocks = llama_cpp.llama_model_n_layer(self.weights.model)
        self._width = llama_cpp.llama_model_n_embd(self.weights.model)
        self._ggml = _tensor_library()
        self._watched: set[bytes] = set()
        self._visit: Callable[[int], bool] = lambda tensor: True
        self._failure: BaseException | None = None
        self._callback = llama_cpp.ggml_backend_sched_eval_callback(self._on_tensor)
        self._context = self.weights.context(
            _CONTEXT_TOKENS,
            cb_eval=self._callback,
            embeddings=True,
            # With pooling, llama.cpp leaves out the logits.
            pooling_type=llama_cpp.LLAMA_POOLING_TYPE_LAST,
        )
        self._unusable = ModelError(f"{file.name} is not a kind of model that can judge sentences.")
        self._memory = llama_cpp.llama_get_memory(self._context)
        if not self._memory:
            raise self._unusable
        self._prefix = self.weights.opening() + self.weights.tokens(PREFIX)
        self._suffix = self.weights.tokens(SUFFIX)
        self.weights.decode(self._context, self._prefix)

    def encode(
        self, sentence: str, depths: Sequence[int], enough: Callable[[list[Vector]], bool] = lambda _: False
    ) -> list[Vector]:
        """A vector after each of these numbers of blocks, until those so far are `enough`.

        A vector is the mean state over the sentence, joined with the state after the suffix.
        """
        words = self.weights.tokens(" " + " ".join(sentence.split()))[:MAX_TOKENS]
        tokens = words + self._suffix
        vectors: list[Vector] = []

        def visit(tensor: int) -> bool:
            rows = np.empty((len(tokens), self._width), np.float32)
            if self._ggml.ggml_nbytes(tensor) != rows.nbytes:
                raise self._unusable
            self._ggml.ggml_backend_tensor_get(tensor, rows.ctypes.data, 0, rows.nbytes)
            rows /= np.sqrt(np.square(rows).mean(axis=1, keepdims=True))
            vectors.append(np.concatenate([rows[: len(words)].mean(axis=0), rows[-1]]).astype(np.float16))
            return not enough(vectors) and len(vectors) < len(depths)

        # The prefix stays in the cache, so it costs almost nothing. Recurrent models can't do that.
        if not llama_cpp.llama_memory_seq_rm(self._memory, 0, len(self._prefix), -1):
            raise self._unusable
        self._watched = {b"l_out-%d" % (depth - 1) for depth in depths}
        self._visit, self._failure = visit, None
        self.weights.decode(self._context, tokens)
        if self._failure or not vectors:
            raise self._failure or self._unusable
        return vectors

    def _on_tensor(self, tensor: int, asking: bool, data: int) -> bool:
        """llama.cpp asks whether to pause after a tensor, and once it has, whether to go on."""
        if asking:
            return self._ggml.ggml_get_name(tensor) in self._watched
        try:
            return self._visit(tensor)
        except Exception as error:  # it can't cross the C code
            self._failure = error
            return False


def _tensor_library() -> ctypes.CDLL:
    """llama-cpp-python has no bindings for tensors."""
    ggml: ctypes.CDLL = load_shared_library("ggml-base", llama_cpp.llama_cpp._base_path)
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    ggml.ggml_get_name.argtypes, ggml.ggml_get_name.restype = [pointer], ctypes.c_char_p
    ggml.ggml_nbytes.argtypes, ggml.ggml_nbytes.restype = [pointer], size
    ggml.ggml_backend_tensor_get.argtypes = [pointer, pointer, size, size]
    return ggml
