"""Quiet hours and working hours."""

import re
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from yukkai_tray.base.clock import day_of, instant

OFF = "off"
_OWN_ALARM_REACH = timedelta(hours=12)
_SPELLING = re.compile(r"([01]?\d|2[0-3])[:.]([0-5]\d)\s*[-–]\s*([01]?\d|2[0-3])[:.]([0-5]\d)")


class DailyHours(NamedTuple):
    """The same stretch of each day, by the wall clock."""

    start: time
    end: time
    """Exclusive, and on the next day when it is before `start`."""

    @classmethod
    @lru_cache(maxsize=16)
    def parse(cls, text: str) -> "DailyHours | None":
        """Read `HH:MM-HH:MM`. Anything else, `off` among it, gives None."""
        if not (match := _SPELLING.fullmatch(text.strip().replace("24:00", "00:00"))):
            return None
        hour, minute, end_hour, end_minute = map(int, match.groups())
        hours = cls(time(hour, minute), time(end_hour, end_minute))
        return hours if hours.start != hours.end else None

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"

    @lru_cache(maxsize=64)  # noqa: B019
    def beginning_on(self, day: date, zone: tzinfo) -> tuple[datetime, datetime]:
        last_day = day + timedelta(days=self.end < self.start)
        start, end = datetime.combine(day, self.start), datetime.combine(last_day, self.end)
        return instant(start, zone), instant(end, zone)

    def around(
        self, moment: datetime, zone: tzinfo, margin: timedelta = timedelta()
    ) -> tuple[datetime, datetime] | None:
        """The quiet stretch that holds `moment`, or that ended less than `margin` before it."""
        today = day_of(moment, zone)
        for days_back in range(3):
            start, end = self.beginning_on(today - timedelta(days=days_back), zone)
            if start <= moment < end + margin:
                return start, end
        return None


def passes_quiet_hours(rings_at: datetime, due_at: datetime | None) -> bool:
    """Whether the user's own alarm does: it is for something with a time, less than 12 hours away."""
    return due_at is not None and abs(due_at - rings_at) < _OWN_ALARM_REACH
