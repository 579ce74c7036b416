"""Fits a head to the examples: python -m yukkai_tray.analysis.model.fit"""

import argparse
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from yukkai_tray.analysis.model import prompt
from yukkai_tray.analysis.model.examples import LABELS, Example, bundled_examples
from yukkai_tray.analysis.model.head import PROBE, Floats, Head, Space, nearness, unit
from yukkai_tray.analysis.model.install import default_file
from yukkai_tray.analysis.model.judge import default_head

COMPONENTS = 512
PENALTY = 0.05
THRESHOLD = 0.65


def fingerprint(examples: Sequence[Example], model: Path) -> str:
    """Names all that a head depends on, so that a stale one can be told."""
    lines = sorted((example.label, example.sentence) for example in examples)
    wording = [prompt.PREFIX, prompt.SUFFIX, prompt.MAX_TOKENS, PROBE]
    parts = [lines, LABELS, wording, model.name, COMPONENTS, PENALTY, THRESHOLD]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def fit(vectors: Floats, labels: Sequence[str], probe: Floats, source: str = "") -> Head:
    vectors = vectors.astype(np.float32)
    mean, scale = vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
    standard = (vectors - mean) / scale
    components = np.linalg.eigh(standard.T @ standard).eigenvectors[:, -COMPONENTS:]
    # Rounded before the votes are solved for, so that the small file loses nothing.
    space = Space(mean, scale, _whole(components))
    points = _whole(space.place(vectors))
    targets = np.eye(len(LABELS), dtype=np.float32)[[LABELS.index(label) for label in labels]]
    kernel = nearness(unit(points), points) + PENALTY * np.eye(len(points), dtype=np.float32)
    return Head(space, points, np.linalg.solve(kernel, targets), THRESHOLD, probe, source)


def _whole(values: Floats) -> Floats:
    """Scaled and rounded to fit a byte. Only directions matter to a head."""
    rounded: Floats = np.round(values * (127 / np.abs(values).max()))
    return rounded


def _main() -> None:
    from yukkai_tray.analysis.model.encoder import Encoder

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=default_file(), help="a GGUF file")
    parser.add_argument("--head", type=Path, default=default_head(), help="where to write the head")
    arguments = parser.parse_args()
    examples = bundled_examples()
    encoder = Encoder(arguments.model)
    vectors = np.stack([encoder.encode(example.sentence) for example in examples])
    labels = [example.label for example in examples]
    fit(vectors, labels, encoder.encode(PROBE), fingerprint(examples, arguments.model)).save(arguments.head)


if __name__ == "__main__":
    _main()
