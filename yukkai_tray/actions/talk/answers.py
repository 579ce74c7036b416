"""Answers from the user's own data. Code works out each one, and its rows say where it comes from."""

from collections.abc import Callable
from datetime import datetime

from yukkai_tray.actions.talk import calendars, looking, reasons
from yukkai_tray.actions.talk.looking import DAY, WEEK, best, gaps_in_data, span_text
from yukkai_tray.actions.talk.steps import Step, Turn, listed
from yukkai_tray.analysis.phrases import Days, Text
from yukkai_tray.base.clock import day_of, instant
from yukkai_tray.domain.memory import Memory
from yukkai_tray.domain.subjects import EventSubject, NoteSubject, TaskSubject
from yukkai_tray.loop import reminders
from yukkai_tray.talk.patterns import find
from yukkai_tray.talk.requests import Ask, Topic, Wanted
from yukkai_tray.wording.acts import rule_text
from yukkai_tray.wording.facts import source_of
from yukkai_tray.wording.replies import (
    CAN,
    EXAMPLES,
    Row,
    event_row,
    quoted,
    reminder_row,
    tally,
    task_row,
)
from yukkai_tray.wording.times import clip, count, sentence

_FEW = 5
_AWAITED = "a?waiting|owes me|no (?:answer|reply|word) from|(?:hear|get) back (?:from|to me)"


def answer(ask: Ask, turn: Turn) -> Step:
    if ask.when.fault:
        return Step("ask", f"{ask.when.fault} Please ask again with another.")
    reading, work = _TOPICS[ask.topic]
    about = f", about {quoted(ask.words)}" * bool(ask.words)
    return Step("ask", f"{reading}{span_text(ask.when, turn)}{about}.", then=lambda: work(ask, turn))


def _narrowed(ask: Ask, rows: list[Row], none: str, span: str = "", note: str = "") -> Step:
    """Words that fit nothing may be mere manner of speaking, so all the rows are shown then."""

    def words(row: Row) -> str:
        return looking.event_words(row.subject) if isinstance(row.subject, EventSubject) else row.title

    if ask.words and (fitting := best(ask.words, rows, words)):
        return listed("ask", f"You have {tally(fitting)} with {quoted(ask.words)}{span}.{note}", fitting)
    unmatched = f"I find nothing with {quoted(ask.words)}. " * bool(ask.words and rows)
    return listed("ask", f"{unmatched}You have {tally(rows) or none}{span}.{note}", rows)


def _once_each(events: list[EventSubject], turn: Turn) -> list[Row]:
    """A series shows once, so that a daily meeting does not crowd out the rest."""
    firsts = {it.uid: it for it in reversed(events)}
    return [event_row(it, turn.present) for it in events if firsts[it.uid] is it][:_FEW]


def _agenda(ask: Ask, turn: Turn) -> Step:
    today, when, present = turn.now.today, ask.when, turn.present
    if ask.words and not when.days and (found := looking.coming_events(ask.words, when, turn)):
        return listed("ask", f"Coming up, with {quoted(ask.words)}:", _once_each(found, turn))
    days = looking.days_of(when) or Days(today, today if when else today + WEEK)
    events = [it for it in looking.events_in(days, turn) if it.nature != "others" or ask.words]
    dated = [
        (instant(it.start, present.zone), event_row(it, present))
        for it in events
        if looking.in_hours(it.start, it.end, when, turn)
    ]
    ringing = reminders.between(turn.actions.store, *days, *present)
    dated += [
        (at, reminder_row(it, present, at)) for at, it in ringing if looking.in_hours(at, at, when, turn)
    ]
    rows = [row for _, row in sorted(dated, key=lambda it: it[0])]
    if not (when.hours or when.part):
        rows += [task_row(it, present) for it in _due_in(days, turn)]
    span = span_text(when, turn, days)
    return _narrowed(ask, rows, "nothing", span, gaps_in_data(turn))


def _due_in(days: Days, turn: Turn) -> list[TaskSubject]:
    today, zone = turn.now.today, turn.now.zone
    if today <= days.first and days.last <= today + DAY:
        each = (turn.actions.day(day).due_today for day in dict.fromkeys(days))
        return list(dict.fromkeys(task for tasks in each for task in tasks))
    return [
        task
        for task in looking.open_tasks(turn)
        if any(it and days.first <= day_of(it, zone) <= days.last for it in (task.deadline, task.planned))
    ]


def _tasks(ask: Ask, turn: Turn) -> Step:
    days, present = looking.days_of(ask.when), turn.present
    tasks = _due_in(days, turn) if days else looking.open_tasks(turn)
    # What was missed long ago comes after what is coming up.
    tasks.sort(key=lambda it: (late := -present.days_to(it.deadline) if it.deadline else 10**6) > 0 and late)
    rows = [task_row(it, present) for it in tasks] + _reminder_rows(ask.when, turn)
    return _narrowed(ask, rows, "nothing to do", span_text(ask.when, turn), gaps_in_data(turn))


def _overdue(ask: Ask, turn: Turn) -> Step:
    now, zone, _ = turn.now
    late = [
        task_row(it, turn.present)
        for it in reversed(looking.open_tasks(turn))
        if it.deadline
        and instant(it.deadline if isinstance(it.deadline, datetime) else it.deadline + DAY, zone) <= now
    ]
    return _narrowed(ask, late, "nothing", " overdue", gaps_in_data(turn))


