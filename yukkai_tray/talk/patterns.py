"""Patterns over a text's plain spelling, and the words that carry a request's subject."""

import re
from functools import cache, lru_cache

from yukkai_tray.analysis.phrases import Text

ALERTS = "(?:reminders?|alerts?|notifications?|pop-?ups?|alarms?|nudges|warnings)"
OWN = "(?:reminder|alarm|timer)s?"
TASK_LIST = """(?:(?:todo|to do|task|chore|errand)s?(?:'s)? list|todos?
    |list (?:of (?:\\w+ ){0,4}?(?:to do|todos?|tasks|chores|errands)|to do))"""
_POLITE_START = """(?:(?:(?:ok|hey) google|hey|hi|hello|ok|oh|so|well|um|now|also|and|then|just|please|kindly
    |yukkai|olly|alexa|siri|(?:can|could|would|will) (?:you|we)(?: mind)?|if you (?:could|would|can)|you can
    |you should|i (?:want|need|would like) you to|(?:be|make) sure (?:to|you)|go ahead and|let us
    |help me(?= \\w)(?! with)|is it possible (?:for you )?to|do you (?:think you could|mind)
    |good morning)\\b[ ,!.]*)*"""
_POLITE_END = """(?:[ ,.!?]*\\b(?:please|thanks|thank you|thx|cheers|(?<!it )for me|yukkai|olly|ok|will you
    |would you|i would appreciate it))*[ ,.!?]*$"""
_VERBS_TOO = """(?:review|walk|show|check|share)(?= (?:me|my|the|all|if|whether|what|through|up|for|on|to
    |out)\\b)|^(?:show|check)"""
"""These are a subject in "the review", and none in "review my list"."""
_SMALL = frozenset(
    """a about alarm all an and anymore any at back both called every everything for from i is it list me my
    of off on one reminder set that the this timer to up have had made""".split()
)
_FILLER = _SMALL | frozenset(
    """a about according again agenda ahead alarm alert all already am an and any anything appointment are
    as at attend attending be been booked busy by calendar called can miss chore coming complete confirm
    could current currently date day describe detail did do does doing due else entire entry event ever
    everything expect find first for from full get give go going got had happen happening has have hear her
    his how i if in include including info inform information into is it item its just know last later
    latest left let like line lined list listed look looking many may me meet meeting mine more much my
    myself named need needed next no not note noted now of off on one open or our out outstanding over
    overdue overview owe pending plan planned please pull put read related remember remind reminder repeat
    rundown say schedule scheduled search see set should showing so some something start started still stuff
    supposed take task tell that the their them there these they thing this those through time timer titled
    to todo told up upcoming us want wanted was we were what when where whether which who whole why will
    with would yet anymore anywhere done long until accomplish actually aloud asked before between content
    create exactly got included iterate jot kind loud only per point recite right sort speak state sure term
    trying various week month morning afternoon evening night today's tomorrow's new down true really gonna
    while recall forget forgot help display view summary summarize today tomorrow other currently presently
    created write written wrote saved placed you your add added back free made make place does end
    available""".split()
)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A line break and the indent after it are nothing. A match begins and ends between words."""
    lines = re.sub(r"\n *", "", pattern)
    return re.compile(rf"(?:(?<!\w)|(?!\w))(?:{lines})(?:(?<!\w)|(?!\w))")


def find(pattern: str, text: Text) -> re.Match[str] | None:
    return compiled(pattern).search(text.plain)


def begins(pattern: str, text: Text) -> re.Match[str] | None:
    return compiled(pattern).match(text.plain)


def fits(pattern: str, text: Text) -> re.Match[str] | None:
    return compiled(pattern).fullmatch(text.plain)


def trimmed(text: Text, start: str, end: str) -> Text:
    """Without what those patterns match at its two ends."""
    head = begins(start, text)
    tail = compiled(end).search(text.plain, max(head.end() if head else 0, len(text.plain) - 120))
    return text.part(head.end() if head else 0, tail.start() if tail else None)


def without_politeness(text: Text) -> Text:
    return trimmed(text, _POLITE_START, _POLITE_END)


def subject_of(text: Text, *, strict: bool = False) -> str:
    """The words that say what a request is about, as they were written.

    Where something will be changed, `strict` keeps all but the smallest words, so that less fits.
    """
    filler = _SMALL if strict else _FILLER
    text = text.without(it.span() for it in compiled(_VERBS_TOO).finditer(text.plain) if not strict)
    words = re.findall(r"\w+(?:[-:'’]\w+)*", text.written)
    plain = (Text(word).plain.removesuffix("'s").split()[0] for word in words)
    kept = (word for word, it in zip(words, plain, strict=True) if not {it, it.removesuffix("s")} & filler)
    return " ".join(kept)


@lru_cache(maxsize=256)
def stems_of(subject: str) -> list[str]:
    return [re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e|y)$", "", word) for word in _words(subject)]


def _words(text: str) -> list[str]:
    return re.findall(r"\d+:\d+|\w+", re.sub(r"['’]s\b|(?<=\w)-(?=\w)", "", text.casefold()))


def share(subject: str, title: str) -> float:
    """How much of a subject's words the title has, from 0 to 1. Endings don't count."""
    wanted, folded = stems_of(subject), title.casefold().replace("-", "")
    if not any(stem[:4] in folded for stem in wanted):
        return float(not wanted)
    words = _words(title) + re.findall(r"\w+", title.casefold())
    return sum(any(_is_form_of(stem, word) for word in words) for stem in wanted) / len(wanted)


def _is_form_of(stem: str, word: str) -> bool:
    # "Mopping" has the stem "mopp".
    stem = stem[:-1] if stem[-2:] == stem[-1] * 2 and len(stem) > 3 else stem
    return word.startswith(stem) and bool(
        re.fullmatch(r"(?:.?(?:ing|ed)|[ls]?e?s?|y|ies)", word[len(stem) :])
    )
