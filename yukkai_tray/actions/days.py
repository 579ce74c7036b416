"""Any day's events and tasks, and free times."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from msgspec.structs import replace

from yukkai_tray.actions.base import Base
from yukkai_tray.analysis.day import Day, Span, lay_out
from yukkai_tray.base.clock import day_of
from yukkai_tray.domain.items import SourceKind, Window
from yukkai_tray.domain.kinds import Conflict
from yukkai_tray.domain.subjects import EventSubject

if TYPE_CHECKING:
    from yukkai_tray.analysis.context import Context


class DayActions(Base):
    """The verbs that only look."""

    def day(self, day: date) -> Day:
        """Today and tomorrow come from the last cycle. Other days are read from the sources."""
        from yukkai_tray.loop import reminders

        ringing = reminders.between(self.store, day, day, *self.present())
        return self._from_sources(day)._replace(reminders=ringing)

    def _from_sources(self, day: date) -> Day:
        from yukkai_tray.loop.gathering import tasks_until

        (now, zone), values = self.present(), self.store.values
        analysed = values.last_analysis.get()
        if analysed and 0 <= (day - day_of(analysed, zone)).days <= 1:
            return lay_out(day, values.events.get(), values.tasks.get(), self.settings(), now, zone)
        context = self.look_at(Window(day, day + timedelta(days=1)))
        # Only a cycle reads the notes, so a meeting has their quotes from the last one.
        prepared = {(it.uid, it.start): it.related for it in values.events.get() if it.related}
        events = [
            replace(it, related=prepared.get((it.uid, it.start), it.related))
            for it in (timed.subject for timed in context.events)
        ]
        events += [it.subject for it in context.all_events if it.subject.nature == "others"]
        return lay_out(day, events, tasks_until(day, context), context.settings, now, zone)

    def other_times(self, conflict: Conflict) -> tuple[EventSubject, list[Span]]:
        """The one that is easier to move, and the nearest free times for it."""
        from yukkai_tray.analysis.moving import easier_to_move, free_times

        event, (now, zone) = easier_to_move(conflict), self.present()
        day = day_of(event.start, zone)
        context = self.look_at(Window(day - timedelta(days=3), day + timedelta(days=8)))
        return event, free_times(event, context.slots, context.settings, now, zone)

    def look_at(self, days: Window, only: SourceKind | None = None) -> "Context":
        """What a cycle would make of those days, less the notes. Nothing is stored."""
        from yukkai_tray.analysis.recall import nothing
        from yukkai_tray.loop.gathering import context_of

        now, zone = self.present()
        sources = [source for source in self.store.sources.all() if only in (None, source.kind)]
        readings = self.reader().read_all([source.scope for source in sources], days, keep=True)
        return context_of(
            self.store, dict(zip(sources, readings, strict=True)), nothing(days.start), now, zone
        )
