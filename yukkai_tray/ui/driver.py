"""Runs the scheduler from a QTimer. Reading, delivery and the model have a thread each."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal

from yukkai_tray.base.housekeeping import collect_less_often, give_memory_back
from yukkai_tray.desktop.file_watch import FileWatch
from yukkai_tray.desktop.presence import system_presence
from yukkai_tray.domain.ports import Signals
from yukkai_tray.feeds.polling import Poller, on_request
from yukkai_tray.loop.delivery import Delivery
from yukkai_tray.loop.scheduler import Lane, Scheduler
from yukkai_tray.ui.session import READING, Progress, Session, explained
from yukkai_tray.ui.view import View, look
from yukkai_tray.ui.worker import Worker

GRACE = timedelta(seconds=10)
"""A file that is back within this time was only being saved or synced."""
_LONGEST_NAP = timedelta(minutes=1)
"""Timers don't count sleep, so the wall clock is looked at this often."""
_SETTLE_MS = 50
_TIDY_MS = 3000
_TYPING_SECONDS = 10
_LEFT_OPEN_SECONDS, _FORGOTTEN_SECONDS = 3 * 60, 30 * 60
"""How long the first page must be untouched for reminders to come again, and for all else."""
_ACTIVITIES = {"reader": "Checking", "delivery": "Notifying", "model": "The model"}


class Driver(QObject):
    """Ties the scheduler to the real world: the timer, edited files, the desktop and the network."""

    _edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._actions = session, session.actions
        store, clock = self._actions.store, self._actions.clock
        self._presence, self._watch = system_presence(), FileWatch(self._edited.emit)
        self._poller = Poller(store, clock, self._edited.emit)
        self._workers = {
            lane: Worker(lane, store.guarded, partial(session.broke, it)) for lane, it in _ACTIVITIES.items()
        }
        delivery = Delivery(store, clock, session.notifier, self._signals)
        self._scheduler = Scheduler(self._actions.loop(GRACE), delivery, self._start)
        self._scheduler.on_progress = lambda counts: session.progressed.emit(
            counts and Progress(READING, *counts)
        )
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._scheduler.check)
        self._tidying = QTimer(self, singleShot=True, interval=_TIDY_MS)
        self._tidying.timeout.connect(give_memory_back)
        self._edited.connect(self._settle)
        self._changes = QFileSystemWatcher([str(store.change_file)], self)
        self._changes.fileChanged.connect(self._scheduler.check)
        session.acted.connect(self._tick)
        session.check_wanted.connect(self._check_now)
        session.model_wanted.connect(self._get_model)

    def start(self) -> None:
        collect_less_often()
        # On delivery's thread, or each of the two would load a copy of the open alerts.
        self._workers["delivery"].run(partial(look, self._actions), self._session.show)
        self.restore()

    def restore(self) -> None:
        """From any thread, when the screen has lost its notifications."""
        self._workers["delivery"].run(
            self._scheduler.delivery.restore, lambda _: self._tick(), lambda _: self._tick()
        )

    def close(self) -> None:
        self._timer.stop()
        self._session.download_cancelled.set()
        self._scheduler.loop.judging.close()
        for worker in (self._session.action_queue, *self._workers.values()):
            worker.stop(seconds=2)
        self._poller.close()
        self._watch.close()
        self._presence.close()

    def _tick(self) -> None:
        # Set now as well, so that a failed or stuck delivery can't stop the clock.
        self._wake_in(_LONGEST_NAP)
        self._workers["delivery"].run(self._deliver, self._delivered)

    def _deliver(self) -> tuple[datetime, View]:
        return min(self._scheduler.tick(), self._poller.poll()), look(self._actions)

    def _delivered(self, result: tuple[datetime, View]) -> None:
        wake_at, view = result
        self._session.mended("Notifying")
        self._wake_in(min(wake_at - self._actions.clock.now(), _LONGEST_NAP))
        self._session.show(view)

    def _wake_in(self, wait: timedelta) -> None:
        self._timer.start(max(50, round(wait.total_seconds() * 1000) + 1))

    def _start(self, lane: Lane, job: Callable[[], None]) -> None:
        def finished(_: None) -> None:
            self._session.mended(_ACTIVITIES[lane])
            self._workers["reader"].run(self._follow_sources)
            self._tidying.start()
            self._tick()

        # Before it too, so that no edit is missed that comes while a new source is first read.
        self._workers["reader"].run(self._follow_sources)
        self._workers[lane].run(job, finished)

    def _follow_sources(self) -> None:
        links = self._scheduler.loop.reader.links
        sources = (source.path for source in self._actions.store.sources.all())
        self._watch.follow(path for source in sources for path in (source, *links.get(source, ())))

    def _settle(self) -> None:
        # Not restarted by further edits: someone who keeps typing must not put the check off for ever.
        if not self._settling.isActive():
            self._settling.start()

    def _check_now(self) -> None:
        self._scheduler.wake_the_model()
        self._session.ask(lambda _: self._poller.poll(on_request), lambda _: self._scheduler.check())

    def _get_model(self, name: str) -> None:
        session, cancelled = self._session, self._session.download_cancelled

        def job() -> None:
            session.progressed.emit(Progress("Preparing", 0, 0))
            self._actions.use_model(
                name, lambda *step: session.progressed.emit(Progress(*step)), cancelled.is_set
            )

        def ended(error: Exception | None) -> None:
            session.progressed.emit(None)
            self._check_now()
            if error and not cancelled.is_set():
                session.refused.emit(explained(error))

        cancelled.clear()
        # A scan that is under way would keep the model's thread for minutes.
        self._scheduler.loop.judging.close()
        self._workers["model"].run(job, ended, ended)

    def _signals(self) -> Signals:
        return with_own_windows(self._presence.signals(), self._session)


def with_own_windows(signals: Signals, session: Session) -> Signals:
    """The desktop's signals, and what the user is doing in Yukkai."""
    now, touched = time.monotonic(), session.first_page_touched
    signals = signals._replace(typing=now - session.last_typed < _TYPING_SECONDS)
    if touched is None or now - touched >= _FORGOTTEN_SECONDS:
        return signals
    return signals._replace(first_page="in use" if now - touched < _LEFT_OPEN_SECONDS else "left open")
