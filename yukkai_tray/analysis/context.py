"""All that the detectors may look at, the time included."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from yukkai_tray.alerts import Quote, Subject
from yukkai_tray.analysis.day import Slot
from yukkai_tray.analysis.video_links import video_link
from yukkai_tray.clock import When, day_of, instant
from yukkai_tray.memory.keeper import Remembered
from yukkai_tray.settings import Settings
from yukkai_tray.sources.files import CALENDAR_SUFFIXES
from yukkai_tray.sources.items import Event, Reading, SourceKind, Task
from yukkai_tray.store.outside import Feed, Trigger
from yukkai_tray.store.sources import Source
from yukkai_tray.store.tracks import Occasion, Track

NEWS_FOR = timedelta(days=2)
LOOKAHEAD = timedelta(hours=48)
"""How long before its time a finding is stored: twice the longest check interval."""


class Timed(NamedTuple):
    """An event that the user means to attend, placed in their zone."""

    event: Event
    start: datetime
    end: datetime
    subject: Subject

    @property
    def item(self) -> str:
        return f"event {self.event.uid} {identity(self.event.start)}"

    @property
    def all_day(self) -> bool:
        return not isinstance(self.event.start, datetime)


class Open(NamedTuple):
    """A task that is not done."""

    task: Task
    source: Source
    day: date | None
    """Of its deadline."""

    @property
    def deadline(self) -> When | None:
        return self.task.due or self.task.scheduled

    @property
    def item(self) -> str:
        return f"task {self.task.uid} {identity(self.deadline)}"

    @property
    def detail(self) -> dict[str, bool]:
        return {"scheduled": self.task.due is None, "recurring": self.task.recurring}

    @property
    def subject(self) -> Subject:
        task = self.task
        return Subject(task.uid, task.title, task.path, task.line, self.deadline and _fixed(self.deadline))


class News(NamedTuple):
    """A change in a calendar, or a watch that fired. All text, since it is stored as JSON."""

    change: str
    """`added`, `moved`, `removed` or `fired`."""
    title: str
    text: str
    """The event's start or, if it is all day, its date; or what the watch says."""
    path: str
    at: str


class History(NamedTuple):
    tracks: Mapping[str, Track] = {}
    occasions: Sequence[Occasion] = ()
    news: Sequence[News] = ()
    backlog_sizes: Mapping[date, int] = {}
    """How many tasks were overdue on each of the last days."""
    said: Sequence[str] = ()
    """The causes of the recent alerts whose subjects come in episodes."""


