"""Reading the sources, and keeping what the tray shows of them."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime, timedelta, tzinfo
from pathlib import PurePath
from typing import TypeVar

from msgspec.structs import asdict

from yukkai_tray.analysis.conflicts import REACH
from yukkai_tray.analysis.context import LOOKAHEAD, Context
from yukkai_tray.analysis.deadlines import in_backlog
from yukkai_tray.analysis.follow_ups import maybes
from yukkai_tray.analysis.goals import goals_in
from yukkai_tray.analysis.recall import Remembered
from yukkai_tray.analysis.tasks import TaskList
from yukkai_tray.analysis.whose import work_out
from yukkai_tray.base.clock import day_of, next_midnight
from yukkai_tray.domain.alerts import Maybe
from yukkai_tray.domain.goals import Goals
from yukkai_tray.domain.items import Reading, Window
from yukkai_tray.domain.sources import Source
from yukkai_tray.domain.subjects import Subject, TaskSubject
from yukkai_tray.sources.reader import SourceReader
from yukkai_tray.store.alerts import short_id
from yukkai_tray.store.database import Store
from yukkai_tray.store.values import Value

MAX_PROBLEMS = 200
"""How many of one source's problems are kept for the user to see."""
_Subject = TypeVar("_Subject", bound=Subject)
_MOMENT = timedelta(seconds=1)
_DAY = timedelta(days=1)
_GROUPS_OFFERED = 200


def read_sources(store: Store, reader: SourceReader, today: date, now: datetime) -> dict[Source, Reading]:
    window = Window(today - _DAY, today + REACH + LOOKAHEAD + _DAY)
    sources = store.sources.all()
    reader.keep_only([source.path for source in sources], store.memories.forgotten())
    readings = {}
    for source, reading in zip(
        sources, reader.read_all([it.scope for it in sources], window, keep=True, packed=True), strict=True
    ):
        if reading.emptied and PurePath(source.path).is_relative_to(store.home / "subscriptions"):
            # A server's word is as good as the user's.
            reader.release(source.path, source.kind)
            reading = reader.read_all([source.scope], window)[0]
        assessed = _assessed(source, reading, now)
        if assessed != source:
            store.sources.note_reading(assessed)
        readings[assessed] = reading
    values = store.values
    user, calendars = work_out(
        readings, values.settings(), store.rules.all(), values.user.get(), store.feeds.addresses()
    )
    # A calendar with nothing in the coming days keeps its place in the list.
    found, paths = {calendar[:2] for calendar in calendars}, {source.path for source in sources}
    values.calendars.set(
        calendars + [it for it in values.calendars.get() if it[:2] not in found and it.source in paths]
    )
    values.user.set(user)
    return readings


def context_of(
    store: Store, readings: Mapping[Source, Reading], memory: Remembered, now: datetime, zone: tzinfo
) -> Context:
    values, rules = store.values, store.rules.all()
    tasks = TaskList(readings, user := values.user.get(), rules, zone, values.midnights.get())
    return Context(now, zone, values.settings(), readings, user, values.calendars.get(), rules, tasks, memory)


def tasks_until(last_day: date, context: Context) -> list[TaskSubject]:
    """Those that are due or planned by then, less the backlog and what their own app hides."""
    return [
        entry.subject
        for entry in context.tasks
        if entry.deadline
        and entry.day
        and min(entry.day, day_of(entry.task.scheduled or entry.day, context.zone)) <= last_day
        if not in_backlog(entry.deadline, entry, context)
        and not (entry.task.never_late and entry.day < context.today)
        if not entry.hidden_at(
            max(context.now, next_midnight(entry.day, context.zone) - _MOMENT), context.zone
        )
    ]


def keep_outlook(store: Store, context: Context) -> None:
    """Store the coming days, so that the menu, presence and the briefing never wait for a file."""
    others = [timed for timed in context.all_events if timed.subject.nature == "others"]
    coming = [timed for timed in (*context.events, *others) if timed.end > context.now - _DAY]
    soon = context.horizon + _DAY
    later = next((it for it in coming if it.start > soon and it.subject.nature == "appointment"), None)
    events = [timed.subject for timed in coming if timed.start <= soon or timed is later]
    tasks = tasks_until(day_of(context.horizon, context.zone), context)
    store.values.midnights.set(context.task_list.midnights)
    _keep(store.values.events, events, context)
    _keep(store.values.tasks, tasks, context)
    if "follow_up" not in context.failed:
        store.values.maybes.set([Maybe(**asdict(it), id=short_id(it.cause)) for it in maybes(context)])
    groups = Counter(name for task in context.task_list.all if not task.done for name in task.groups)
    tagged = sorted({name for task in context.task_list.all for name in task.goals})
    store.values.goals.set(Goals(goals_in(context), dict(groups.most_common(_GROUPS_OFFERED)), tagged))


def _keep(stored: Value[list[_Subject]], subjects: list[_Subject], context: Context) -> None:
    if any(reading.problems for reading in context.readings.values()):
        seen = {subject.uid for subject in subjects}
        subjects += [old for old in stored.get() if old.uid not in seen and context.hidden([old])]
    stored.set(subjects)


def _assessed(source: Source, reading: Reading, now: datetime) -> Source:
    """A problem is news when it affects something that was fine at the last reading."""
    problems = tuple(sorted(reading.problems, key=lambda problem: problem.uid is not None)[:MAX_PROBLEMS])
    known = {(problem.path, problem.uid) for problem in source.problems}
    crowded = len(source.problems) == MAX_PROBLEMS
    news = any((each.path, each.uid) not in known and not (crowded and each.uid) for each in problems)
    since = now if news else source.troubled_since
    return source._replace(
        items=reading.size - reading.kept,
        problems=problems,
        troubled_since=since if problems else None,
        skipped=tuple(reading.skipped[:MAX_PROBLEMS]),
        emptied=reading.emptied,
    )
