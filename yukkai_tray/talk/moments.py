"""From what a text says about when, to the times that it means now."""

import re
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Hour
from yukkai_tray.analysis.phrases.lengths import CODES, on_day_of_month
from yukkai_tray.base.clock import instant
from yukkai_tray.domain.settings import Settings
from yukkai_tray.talk.requests import Wanted

SOON = timedelta(minutes=30)
_DAY = timedelta(days=1)
_USUAL = {"afternoon": 15, "evening": 18, "night": 20}
_PARTS = {
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (17, 24),
    "close": (15, 24),
}
_EARLY = re.compile(r"\b(?:wake|get up|breakfast|morning)\b", re.IGNORECASE)
_LATE = re.compile(
    r"\b(?:dinner|supper|party|drinks|bed|bedtime|movie|concert|evening|night)\b", re.IGNORECASE
)


class Now(NamedTuple):
    """The moment, the place and the settings from which a text is read."""

    moment: datetime
    zone: tzinfo
    settings: Settings

    @property
    def wall(self) -> datetime:
        return self.moment.astimezone(self.zone).replace(tzinfo=None, microsecond=0)

    @property
    def today(self) -> date:
        return self.wall.date()


def starts(wanted: Wanted, now: Now, title: str = "") -> list[tuple[datetime, str]]:
    """Each first time with its RRULE. A time with no zone follows the wall clock. One may be past."""
    if wanted.also:
        return starts(replace(wanted, also=None), now, title) + starts(wanted.also, now, title)
    if wanted.repeats:
        return [_repeating(wanted, hour, now, title) for hour in wanted.hours or [None]]
    if wanted.delay:
        return [(now.moment.replace(microsecond=0) + wanted.delay, "")]
    days: list[date | None] = [it.first for it in wanted.days]
    return [
        (_once(day, hour, wanted, now, title), "")
        for day in days or [None]
        for hour in wanted.hours or [None]
    ]


def times_of(hour: Hour | None, part: str, now: Now, title: str = "") -> list[time]:
    """The likelier first. The other counts only if that one has passed today."""
    if hour is None:
        close = now.settings.work(now.today, now.zone)[1].astimezone(now.zone).time()
        return [close if part == "close" else time(_USUAL.get(part, now.settings.morning_hour))]
    am, pm = (time(hour.hour % 12 + half, hour.minute) for half in (0, 12))
    if hour.sure:
        return [time(hour.hour, hour.minute)]
    if part == "night" and am.hour < 5:
        return [am]
    if part or hour.hour == 12:
        return [am if part == "morning" else pm]
    if _EARLY.search(title) or _LATE.search(title):
        return [am if _EARLY.search(title) else pm]
    return [am, pm] if hour.hour >= (4 if title == "Alarm" else 7) else [pm]


def hours_of(wanted: Wanted, now: Now) -> tuple[time, time] | None:
    """The stretch of a day that it names. Its end may be `time.max`, or before its start."""
    if not wanted.hours:
        first, last = _PARTS.get(wanted.part, (0, 0))
        return (time(first), time(last) if last < 24 else time.max) if wanted.part else None
    start = times_of(wanted.hours[0], wanted.part, now)[0]
    if not (until := wanted.until):
        return start, start
    ends = (
        [time(until.hour, until.minute)]
        if until.sure
        else [time(until.hour % 12 + it, until.minute) for it in (0, 12)]
    )
    if not wanted.hours[0].sure and until.sure and start > ends[0] and start.hour >= 12:
        start = start.replace(hour=start.hour - 12)
    return start, next((end for end in ends if end > start), ends[0])


def _once(day: date | None, hour: Hour | None, wanted: Wanted, now: Now, title: str) -> datetime:
    times, wall = times_of(hour, wanted.part, now, title), now.wall
    if day and wanted.part == "night" and times[0].hour < 5 and not (day == now.today and wall.hour < 5):
        day += _DAY
    if day and day != now.today:
        return datetime.combine(day, times[0])
    if later := [at for it in times if (at := datetime.combine(now.today, it)) > wall]:
        return later[0]
    if day and not hour:
        soon = min(wall + SOON, max(wall + SOON / 6, datetime.combine(day, time(23, 55))))
        return soon.replace(second=0, minute=soon.minute - soon.minute % 5)
    return datetime.combine(now.today + _DAY, times[0])


def _repeating(wanted: Wanted, hour: Hour | None, now: Now, title: str) -> tuple[datetime, str]:
    rule, days = wanted.repeats, [it.first for it in wanted.days]
    start = datetime.combine(min(days, default=now.today), times_of(hour, wanted.part, now, title)[0])
    step = int(it[1]) if (it := re.search(r"INTERVAL=(\d+)", rule)) else 1
    if frequent := re.search("HOURLY|MINUTELY|SECONDLY", rule):
        if wanted.until and hour and (window := hours_of(wanted, now)):
            hourly = frequent[0] == "HOURLY"
            length = max(1, (window[1].hour - window[0].hour) % 24 + hourly)
            hours = range(window[0].hour, window[0].hour + length)
            rule = re.sub(r"HOURLY(;INTERVAL=\d+)?", "DAILY", rule)
            rule += f";BYHOUR={','.join(str(it % 24) for it in hours[:: max(step, 1) if hourly else 1])}"
        elif wanted.until or wanted.lasts:
            end = _once(min(days, default=None), wanted.until, wanted, now, title)
            end = (start if hour else now.wall) + wanted.lasts if wanted.lasts else end
            rule += f";UNTIL={instant(end, now.zone):%Y%m%dT%H%M%SZ}"
        if not hour and start.date() == now.today:
            start = now.wall.replace(second=0) + timedelta(
                minutes=step * (60 if frequent[0] == "HOURLY" else 1)
            )
    elif "BY" not in rule:
        if start <= now.wall and not days:
            start += _DAY
        if "WEEKLY" in rule:
            rule += (
                f";BYDAY={','.join(CODES[it] for it in sorted({day.weekday() for day in days or [start]}))}"
            )
        elif "MONTHLY" in rule:
            rule += f";{on_day_of_month(start.day)}"
    elif "WEEKLY;INTERVAL" in rule:
        # "Every other Monday" begins with the coming one.
        while CODES[start.weekday()] not in rule.partition("BYDAY=")[2] or start <= now.wall:
            start += _DAY
    if wanted.last_day and "UNTIL" not in rule:
        rule += (
            f";UNTIL={instant(datetime.combine(wanted.last_day, time(23, 59, 59)), now.zone):%Y%m%dT%H%M%SZ}"
        )
    return start, rule
