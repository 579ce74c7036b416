"""The one reader of days, times and repeats in English sentences, for Tell Yukkai and for notes.

It finds the phrases, and says what each means on a given day. Which of them matter is up to the caller.
"""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

from yukkai_tray.analysis.phrases import days, hours, lengths  # noqa: F401  (each declares its forms)
from yukkai_tray.analysis.phrases.forms import FORMS, Days, Form, Hour, Meaning, Seen, Sense
from yukkai_tray.analysis.phrases.spelling import Text

__all__ = ["Days", "Hour", "Meaning", "Phrase", "Text", "phrases_in", "touch"]

_LEAD = re.compile(
    r"\b(?:(?P<due>due(?: on| by)?|deadline(?: is|:)?|no later than)"
    r"|(?P<from>(?:starting|beginning)(?: on| from| at)?)|(?P<at>(?:at )?(?:around|about(?= $)(?<=at about)))"
    r"|(?P<word>on|at|by|for|in|within|before|after|until|from|of|during|over|to|work|are|is)) $"
)
_OWN_LEADS = ("to", "work", "are", "is")
"""These tell that a time follows, but belong to the sentence."""
_YEARS = range(1900, 3000)
_GAP = re.compile(r"[ ,]*(?:(?:and|or) )?(?:(?:then|again|also|another|1) )*")


class Phrase(NamedTuple):
    """Some words that name a time. `start` and `end` are places in the text's `plain`, with the lead."""

    start: int
    end: int
    lead: str
    form: str
    """The name of the function that read it."""
    means: Meaning


def phrases_in(text: Text, today: date, sense: Sense = "ahead") -> list[Phrase]:
    """In order. Where two overlap, the earlier counts, and then the longer."""
    plain = text.plain
    found = [(match, form) for pattern, form in _compiled() for match in pattern.finditer(plain)]
    read = [_read(match, form, today, sense) for match, form in found]
    order = sorted(range(len(found)), key=lambda at: (found[at][0].start(), -found[at][0].end()))
    sure = [read[at][0] for at in order if read[at][1]]
    edges = {it.start for it in sure}, {it.end for it in sure}
    phrases: list[Phrase] = []
    for at in order:
        (match, form), (phrase, certain) = found[at], read[at]
        if phrases and match.start() < phrases[-1].end:
            continue
        # The night is a time in "Friday night", and none in "movie night on Friday".
        starts = set() if phrase.form == "part_of_day" and not phrase.lead else edges[0]
        beside = _beside(plain, phrase, starts, edges[1]) and form.needs[:1] != "^" and not phrase.means.fault
        # "One today and one tomorrow" counts something.
        if certain or (beside and text.part(phrase.start, phrase.end).written.lower() != "one"):
            phrases.append(phrase._replace(start=max(phrase.start, phrases[-1].end if phrases else 0)))
            edges[1].add(phrase.end)
    return phrases


def touch(text: Text, first: Phrase, second: Phrase) -> bool:
    """Whether nothing but a comma, an "and" or an "and another" stands between them."""
    return bool(_GAP.fullmatch(text.plain, first.end, second.start))


def _beside(plain: str, phrase: Phrase, starts: set[int], ends: set[int]) -> bool:
    before = (phrase.start - len(gap) for gap in (" ", ", ", " and ") if plain.endswith(gap, 0, phrase.start))
    after = (phrase.end + len(gap) for gap in (" ", ", ") if plain.startswith(gap, phrase.end))
    return not (ends.isdisjoint(before) and starts.isdisjoint(after))


@cache
def _compiled() -> list[tuple[re.Pattern[str], Form]]:
    return [(re.compile(rf"(?<![\w$€£#/])(?<!\d[:.])(?:{it.pattern})\b"), it) for it in FORMS]


def _read(match: re.Match[str], form: Form, today: date, sense: Sense) -> tuple[Phrase, bool]:
    """With whether it is a time whatever stands next to it."""
    led = _LEAD.search(match.string, max(0, match.start() - 16), match.start())
    lead = (led["word"] or led.lastgroup or "") if led else ""
    try:
        means: Meaning | None = form.read(Seen(match, lead, today, sense))
    except (ValueError, OverflowError):
        means = None
    if means is None or (means.days and not all(day.year in _YEARS for day in means.days)):
        means = Meaning(fault="is no day or time that there is")
    start = led.start() if led and lead not in _OWN_LEADS else match.start()
    # "The 3rd" needs no lead where a weekday or a month goes with it.
    spelled_out = form.read.__name__ in ("ordinal", "short_weekday") and re.match(
        r"(?!the )[a-z]+,? |.* month", match[0]
    )
    certain = not form.needs or lead in form.needs.lstrip("^").split("|") or spelled_out
    return Phrase(start, match.end(), lead, form.read.__name__, means), bool(certain)
