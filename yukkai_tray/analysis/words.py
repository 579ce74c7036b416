"""What a sentence is about, as a set of words. Exact rules for English; other languages get no stemming."""

import re
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"[^\W\d_]{2,}(?:['’][^\W\d_]+)?|[^\W\d_]\d+\w*")
_ADDRESS = re.compile(r"\S+://\S+|\S+@\S+")
_NUMBER = re.compile(r"(?<![\w.,:/])(?!20\d\d\b)\d{3,}\b")
_EMPTY = frozenset(
    """a about after again ago all already also always am an and any anything are around as at back be because
    been before being bit both but by can cannot could did do does doing done down each else even ever every
    few finally first for from further had has have having he her here him his how i if in into is it its
    just last later less let like little lot many may maybe me might more most much must my myself never new
    next no nor not nothing now of off old on once one only or other our ours out over own please quite rather
    re really same she should since so some someone something soon still such than that the their them then
    there these they thing this those though through to today together tomorrow tonight too two under until
    up upon us very was way we well were what when where whether which while who whole why will with without
    would yesterday yet you your
    ask asap begin bring came come end eod feel felt find forget forgot get give go going gone good got great
    keep know look make made mean meaning need nice owe owed pick promise promised put remember remind said
    say see seem start sure take talk think thought todo took try use wait waiting want went wish
    afternoon day evening hour minute month morning night time week weekend year
    monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
    january february march april june july august september october november december""".split()
)
# Verbs that say how a matter is closed, each with the spellings that count as the same deed.
_DEEDS = {
    spelling: deed
    for deed, spellings in {
        "answer": "answer answered answering reply replied respond responded response tell told call called "
        "ring rang phone phoned email emailed write wrote text texted message messaged",
        "send": "send sent sending post posted forward forwarded share shared submit submitted",
        "pay": "pay paid paying payment transfer transferred repay repaid",
        "return": "return returned gave",
        "book": "booked booking reserve reserved",
        "buy": "buy bought order ordered",
        "finish": "finish finished complete completed",
    }.items()
    for spelling in spellings.split()
}


class Gist(NamedTuple):
    """The telling words of a text."""

    things: frozenset[str]
    deeds: frozenset[str]
    numbers: frozenset[str]
    """Such as an invoice's. No years."""


def words_in(text: str) -> list[str]:
    return _WORD.findall(_ADDRESS.sub(" ", text) if "@" in text or "://" in text else text)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Empty for a word that says nothing about the subject."""
    word = re.sub(r"n['’]t$|['’]\w*$", "", word.casefold()) if not word.isalnum() else word.casefold()
    if word in _EMPTY or word in {"ca", "wo", "ai"} or len(word) < 2:
        return ""
    if word in _DEEDS:
        return word
    singular = re.sub(
        r"(?<=\w\w)ies$", "y", re.sub(r"(?<=ch|sh|ss|to)es$|(?<=\w\w[^sui])(?<!ie)s$", "", word)
    )
    return "" if singular in _EMPTY else singular


@lru_cache(maxsize=4096)
def gist(text: str) -> Gist:
    stems = {stem(word) for word in words_in(text)} - {""}
    deeds = frozenset(_DEEDS[word] for word in stems & _DEEDS.keys())
    return Gist(frozenset(stems - _DEEDS.keys()), deeds, frozenset(_NUMBER.findall(text)))


def same_matter(one: Gist, other: Gist, *, any_deed: bool = False) -> bool:
    """Strict, because a wrong yes silences a follow-up: "Sent Priya the photos" must not close her budget."""
    shared, fewer = len(one.things & other.things), min(len(one.things), len(other.things))
    if one.numbers and other.numbers:
        if one.numbers.isdisjoint(other.numbers):
            return False
        # An open task on "invoice 114" stands in for it. That a task is finished proves less.
        if any_deed and shared:
            return True
    if shared >= 2:
        return 3 * shared >= 2 * fewer or bool(one.deeds & other.deeds and 2 * shared >= fewer)
    return shared == fewer == 1 and (
        bool(one.deeds & other.deeds) or (one.things == other.things and not one.deeds)
    )
