"""Lets a chat model answer once. Only for a child process."""

import ctypes
from collections.abc import Sequence
from pathlib import Path

import llama_cpp

from yukkai_tray.analysis.model.child import ModelError
from yukkai_tray.analysis.model.weights import Weights

_CONTEXT_TOKENS = 2048
_MOST_TOKENS = 120
# Stands for a message's text while the template is applied.
_GAP = "\x1a"


def answer(file: Path, messages: Sequence[tuple[str, str]]) -> str:
    """The likeliest next message after these pairs of a role and a text."""
    weights = Weights(file)
    context = weights.context(_CONTEXT_TOKENS)
    sampler = llama_cpp.llama_sampler_init_greedy()
    tokens, text = conversation(weights, messages), b""
    if len(tokens) + _MOST_TOKENS > _CONTEXT_TOKENS:
        raise ModelError("The text is too long for the model.")
    piece = ctypes.create_string_buffer(256)
    for _ in range(_MOST_TOKENS):
        weights.decode(context, tokens)
        tokens = [llama_cpp.llama_sampler_sample(sampler, context, -1)]
        if llama_cpp.llama_vocab_is_eog(weights.vocabulary, tokens[0]):
            return text.decode()
        length = llama_cpp.llama_token_to_piece(weights.vocabulary, tokens[0], piece, len(piece), 0, False)
        text += piece.raw[:length]
    raise ModelError("The model's answer did not end.")


def conversation(weights: Weights, messages: Sequence[tuple[str, str]]) -> list[int]:
    """Only the template gives special tokens, so no message can end its turn or speak as another."""
    frame = frame_of(weights, [role for role, _ in messages])
    if not frame:
        raise ModelError("The model can't chat.")
    tokens = weights.opening() + weights.tokens(frame[0], special=True)
    for (_, text), after in zip(messages, frame[1:], strict=True):
        tokens += weights.tokens(text) + weights.tokens(after, special=True)
    return tokens


def frame_of(weights: Weights, roles: Sequence[str]) -> list[str]:
    """What the model's template puts around the messages. Empty if it has none that llama.cpp knows."""
    template = llama_cpp.llama_model_chat_template(weights.model, None)
    if not template:
        return []
    blanks = [llama_cpp.llama_chat_message(role.encode(), _GAP.encode()) for role in roles]
    array = (llama_cpp.llama_chat_message * len(blanks))(*blanks)
    out = ctypes.create_string_buffer(8192)
    length = llama_cpp.llama_chat_apply_template(template, array, len(array), True, out, len(out))
    return out.raw[:length].decode().split(_GAP) if 0 < length <= len(out) else []
