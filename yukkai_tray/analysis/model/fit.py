"""Fits a head to the examples: python -m yukkai_tray.analysis.model.fit"""

import argparse
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from yukkai_tray.analysis.model import prompt
from yukkai_tray.analysis.model.examples import LABELS, Example, bundled_examples
from yukkai_tray.analysis.model.head import PROBE, Floats, Head, softmax
from yukkai_tray.analysis.model.install import default_file
from yukkai_tray.analysis.model.judge import default_head

PENALTY = 0.03
THRESHOLD = 0.55
_STEPS = 400


def fingerprint(examples: Sequence[Example], model: Path) -> str:
    """Names all that a head depends on, so that a stale one can be told."""
    lines = sorted((example.label, example.sentence) for example in examples)
    wording = [prompt.PREFIX, prompt.SUFFIX, prompt.MAX_TOKENS, PROBE]
    parts = [lines, LABELS, wording, model.name, PENALTY, THRESHOLD]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def fit(vectors: Floats, labels: Sequence[str], probe: Floats, source: str = "") -> Head:
    """Minimises cross-entropy plus a squared penalty, by Nesterov's accelerated gradient."""
    vectors = vectors.astype(np.float32)
    mean, scale = vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
    inputs = np.hstack([(vectors - mean) / scale, np.ones((len(vectors), 1), np.float32)])
    targets = np.eye(len(LABELS), dtype=np.float32)[[LABELS.index(label) for label in labels]]
    curvature = _largest_variance(inputs) / 2 + PENALTY
    ratio = (PENALTY / curvature) ** 0.5
    weights = ahead = np.zeros((inputs.shape[1], len(LABELS)), np.float32)
    for _ in range(_STEPS):
        gradient = inputs.T @ (softmax(inputs @ ahead) - targets) / len(inputs) + PENALTY * ahead
        weights, before = ahead - gradient / curvature, weights
        ahead = weights + (1 - ratio) / (1 + ratio) * (weights - before)
    return Head(mean, scale, weights[:-1], weights[-1], THRESHOLD, probe, source)


def _largest_variance(inputs: Floats) -> float:
    direction = np.ones(inputs.shape[1], np.float32)
    for _ in range(30):
        direction = inputs.T @ (inputs @ (direction / np.linalg.norm(direction))) / len(inputs)
    return float(np.linalg.norm(direction))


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
