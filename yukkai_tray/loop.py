"""The whole story: gather, analyse, record; then triage and deliver.

The two halves meet only in the store. Findings are recorded ahead of their time, so a reminder is
delivered on the second even while a cycle is busy with a large file or the model.
"""

from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta, tzinfo

from filelock import FileLock

from yukkai_tray import gathering, ledger
from yukkai_tray.alerts import Alert
from yukkai_tray.analysis.context import Context
from yukkai_tray.analysis.detectors import analyse
from yukkai_tray.analysis.model.judge import ModelError
from yukkai_tray.clock import Clock, day_of, next_midnight
from yukkai_tray.memory.history import Historian
from yukkai_tray.memory.judging import Judging
from yukkai_tray.memory.keeper import Keeper
from yukkai_tray.sources.items import Note
from yukkai_tray.sources.library import Library
from yukkai_tray.store.database import Store

_SECOND_LOOK = timedelta(milliseconds=600)


class Loop:
    def __init__(
        self, store: Store, clock: Clock, library: Library, patience: timedelta = timedelta()
    ) -> None:
        self.store = store
        self.clock = clock
        self.library = library
        self.judging = Judging(store)
        self.unjudged: list[Note] = []
        """The sentences that the last cycle left for `read_notes`."""
        self._patience = patience
        self._reading_notes = False
        self._keeper, self._historian = Keeper(store), Historian(store)
        self._lock = FileLock(store.home / "cycle.lock", mode=0o600)
        self._last: tuple[datetime, tzinfo] | None = None

    def cycle(self) -> list[Alert]:
        """Read, analyse and record. Returns the alerts that are new. Never waits for the model."""
        with self._lock:
            context = self._gather()
            findings = analyse(context)
            with self.store.transaction():
                ledger.record(self.store, findings, context)
                gathering.keep_outlook(self.store, context)
                self.store.values.set_moment("last_cycle", context.now)
            self.unjudged = list(context.memory.unjudged.values())
            # While paused they stay upcoming, and the first cycle afterwards brings them.
            return ledger.advance(self.store, context.now)[1] if context.settings.enabled else []

    def read_notes(self, progress: Callable[[int, int], None] = lambda done, total: None) -> bool:
        """The model's turn. The next cycle brings up what it found. Returns whether it worked."""
        fault, self._reading_notes = None, True
        try:
            self.judging.read(self.unjudged, progress)
        except ModelError as error:
            fault = str(error)
        finally:
            self._reading_notes = False
        self.store.values.merge("faults", {"model": fault})
        return fault is None

    def whole_cycle(self) -> list[Alert]:
        """A cycle that waits for the model, for callers that have nothing else to do meanwhile."""
        new = self.cycle()
        if self.unjudged:
            with closing(self.judging):
                self.read_notes()
            new += self.cycle()
        return new

    def next_cycle(self) -> datetime:
        now, zone = self.clock.now(), self.clock.zone()
        if self._last is None or self._last[0] > now or str(self._last[1]) != str(zone):
            return now
        last = self._last[0]
        if self.library.in_doubt:
            return last + _SECOND_LOOK
        minutes = self.store.values.settings().on(day_of(now, zone)).check_interval
        return min(last + timedelta(minutes=minutes), next_midnight(last, zone))

    def _gather(self) -> Context:
        now, zone = self._last = self.clock.now(), self.clock.zone()
        readings = gathering.read_sources(self.store, self.library, day_of(now, zone), now)
        memory = self._keeper.remember(readings, self.judging.identity, day_of(now, zone), zone)
        context = Context(now, zone, self.store.values.settings(), readings, memory)
        context.patience, context.reading_notes = self._patience, self._reading_notes
        context.history = self._historian.update(context)
        return context
