"""Looking through recent sentences for those that bear on a meeting, and for topics that return."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from yukkai_tray.analysis.notes.matter import PAST
from yukkai_tray.analysis.notes.questions import is_finished
from yukkai_tray.analysis.notes.titles import Titles
from yukkai_tray.analysis.words import gist, stem, words_in
from yukkai_tray.domain.items import Note
from yukkai_tray.domain.memory import Found
from yukkai_tray.domain.subjects import Quote, quote_of

REACH = timedelta(days=60)
_FRESH = timedelta(days=21)
_WEEK = timedelta(days=7)
_MOST_RELATED = 2
_LONGEST_QUOTE = 220
RETURNS = 4
"""On how many days of a week a topic must come up."""
KINDS_OF_MEETING = frozenset(
    """appointment biweekly break breakfast catch catchup chat check coffee daily demo dinner discussion
    drink event focus follow hand intro kickoff lunch meet meeting monthly office planning prep quick retro
    review session stand standup status sync team title update visit weekly work workshop""".split()
)
_INTENT = re.compile(
    r"\b(?:want to|need to|needs|should|must|ought|have to|has to|meaning to|plan to|before|haven['’]t)\b",
    re.IGNORECASE,
)
_PROMPT = re.compile(r"\b(?:ask|bring|check|forget|mention|remember|remind|take|tell|wants)\b", re.IGNORECASE)
_OWNED = re.compile(r"\b(?:the|my|our) (\w+)", re.IGNORECASE)
_NEXT_TIME = re.compile(
    r"\bnext (?:time|1[-:]1|(?:meeting|session|sync|catch.?up)(?!\W+(?:is|on|will|\w+day|(?:\w+ )?\d)))\b"
    r"|\bfor next week\b|\b(?:did(?:n['’]t| not) get (?:a?round )?to|no time for"
    r"|carr(?:y|ied) (?:over|forward))\b"
    r"|^\W*park(?:ed|ing lot)\W*(?::|$)",
    re.IGNORECASE,
)


class Topic(NamedTuple):
    """Something that keeps coming up in the notes."""

    word: str
    """As the user spelled it."""
    days: int
    quote: Quote


class Recall:
    """The dated sentences of the last weeks, by their words and by their titles."""

    def __init__(
        self,
        notes: Iterable[Note],
        described: Iterable[Quote],
        titles: Titles,
        finds: Iterable[Found],
        today: date,
    ) -> None:
        self._today = today
        self._by_word: dict[str, list[Quote]] = defaultdict(list)
        self._days_by_title: dict[str, set[date]] = defaultdict(set)
        self._left: list[tuple[tuple[str, ...], Quote]] = []
        self._finished: set[Quote] = set()
        quotes, promised = list(described), {found.note.text for found in finds}
        for note in notes:
            if note.dated and today - REACH <= note.written <= today:
                quotes.append(quote := quote_of(note))
                for title in (under := titles.of(note)):
                    self._days_by_title[title].add(note.written)
                if is_finished(note):
                    self._finished.add(quote)
                elif is_left_over(note.text, under):
                    self._left.append((under, quote._replace(bearing="left over")))
                elif note.text not in promised and _reports_a_deed(note.text):
                    self._finished.add(quote)
        self._waiting_elsewhere = {quote.text for _, quote in self._left}
        for quote in quotes:
            for word in gist(quote.text).things if len(quote.text) <= _LONGEST_QUOTE else ():
                self._by_word[word].append(quote)
        self._most_mentions = max(25, len(quotes) // 20)
        self._related: dict[tuple[str, frozenset[str]], list[Quote]] = {}
        self._topics: list[Topic] | None = None

    def left_over(self, is_its_title: Callable[[str], bool], before: date) -> list[Quote]:
        """What the last note of a meeting left for next time."""
        if not (left := [quote for titles, quote in self._left if any(map(is_its_title, titles))]):
            return []
        days = (day for title, days in self._days_by_title.items() if is_its_title(title) for day in days)
        last = max((day for day in days if day < before), default=None)
        return [quote for quote in left if quote.written == last]

    def related(self, title: str, own: Collection[str], names: Collection[str]) -> list[Quote]:
        """The one or two sentences that share an event's words. `names` are those of its people."""
        wanted = gist(title).things.difference(KINDS_OF_MEETING, own)
        if (title, wanted) not in self._related:
            self._related[title, wanted] = self._find_related(title, wanted, wanted.difference(names))
        return self._related[title, wanted]

    def topics(self) -> list[Topic]:
        """Things that came up on most days this week, far more than before, and that the user means to do."""
        if self._topics is None:
            self._topics = sorted(self._find_topics(), key=lambda topic: (-topic.days, topic.word))
        return self._topics

    def _find_related(self, title: str, wanted: frozenset[str], topic: frozenset[str]) -> list[Quote]:
        matches: dict[Quote, set[str]] = defaultdict(set)
        for word in wanted:
            # A word that is all over the notes ties nothing to this meeting.
            if len(quotes := self._by_word.get(word, [])) <= self._most_mentions:
                for quote in quotes:
                    matches[quote].add(word)
        bearing = [
            (len(words), quote.written, quote.line or 0, quote.text, quote)
            for quote, words in matches.items()
            if quote.event != title
            and quote not in self._finished
            and quote.text not in self._waiting_elsewhere
            if self._bears(quote, words, wanted, topic, title)
        ]
        best = {text: quote for *_, text, quote in sorted(bearing, key=lambda it: it[:4], reverse=True)}
        return list(best.values())[:_MOST_RELATED]

    def _bears(
        self, quote: Quote, shared: set[str], wanted: frozenset[str], topic: frozenset[str], title: str
    ) -> bool:
        text = quote.text
        if not gist(text).things - shared:
            return False
        if len(shared) >= 2 and shared & topic:
            return True
        # Less will do in a recent line of the user's that calls for something, or names a firm or a place.
        if quote.event or quote.written < self._today - _FRESH:
            return False
        if not shared & topic:
            return not topic and bool(_PROMPT.search(text))
        return bool(shared == wanted and calls_for_something(text)) or _is_name(*shared, text, title)

    def _find_topics(self) -> Iterator[Topic]:
        since = self._today - _WEEK
        for word, quotes in self._by_word.items():
            if len(quotes) < RETURNS or word in KINDS_OF_MEETING:
                continue
            own = [quote for quote in quotes if not quote.event]
            days = {quote.written for quote in own}
            this_week = sum(since < day for day in days)
            if this_week < RETURNS or sum(since - 3 * _WEEK < day <= since for day in days) > this_week:
                continue
            recent = sorted((each for each in own if each.written > since), key=lambda it: it.written)
            spellings = [it for each in recent for it in _OWNED.findall(each.text) if stem(it) == word]
            meant = [each for each in recent if _INTENT.search(each.text)]
            if len(spellings) >= 2 and meant:
                yield Topic(spellings[-1], this_week, meant[-1])


