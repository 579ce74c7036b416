"""Answers to what the user tells Yukkai."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from yukkai_tray.base.clock import When, day_of
from yukkai_tray.domain.reminders import Reminder, Schedule
from yukkai_tray.domain.subjects import EventSubject, Subject, TaskSubject
from yukkai_tray.wording.schedules import in_full, repeats_text
from yukkai_tray.wording.times import Present, clip, count, length, listing

EXAMPLES = (
    "remind me to call the dentist tomorrow at 3",
    "every Friday at 4: invoices",
    "move it to Monday",
    "what's on tomorrow?",
    "when am I free for an hour on Thursday?",
    "why didn't you tell me about the review?",
    "don't bother me about the Family calendar",
    "quiet until 2",
    "keep it short",
    "the spare key is in the shed",
)
CAN = "I can set reminders, answer from your calendars, tasks and notes, follow rules and remember facts."
CAN_NOT = {
    "": "I can't do that.",
    "calendar": "I can't change your calendar: I only read it.",
    "tasks": "I can't add tasks to your lists or take them off.",
    "others": "I can only remind you.",
    "rule": "I can mute a calendar or a title for good, or be quiet for a while, but not that.",
    "watch": "I can't tell when that happens. A watch can, for a page, a price or the weather: see Settings.",
}
_TITLE = 120


class Row(NamedTuple):
    """One thing that a reply names. A click opens its alert, subject, reminder or day, in that order."""

    title: str
    detail: str = ""
    """When it is, and where it comes from."""
    day: date | None = None
    alert_id: str | None = None
    subject: Subject | None = None
    """An event, a task or a sentence of a note."""
    reminder: Reminder | None = None


def reply_to(text: str, rows: Sequence[Row], undo: object, reminder: object, *_: object) -> str:
    """A whole `Told` as plain lines, for where nothing can be clicked."""
    lines = [f"• {': '.join(filter(None, [row.title, row.detail]))}" for row in rows if not reminder]
    return "\n".join([text + " Say “undo” to take it back." * bool(undo), *lines])


def quoted(title: str) -> str:
    return f"“{clip(title, _TITLE)}”"


def schedule_text(schedule: Schedule, due: When, present: Present) -> str:
    how, when = repeats_text(schedule, present), in_full(due, present)
    return f"{how}, {'starting ' * bool(schedule.repeats)}{when}" if how else when


def days_text(first: date, last: date, present: Present) -> str:
    if first != last:
        return f"from {in_full(first, present)} to {in_full(last, present)}"
    return "on " * (abs(present.days_to(first)) > 1) + in_full(first, present)


def tally(rows: Sequence[Row]) -> str:
    """`9 events and 2 tasks`."""
    kinds = Counter(
        "alert"
        if it.alert_id
        else "reminder"
        if it.reminder
        else "task"
        if isinstance(it.subject, TaskSubject)
        else "event"
        for it in rows
    )
    return listing([count(number, kind) for kind, number in kinds.items()])


def settings_text(changes: Mapping[str, object]) -> str:
    def said(name: str, value: object) -> str:
        if name == "lead_minutes" and isinstance(value, int):
            return f"appointments are announced {length(timedelta(minutes=value))} ahead"
        if isinstance(value, list | tuple):
            value = listing([day.capitalize() for day in value]) or "none"
        what = {"morning_hour": "the hour of your briefing", "max_alerts_per_day": "the daily cap"}.get(
            name, name
        )
        return f"{what.replace('_', ' ')} {'are' if what.endswith('s') else 'is'} now {value}"

    return listing([said(name, value) for name, value in changes.items()])


def reminder_row(reminder: Reminder, present: Present, at: datetime | None = None) -> Row:
    when, how = at or reminder.next_at, repeats_text(reminder.schedule, present)
    detail = ", ".join(
        filter(None, [f"{present.day(when)} {present.time(when)}" if when else "", how or "your reminder"])
    )
    return Row(clip(reminder.title, _TITLE), detail, when and day_of(when, present.zone), reminder=reminder)


def event_row(event: EventSubject, present: Present) -> Row:
    timed = isinstance(event.start, datetime)
    when = f"{present.day(event.start)} {present.hours(event.start, event.end) if timed else 'all day'}"
    if not timed and (event.end - event.start).days > 1:
        when = f"{present.day(event.start)} to {present.day(event.end - timedelta(days=1))}"
    people = f"with {listing(event.people[:3])}" * bool(event.people)
    detail = ", ".join(filter(None, [when, clip(event.place, 60), clip(people, 80)]))
    source = f" ({clip(event.calendar, 40)})" * bool(event.calendar)
    return Row(clip(event.title, _TITLE), detail + source, day_of(event.start, present.zone), subject=event)


def task_row(task: TaskSubject, present: Present) -> Row:
    from yukkai_tray.wording.facts import source_of

    due = task.deadline and f"{'planned' if task.scheduled else 'due'} {present.at(task.deadline)}"
    day = task.deadline and day_of(task.deadline, present.zone)
    return Row(clip(task.name, _TITLE), f"{due or 'no date'} ({source_of(task)})", day, subject=task)
