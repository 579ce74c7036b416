"""The small classifier that reads a sentence's vector."""

import zipfile
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yukkai_tray.analysis.model.child import ModelError
from yukkai_tray.analysis.model.examples import FOLLOW_UPS, LABELS

Floats = NDArray[np.floating]

# A head keeps this sentence's vector, to know the model that it was fitted to.
PROBE = "Promised the neighbours a copy of the survey by Friday."
_SAME_MODEL = 0.9
# Turns the lead of the best follow-up label over the best other label into log odds.
_SLOPE = 10


class Space(NamedTuple):
    """Standardises vectors and keeps their main components, as points on a unit sphere."""

    mean: Floats
    scale: Floats
    axes: Floats

    def place(self, vectors: Floats) -> Floats:
        return unit((vectors.astype(np.float32) - self.mean) / self.scale @ self.axes)


class Head(NamedTuple):
    """Kernel ridge regression: each example votes on every label, more strongly the nearer it is."""

    space: Space
    points: Floats
    votes: Floats
    threshold: float
    probe: Floats
    source: str
    """The fingerprint of what it was fitted from."""

    @classmethod
    def load(cls, file: Path) -> Self:
        try:
            with file.open("rb") as stream, np.load(stream) as saved:
                return cls(
                    Space(saved["mean"], saved["scale"], saved["axes"].astype(np.float32)),
                    saved["points"].astype(np.float32),
                    saved["votes"],
                    float(saved["threshold"]),
                    saved["probe"],
                    str(saved["source"]),
                )
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise ModelError(f"The model's head, {file}, is missing or damaged.") from error

    def save(self, file: Path) -> None:
        fields = self._asdict() | self.space._asdict()
        del fields["space"]
        small = {name: fields[name].astype(np.int8) for name in ("axes", "points")}
        with file.open("wb") as stream:
            np.savez_compressed(stream, **fields | small)

    def read(self, vectors: Floats) -> tuple[Floats, NDArray[np.bool]]:
        """For each row, its score as a follow-up, and whether it is more waiting than owing."""
        return decide(nearness(self.space.place(vectors), self.points) @ self.votes)

    def suits(self, probe: Floats) -> bool:
        """Whether a model that gives this vector for PROBE is the head's own, rounding aside."""
        if probe.shape != self.probe.shape:
            return False
        return bool(self.space.place(probe) @ self.space.place(self.probe) > _SAME_MODEL)


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.linalg.norm(rows, axis=-1, keepdims=True)
    return scaled


def nearness(places: Floats, points: Floats) -> Floats:
    """A Gaussian kernel. `places` have unit length; `points` are whole numbers of any length."""
    cosines = places @ points.T / np.sqrt(np.einsum("ij,ij->i", points, points))
    kernel: Floats = np.exp(cosines - 1)
    return kernel


def decide(votes: Floats) -> tuple[Floats, NDArray[np.bool]]:
    lead = votes[..., : len(FOLLOW_UPS)].max(axis=-1) - votes[..., len(FOLLOW_UPS) :].max(axis=-1)
    waiting = votes[..., LABELS.index("waiting")] > votes[..., LABELS.index("owe")]
    return 1 / (1 + np.exp(-_SLOPE * lead)), waiting
