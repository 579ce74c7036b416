"""The ways of naming a time of day."""

import re

from yukkai_tray.analysis.phrases.days import one
from yukkai_tray.analysis.phrases.forms import WEEKDAY, Hour, Meaning, Seen, form

_HALF = r" ?[ap]m\b"
_NOON = "noon|midday|midnight"
_ANY = rf"(?:\d{{3,4}}|\d\d?(?:[:. ]\d\d)?)(?: oclock)?(?:{_HALF})?|{_NOON}"
# A bare number is an hour only where no noun follows that it could count.
_NO_COUNT = rf"""(?=$|[,;!?)]|[.:](?!\d)| -| (?:to|on|in|at|for|about|that|and|or|so|every|each|this|next
    |today|tomorrow|tonight|daily|please|sharp|ish|i|we|with|of (?!the)|remind|instead|from|until|because
    |onwards?|called|named|titled|labell?ed|weekdays?|morning|evening|{WEEKDAY}s?)\b)"""
_COUNTED = r"""(?![/%-]\d| ?%| (?:people|persons?|guests|percent|dollars|euros|pounds|degrees|miles|km|kg
    |times|\w+ (?:st|street|road|rd|ave|avenue|lane))\b)"""
_PART = "(?P<part>morning|afternoon|evening|night)"


def _hour(text: str) -> Hour:
    if named := re.search(_NOON, text):
        return Hour(0 if named[0] == "midnight" else 12)
    figures = "".join(re.findall(r"\d", text))
    hour, minute = (int(figures[:-2]), int(figures[-2:])) if len(figures) > 2 else (int(figures), 0)
    if hour > 24 or minute > 59:
        raise ValueError(text)
    if text.endswith(("am", "pm")) and hour <= 12:
        return Hour(hour % 12 + 12 * text.endswith("pm"), minute)
    return Hour(hour % 24, minute, sure=hour > 12 or figures[0] == "0")


@form(
    rf"""(?:\d{{3,4}}|\d\d?(?:[:. ]\d\d)?)(?:(?: oclock)?{_HALF}| oclock)
    |\d\d?:\d\d(?!:)|(?<!in )\d\d?h\d\d|(?:12 )?(?:{_NOON})"""
)
@form(rf"(?:\d{{3,4}}|\d\d?(?:[. ]\d\d)?)(?:ish)?\b{_COUNTED}", "^at")
@form(rf"(?:\d{{3}}|\d\d?(?:[. ]\d\d)?){_NO_COUNT}", "by|for|until|after|before")
def clock(seen: Seen) -> Meaning:
    part = re.compile(" in the (morning|afternoon|evening)").match(seen.match.string, seen.match.end())
    half = "" if not part or seen.match[0].endswith("m") else "am" if part[1] == "morning" else "pm"
    return Meaning(hour=_hour(seen.match[0] + half))


@form(
    rf"""(?:a )?(?P<minutes>half|quarter|(?:5|10|20|25|\d\d? minutes)) (?P<side>past|after|to)[ ]
    (?P<hour>\d\d?(?: oclock)?(?:{_HALF})?|{_NOON})(?![:.]\d)""",
    "at|by|for|until",
)
@form(rf"(?P<minutes>half)(?P<side>) (?P<hour>\d\d?(?:{_HALF})?)", "at|by|for|until")
def past_or_to(seen: Seen) -> Meaning:
    said, (hour, _, sure) = seen.match["minutes"], _hour(seen.match["hour"])
    minutes = {"half": 30, "quarter": 15}.get(said) or int(said.split()[0])
    hour, minute = divmod(hour * 60 + (-minutes if seen.match["side"] == "to" else minutes), 60)
    return Meaning(hour=Hour(hour % 24 if sure else hour or 12, minute, sure))


@form(rf"between (?P<from>{_ANY})(?: and | to | ?[-–] ?)(?P<to>{_ANY})")
@form(
    rf"(?P<from>{_ANY})(?: to | until | through | ?[-–] ?)(?P<to>{_ANY})(?![-/]\d)", "from|work|are|is|of|to"
)
@form(rf"(?<!at )(?P<from>{_ANY})(?: to | until | ?[-–] ?)(?P<to>\d\d?(?::\d\d)?{_HALF})")
def from_to(seen: Seen) -> Meaning:
    return Meaning(hour=_hour(seen.match["from"]), until=_hour(seen.match["to"]))


@form(rf"(?:first thing |early |late |later )?(?:in the|this|at|the(?= \w+ of )) {_PART}")
@form(rf"(?:early |late )?(?:the )?{_PART}", "during|until")
@form(f"(?<!good ){_PART}(?= alarm)")
def part_of_day(seen: Seen) -> Meaning:
    today = one(seen.today) if "this " in seen.match[0] else Meaning()
    return today._replace(part=seen.match["part"])


@form("(?<!i )(?P<half>[ap])m(?! i\\b)", "in")
def half_of_day(seen: Seen) -> Meaning:
    return Meaning(part="morning" if seen.match["half"] == "a" else "afternoon")


@form(rf"(?:{_ANY}) (?:[ecmp][sd]t|cest|cet|bst|gmt|utc|ist|(?:eastern|central|pacific)(?: time|$))")
def in_another_zone(_: Seen) -> Meaning:
    return Meaning(fault="names a time zone, and I go by this computer's clock")


@form("first thing|lunch ?time|eod|cob|close of business|(?:the )?end of (?:the )?(?:work ?)?day|bed ?time")
@form("lunch|work", "^after")
@form("lunch", "^at")
@form("bed", "^before")
def time_by_habit(seen: Seen) -> Meaning:
    words = seen.match[0]
    if words.startswith("lunch"):
        return Meaning(hour=Hour(13 if seen.lead == "after" else 12))
    return Meaning(part={"fir": "morning", "bed": "night"}.get(words[:3], "close"))
