"""The shape of a day, from the outlook that the last cycle stored."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from yukkai_tray.base.clock import day_of, instant, next_midnight
from yukkai_tray.domain.reminders import Ringing
from yukkai_tray.domain.settings import Settings
from yukkai_tray.domain.subjects import EventSubject, TaskSubject

LONGEST_MEETING = timedelta(hours=4)
"""A longer event, such as a conference, does not make the user too busy to be told things."""
SHORTEST_FREE = timedelta(minutes=45)
EVENING = timedelta(hours=6)


class Span(NamedTuple):
    """A stretch of time."""

    start: datetime
    end: datetime


class Slot(NamedTuple):
    """A timed event."""

    start: datetime
    end: datetime
    subject: EventSubject


class Day(NamedTuple):
    """One day's events and tasks."""

    date: date
    work: Span
    all_day: list[EventSubject]
    slots: list[Slot]
    """Of every nature, other people's too."""
    conflicts: list[Span]
    free: list[Span]
    overdue: list[TaskSubject]
    """Only for today. The most recently due first."""
    due_today: list[TaskSubject]
    reminders: Sequence[Ringing] = ()
    """The user's own that are still to ring, each at its first time of the day. `Actions.day` adds them."""

    @property
    def appointments(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.subject.nature == "appointment"]


def slots_of(events: Iterable[EventSubject], zone: tzinfo) -> list[Slot]:
    slots = (
        Slot(instant(event.start, zone), instant(event.end, zone), event)
        for event in events
        if isinstance(event.start, datetime)
    )
    return sorted(slots, key=lambda slot: slot[:2])


def next_event(events: Iterable[EventSubject], now: datetime, zone: tzinfo) -> Slot | None:
    return next(
        (
            slot
            for slot in slots_of(events, zone)
            if slot.start > now and slot.subject.nature == "appointment"
        ),
        None,
    )


def busy_until(events: Iterable[EventSubject], now: datetime, zone: tzinfo) -> datetime | None:
    """The next break, if a meeting is under way. It looks half a day ahead."""
    soon = now + timedelta(hours=12)
    coming = (it for it in events if it.busy and now < instant(it.end, zone) <= soon)
    meetings = (slot for slot in slots_of(coming, zone) if slot.end - slot.start <= LONGEST_MEETING)
    return next((span.end for span in merged(meetings) if span.start <= now < span.end), None)


def focus_block(events: Iterable[EventSubject], now: datetime, zone: tzinfo) -> Slot | None:
    """The one that is under way."""
    blocks = slots_of((event for event in events if event.nature == "focus"), zone)
    return next((slot for slot in blocks if slot.start <= now < slot.end), None)


def lay_out(
    day: date,
    events: Sequence[EventSubject],
    tasks: Sequence[TaskSubject],
    settings: Settings,
    now: datetime,
    zone: tzinfo,
) -> Day:
    begin, end, work = instant(day, zone), next_midnight(day, zone), Span(*settings.work(day, zone))
    slots = [s for s in slots_of(events, zone) if s.start < end and (s.end > begin or s.start == begin)]
    dated = sorted(
        (
            (day_of(task.deadline, zone), instant(task.deadline, zone), task)
            for task in tasks
            if task.deadline
        ),
        key=lambda entry: (*entry[:2], not entry[2].urgent),
    )
    return Day(
        date=day,
        work=work,
        all_day=[it for it in events if not isinstance(it.start, datetime) and it.start <= day < it.end],
        slots=slots,
        conflicts=_conflicts([slot for slot in slots if slot.subject.busy and slot.end > slot.start]),
        free=free_spans(slots, now, work, SHORTEST_FREE),
        overdue=[task for due, _, task in reversed(dated) if due < day == day_of(now, zone)],
        due_today=[
            task for due, _, task in dated if day in (due, task.planned and day_of(task.planned, zone))
        ],
    )


def merged(spans: Iterable[Slot | Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(Span(span.start, span.end))
    return joined


def _conflicts(busy: Sequence[Slot]) -> list[Span]:
    overlaps: list[Span] = []
    taken_until: datetime | None = None
    for slot in busy:
        if taken_until and slot.start < taken_until:
            overlaps.append(Span(slot.start, min(slot.end, taken_until)))
        taken_until = max(slot.end, taken_until or slot.end)
    return merged(overlaps)


def free_spans(
    slots: Iterable[Slot], now: datetime, hours: tuple[datetime, datetime], shortest: timedelta
) -> list[Span]:
    """What is left of those hours, between the user's appointments and their own blocks."""
    busy = (slot for slot in slots if slot.subject.busy or slot.subject.nature in ("focus", "block"))
    opening, closing = hours
    cursor, free = max(opening, now.replace(second=0, microsecond=0)), []
    for span in (*merged(busy), Span(closing, closing)):
        if (until := min(span.start, closing)) - cursor >= shortest:
            free.append(Span(cursor, until))
        cursor = max(cursor, span.end)
    return free
