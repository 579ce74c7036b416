"""What the windows and the menu hold: the current view, and a queue for the user's actions."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from yukkai_tray.actions import Actions
from yukkai_tray.actions.health import Trouble
from yukkai_tray.analysis.model.engine import Missing
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.ports import Notifier
from yukkai_tray.store.failures import RestoredError, UnwritableError
from yukkai_tray.ui.view import View
from yukkai_tray.ui.worker import Worker

_T = TypeVar("_T")
_log = logging.getLogger(__name__)
_RETRY_MS = 3000
READING = "Reading your notes"


class Progress(NamedTuple):
    """How far the model has got with a download or with the notes."""

    stage: str
    done: int
    total: int


class Session(QObject):
    """The user interface's one way to the core. Nothing that it does runs on the GUI thread."""

    changed = Signal(object)
    """A new `View`."""
    progressed = Signal(object)
    """The model's `Progress`, or None when it has finished."""
    refused = Signal(str)
    acted = Signal()
    check_wanted = Signal()
    model_wanted = Signal(str)
    day_wanted = Signal(object, object)
    """A date, or None for today, and what to show beside it."""
    inbox_wanted = Signal(str)
    """An alert's id, or none."""
    settings_wanted = Signal(str)
    tell_wanted = Signal()
    undone = Signal(str)
    """What was taken back."""
    ticked = Signal()
    """A task was marked done."""

    def __init__(self, actions: Actions, notifier: Notifier) -> None:
        super().__init__()
        self.actions, self.notifier = actions, notifier
        self.view: View | None = None
        self.progress: Progress | None = None
        self.engine: Missing | None = None
        """Why no model can run yet. `progressed` tells of its changes too."""
        self.adding: set[str] = set()
        """The ids of the synced calendars that are being added."""
        self.last_typed = -float("inf")
        self.first_page_touched: float | None = None
        """By the monotonic clock, while the first page is open."""
        self.download_cancelled = threading.Event()
        self._stored: View | None = None
        self._faults: dict[str, str] = {}
        guard = actions.store.guarded
        self.action_queue = Worker("actions", guard, lambda error: self.refused.emit(explained(error)))
        self._background = Worker("background", guard, explained)
        self._days = Worker("days", guard, explained)
        self.workers = self.action_queue, self._background, self._days
        self.progressed.connect(self._note_progress)

    @property
    def building(self) -> str:
        """How far the engine's build is, if one is under way."""
        percent = self.engine.percent if self.engine else None
        return "" if percent is None else f"Compiling the model's engine… {percent}%"

    def do(self, verb: Callable[[Actions], _T], then: Callable[[_T], object] = lambda result: None) -> None:
        """Carry out one of the user's actions, and show its effect."""

        def done(result: _T) -> None:
            self.mended("Saving")
            self.acted.emit()
            then(result)

        def failed(error: Exception) -> None:
            if isinstance(error, UnwritableError | RestoredError):
                # The user's answer is kept until it can be stored.
                self.broke("Saving", error)
                QTimer.singleShot(_RETRY_MS, lambda: self.do(verb, then))
            else:
                self.refused.emit(explained(error))

        self.action_queue.run(lambda: verb(self.actions), done, failed)

    def ask(
        self,
        question: Callable[[Actions], _T],
        then: Callable[[_T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Like `do`, for what changes nothing."""
        self.action_queue.run(
            lambda: question(self.actions), then, failed and (lambda error: failed(explained(error)))
        )

    def look_up(
        self, question: Callable[[Actions], _T], then: Callable[[_T], object], failed: Callable[[str], object]
    ) -> None:
        """Like `ask`, for what may read the sources."""
        self._days.run(lambda: question(self.actions), then, lambda error: failed(explained(error)))

    def work_out(self, question: Callable[[Actions], _T], then: Callable[[_T], object]) -> None:
        """Like `ask`, for a long calculation that the user's actions must not queue behind."""
        self._background.run(lambda: question(self.actions), then)

    def reach_out(
        self, verb: Callable[[Actions], _T], then: Callable[[_T], object], failed: Callable[[str], object]
    ) -> None:
        """For what waits on the network or the keyring. It gets a thread of its own."""

        def job() -> _T:
            with closing(self.actions.store):
                return verb(self.actions)

        self.action_queue.run_apart(job, then, lambda error: failed(explained(error)))

    def show(self, view: View) -> None:
        self._stored = view
        # A build that is going well needs no remedy.
        troubles = [it for it in view.troubles if not (self.building and it.page == "Model")]
        self.view = view._replace(
            troubles=[*troubles, *(Trouble(it, "Help") for it in self._faults.values())]
        )
        self.changed.emit(self.view)

    def broke(self, activity: str, error: Exception) -> None:
        """Kept here and not in the store, which may be the very thing that failed."""
        if isinstance(error, RestoredError):
            self.check_wanted.emit()
            return
        self._faults[activity] = f"{activity} failed: {explained(error)}"
        if self._stored:
            self.show(self._stored)

    def mended(self, activity: str) -> None:
        self._faults.pop(activity, None)

    def _note_progress(self, progress: Progress | None) -> None:
        self.progress = progress


def explained(error: Exception) -> str:
    if isinstance(error, YukkaiError):
        return str(error)
    _log.error("Unexpected failure", exc_info=error)
    return f"{type(error).__name__}: {error}"
