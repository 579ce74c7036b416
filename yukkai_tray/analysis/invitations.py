"""What a meeting's invitation asks for, and whether its only other person is away."""

import re
from collections.abc import Sequence
from datetime import tzinfo
from functools import lru_cache

from yukkai_tray.analysis.events import Timed
from yukkai_tray.analysis.nature import says_away
from yukkai_tray.analysis.people import People, Someone
from yukkai_tray.analysis.whose import name_words
from yukkai_tray.base.clock import day_of
from yukkai_tray.domain.subjects import Absence, Quote

_MOST_REQUESTS = 2
_CHARACTERS = 2000
# What a conferencing program adds begins with a rule.
_FOOTER = re.compile(r"_{10}|-::~|─{5}|\.{20}|={10}")
_BREAK = re.compile(r"(?i:<(?:br|/?p|/?li|/?div)\b[^<>]*>)|\n|(?<=[^\W_]{3}[.!?])\s+")
_TAG = re.compile(r"<[^<>]*>")
_ADDRESS = re.compile(r"\w+://\S+")
_DEED = (
    r"(?:read|review|watch|prepare|complete|fill|submit|send|share|upload|add|update|install|finish|think"
    r"|(?:take|have) a look|look (?:at|over|through)|go (?:over|through)|sign|print|fast)"
)
_ADDRESSED = (
    r"(?:^\W*|\b(?:please|pls|kindly|(?:can|could) you|(?:make|be) sure (?:to|you)|(?:remember|forget) to"
    r"|you(?:'ll| will)? (?:need to|should|must)|(?:everyone|each \w+|all) (?:to|should|must))\W+(?:also )?)"
)
_AHEAD = (
    r"\b(?:beforehand|in advance|ahead of|prior to|before (?:we|then|you come|(?:the|this|our|your) "
    r"(?:\w+ )?(?:meeting|call|session|class|workshop|interview|appointment|review|visit))"
    r"|(?:by|before) (?:eod|end of|\w+day\b))"
)
_REQUEST = re.compile(
    rf"{_ADDRESSED}{_DEED}\b.*{_AHEAD}|{_AHEAD}.*, (?:please )?{_DEED}\b"
    rf"|{_ADDRESSED}(?:bring|prepare|come prepared)\b"
    r"|^\W*(?:pre-?(?:reads?|reading|work)|homework|prep(?:aration)?|to (?:bring|prepare))\W*: *\w"
    r"|\bmitbringen\b|\bbitte\b.*\b(?:vorher|vorab|vorbereiten)\b|\b(?:traer|trae|traigan?|apporte[rz])\b",
    re.IGNORECASE,
)
_NO_REQUEST = re.compile(
    r"\b(?:no need|nothing|none|n/a|optional|feel free|no prep\w*|(?:not|don['’]t) (?!forget)|nichts?"
    r"|questions|ideas|yourself|friends?|appetite|enthusiasm|curiosity|together|bring (?:\w+ )?up)\b",
    re.IGNORECASE,
)
_STAND_IN = re.compile(r"\b(?:cover\w*|backup|contact|deputy|vertret\w+|back)\b.*", re.IGNORECASE)
_ABSENT = re.compile(r"OOO|OOF|PTO|(?i:out of|on |vacation|off\b|away|sick|urlaub)")
_HALF_DAY = re.compile(r"\b(?:(?P<late>pm|afternoon|nachmittags?)|am|morning|vormittags?)\W*$", re.IGNORECASE)


def requests_of(timed: Timed, zone: tzinfo) -> tuple[Quote, ...]:
    """None if the user wrote the invitation to others."""
    event, subject = timed.event, timed.subject
    if subject.organised and subject.people:
        return ()
    day = day_of(timed.start, zone)
    return tuple(
        Quote(it, day, event.title, event.path, bearing="asked") for it in requests_in(event.description)
    )


@lru_cache(maxsize=256)
def requests_in(description: str) -> list[str]:
    """The sentences that ask for something to be done or brought."""
    own_words = _FOOTER.split(description[:_CHARACTERS], maxsplit=1)[0]
    sentences = (" ".join(_TAG.sub("", it).split()) for it in _BREAK.split(own_words))
    asking = (it for it in sentences if _REQUEST.search(it) and not _NO_REQUEST.search(_ADDRESS.sub("", it)))
    return list(asking)[:_MOST_REQUESTS]


def absence_from(timed: Timed, absences: Sequence[Timed], people: People, zone: tzinfo) -> Absence | None:
    """`absences` are the events of other people's calendars that say that someone is away."""
    if len(timed.subject.people) > 1 or len(others := people.of(timed)) != 1:
        return None
    if not timed.subject.people and not re.search(r"\b(?:with|mit|1[:-]1)\b|/", timed.event.title):
        # "Buy a present for Mei" does without her.
        return None
    for away in absences:
        if away.start <= timed.start < away.end and _covers(away, timed.start.astimezone(zone).hour):
            title = _STAND_IN.sub("", away.event.title)
            # An entry that names nobody is that of its calendar's owner, or of whoever made it.
            named = people.in_title(title)
            whose = (
                f"with {title}"
                if named
                else " ".join(("with", away.subject.calendar, *away.subject.people[:1]))
            )
            namesake = _has_another_family_name(others[0], title)
            if says_away(away.event._replace(title=title)) and people.named(others, whose) and not namesake:
                return Absence(others[0].name, away.event.title, away.event.path, day_of(away.start, zone))
    return None


def _has_another_family_name(person: Someone, title: str) -> bool:
    """As "Mei Wong OOO" has for Mei Chen, and "Mei Vacation" has not."""
    found = re.match(rf"\W*(?i:{re.escape(person.given)}) ([A-Z][a-z]+) (?:\W+)?(.+)", title)
    return bool(
        found and person.family and name_words(found[1]) != [person.family] and _ABSENT.match(found[2])
    )


def _covers(away: Timed, hour: int) -> bool:
    half = away.all_day and _HALF_DAY.search(away.event.title)
    return not half or bool(half["late"]) == (hour >= 12)