def _reminder_rows(when: Wanted, turn: Turn) -> list[Row]:
    if days := looking.days_of(when):
        ringing = reminders.between(turn.actions.store, *days, *turn.present)
        return [
            reminder_row(it, turn.present, at) for at, it in ringing if looking.in_hours(at, at, when, turn)
        ]
    return [reminder_row(it, turn.present) for it in turn.actions.reminders()]


def _reminders(ask: Ask, turn: Turn) -> Step:
    span, rows = span_text(ask.when, turn), _reminder_rows(ask.when, turn)
    return _narrowed(ask, rows, "no reminders", span)


def _memory_row(memory: Memory, turn: Turn) -> Row:
    day = memory.day(turn.now.zone)
    note = NoteSubject(f"memory {memory.id}", memory.text, memory.path, memory.line, written=day)
    where = quoted(memory.name) if memory.name else source_of(note) if memory.path else "you told me"
    return Row(clip(memory.text, 300), f"{turn.present.day(day)} ({where})", day, subject=note)


def _owed(ask: Ask, turn: Turn) -> Step:
    notes = {
        it.id: note
        for it in turn.actions.store.alerts.open()
        for note in it.subjects[:1]
        if it.kind == "follow_up" and isinstance(note, NoteSubject)
    }
    rows = [
        Row(clip(it.title, 300), f"{turn.present.day(it.written)} ({source_of(it)})", it.written, alert, it)
        for alert, it in sorted(notes.items(), key=lambda it: it[1].written, reverse=True)
        if bool(find(_AWAITED, Text(it.title))) == (ask.topic == "awaited")
        and best(ask.words, [it], lambda it: " ".join([it.title, *it.under]))
    ]
    if ask.words and ask.topic == "owed":
        rows += [
            task_row(it, turn.present) for it in best(ask.words, looking.open_tasks(turn), lambda it: it.name)
        ]
        rows += best(ask.words, _reminder_rows(Wanted(), turn), lambda it: it.title)
    about = f" about {quoted(ask.words)}" * bool(ask.words)
    if rows:
        return listed(
            "ask",
            f"As far as I know, {'this is' if len(rows) == 1 else 'these are'} still open{about}.",
            rows,
        )
    said = [_memory_row(it, turn) for it in looking.memories(ask.words, turn, _FEW)] if ask.words else []
    return Step("ask", f"I know of nothing open{about}." + " Your notes say this:" * bool(said), said)


def _search(ask: Ask, turn: Turn) -> Step:
    words, present = ask.words, turn.present
    rows = [_memory_row(it, turn) for it in looking.memories(words, turn, _FEW)]
    rows += _reminder_rows(ask.when, turn)
    rows += [task_row(it, present) for it in best(words, looking.open_tasks(turn), lambda it: it.name)[:_FEW]]
    near = Wanted((Days(turn.now.today, turn.now.today + WEEK),))
    events = looking.coming_events(
        words,
        near
        if (best(words, rows, lambda it: it.title, 1) or not ask.sure) and not ask.when.days
        else ask.when,
        turn,
    )
    if not ask.when.days:
        events = [it for it in events if instant(it.end, turn.now.zone) > turn.now.moment]
        events = events or looking.past_events(words, turn)[:1]
    found = _once_each(events, turn) + rows
    if found := best(words, found, lambda it: f"{it.title} {it.detail}", 0.6 if ask.sure else 1):
        return listed("ask", f"This is what you have on {quoted(words)}{span_text(ask.when, turn)}:", found)
    if ask.sure:
        sought = quoted(words) + span_text(ask.when, turn)
        return Step("ask", f"I find nothing in your data on {sought}.{gaps_in_data(turn, ask)}")
    return Step("unknown", f"I can't answer that: I only know your own data, which has nothing on it. {CAN}")


def _rules(_: Ask, turn: Turn) -> Step:
    settings, rows = turn.now.settings, [Row(rule_text(it)) for it in turn.actions.store.rules.all()]
    hours = f"You work {settings.working_hours}, and quiet hours are {settings.quiet_hours}."
    return listed("ask", f"{sentence(count(len(rows), 'rule') if rows else 'no rules')} {hours}", rows)


def _alerts(ask: Ask, turn: Turn) -> Step:
    rows = [reasons.alert_row(it, turn) for it in turn.actions.pending() if not it.backlog]
    return _narrowed(ask, rows, "no alerts", " waiting")


_TOPICS: dict[Topic, tuple[str, Callable[[Ask, Turn], Step]]] = {
    "help": (
        "What Yukkai can do",
        lambda *_: Step("ask", f"{CAN} For example:", [Row(it) for it in EXAMPLES]),
    ),
    "thanks": ("Nothing to do", lambda *_: Step("ask", "Glad to help.")),
    "agenda": ("What is on", _agenda),
    "next": ("Your next event", calendars.nearest),
    "last": ("Your last event", calendars.nearest),
    "away": ("Who is away", calendars.away),
    "clashes": ("Your clashes", calendars.clashes),
    "prepare": ("What to prepare", calendars.to_prepare),
    "free": ("Your free times", calendars.free),
    "tasks": ("Your tasks", _tasks),
    "overdue": ("What is overdue", _overdue),
    "reminders": ("Your reminders", _reminders),
    "owed": ("What is still open", _owed),
    "awaited": ("What you are waiting for", _owed),
    "why": ("What Yukkai said, and why", reasons.why),
    "rules": ("Your rules", _rules),
    "alerts": ("Your alerts", _alerts),
    "search": ("A search of your own data", _search),
}
