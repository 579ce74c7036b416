"""The reminders that Yukkai keeps itself."""

from datetime import datetime, time
from typing import NamedTuple

from msgspec import Struct

from yukkai_tray.base.clock import When

ITEM_PREFIX = "reminder "
"""Begins the item of an alert that one of these raised."""
MAX_REMINDERS = 5000
MAX_TEXT = 2000
"""Characters of a title, and of anything that is told to Yukkai."""


class Anchor(Struct, frozen=True, omit_defaults=True):
    """The event that a reminder comes before, and moves with."""

    uid: str
    title: str
    path: str
    start: When
    occurrence: When
    """The start that its series gives it, which stays when this one occurrence is moved."""
    minutes: int
    at: time | None = None
    """The time of day, where `minutes` only tells the day."""


class Schedule(Struct, frozen=True, omit_defaults=True):
    """When a reminder rings. A time with no zone follows the wall clock."""

    start: When
    """The first time."""
    repeats: str = ""
    """An RRULE."""
    event: Anchor | None = None
    due: When | None = None
    """The first time that has not rung yet."""


class Reminder(NamedTuple):
    """A title with a schedule."""

    id: int
    title: str
    schedule: Schedule
    next_at: datetime | None
    """The schedule's `due`, where the user is now. None once it has rung for the last time."""

    @property
    def item(self) -> str:
        """What its alerts have in common."""
        return f"{ITEM_PREFIX}{self.id}"


class Ringing(NamedTuple):
    """One time at which a reminder rings."""

    at: datetime
    reminder: Reminder
