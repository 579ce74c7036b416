"""Setting, moving and removing reminders."""

import re
from datetime import datetime, timedelta

from msgspec.structs import replace

from yukkai_tray.actions.talk import looking
from yukkai_tray.actions.talk.steps import Step, Turn, listed
from yukkai_tray.analysis.phrases import Days, Hour, Text
from yukkai_tray.base.clock import day_of, instant
from yukkai_tray.domain.items import Window
from yukkai_tray.domain.reminders import Anchor, Reminder, Schedule
from yukkai_tray.loop import reminders, schedules
from yukkai_tray.talk.moments import starts, times_of
from yukkai_tray.talk.patterns import subject_of
from yukkai_tray.talk.requests import Change, Remind, Snooze, Wanted
from yukkai_tray.wording.replies import quoted, reminder_row, schedule_text
from yukkai_tray.wording.schedules import ahead_text, in_full
from yukkai_tray.wording.times import count

_MINUTE = timedelta(minutes=1)
_EARLY, _EVENING = 9, 17
"""A reminder before or after these hours stays in its half of the day when it is moved "to 6"."""


def remind(request: Remind, turn: Turn) -> Step:
    when, title = request.when, request.title or request.kind
    if when.fault:
        return _ask_when(request, when.fault)
    if when.before is not None:
        reading = (
            f"A reminder {ahead_text(when.before // _MINUTE)} {quoted(when.event or 'your next event')}."
        )
        return Step("remind", reading, then=lambda: _before_event(request, turn))
    if not when:
        if request.title or request.kind != "Reminder":
            return _ask_when(request)
        return Step("remind", "What shall I remind you of, and when?", waits=request)
    planned = _schedules(when, _hint(request), turn)
    if past := next(
        (
            it
            for it in planned
            if not it.repeats and instant(it.start, turn.now.zone) < turn.now.moment - _MINUTE
        ),
        None,
    ):
        return _ask_when(request, f"That has passed: {in_full(past.start, turn.present)}.")
    return Step(
        "remind",
        f"Reminder {quoted(title)}: {_times(planned, turn)}.",
        then=lambda: _set(title, planned, turn),
    )


def offered(request: Remind, turn: Turn) -> str:
    """As in "Shall I set …?"."""
    named = f"the reminder {quoted(request.title)}" if request.title else "a reminder"
    if not request.when or request.when.before is not None:
        return named
    return f"{named} for {_times(_schedules(request.when, _hint(request), turn), turn)}"


def _hint(request: Remind) -> str:
    """The words that may tell am from pm."""
    return request.kind if request.kind in ("Alarm", "Wake up") else request.title


def _ask_when(request: Remind, because: str = "") -> Step:
    what = request.title or request.when.event
    question = f"When shall I remind you of {quoted(what)}?" if what else "For when shall I set it?"
    return Step("remind", f"{because} {question}".strip(), waits=request)


def _schedules(when: Wanted, hint: str, turn: Turn) -> list[Schedule]:
    return [turn.actions.schedule(*it) for it in dict.fromkeys(starts(when, turn.now, hint))]


def _times(planned: list[Schedule], turn: Turn) -> str:
    return "; ".join(schedule_text(it, turn.actions.first_time(it), turn.present) for it in planned)


def _set(title: str, planned: list[Schedule], turn: Turn, note: str = "") -> Step:
    added = turn.actions.add_reminders(title, planned)
    named = f"{quoted(title)}, " * (not planned[0].event or planned[0].event.title != title)
    text = f"Reminder set: {named}{_times(planned, turn)}.{note}{_caveat(added[0], turn)}"
    return Step("remind", text, [reminder_row(it, turn.present) for it in added], reminder=added[0])


def _caveat(reminder: Reminder, turn: Turn) -> str:
    settings = turn.now.settings
    if not settings.enabled:
        return " Yukkai is paused, so it rings only if you resume."
    at_night = settings.quiet and reminder.next_at and settings.quiet.around(reminder.next_at, turn.now.zone)
    if at_night and not settings.alarms_in_quiet_hours:
        return " That is in your quiet hours, so it waits for their end."
    frequent = schedules.is_frequent(reminder.schedule.repeats) and not re.search(
        "BYHOUR|UNTIL", reminder.schedule.repeats
    )
    return " It also rings at night, unless you add hours such as “from 9 to 5”." * bool(
        frequent and settings.alarms_in_quiet_hours
    )