def is_left_over(sentence: str, titles: Sequence[str]) -> bool:
    """Whether it is put off until the next meeting, by its own words or by the title above it."""
    if found := _NEXT_TIME.search(sentence):
        return bool(gist(sentence.replace(found[0], " ")).things)
    return any(_NEXT_TIME.search(title) for title in titles[-1:])


def calls_for_something(sentence: str) -> bool:
    return bool(_INTENT.search(sentence) or _PROMPT.search(sentence))


def _reports_a_deed(sentence: str) -> bool:
    """As "Sent Priya the budget" and "budget approved" do, unless they go on to something else."""
    has_deed = not PAST.keys().isdisjoint(words_in(sentence.casefold()))
    return has_deed and not calls_for_something(sentence)


def _is_name(word: str, *texts: str) -> bool:
    """Capitalised wherever it stands, and somewhere that a sentence's start or Title Case doesn't explain."""
    telling = False
    for text in texts:
        words = words_in(text)
        title_case = len(words) > 1 and all(each[0].isupper() for each in words if stem(each))
        for index, spelling in enumerate(words):
            if stem(spelling) == word:
                if not spelling[0].isupper():
                    return False
                after_with = index > 0 and words[index - 1].casefold() == "with"
                telling |= after_with or (index > 0 and not title_case)
    return telling


class Remembered(NamedTuple):
    """What a cycle knows of the notes."""

    recall: Recall
    finds: Sequence[Found] = ()
    unjudged: Sequence[Note] = ()
    """The sentences that have no verdict yet."""
    reports: Collection[Note] = ()
    """Those that close a find if the model, once asked, says that they are `done`."""
    commands: Collection[str] = ()
    """The memories that were really requests or questions to Yukkai. They are never quoted."""


def nothing(today: date) -> Remembered:
    return Remembered(Recall((), (), Titles(()), (), today))
