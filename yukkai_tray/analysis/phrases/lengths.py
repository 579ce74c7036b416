"""The ways of naming a length of time, and of repeating."""

import re
from datetime import timedelta

from yukkai_tray.analysis.phrases.days import months_on, one
from yukkai_tray.analysis.phrases.forms import TH, WEEKDAY, Days, Hour, Meaning, Seen, form
from yukkai_tray.base.calendar_names import WEEKDAYS, weekday_number

_AMOUNTS = {"half an": 0.5, "half a": 0.5, "a half": 0.5, "half": 0.5, "a quarter of an": 0.25}
_AMOUNTS |= {"a couple of": 2, "a couple": 2, "a few": 3, "an": 1, "a": 1}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800, "f": 1_209_600}
_UNIT = "seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|fortnight|months?|years?"
_ONE = (
    rf"(?:(?:\d{{1,5}}(?:\.\d+)?|{'|'.join(_AMOUNTS)})(?: and a half| more)?[ -]?(?:{_UNIT})|\d{{1,4}} ?[mh])"
)
_LENGTH = rf"(?P<length>{_ONE}(?:,? ?(?:and )?{_ONE})?(?: and a half|(?<=h)\d\d)?)"
_BEFORE = "before(?:hand)?|ahead(?: of(?: time)?)?|prior(?: to)?|in advance(?: of)?|early|earlier|sooner"
_FREQUENCIES = {"m": "MINUTELY", "h": "HOURLY", "d": "DAILY", "w": "WEEKLY", "mo": "MONTHLY", "y": "YEARLY"}
_EVERY = "(?:repeat(?:ing|s|ed)? |recurring )?(?:every|each) (?:single )?"
_MONTHLY = "(?:of |in )?(?:(?:every|each) month|monthly)"
_LONGEST = timedelta(days=36_600)
CODES = [day[:2].upper() for day in WEEKDAYS]
"""The weekdays in an RRULE."""


def _length(seen: Seen, text: str = "") -> timedelta:
    text, today, total = text or seen.match["length"], seen.today, 0.0
    pieces = (
        rf"(\d+(?:\.\d+)?|{'|'.join(_AMOUNTS)})( and a half)?(?: more)?[ -]?({_UNIT}|[mh]|$)( and a half$)?"
    )
    for amount, half, unit, last_half in re.findall(pieces, text):
        count = (_AMOUNTS.get(amount) or float(amount)) + 0.5 * bool(half or last_half)
        if unit.startswith(("mo", "y")):
            total += (months_on(today, round(count * (12 if unit[0] == "y" else 1))) - today).total_seconds()
        else:
            total += count * _SECONDS[unit[:1] or "m"]
    if not 1 <= total <= _LONGEST.total_seconds():
        raise ValueError(text)
    return timedelta(seconds=round(total))


@form(rf"(?:about |another )?{_LENGTH}(?: (?P<later>from now|later)|'?s?'? time)?(?! ago| of\b)")
def length(seen: Seen) -> Meaning:
    span = _length(seen)
    if not (seen.match["later"] or seen.lead in ("in", "within", "after")):
        return Meaning(length=span)
    if span.seconds or re.search(
        "sec|min|h(?!alf|s?$)|\\d ?[mh]$|\\dh", re.sub("month|fortnight", "", seen.match["length"])
    ):
        return Meaning(delay=span)
    return one(seen.today + span)._replace(length=span)


@form(rf"(?:the )?(?:next|coming|following) (?:{_LENGTH}|(?:few|couple(?: of)?) (?P<few>{_UNIT}))")
@form("(?<=for |ver )the (?:next|coming) (?P<unit>hour|week|month|year)")
def length_from_now(seen: Seen) -> Meaning:
    found = seen.match.groupdict()
    span = _length(
        seen, found.get("length") or (f"3 {it}" if (it := found.get("few")) else f"1 {found['unit']}")
    )
    return Meaning(Days(seen.today, seen.today + span) if span.days else None, length=span)


@form(r"(?:5|10|15|20|25|30|40|45)(?=$|[,.!](?!\d)| to )", "^in")
def minutes(seen: Seen) -> Meaning:
    return Meaning(delay=timedelta(minutes=int(seen.match[0])))


@form(rf"{_LENGTH} (?:{_BEFORE})|(?:the |a )(?P<eve>day|night|evening|week) (?:before|prior to)")
def before(seen: Seen) -> Meaning:
    if eve := seen.match["eve"]:
        return Meaning(before=timedelta(days=7 if eve == "week" else 1), part=eve * (eve[0] in "ne"))
    return Meaning(before=_length(seen))


def _rule(unit: str, interval: int = 1, more: str = "") -> Meaning:
    frequency = "SECONDLY" if unit[0] == "s" else _FREQUENCIES["mo" if unit[:2] == "mo" else unit[0]]
    parts = [f"FREQ={frequency}", f"INTERVAL={interval}" * (interval != 1), more]
    return Meaning(repeats=";".join(filter(None, parts)))


def _interval(text: str | None) -> int:
    interval = int(text) if text and text.isdigit() else 2 if text else 1
    if not 0 < interval < 10_000:
        raise ValueError(text)
    return interval


@form(rf"{_EVERY}(?:(?P<count>\d+|other|second|half(?: an)?) ?)?(?P<unit>{_UNIT})")
@form(rf"(?:once (?:an?|per|every)|1 time (?:a|per)) (?P<count>)(?P<unit>{_UNIT})")
@form("(?:on an? |repeat(?:ing|s)? )?(?P<count>bi[- ]?)?(?P<unit>(?:hour|dai|week|month|year)ly)(?: basis)?")
@form("all(?: of)?(?= (?:this|next) week\\b)(?P<count>)(?P<unit>)")
def every(seen: Seen) -> Meaning:
    count, unit = seen.match["count"], seen.match["unit"] or "day"
    if count and count.startswith("half"):
        return _rule("minute", 30) if unit[0] == "h" else Meaning(fault="is no repeat that I know")
    return _rule("week", 2) if unit == "fortnight" else _rule(unit, _interval(count))


