"""What a typed text can ask for. Nothing here has been checked against the user's data yet."""

from datetime import date, datetime, timedelta
from typing import Any, Literal

from msgspec import Struct

from yukkai_tray.analysis.phrases import Days, Hour

Topic = Literal[
    "help",
    "thanks",
    "agenda",
    "next",
    "last",
    "away",
    "clashes",
    "prepare",
    "free",
    "tasks",
    "overdue",
    "reminders",
    "owed",
    "awaited",
    "why",
    "rules",
    "alerts",
    "search",
]
Limit = Literal["", "calendar", "tasks", "watch", "others", "rule"]


class Part(Struct, frozen=True, tag=True, omit_defaults=True):
    """A request or a piece of one. It is stored while Yukkai waits for an answer about it."""


class Wanted(Part, frozen=True):
    """All that a text says about when."""

    days: tuple[Days, ...] = ()
    hours: tuple[Hour, ...] = ()
    until: Hour | None = None
    part: str = ""
    delay: timedelta | None = None
    repeats: str = ""
    last_day: date | None = None
    lasts: timedelta | None = None
    """For how long it repeats, if that is less than a day."""
    before: timedelta | None = None
    event: str | None = None
    """The words for the event that it comes before."""
    also: "Wanted | None" = None
    """The second half of "at 7 on weekdays and at 9 on weekends"."""
    fault: str = ""
    """A sentence on what was wrong with it."""

    def __bool__(self) -> bool:
        return self != Wanted()


class Remind(Part, frozen=True):
    """Set a reminder."""

    title: str
    when: Wanted = Wanted()
    kind: Literal["Reminder", "Alarm", "Timer", "Wake up"] = "Reminder"
    """Its title if it has no other."""


class Change(Part, frozen=True):
    """Remove, move or rename reminders: those with these words at that time, or else the last one named."""

    words: str = ""
    when: Wanted = Wanted()
    to: Wanted | None = None
    shift: timedelta | None = None
    title: str = ""
    every: bool = False
    it: bool = False
    sure: bool = True
    """Whether the text says that it is a reminder that is meant."""
    ids: tuple[int, ...] = ()
    """The ones that fit, once they have been looked up."""

    @property
    def removes(self) -> bool:
        return self.to is None and not self.shift and not self.title


class Snooze(Part, frozen=True):
    """Put off the reminder that has just rung."""

    until: datetime | None


class TakeBack(Part, frozen=True):
    """Undo the last action."""


class Ask(Part, frozen=True):
    """A question."""

    topic: Topic
    words: str = ""
    when: Wanted = Wanted()
    length: timedelta | None = None
    sure: bool = True
    """False for one that is about the user's own data only if something there fits."""


class NewRule(Part, frozen=True):
    """Make a standing rule, or end one."""

    effect: Literal["mute", "unmute", "end", "lead", "block", "mine", "others"]
    words: str
    calendar: bool = False
    minutes: int = 0
    sure: bool = True
    """False where the words need not be about events at all, as in "mute the speakers"."""
    reminding: bool = False
    """Whether it may mean one of Yukkai's own reminders, as "stop reminding me" may."""


class Configure(Part, frozen=True):
    """Change settings, or the style."""

    changes: dict[str, Any]


class Quiet(Part, frozen=True):
    """Hold alerts back until then. With no time, Yukkai asks."""

    until: datetime | None = None


class Remember(Part, frozen=True):
    """Keep a memory."""

    text: str


class Unknown(Part, frozen=True):
    """Something that Yukkai can't do, or is not sure enough of."""

    limit: Limit = ""
    offer: Remind | Remember | Quiet | None = None
    """What it could do instead, if the user says yes."""


Request = Remind | Change | Snooze | TakeBack | Ask | NewRule | Configure | Quiet | Remember | Unknown
