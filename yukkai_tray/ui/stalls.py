"""Keeps the GUI thread from stalling. It shares one interpreter with the other threads."""

import gc
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

_TURN_SECONDS = 0.0002
_SWEEP_MS = 3_600_000
_OLDEST_GENERATION = 2
_SMALL_COLLECTIONS = 700, 10, 1


def prevent_stalls(app: QObject) -> None:
    # Drawing a list calls into Python hundreds of times, and each call waits out another thread's turn.
    sys.setswitchinterval(_TURN_SECONDS)
    gc.freeze()
    gc.set_threshold(*_SMALL_COLLECTIONS)
    gc.callbacks.append(_set_survivors_aside)
    timer = QTimer(app, interval=_SWEEP_MS)
    timer.timeout.connect(sweep)
    timer.start()


def in_turns(step: Callable[[], object], *rest: Callable[[], object]) -> None:
    """Long work for the GUI thread, with clicks and keys handled between its steps."""
    step()
    if rest:
        QTimer.singleShot(0, lambda: in_turns(*rest))


def _set_survivors_aside(phase: str, about: dict[str, int]) -> None:
    """A full garbage collection stops every thread while it looks at each task and sentence in memory.

    So whatever survives one is left out of the next. Such an object is still freed when its last reference
    goes. Only one in a cycle stays, until the next sweep.
    """
    if phase == "stop" and about["generation"] == _OLDEST_GENERATION:
        gc.freeze()


def sweep() -> None:
    """Looks at everything, unless the user would feel the pause."""
    if not (QApplication.activeWindow() or QApplication.activePopupWidget()):
        gc.unfreeze()
        gc.collect()
