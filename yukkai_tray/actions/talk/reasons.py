"""Why Yukkai did or didn't speak of something, from what it recorded."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from yukkai_tray.actions.talk import looking
from yukkai_tray.actions.talk.steps import Step, Turn, listed
from yukkai_tray.analysis.phrases import Days, Text
from yukkai_tray.base.clock import day_of, instant
from yukkai_tray.domain.alerts import Alert
from yukkai_tray.domain.kinds import SUMMARIES
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.talk.patterns import OWN, fits, stems_of
from yukkai_tray.talk.requests import Ask
from yukkai_tray.wording.acts import rule_text
from yukkai_tray.wording.facts import facts_of
from yukkai_tray.wording.replies import Row, event_row, quoted, reminder_row, task_row
from yukkai_tray.wording.standing import standing_of

_AROUND = timedelta(days=7)
_FEW = 5


def alert_row(alert: Alert, turn: Turn) -> Row:
    present = turn.present
    facts = facts_of(alert, turn.now.settings, present)
    if upcoming := alert.status == "upcoming":
        at = max(alert.ready_at, present.now)
        standing = (
            f"I will bring it up {present.at(at) if alert.category == 'reminder' else present.on_day(at)}."
        )
    else:
        shown = f"Shown {present.at(alert.notified_at)}. " if alert.notified_at and alert.closed_at else ""
        standing = shown + standing_of(alert, present)
    day = day_of(alert.due_at or alert.ready_at, present.zone)
    return Row(facts.title, standing, day, None if upcoming else alert.id, next(iter(alert.subjects), None))


def why(ask: Ask, turn: Turn) -> Step:
    (now, zone, settings), today, store = turn.now, turn.now.today, turn.actions.store
    if own_only := bool(fits(OWN, Text(ask.words))):
        ask = replace(ask, words="")
    days = looking.days_of(ask.when) or Days(today - _AROUND, today + _AROUND * bool(ask.words))
    # A few letters only, since "standup" is stored as "stand-up".
    known = store.alerts.open() + store.alerts.closed(500, "".join(stems_of(ask.words)[:1])[:3])
    dated = (
        it
        for it in known
        if not ask.when.days or days.first <= day_of(it.due_at or it.ready_at, zone) <= days.last
    )
    alerts = looking.best(
        ask.words,
        (it for it in dated if it.kind not in SUMMARIES and (it.kind == "alarm" or not own_only)),
        lambda it: " ".join(each.title for each in it.subjects),
    )
    # What is past comes first, and of that the latest.
    alerts.sort(key=lambda it: (it.ready_at > now, abs(it.ready_at - now)))
    told = {(it.event.uid, it.event.start) for it in alerts if it.event and it.category == "reminder"}
    events = [
        it
        for it in looking.best(ask.words, looking.events_in(days, turn), looking.event_words)
        if (it.uid, it.start) not in told and ask.words
    ]
    events.sort(key=lambda it: abs(instant(it.start, zone) - now))
    rows = [alert_row(it, turn) for it in alerts[:_FEW]]
    rows += [_with(event_row(it, turn.present), _silence(it, turn)) for it in events[: _FEW - 2]]
    if (ask.words or own_only) and not rows:
        own = looking.best(ask.words, store.reminders.coming(), lambda it: it.title)
        rows += [_with(reminder_row(it, turn.present), "Its time has not come.") for it in own[:_FEW]]
        tasks = [] if own_only else looking.open_tasks(turn)
        for task in looking.best(ask.words, tasks, lambda it: it.name)[:_FEW]:
            reason = "I have raised nothing for that date yet." if task.deadline else "I wait for a date."
            rows.append(_with(task_row(task, turn.present), reason))
    mutes = [Row(rule_text(it), "your rule") for it in store.rules.all() if it.effect == "mute"]
    rows = rows or looking.best(ask.words, mutes, lambda it: it.title)
    about, paused = (
        f" on {quoted(ask.words)}" * bool(ask.words),
        " Yukkai is paused." * (not settings.enabled),
    )
    paused += " You have asked for quiet." * bool(turn.actions.focus_until())
    if not rows:
        left_out = (
            "I leave out what is cancelled, declined or done, and read only the sources that you added."
        )
        span = looking.span_text(ask.when, turn) if ask.when.days else " within a week of today"
        return Step("ask", f"I find nothing{about}{span}. {left_out}{paused}")
    return listed("ask", f"This is what I have recorded{about}.{paused}", rows)


def _with(row: Row, reason: str) -> Row:
    return row._replace(detail=f"{row.detail}. {reason}")


def _silence(event: EventSubject, turn: Turn) -> str:
    """Why an event has no reminder."""
    if event.muted:
        return " ".join(["You muted it:", *map(rule_text, turn.actions.mutes_of(event))])
    if event.nature not in ("appointment", "tentative"):
        return f"{event.why} It gets no reminder.".strip()
    if not isinstance(event.start, datetime):
        return "An all-day event is in your briefing, and gets no reminder of its own."
    if instant(event.start, turn.now.zone) > turn.now.moment:
        return f"It is still ahead, and will get its reminder. {event.why}".strip()
    return "I have no record of it: I was not running or was paused, or it was not in your calendar yet."