@form(f"(?:the )?(?:start|top|beginning) of {_EVERY}hour|(?:{_EVERY}hour|hourly) on the hour")
def on_the_hour(_: Seen) -> Meaning:
    return _rule("hour")._replace(hour=Hour(0))


@form("annually|fortnightly|quarterly|nightly")
def every_by_name(seen: Seen) -> Meaning:
    unit, count = {"a": ("year", 1), "f": ("week", 2), "q": ("month", 3), "n": ("day", 1)}[seen.match[0][0]]
    return _rule(unit, count)._replace(part="night" * (unit == "day"))


@form(r"(?:twice|\d+ times) (?:an?|per|each|every) (?:hour|day|week|month|year)|twice daily")
def so_many_times(_: Seen) -> Meaning:
    return Meaning(fault="does not say at which times")


@form(f"{_EVERY}(?P<part>morning|afternoon|evening|night)|(?:in the )?(?P<parts>morning|evening)s")
def every_part_of_day(seen: Seen) -> Meaning:
    return _rule("day")._replace(part=seen.match["part"] or seen.match["parts"])


_JOINED = rf"(?:(?:,? and|,|/|,? or)? ?{WEEKDAY}s?\b)*"
_THROUGH = "(?: through | to | ?[-–] ?)"


@form(rf"{_EVERY}(?:(?P<count>other) )?(?P<days>{WEEKDAY}s?\b{_JOINED})")
@form(rf"(?:all )?(?P<count>)(?P<days>(?:{'|'.join(WEEKDAYS)})(?:s\b|'s(?= at )){_JOINED})")
@form(rf"(?:{_EVERY})?(?P<count>)(?P<days>{WEEKDAY}s?{_THROUGH}{WEEKDAY}s?)")
@form(rf"(?:{_EVERY}|(?:all |the )?(?=\w+ ?\w*s\b))(?P<count>)(?P<days>(?:week|work|working) ?day|weekend)s?")
@form("(?P<count>)(?P<days>weekday|weekend)(?= (?:morning )?(?:alarm|reminder))")
def every_weekday(seen: Seen) -> Meaning:
    text = seen.match["days"]
    days = [weekday_number(name) for name in re.findall(rf"\b{WEEKDAY}(?=s?\b)", text)]
    if not days:
        days = [5, 6] if text == "weekend" else list(range(5))
    elif re.search(_THROUGH, text):
        days = [(days[0] + ahead) % 7 for ahead in range((days[1] - days[0]) % 7 + 1)]
    codes = ",".join(CODES[day] for day in sorted(set(days)))
    return _rule("week", _interval(seen.match["count"]), f"BYDAY={codes}")


@form(
    rf"""(?:{_EVERY})?(?P<count>)(?P<days>{WEEKDAY}{_JOINED}|weekday|weekend) (?P<part>morning|afternoon
    |evening|night)s"""
)
@form(f"(?:{_EVERY}(?=week ?night\\b)|(?=week ?nights))(?P<count>)(?P<days>week) ?(?P<part>night)s?")
def every_weekday_s_part(seen: Seen) -> Meaning:
    return every_weekday(seen)._replace(part=seen.match["part"])


@form(
    rf"""(?:except|but not|apart from)(?: for)?(?: on)?(?: the)? (?P<count>)(?P<days>{WEEKDAY}s?\b{_JOINED}
    |weekend)s?""",
    "on",
)
def all_days_except(seen: Seen) -> Meaning:
    left_out = every_weekday(seen).repeats.partition("BYDAY=")[2]
    return _rule("week", more=f"BYDAY={','.join(it for it in CODES if it not in left_out)}")


@form(rf"(?:the )?next (?P<times>[1-9]\d?) (?P<count>)(?P<days>{WEEKDAY})s")
def next_weekdays(seen: Seen) -> Meaning:
    return Meaning(repeats=f"{every_weekday(seen).repeats};COUNT={seen.match['times']}")


_NTH = rf"(?:(?P<nth>\d\d?){TH}|last|end)(?: (?P<name>{WEEKDAY})| day)?"


@form(rf"(?:the )?{_NTH} {_MONTHLY}|(?:the )?(?:start|beginning) {_MONTHLY}")
@form(rf"{_EVERY}{_NTH}(?: (?:of|in) (?:the|every|each) month|(?<!last)(?<!end))")
@form(rf"(?:{_EVERY}month|monthly) on the {_NTH}")
def every_month(seen: Seen) -> Meaning:
    nth = int(seen.match["nth"] or (1 if re.search("start|beginning", seen.match[0]) else -1))
    if not -1 <= nth <= (5 if seen.match["name"] else 31) or not nth:
        raise ValueError(nth)
    if name := seen.match["name"]:
        return _rule("month", more=f"BYDAY={nth}{CODES[weekday_number(name)]}")
    return _rule("month", more=on_day_of_month(nth))


def on_day_of_month(day: int) -> str:
    """As part of an RRULE. A month that is too short has it on its last day."""
    if day in (29, 30):
        return f"BYMONTHDAY={','.join(map(str, range(28, day + 1)))};BYSETPOS=-1"
    return f"BYMONTHDAY={-1 if day == 31 else day}"
