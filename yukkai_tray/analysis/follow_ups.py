"""When to bring up something that the user owes or waits for."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import PurePath

from msgspec.structs import replace

from yukkai_tray.analysis.context import Context
from yukkai_tray.analysis.promised_dates import promised_date
from yukkai_tray.analysis.promises import Promise, promises_in, with_tasks
from yukkai_tray.base.clock import day_of, instant, next_midnight
from yukkai_tray.domain.alerts import Finding
from yukkai_tray.domain.items import Note, Task
from yukkai_tray.domain.kinds import FollowUp
from yukkai_tray.domain.memory import Found
from yukkai_tray.domain.subjects import NoteSubject

BACKLOG_AGE = timedelta(days=30)
FORGOTTEN_AFTER = timedelta(days=3)
MOST_MAYBES = 100
_DAY = timedelta(days=1)


def all_finds(context: Context) -> list[Found]:
    """With what the tasks say of them."""

    def finished(key: str, task: Task) -> date | None:
        track = context.history.tracks.get(key)
        return task.done_on or (
            day_of(track.done_at, context.zone) if track and track.done_at else task.note_day
        )

    if not context.memory.finds:
        return []
    tasks = ((task, finished(key, task)) for key, task in context.task_list.current.items())
    return with_tasks(context.memory.finds, tasks)


def open_promises(finds: list[Found], context: Context) -> list[Promise]:
    """Less those that the user closed with Act."""
    return [it for it in promises_in(finds) if "acted" not in context.history.raised(it.item)]


def follow_ups(context: Context) -> Iterator[Finding]:
    for promise in context.promises:
        if promise.found.sure and not promise.found.task:
            due = _due(promise.found.note)
            yield (first := _finding(promise, due, context))
            if due and first.ready_at < (its_day := instant(due, context.zone)):
                # Once its day has passed, the first alert says all there is to say.
                is_said = context.today > due or "shown on its day" in context.history.raised(promise.item)
                yield replace(
                    first, cause=f"{first.cause} due", ready_at=its_day, dormant=first.dormant or is_said
                )


def maybes(context: Context) -> list[Finding]:
    """The doubtful ones that the user has not answered, newest first."""
    doubtful = [
        it
        for it in reversed(context.promises)
        if not (it.found.sure or it.found.task or "dismissed" in context.history.raised(it.item))
    ]
    findings = (_finding(it, _due(it.found.note), context) for it in doubtful[:MOST_MAYBES])
    return [replace(it, backlog=False, dormant=False) for it in findings]


def _finding(promise: Promise, due: date | None, context: Context) -> Finding:
    uid, found = promise
    note, raised = found.note, context.history.raised(promise.item)
    subject = NoteSubject(
        uid, note.text, note.path, note.line, written=note.written, dated=note.dated, under=found.titles
    )
    is_old = max(note.written, due or date.min) < context.today - BACKLOG_AGE
    return Finding(
        cause=f"follow_up {uid}",
        priority="critical" if "#critical" in note.text.casefold().split() else "medium",
        item=promise.item,
        about=FollowUp(subject, due),
        ready_at=_ready_at(found, due, context),
        due_at=next_midnight(due, context.zone) if due else None,
        # Old when first found, be that with a new source or with a new model.
        backlog="backlog" in raised if raised else is_old,
        dormant=context.reading_notes,
    )


def _due(note: Note) -> date | None:
    return promised_date(note.text, note.written)


def _ready_at(found: Found, due: date | None, context: Context) -> datetime:
    note, zone = found.note, context.zone
    if due:
        # What someone else promised is not late until its day has come.
        return instant(due if found.waiting else min(due, max(due - _DAY, note.written + _DAY)), zone)
    if not note.dated:
        path = PurePath(note.path)
        added = min((it.added_at for it in context.readings if path.is_relative_to(it.path)), default=None)
        if added and note.written <= day_of(added, zone):
            # It was there before Yukkai, and a file's date says nothing of how old one sentence is.
            return added
    return instant(note.written + FORGOTTEN_AFTER, zone)
