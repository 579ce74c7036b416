"""The small classifier that reads a sentence's vector."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yukkai_tray.analysis.model.examples import LABELS

Floats = NDArray[np.floating]

# A head keeps this sentence's vector, to know the model that it was fitted to.
PROBE = "Promised the neighbours a copy of the survey by Friday."
_SAME_MODEL = 0.9


class Head(NamedTuple):
    """A logistic regression over all the labels, on standardised vectors."""

    mean: Floats
    scale: Floats
    weights: Floats
    bias: Floats
    threshold: float
    probe: Floats
    source: str
    """The fingerprint of what it was fitted from."""

    @classmethod
    def load(cls, file: Path) -> Self:
        with np.load(file) as saved:
            fields = dict(saved)
        return cls(**fields | {"threshold": float(fields["threshold"]), "source": str(fields["source"])})

    def save(self, file: Path) -> None:
        with file.open("wb") as stream:
            np.savez_compressed(stream, **self._asdict())

    def chances(self, vectors: Floats) -> tuple[Floats, Floats]:
        """For each row, the chance that the user owes something, and that they are waiting."""
        chances = softmax(self._standard(vectors) @ self.weights + self.bias)
        return chances[..., LABELS.index("owe")], chances[..., LABELS.index("waiting")]

    def suits(self, probe: Floats) -> bool:
        """Whether a model that gives this vector for PROBE is the head's own, rounding aside."""
        if probe.shape != self.probe.shape:
            return False
        ours, theirs = self._standard(self.probe), self._standard(probe)
        return bool(ours @ theirs > _SAME_MODEL * np.linalg.norm(ours) * np.linalg.norm(theirs))

    def _standard(self, vectors: Floats) -> Floats:
        return (vectors.astype(np.float32) - self.mean) / self.scale


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return chances