def _before_event(request: Remind, turn: Turn) -> Step:
    when, (now, zone, _) = request.when, turn.now
    before, words = when.before or timedelta(), subject_of(Text(when.event or ""))
    # In "the night before", the part of the day is the reminder's and not the event's.
    own_part = when.part if before.days else ""
    its_time = replace(when, part="" if own_part else when.part)
    # "The board meeting" is not the board games that come sooner.
    whole = f"{words} meeting" if words and "meeting" in (when.event or "").lower() else ""
    week = replace(its_time, days=when.days or (Days(turn.now.today, turn.now.today + 14 * looking.DAY),))
    events = (
        looking.best(whole, looking.coming_events(whole, week, turn), looking.event_words, 1) if whole else []
    )
    events = [it for it in events if instant(it.start, zone) > now] or looking.coming_events(
        words, its_time, turn
    )
    ahead = (it for it in events if instant(it.start, zone) > now and (words or it.nature == "appointment"))
    if event := next(ahead, None):
        day = day_of(event.start, zone)
        placed = turn.actions.look_at(Window(day, day + looking.DAY), "calendar").all_events
        timed = next(
            (it for it in placed if (it.event.uid, it.subject.start) == (event.uid, event.start)), None
        )
        at = (
            times_of(None, own_part, turn.now)[0]
            if own_part or not isinstance(event.start, datetime)
            else None
        )
        occurrence = reminders.occurrence_of(timed) if timed else event.start
        anchor = Anchor(event.uid, event.title, event.path, event.start, occurrence, before // _MINUTE, at)
        if instant(due := schedules.before(anchor, zone), zone) < now:
            return _ask_when(
                replace(request, when=Wanted(event=event.title)),
                f"That has passed, since it is {turn.present.at(event.start)}.",
            )
        return _set(
            request.title or event.title, [Schedule(due, event=anchor)], turn, " It moves with the event."
        )
    title = request.title or when.event or request.kind
    if when.hours or (when.days and before.days) or when.delay:
        times = [(start - before, repeats) for start, repeats in starts(when, turn.now, title)]
        if not any(repeats and (start + before).date() != start.date() for start, repeats in times):
            if any(not rule and instant(start, zone) < now for start, rule in times):
                passed = f"That has passed: {in_full(times[0][0], turn.present)}."
                return _ask_when(replace(request, title=title, when=Wanted()), passed)
            return _set(title, [turn.actions.schedule(*it) for it in times], turn)
    missing = (
        f"I find no {quoted(when.event)} in your calendars." if when.event else "I find no event for that."
    )
    return _ask_when(replace(request, when=Wanted(event=when.event)), missing + looking.searched(when, turn))


def snooze(request: Snooze, turn: Turn) -> Step:
    ringing = [it for it in turn.actions.pending() if it.category == "reminder" and not it.snoozed_until]
    if not ringing:
        return Step("cancel", "No reminder is ringing, so nothing has changed.")
    alert = max(ringing, key=lambda it: it.ready_at)
    name = quoted(alert.subjects[0].title)

    def put_off() -> Step:
        until = request.until and instant(request.until, turn.now.zone)
        back = turn.actions.snooze(alert.id, until).snoozed_until or turn.now.moment
        return Step("cancel", f"Snoozed {name} until {in_full(back, turn.present)}.")

    return Step("cancel", f"Snooze {name}.", then=put_off)


def change(request: Change, turn: Turn) -> Step:
    found, present = _fitting(request, turn), turn.present
    if not found:
        return _none_fits(request, turn)
    rows, waits = (
        [reminder_row(it, present) for it in found],
        replace(request, ids=tuple(it.id for it in found)),
    )
    verb = "remove" if request.removes else "change"
    confirmed = request.sure and bool(request.ids)
    if len(found) > 1 and not (request.every and request.removes and confirmed):
        if request.every and request.removes:
            return listed("cancel", f"Shall I remove these {len(found):,} reminders?", rows, waits)
        return listed(
            "cancel",
            f"Which one shall I {verb}? Give its words, or its place in the list.",
            rows,
            replace(waits, every=False),
        )
    name = quoted(found[0].title) if len(found) == 1 else count(len(found), "reminder")
    named = request.words or request.when or request.every or found[0].id == turn.it or not request.removes
    if not confirmed and not (request.sure and (named or not request.it)):
        return Step("cancel", f"Shall I {verb} the reminder {name}?", rows, waits=waits)
    if request.removes:

        def remove() -> Step:
            turn.actions.remove_reminders([it.id for it in found])
            return Step("cancel", f"Removed {name}" + f" ({rows[0].detail})" * (len(found) == 1) + ".")

        return Step("cancel", f"Remove {name}.", rows[:1], then=remove)
    if request.to is not None and (not request.to or request.to.fault or request.to.before is not None):
        text = f"{request.to.fault} To when shall I move {name}?".strip()
        return Step("cancel", text, rows, waits=replace(waits, to=Wanted()))
    return _edit(found[0], request, turn)


def _edit(old: Reminder, request: Change, turn: Turn) -> Step:
    schedule = None if request.title else _moved(old, request, turn)
    becomes = f"to {_times([schedule], turn)}" if schedule else f"to {quoted(request.title)}"

    def edit() -> Step:
        new = turn.actions.edit_reminder(old.id, request.title or None, schedule)
        text = f"{'Moved' if schedule else 'Renamed'} {quoted(old.title)} {becomes}.{_caveat(new, turn)}"
        return Step("cancel", text, [reminder_row(new, turn.present)], reminder=new)

    return Step("cancel", f"{'Move' if schedule else 'Rename'} {quoted(old.title)} {becomes}.", then=edit)


def _moved(old: Reminder, request: Change, turn: Turn) -> Schedule:
    """What is not said stays: the time of day, the day, or the repeat."""
    zone, to, repeats = turn.now.zone, request.to or Wanted(), old.schedule.repeats
    was = instant(old.schedule.due or old.schedule.start, zone).astimezone(zone).replace(tzinfo=None)
    if request.shift:
        was = (was if old.next_at else turn.now.wall) + request.shift
    its_day = (Days(was.date(), was.date()),)
    if request.shift and (abs(request.shift) >= looking.DAY or not repeats):
        to = Wanted(its_day)
    if to.delay:
        return _schedules(to, old.title, turn)[0]
    if not (to.hours or to.part):
        to = replace(to, hours=(Hour(was.hour, was.minute),))
    elif not to.part and was.hour >= _EVENING and to.hours[0].hour != 12:
        to = replace(to, part="evening")
    elif not to.part and was.hour < _EARLY and 4 <= to.hours[0].hour < 12:
        to = replace(to, part="morning")
    if repeats and not to.repeats:
        # A new day takes the place of the one in "every Friday".
        others = re.sub(";BY(?:DAY|MONTHDAY|SETPOS)=[^;]*", "", repeats)
        to = replace(to, repeats=others if to.days else repeats)
    keeps_day = re.search("INTERVAL|YEARLY", repeats) if to.repeats else was.date() > turn.now.today
    return _schedules(replace(to, days=to.days or its_day * bool(keeps_day)), old.title, turn)[0]


def _fitting(request: Change, turn: Turn) -> list[Reminder]:
    store = turn.actions.store
    ringing = {it.item: it for it in store.alerts.pending()}
    if request.it and not request.ids and turn.it and (last := store.reminders.get(turn.it)):
        return [last]
    known = {
        it.id: it for it in store.reminders.all() if it.next_at or it.item in ringing or it.id in request.ids
    }
    pool = [known[it] for it in request.ids if it in known] if request.ids else list(known.values())
    if (request.ids and len(request.ids) == 1) or (request.ids and request.every):
        return pool
    if request.it and (rung := [it for it in pool if it.item in ringing]):
        return [max(rung, key=lambda it: ringing[it.item].ready_at)]
    if days := looking.days_of(request.when):
        on_days = {it.reminder.id for it in reminders.between(store, *days, *turn.present)}
        pool = [it for it in pool if it.id in on_days]
    pool = [it for it in pool if _at_its_hour(it, request.when, turn)]
    pool = looking.best(request.words, pool, lambda it: f"{it.title} {'alarm' * (it.title == 'Wake up')}")
    return sorted(pool, key=lambda it: (it.next_at or turn.now.moment, it.id))


def _at_its_hour(reminder: Reminder, when: Wanted, turn: Turn) -> bool:
    at = instant(reminder.schedule.due or reminder.schedule.start, turn.now.zone).astimezone(turn.now.zone)
    if when.hours and not when.until:
        return any(
            it.minute == at.minute and (it.hour - at.hour) % (24 if it.sure else 12) == 0 for it in when.hours
        )
    return looking.in_hours(at, at, when, turn)


def _none_fits(request: Change, turn: Turn) -> Step:
    with_words = f" with {quoted(request.words)}" if request.words else ""
    if not request.sure:
        return Step("unknown", "I can only change my own reminders, not your calendar, and none fits that.")
    rows = [reminder_row(it, turn.present) for it in turn.actions.store.reminders.coming(limit=10)]
    text = f"I find no reminder{with_words}{' at that time' * bool(request.when)}, so nothing has changed."
    return Step("cancel", text + " These are the next ones:" * bool(rows), rows)
