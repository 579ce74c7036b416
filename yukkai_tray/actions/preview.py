"""The real loop on a simulated clock."""

import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from yukkai_tray.actions import Actions
from yukkai_tray.base.clock import SimulatedClock
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.alerts import Alert
from yukkai_tray.domain.ports import Notice
from yukkai_tray.domain.settings import RANGES
from yukkai_tray.loop.cycle import Loop
from yukkai_tray.loop.delivery import Delivery
from yukkai_tray.loop.scheduler import Scheduler
from yukkai_tray.triage.route import Decision

LONGEST = timedelta(days=366)


class Showing(NamedTuple):
    """One notification of a preview."""

    at: datetime
    alert: Alert
    decision: Decision
    notice: Notice


class Screen:
    """A notifier that only takes note."""

    def __init__(self, clock: SimulatedClock) -> None:
        self.showings: list[Showing] = []
        self.notices: dict[str, Notice] = {}
        self._clock = clock

    def show(self, notice: Notice) -> None:
        self.notices[notice.id] = notice

    def withdraw(self, notice_id: str) -> None:
        del self.notices[notice_id]

    def shown(self, alert: Alert, decision: Decision) -> None:
        self.showings.append(Showing(self._clock.now(), alert, decision, self.notices[alert.id]))


def preview(actions: Actions, start: datetime, end: datetime, *, read_notes: bool = True) -> list[Showing]:
    """What a user who is there and answers nothing would be shown. The real state is left alone."""
    if not start < end <= start + LONGEST:
        raise YukkaiError(f"The end must come after the start, by at most {LONGEST.days} days.")
    clock = SimulatedClock(start, actions.clock.zone())
    screen = Screen(clock)
    with tempfile.TemporaryDirectory(prefix="yukkai-preview-") as folder:
        actions.store.copy_to(Path(folder))
        copy = Actions(Path(folder), clock)
        try:
            copy.store.be_throwaway()
            # No file changes during a preview, so cycles within a day would only find the same again.
            copy.store.values.chosen.merge({"check_interval": RANGES["check_interval"][1]})
            delivery = Delivery(copy.store, clock, screen, shown=screen.shown)
            scheduler = Scheduler(Loop(copy.store, clock, actions.reader()), delivery, read_notes=read_notes)
            with closing(scheduler.loop.judging):
                while clock.moment < end:
                    clock.moment = scheduler.tick()
        finally:
            copy.store.close()
    return screen.showings
