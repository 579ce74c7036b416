"""Answers about the shape of the user's days: what comes next, what is free, what clashes."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time

from yukkai_tray.actions.talk import looking
from yukkai_tray.actions.talk.looking import DAY, WEEK, best, gaps_in_data, span_text
from yukkai_tray.actions.talk.steps import Step, Turn, listed
from yukkai_tray.analysis.day import SHORTEST_FREE, Span, free_spans, slots_of
from yukkai_tray.analysis.phrases import Days
from yukkai_tray.base.calendar_names import WEEKDAYS
from yukkai_tray.base.clock import day_of, instant
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.talk.moments import hours_of
from yukkai_tray.talk.requests import Ask, Wanted
from yukkai_tray.wording.replies import Row, event_row, quoted, tally
from yukkai_tray.wording.times import clip, count, length, listing

_NAMED = 5


def nearest(ask: Ask, turn: Turn) -> Step:
    """The first or the last of the days that were named, or else the nearest to now."""
    (now, zone, _), forward = turn.now, ask.topic == "next"

    def fitting(events: Iterable[EventSubject]) -> list[EventSubject]:
        own = [it for it in events if it.nature in ("appointment", "tentative") or ask.words]
        own = [it for it in own if looking.in_hours(it.start, it.end, ask.when, turn)]
        found = best(ask.words, own, looking.event_words, least=1)
        return sorted(found, key=lambda it: it.nature == "others")

    if days := looking.days_of(ask.when):
        word, found = (
            "first" if forward else "last",
            fitting(looking.events_in(days, turn)[:: 1 if forward else -1]),
        )
    elif forward:
        each = (looking.events_in(days, turn) for days in looking.reaches(ask.when, turn))
        ahead = (fitting(it for it in events if instant(it.start, zone) > now) for events in each)
        word, found = "next", next(filter(None, ahead), [])
    else:
        word, found = "latest", fitting(looking.past_events(ask.words, turn))
    about = f" with {quoted(ask.words)}" * bool(ask.words)
    if not found:
        span = span_text(ask.when, turn) or (" coming up" if forward else " in the last month")
        return Step("ask", f"I find no event{about}{span}.{gaps_in_data(turn, ask if forward else None)}")
    row = event_row(found[0], turn.present)
    return Step(
        "ask", f"The {word} event{about} is {quoted(row.title)}, {turn.present.at(found[0].start)}.", [row]
    )


def away(ask: Ask, turn: Turn) -> Step:
    days = looking.days_of(ask.when) or Days(turn.now.today, turn.now.today)
    rows = [event_row(it, turn.present) for it in looking.events_in(days, turn) if it.nature == "others"]
    text = f"Other people's calendars have {tally(rows) or 'nothing'}{span_text(ask.when, turn, days)}."
    return listed("ask", text + gaps_in_data(turn), rows)


def clashes(ask: Ask, turn: Turn) -> Step:
    days = looking.days_of(ask.when) or Days(turn.now.today, turn.now.today + WEEK)
    rows, latest = [], None
    for slot in slots_of((it for it in looking.events_in(days, turn) if it.busy), turn.now.zone):
        if latest and slot.start < latest.end:
            row = event_row(slot.subject, turn.present)
            other = f"{quoted(latest.subject.title)}, {turn.present.hours(latest.start, latest.end)}"
            rows.append(row._replace(detail=f"{row.detail}. It overlaps {other}."))
        latest = slot if not latest or slot.end > latest.end else latest
    many = count(len(rows), "clash", "clashes") if rows else "no clashes"
    return listed("ask", f"You have {many}{span_text(ask.when, turn, days)}.{gaps_in_data(turn)}", rows)


def to_prepare(ask: Ask, turn: Turn) -> Step:
    """For a week at most, since each day is looked at by itself."""
    (now, zone, _), today = turn.now, turn.now.today
    first, last = looking.days_of(ask.when) or (today, today + (WEEK if ask.words else DAY))
    days = Days(first, min(last, first + WEEK))
    events = (it.subject for day in _dates(days) for it in turn.actions.day(day).slots if it.end > now)
    rows = [
        Row(
            clip(quote.text, 300),
            f"{quoted(it.title)}, {turn.present.at(it.start)}",
            day_of(it.start, zone),
            subject=it,
        )
        for it in best(ask.words, dict.fromkeys(events), looking.event_words)
        for quote in it.related
    ]
    span = f"{quoted(ask.words) if ask.words else 'your meetings'}{span_text(Wanted(), turn, days)}"
    found = f"I have {count(len(rows), 'note')}" if rows else "I know of nothing to prepare"
    return listed("ask", f"{found} for {span}.{gaps_in_data(turn)}", rows)


def free(ask: Ask, turn: Turn) -> Step:
    present, when = turn.present, ask.when
    days = looking.days_of(when) or Days(turn.now.today, turn.now.today + WEEK * (not when))
    events = [it for it in looking.events_in(days, turn) if it.nature != "others"]
    span, lacks = span_text(when, turn, days), gaps_in_data(turn)
    if when.hours and not when.until:
        then = [it for it in events if looking.in_hours(it.start, it.end, when, turn)]
        state = "are not free" if any(it.busy for it in then) else "have nothing firm" if then else "are free"
        return listed("ask", f"You {state}{span}.{lacks}", [event_row(it, present) for it in then])
    shortest = ask.length or (SHORTEST_FREE / 3 if when.hours else SHORTEST_FREE)
    slots = slots_of(events, present.zone)
    gaps = [
        gap for hours in _hours(ask, days, turn) for gap in free_spans(slots, present.now, hours, shortest)
    ]
    loose = dict.fromkeys(
        quoted(it.title)
        for it in events
        if any(
            instant(it.start, present.zone) < end and instant(it.end, present.zone) > start
            for start, end in gaps
        )
    )
    many = count(len(gaps), "gap") if gaps else "no gap"
    at_work = " in your working hours" * (not (when.hours or when.part))
    text = f"You have {many} of {length(shortest)} or more{at_work}{span}."
    text += f" I did not count {listing(list(loose)[:_NAMED])} as busy." * bool(loose)
    rows = [
        Row(
            f"{present.day(start)} {present.hours(start, end)}",
            length(end - start),
            day_of(start, present.zone),
        )
        for start, end in gaps
    ]
    return listed("ask", text + lacks, rows)


def _dates(days: Days) -> list[date]:
    return [days.first + DAY * ahead for ahead in range((days.last - days.first).days + 1)]


def _hours(ask: Ask, days: Days, turn: Turn) -> Iterator[Span]:
    """Where to look for free time. Of more than two days, only the working days count."""
    (_, zone, settings), hours = turn.now, hours_of(ask.when, turn.now)
    dates = _dates(days)
    working = [it for it in dates if WEEKDAYS[it.weekday()] in settings.working_days and len(dates) > 2]
    for day in working or dates:
        start, end = settings.work(day, zone)
        if hours:
            first, end = (instant(datetime.combine(day, it), zone) for it in hours)
            start = start if hours[0] == time() else first
        yield Span(start, end)