@dataclass
class Context:
    now: datetime
    zone: tzinfo
    settings: Settings
    readings: Mapping[Source, Reading]
    memory: Remembered
    feeds: Sequence[Feed]
    triggers: Sequence[Trigger]
    history: History = field(default_factory=History)
    failed: Sequence[str] = ()
    """The kinds of alert for which something that they need could not be gathered."""
    patience: timedelta = timedelta()
    """How long a source may be in trouble before that is worth saying."""
    reading_notes: bool = False
    """The model is at work. What it finds waits for the end, and so comes in one digest."""

    @property
    def today(self) -> date:
        return day_of(self.now, self.zone)

    @property
    def horizon(self) -> datetime:
        return self.now + LOOKAHEAD

    @cached_property
    def events(self) -> list[Timed]:
        """By start, without the declined ones, and each once however many calendars hold it."""
        own = set(self.settings.own_addresses)
        found: list[Timed] = []
        places: dict[tuple[object, ...], int] = {}
        for event in (event for reading in self.readings.values() for event in reading.events):
            if own.intersection(event.declined):
                continue
            start, end = instant(event.start, self.zone), instant(event.end, self.zone)
            keys = (event.uid, start), (event.title.casefold(), start, end)
            place = places.get(keys[0], places.get(keys[1], len(found)))
            places.update(dict.fromkeys(keys, place))
            if place == len(found):
                soon = end > self.now and start < self.horizon and isinstance(event.start, datetime)
                subject = _subject_of(event, self.memory.recall.related(event.title) if soon else ())
                found.append(Timed(event, start, end, subject))
            else:
                first = found[place]
                both = _merged(first.event, event)
                found[place] = first._replace(event=both, subject=_subject_of(both, first.subject.related))
        return sorted(found, key=lambda timed: (timed.start, timed.end, timed.event.uid))

    @cached_property
    def tasks(self) -> list[Open]:
        """The open tasks that have a date of any kind, each once."""
        found: dict[str, Open] = {}
        for source, reading in self.readings.items():
            for task in reading.tasks:
                if not task.done and (task.due or task.scheduled or task.reminders):
                    task = self._by_days(task)
                    deadline = task.due or task.scheduled
                    entry = Open(task, source, deadline and day_of(deadline, self.zone))
                    found.setdefault(entry.item, entry)
        return list(found.values())

    @cached_property
    def all_tasks(self) -> list[Task]:
        return [task for reading in self.readings.values() for task in reading.tasks]

    @cached_property
    def current_tasks(self) -> dict[str, Task]:
        """One for each uid. A recurring task leaves done copies behind, and the open one counts."""
        tasks = {task.uid: task for task in self.all_tasks}
        return tasks | {task.uid: task for task in self.all_tasks if not task.done}

    @cached_property
    def busy(self) -> list[Slot]:
        return [
            Slot(it.start, it.end, it.subject) for it in self.events if it.subject.busy and it.end > it.start
        ]

    @cached_property
    def news(self) -> list[News]:
        fired = [it for it in self.triggers if self.now - it.at < NEWS_FOR]
        return [
            *self.history.news,
            *(News("fired", it.title, it.text, "", it.at.isoformat()) for it in fired),
        ]

    def unread(self, *kinds: SourceKind) -> bool:
        """Whether a whole file or folder that may hold one of these kinds could not be read."""
        return any(
            # A folder of notes may have calendars in it.
            source.kind in kinds or each.path == source.path or each.path.lower().endswith(CALENDAR_SUFFIXES)
            for source, reading in self.readings.items()
            for each in reading.problems
            if each.uid is None
        )

    def known_since(self, added_at: datetime) -> date:
        """The day on which a source was added. A preview may be of a time before that."""
        return day_of(min(added_at, self.now), self.zone)

    def episode(self, subject: str) -> tuple[str, date]:
        """The cause and first day for something that lasts: those of its last telling, or new ones."""
        for cause in self.history.said:
            if (parts := cause.rpartition(" @"))[0] == subject:
                return cause, date.fromisoformat(parts[2])
        return f"{subject} @{self.today}", self.today

    def hidden(self, subjects: Iterable[Subject]) -> bool:
        """Whether one of them lies where nothing could be read, so that its absence proves nothing."""
        return any(
            subject.title in self.memory.unjudged
            or (subject.path, subject.uid) in self._unread_items
            or (bool(self._unread_paths) and self._under_unread_path(PurePath(subject.path)))
            for subject in subjects
        )

    def _by_days(self, task: Task) -> Task:
        """Taskwarrior and others write a whole day as its midnight, which is no time for an alarm."""
        days = {
            name: day_of(when, self.zone)
            for name, when in (("due", task.due), ("scheduled", task.scheduled))
            if isinstance(when, datetime) and when.tzinfo
            if instant(when, self.zone).astimezone(self.zone).time() == time()
        }
        return (
            task._replace(due=days.get("due", task.due), scheduled=days.get("scheduled", task.scheduled))
            if days
            else task
        )

    def _under_unread_path(self, path: PurePath) -> bool:
        return not self._unread_paths.isdisjoint(map(str, (path, *path.parents)))

    @cached_property
    def _unread_items(self) -> set[tuple[str, str | None]]:
        return {(each.path, each.uid) for reading in self.readings.values() for each in reading.problems}

    @cached_property
    def _unread_paths(self) -> set[str]:
        return {path for path, uid in self._unread_items if uid is None}


def identity(when: When | None) -> str:
    """One spelling for one time, whichever zone the file or the user is in."""
    return _fixed(when).isoformat() if when else "undated"


def _fixed(when: When) -> When:
    return instant(when, UTC) if isinstance(when, datetime) and when.tzinfo else when


def _merged(first: Event, copy: Event) -> Event:
    return first._replace(
        alarms=tuple(dict.fromkeys(first.alarms + copy.alarms)),
        busy=first.busy or copy.busy,
        critical=first.critical or copy.critical,
    )


def _subject_of(event: Event, related: tuple[Quote, ...]) -> Subject:
    timed = isinstance(event.start, datetime)
    start, end, link = _fixed(event.start), _fixed(event.end), video_link(event)
    return Subject(
        event.uid,
        event.title,
        event.path,
        None,
        start,
        end,
        event.location,
        link,
        event.busy and timed,
        related,
    )
