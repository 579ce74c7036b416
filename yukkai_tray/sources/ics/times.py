"""Times and lengths as RFC 5545 means them."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from dateutil.tz import resolve_imaginary
from icalendar import vDate, vDatetime, vDuration

from yukkai_tray.clock import When

DAY = timedelta(days=1)


class Length(NamedTuple):
    """Days follow the wall clock across a clock change; hours and less do not."""

    days: timedelta = timedelta()
    exact: timedelta = timedelta()

    @classmethod
    def parse(cls, text: str) -> "Length":
        text = text.upper()
        days = text.partition("T")[0]
        nominal = vDuration.from_ical(days) if days[-1:] in ("D", "W") else timedelta()
        return cls(nominal, vDuration.from_ical(text) - nominal)

    @classmethod
    def between(cls, start: When, end: When) -> "Length":
        if not isinstance(start, datetime):
            return cls(days=wall(end) - wall(start))
        return cls(exact=moment(end) - moment(start))

    @property
    def roughly(self) -> timedelta:
        return self.days + self.exact

    def after(self, start: When) -> When:
        if not self.exact:
            return start + self.days
        later = moment(start + self.days) + self.exact
        return later.astimezone(zone) if (zone := getattr(start, "tzinfo", None)) else later


def parse_time(text: str) -> When:
    """A date, a naive time or a time in UTC. Dashes, colons and missing seconds are tolerated."""
    digits = text.strip().upper().replace("-", "").replace(":", "")
    day, _, clock = digits.removesuffix("Z").partition("T")
    if len(day) != 8 or len(clock) not in (0, 4, 6):
        raise ValueError(text)
    if not clock:
        parsed: date = vDate.from_ical(day)
        return parsed
    naive: datetime = vDatetime.from_ical(f"{day}T{clock:0<6}")
    return naive.replace(tzinfo=UTC) if digits.endswith("Z") else naive


def wall(when: When) -> datetime:
    """What the clock shows; for a day, at its start."""
    return when.replace(tzinfo=None) if isinstance(when, datetime) else datetime.combine(when, time())


def moment(when: When) -> datetime:
    """In UTC if it has a zone, else naive."""
    if not isinstance(when, datetime) or when.tzinfo is None:
        return wall(when)
    # A time that a clock change skips has the offset from before the change, in any kind of zone.
    real: datetime = resolve_imaginary(when)
    return real.astimezone(UTC)


def settled(when: When) -> When:
    """As items hold it: a day, a naive time, or UTC."""
    return moment(when) if isinstance(when, datetime) else when


def shifted(when: datetime, by: timedelta) -> datetime:
    """Stops short of the ends of the calendar instead of overflowing."""
    margin = 7 * DAY
    return when + max(min(by, datetime.max - margin - when), datetime.min + margin - when)
