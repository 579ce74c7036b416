"""The child that holds the model and judges sentences."""

import base64
import functools
from pathlib import Path

import numpy as np

from yukkai_tray.analysis.model.child import ModelError, Parent
from yukkai_tray.analysis.model.corrections import corrections_in
from yukkai_tray.analysis.model.encoder import Encoder
from yukkai_tray.analysis.model.head import PROBE, Head, nearness


def serve(parent: Parent, file: Path, head_file: Path, idle_seconds: float) -> None:
    head = Head.load(head_file)
    corrected = [head.space.place(np.frombuffer(row, "<f2")) for row in corrections_in(head_file)]

    @functools.cache
    def encoder() -> Encoder:
        loaded = Encoder(file)
        if not head.suits(loaded.encode(PROBE)):
            raise ModelError(
                f"The model file {file} is damaged, or is not the one that its head was fitted to."
            )
        return loaded

    for job, items in parent.requests(idle_seconds):
        for item in items:
            vector = (
                encoder().encode(item) if job == "judge" else np.frombuffer(base64.b64decode(item), "<f2")
            )
            score, waiting = head.read(vector)
            place = head.space.place(vector)
            if any(place @ other > 0.8 for other in corrected):
                score = score * 0
            found = float(score) >= head.threshold
            done = int((nearness(place, head.points) @ head.votes).argmax()) in (2, 3)
            features = base64.b64encode(vector.tobytes()).decode()
            parent.reply([float(score), found, found and bool(waiting), features, done])
