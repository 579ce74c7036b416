"""When to bring up a sentence that the model took for an open follow-up."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from yukkai_tray.alerts import Finding, Subject
from yukkai_tray.analysis.context import Context, FollowUp
from yukkai_tray.analysis.promised_dates import promised_date
from yukkai_tray.clock import day_of, instant, next_midnight

BACKLOG_AGE = timedelta(days=30)
FORGOTTEN_AFTER = timedelta(days=3)
_DAY = timedelta(days=1)


def follow_ups(context: Context) -> Iterator[Finding]:
    # A sentence that is copied from one daily note to the next counts from its first day.
    for found in sorted(context.follow_ups, key=lambda found: found.note.written):
        note, zone = found.note, context.zone
        uid = " ".join(note.text.casefold().split()).rstrip(".!")
        due = promised_date(note.text, note.written)
        yield Finding(
            cause=f"follow_up {uid}",
            kind="follow_up",
            priority="critical" if "#critical" in uid.split() else "medium",
            item=f"note {uid}",
            subjects=(Subject(uid, note.text, note.path, note.line, note.written),),
            detail={"due": due and due.isoformat(), "dated": note.dated},
            ready_at=_ready_at(found, due, context),
            due_at=next_midnight(due, zone) if due else None,
            backlog=max(note.written, due or date.min) < day_of(found.source.added_at, zone) - BACKLOG_AGE,
            dormant=context.reading_notes,
        )


def _ready_at(found: FollowUp, due: date | None, context: Context) -> datetime:
    note, zone = found.note, context.zone
    if due:
        # What someone else promised is not late until its day is over.
        return instant(due + _DAY if found.waiting else min(due, max(due - _DAY, note.written + _DAY)), zone)
    if not note.dated and note.written <= day_of(found.source.added_at, zone):
        # It was there before Yukkai, and a file's date says nothing of how old one sentence is.
        return found.source.added_at
    return instant(note.written + FORGOTTEN_AFTER, zone)
