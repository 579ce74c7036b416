"""The child that holds the model and judges sentences."""

import base64
import sys
from pathlib import Path

from yukkai_tray.analysis.model.child import ModelError, Parent


def _serve(parent: Parent, file: Path, head_file: Path, idle_seconds: float) -> None:
    # Imported here so that they load at low priority, and the parent hears why if they can't.
    from yukkai_tray.analysis.model.encoder import Encoder
    from yukkai_tray.analysis.model.head import PROBE, Head

    encoder = Encoder(file)
    head = Head.load(head_file)
    if not head.suits(encoder.encode(PROBE)):
        raise ModelError(f"The model file {file} is damaged, or is not the one that its head was fitted to.")
    for sentences in parent.requests(idle_seconds):
        for sentence in sentences:
            vector = encoder.encode(sentence)
            score, waiting = head.read(vector)
            found = float(score) >= head.threshold
            features = base64.b64encode(vector.tobytes()).decode()
            parent.reply([float(score), found, found and bool(waiting), features])


if __name__ == "__main__":
    with Parent() as parent:
        _serve(parent, Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
