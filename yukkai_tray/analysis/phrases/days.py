"""The ways of naming a day, or a run of days."""

import calendar
import locale
import time
from datetime import date, timedelta

from yukkai_tray.analysis.phrases.forms import TH, WEEKDAY, Days, Meaning, Seen, form
from yukkai_tray.base.calendar_names import MONTH_PATTERN, MONTHS, WEEKDAYS, month_number, weekday_number

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_MONTH = rf"(?P<month>{MONTH_PATTERN})\b"
_NAMED = rf"(?:(?:this |next )?{WEEKDAY},? )?(?:the )?"
_YEAR = r"(?:,? (?:of )?(?P<year>20 ?\d\d(?! ?[ap]m)|next year|this year))?"
_NO_HOUR = r"(?! ?(?:[ap]m|oclock)\b|[:.]\d)"
_NEAR = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_FEASTS = {
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "new years eve": (12, 31),
    "new years": (1, 1),
    "valentines": (2, 14),
    "halloween": (10, 31),
}
_STEPS = {"last": -1, "next": 1}


def one(day: date) -> Meaning:
    return Meaning(Days(day, day))


def months_on(day: date, months: int) -> date:
    """The same day of that month, or its last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _whole_month(day: date) -> Days:
    return Days(day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1]))


def _dated(seen: Seen, month: int, day: int, year: str | None = None) -> date:
    today = seen.today
    if year:
        named = {"this year": today.year, "next year": today.year + 1}
        return date(named.get(year) or 2000 + int(year[-2:]), month, day)
    if seen.sense == "note":
        # A month up to three back is a deadline already missed.
        return date(months_on(today, (month - today.month + 3) % 12 - 3).year, month, day)
    if seen.sense == "back":
        return date(today.year - ((month, day) > (today.month, today.day)), month, day)
    year_ = today.year + ((month, day) < (today.month, today.day))
    return date(year_ + -year_ % 4 * ((month, day) == (2, 29)), month, day)


@form(r"\d{4}-\d\d-\d\d")
def iso(seen: Seen) -> Meaning:
    return one(date.fromisoformat(seen.match[0]))


@form(
    rf"{_NAMED}(\d\d?)(?:/(\d\d?)(?:/(20\d\d|\d\d))?|\.(\d\d?)\.(20\d\d))(?!/)", "on|by|for|before|until|due"
)
def figures(seen: Seen) -> Meaning:
    """With dots the day is first. With slashes the locale decides, if both readings are dates."""
    day, month, *year = (int(it) for it in seen.match.groups() if it)
    if "/" in seen.match[0] and day != month and day <= len(MONTHS):
        if month <= len(MONTHS) and locale.setlocale(locale.LC_TIME).partition(".")[0] in {"C", "POSIX"}:
            return Meaning(fault="could have its day first or its month")
        written = time.strftime("%x", date(2033, 11, 22).timetuple())
        if month > len(MONTHS) or written.find("11") < written.find("22"):
            day, month = month, day
    return one(_dated(seen, month, day, f"{year[0]:02}" if year else None))


@form(rf"{_NAMED}(?P<day>\d\d?){TH}?\.? (?:day )?(?:of )?{_MONTH}(?! \d\d?{TH}?\b{_NO_HOUR}(?! \d)){_YEAR}")
@form(rf"{_NAMED}{_MONTH}\.? (?:the )?(?P<day>\d\d?){TH}?\b{_NO_HOUR}{_YEAR}")
@form(rf"(?:the )?(?P<day>\d\d?){TH}(?=(?:(?:,|,? and) (?:the )?\d\d?{TH}){{1,9}} (?:of )?{_MONTH}{_YEAR})")
def day_and_month(seen: Seen) -> Meaning:
    match = seen.match
    return one(_dated(seen, month_number(match["month"]), int(match["day"]), match["year"]))


@form(
    rf"""{_NAMED}(?P<day>\d\d?){TH}(?: (?:of )?(?P<which>this|next|the) month)?
    (?! (?:floor|draft|round|quarter|class|part|page|grade|birthday|anniversary
    |street|st|ave|avenue|time)\b)""",
    "on|by|for|before|until|due|from|after",
)
def ordinal(seen: Seen) -> Meaning:
    day, today = int(seen.match["day"]), seen.today
    if seen.match["which"] == "next":
        return one(months_on(today, 1).replace(day=day))
    step = -1 if seen.sense == "back" else 1
    months = (_whole_month(months_on(today, step * ahead)) for ahead in range(3))
    fitting = [first.replace(day=day) for first, last in months if day <= last.day] or [
        today.replace(day=day)
    ]
    return one(next(it for it in fitting if (it - today).days * step >= 0))


@form(rf"the (?P<day>\d\d?){TH}(?P<which>)(?=$|[,.;!?]| to | at )")
@form(r"(?<=on )the (?P<day>\d\d?)(?P<which>)(?=$|[,.;!?](?!\d)| (?:to|at|about|that|for|\d+ \w+ before) ?)")
def ordinal_alone(seen: Seen) -> Meaning:
    return ordinal(seen)


def _weekday(seen: Seen, name: str, which: str) -> date:
    today, number = seen.today, weekday_number(name)
    this_week = today + _DAY * (number - today.weekday())
    if "week" in which or (which == "next" and seen.sense == "note"):
        return this_week + _WEEK * _STEPS.get(which.split()[0], 0)
    if which == "last" or seen.sense == "back":
        return this_week - _WEEK * (this_week >= today)
    return this_week + _WEEK * (this_week < today or (this_week == today and which != "this"))


_WHICH = r"(?:(?:the )?(?P<which>(?:this|next|last) week|this|next|last|coming|upcoming),? (?:on |coming )?)?"
_OF_WEEK = r"(?: (?:of )?(?P<week>(?:this|next|last) week|after next))?"


@form(rf"{_WHICH}(?P<name>{'|'.join(WEEKDAYS)}){_OF_WEEK}")
def weekday(seen: Seen) -> Meaning:
    name, week, which = seen.match.group("name", "week", "which")
    if week == "after next":
        return one(_weekday(seen, name, "") + _WEEK)
    return one(_weekday(seen, name, week or which or ""))


@form(rf"{_WHICH}(?P<name>{WEEKDAY}){_OF_WEEK}", "on|by|before|until|due|for")
def short_weekday(seen: Seen) -> Meaning:
    return weekday(seen)


@form(rf"(?:later )?(?:(?:the )?day (?P<beyond>after|before) )?(?P<word>{'|'.join(_NEAR)})")
def near(seen: Seen) -> Meaning:
    word = seen.match["word"]
    ahead = _NEAR[word] + {"after": 1, "before": -1, None: 0}[seen.match["beyond"]]
    return one(seen.today + _DAY * ahead)._replace(part="night" * word.endswith("night"))


@form(
    rf"""(?:(?P<count>\d+|an?) )(?P<unit>day|week)s? (?:from|after|on) (?:this |next )?
    (?P<from>today|tomorrow|{"|".join(WEEKDAYS)})"""
)
def counted_from(seen: Seen) -> Meaning:
    count, unit, start = seen.match.group("count", "unit", "from")
    day = seen.today + _DAY * _NEAR[start] if start in _NEAR else _weekday(seen, start, "")
    return one(day + (int(count) if count.isdigit() else 1) * (_WEEK if unit == "week" else _DAY))


@form(
    rf"""(?:(?:the )?(?P<edge>end|start|beginning|rest|last day) of (?:the )?)
    (?:(?P<which>this|next) )?(?:(?P<unit>week|month|year)|{_MONTH})"""
)
@form(
    r"""(?:later )?(?:the )?(?!(?:(?<=for the )|(?<=over the ))(?:next|coming) (?!weekend))
    (?P<which>this|next|last|current|coming) (?P<unit>weekend|week|month|year)"""
)
@form(r"(?:over )?the (?P<unit>weekend|week|month)(?: ahead)?", "on|by|for|at|before|until|during")
@form(r"eo(?P<unit>[wm])")
def span(seen: Seen) -> Meaning:
    found, today = seen.match.groupdict(), seen.today
    step, unit = _STEPS.get(found.get("which") or "", 0), found["unit"]
    monday = today - _DAY * today.weekday() + _WEEK * step
    if found.get("month"):
        days = _month(seen)
    elif unit in ("month", "m"):
        days = _whole_month(months_on(today, step))
    elif unit == "year":
        days = Days(date(today.year + step, 1, 1), date(today.year + step, 12, 31))
    else:
        days = Days(monday + _DAY * 5 * (unit == "weekend"), monday + _DAY * 6)
    edge = "end" if unit in ("w", "m") else found.get("edge")
    if edge in ("end", "last day"):
        friday = monday + _DAY * 4
        return one(friday + _WEEK * (friday < today) if unit in ("week", "w") else days.last)
    if edge in ("start", "beginning"):
        following = days.last + _DAY
        return one(days.first if days.first >= today else following)
    return Meaning(days if step < 0 or seen.sense == "back" else Days(max(today, days.first), days.last))


def _month(seen: Seen) -> Days:
    month = month_number(seen.match["month"])
    return _whole_month(seen.today if month == seen.today.month else _dated(seen, month, 1))


@form(f"(?P<month>{'|'.join(MONTHS)})", "^in|for|before|until|during")
@form(f"(?P<which>this|next|last) (?P<month>{'|'.join(MONTHS)})(?! \\w)")
def month(seen: Seen) -> Meaning:
    return Meaning(_month(seen._replace(sense="back") if seen.match[0].startswith("last") else seen))


@form(rf"(?:the )?(?:(?P<nth>[1-4]){TH}|last) (?P<name>{WEEKDAY}) (?:in|of) {_MONTH}")
def weekday_of_month(seen: Seen) -> Meaning:
    first, last = _month(seen)
    if nth := seen.match["nth"]:
        first += _WEEK * (int(nth) - 1)
    else:
        first = last - _DAY * 6
    return one(first + _DAY * ((weekday_number(seen.match["name"]) - first.weekday()) % 7))


@form(
    "(?P<name>christmas(?: eve)?|new year'?s(?: eve)?|valentine'?s|halloween)(?: day)?", "^on|by|until|before"
)
def feast(seen: Seen) -> Meaning:
    return one(_dated(seen, *_FEASTS[seen.match["name"].replace("'", "")]))
