"""Finding events, tasks and sentences by their days and their words."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import PurePath
from typing import TypeVar

from yukkai_tray.actions.talk.steps import Turn
from yukkai_tray.analysis.phrases import Days
from yukkai_tray.base.clock import When, day_of, instant, next_midnight
from yukkai_tray.domain.items import Window
from yukkai_tray.domain.memory import Memory
from yukkai_tray.domain.subjects import EventSubject, TaskSubject
from yukkai_tray.talk.moments import hours_of
from yukkai_tray.talk.patterns import share, stems_of
from yukkai_tray.talk.requests import Ask, Wanted
from yukkai_tray.talk.understanding import is_command
from yukkai_tray.wording.replies import days_text
from yukkai_tray.wording.times import count

_T = TypeVar("_T")
DAY = timedelta(days=1)
WEEK = timedelta(days=6)
"""From its first day to its last."""
LONGEST = timedelta(days=366)
_EVENTS_SEARCHED = 700
"""About as many are read in a tenth of a second."""
_ENOUGH = 0.6
_MEMORIES = 200


def best(words: str, things: Iterable[_T], title: Callable[[_T], str], least: float = _ENOUGH) -> list[_T]:
    """Those that have the most of the words, if that is enough."""
    scored = [(share(words, title(it)), it) for it in things]
    most = max([least, *(score for score, _ in scored)])
    return [it for score, it in scored if score == most]


def event_words(event: EventSubject) -> str:
    return " ".join([event.title, *event.people, event.place, event.calendar])


def days_of(when: Wanted) -> Days | None:
    if not when.days:
        return None
    first = min(it.first for it in when.days)
    return Days(first, min(max(it.last for it in when.days), first + LONGEST))


def in_hours(start: When, end: When, when: Wanted, turn: Turn) -> bool:
    """Whether something from `start` to `end` falls in the part of its day that was named, if any was."""
    if not (hours := hours_of(when, turn.now)) or not isinstance(start, datetime):
        return True
    zone = turn.now.zone
    first, last = (instant(datetime.combine(day_of(start, zone), it), zone) for it in hours)
    begin, finish = instant(start, zone), instant(end, zone)
    return begin == first or (finish > first and begin < (last if last >= first else last + DAY))


def events_in(days: Days, turn: Turn) -> list[EventSubject]:
    """By start. Today's and tomorrow's come from the last cycle, and others from the sources."""
    actions, zone = turn.actions, turn.now.zone
    analysed = actions.store.values.last_analysis.get()
    if analysed and day_of(analysed, zone) <= days.first and days.last <= day_of(analysed, zone) + DAY:
        events = actions.store.values.events.get()
    else:
        events = [
            it.subject for it in actions.look_at(Window(days.first, days.last + DAY), "calendar").all_events
        ]
    begin, end = instant(days.first, zone), next_midnight(days.last, zone)
    placed = ((instant(it.start, zone), instant(it.end, zone), it) for it in events)
    within = [entry for entry in placed if entry[0] < end and (entry[1] > begin or entry[0] == begin)]
    return [event for *_, event in sorted(within, key=lambda entry: entry[:2])]


def reach(turn: Turn) -> int:
    """How many days ahead a search goes: a year, or as little as a month in a very full calendar."""
    each_day = max(1, len(turn.actions.store.values.events.get())) / 4
    return max(30, min(LONGEST.days, int(_EVENTS_SEARCHED / each_day)))


def reaches(when: Wanted, turn: Turn) -> Iterator[Days]:
    """The days that were named, or else ever more of those ahead, since a near one is found sooner."""
    today = turn.now.today
    if days := days_of(when):
        yield days
    else:
        yield from (Days(today, today + DAY * ahead) for ahead in (1, 7, reach(turn)))


def searched(when: Wanted, turn: Turn) -> str:
    return "" if when.days else f" I looked {reach(turn)} days ahead."


def span_text(when: Wanted, turn: Turn, days: Days | None = None) -> str:
    """The days and hours of a question, to end a sentence with."""
    days, present = days_of(when) or days, turn.present
    text = f" {days_text(*days, present)}" if days else ""
    if when.hours and (hours := hours_of(when, turn.now)):
        start, end = (present.time(datetime.combine(turn.now.today, it)) for it in hours)
        if hours[1] == time(23, 59):
            return f"{text} after {start}"
        return text + (
            f" at {start}"
            if start == end
            else f" between {start} and {end}"
            if hours[0] != time()
            else f" before {end}"
        )
    return text + f", in the {when.part}" * (when.part in ("morning", "afternoon", "evening", "night"))


def gaps_in_data(turn: Turn, search: Ask | None = None) -> str:
    """What the answer may lack."""
    if not (sources := turn.actions.store.sources.all()):
        return " You have not added a calendar or a task list yet."
    troubled = sum(bool(it.problems) for it in sources)
    unread = f" {count(troubled, 'source')} can't be read in full, so this may lack something."
    return (searched(search.when, turn) if search else "") + unread * bool(troubled)


def coming_events(words: str, when: Wanted, turn: Turn) -> list[EventSubject]:
    """A nearer one that has only some of the words must not hide one that has them all."""
    found: list[EventSubject] = []
    for days in reaches(when, turn):
        events = (
            it
            for it in events_in(days, turn)
            if when.days or instant(it.end, turn.now.zone) > turn.now.moment
        )
        found = best(words, (it for it in events if in_hours(it.start, it.end, when, turn)), event_words)
        if best(words, found, event_words, least=1):
            break
    return found


def past_events(words: str, turn: Turn) -> list[EventSubject]:
    """Those of the last month that are over, the latest first."""
    for back in (7, 31):
        events = events_in(Days(turn.now.today - DAY * back, turn.now.today), turn)
        over = (it for it in reversed(events) if instant(it.end, turn.now.zone) <= turn.now.moment)
        if found := best(words, (it for it in over if it.nature != "others"), event_words):
            return found
    return []


def open_tasks(turn: Turn) -> list[TaskSubject]:
    """The soonest first, and those with no date last."""
    today, zone = turn.now.today, turn.now.zone
    context = turn.actions.look_at(Window(today, today + DAY))
    dated = [it.subject for it in context.tasks if it.deadline and it.expiry(zone) > turn.now.moment]
    undated = [it for it in context.task_list.all if not (it.done or it.due or it.scheduled)]
    return sorted(dated, key=lambda it: instant(it.deadline or date.max, zone)) + [
        TaskSubject(it.uid, it.title, it.path, it.line, context=it.context) for it in undated
    ]


def memories(words: str, turn: Turn, most: int) -> list[Memory]:
    """Newest first, without what was typed as a command."""
    search = turn.actions.store.memories.search
    stems = stems_of(words)
    found = search(" ".join(stems), _MEMORIES) or [it for stem in stems[:8] for it in search(stem, _MEMORIES)]
    own = (it for it in dict.fromkeys(found) if it.origin != "style")
    fitting = best(words, own, lambda it: f"{it.text} {it.name} {PurePath(it.path).stem}")
    return list(islice((it for it in fitting if it.path or not is_command(it.text)), most))
