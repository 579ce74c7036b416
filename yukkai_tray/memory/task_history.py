"""Noticing what changed between cycles: tasks finished, started or put off, and events that came or went."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from yukkai_tray.analysis.context import NEWS_FOR, Context, History
from yukkai_tray.base.clock import day_of, from_iso, identity, instant
from yukkai_tray.domain.history import News, Occasion, Track
from yukkai_tray.domain.items import Task
from yukkai_tray.store.database import Store

QUIET_FOR = timedelta(days=28)
"""A topic, habit or trend is brought up at most once in this time."""
_WATCHED_DAYS = timedelta(days=9)
_WITNESSED_WITHIN = timedelta(hours=2)
_KEPT_DAYS = timedelta(days=35)


class TaskHistory:
    """Compares each cycle's tasks and events with the last one's, and stores what changed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tasks_hash: int | None = None
        self._tracks: dict[str, Track] = {}
        self._last_analysis: datetime | None = None

    def update(self, context: Context) -> History:
        store, now = self._store, context.now
        last_cycle, last_analysis = store.values.last_cycle.get(), store.values.last_analysis.get()
        unticked, tasks_hash = set[str](), hash(tuple(context.task_list.all))
        with store.transaction():
            # Another process may have run a cycle, and so have moved the tracks on.
            if last_analysis != self._last_analysis or tasks_hash != self._tasks_hash:
                unticked = self._follow_tasks(context, last_cycle)
            self._note_events(context, last_analysis)
            news = self._calendar_news(context, last_cycle)
            sizes = self._backlog_sizes(context)
        self._last_analysis, self._tasks_hash = now, tasks_hash
        said = store.alerts.causes_said(("pattern", "time_habit", "reflection"), now - QUIET_FOR)
        return History(self._tracks, store.tracks.occasions(), news, sizes, unticked, said)

    def _follow_tasks(self, context: Context, last_cycle: datetime | None) -> set[str]:
        """Returns those that were unticked."""
        store, now = self._store, context.now
        witnessed = last_cycle is not None and now - last_cycle <= _WITNESSED_WITHIN
        left, changed, tracks, unticked = store.tracks.all(), [], {}, set()
        for key, task in context.task_list.current.items():
            old = left.pop(key, None)
            if (new := _advanced(old, key, task, context)) != old:
                changed.append(new)
            # Most tasks have no past worth holding between cycles.
            if new.postponed_at or new.started_at or new.done_at:
                tracks[key] = new
            if old and old.done and not new.done:
                unticked.add(key)
            if witnessed and new.done_at == now and task.done_on in (None, context.today):
                store.tracks.add_occasions([Occasion(task.title, now)], now - _KEPT_DAYS)
        unread = context.unread("calendar", "tasks", "notes")
        # A finished step that was archived still counts for its goal.
        tracks |= {key: it for key, it in left.items() if unread or (it.done and it.groups and it.done_at)}
        store.tracks.save(changed)
        store.tracks.delete(left.keys() - tracks.keys())
        self._tracks = tracks
        return unticked

    def _note_events(self, context: Context, last_analysis: datetime | None) -> None:
        """A series is planned already, so only single events can show a habit."""
        since = last_analysis or context.now
        begun = [
            it
            for it in context.events
            if since < it.start <= context.now and not (it.all_day or it.event.rule)
        ]
        if begun:
            occasions = [Occasion(timed.event.title, timed.start) for timed in begun]
            self._store.tracks.add_occasions(occasions, context.now - _KEPT_DAYS)

    def _calendar_news(self, context: Context, last_cycle: datetime | None) -> list[News]:
        values, now = self._store.values, context.now
        before = values.calendar.get()
        after = {
            timed.item: [identity(timed.event.start), timed.event.title, timed.event.path]
            for timed in context.events
            if timed.start > now and not timed.event.rule
        }
        news = [each for each in values.news.get() if now - each.at < NEWS_FOR]
        settled = last_cycle and all(source.added_at < last_cycle for source in context.readings)
        if context.unread("calendar"):
            return news
        if last_cycle and settled and before is not None and after != before:
            news += _changes(before, after, last_cycle + _WATCHED_DAYS, context)
        values.calendar.set(after)
        values.news.set(news[-50:])
        return news

    def _backlog_sizes(self, context: Context) -> dict[date, int]:
        sizes = self._store.values.backlog_sizes.get()
        # A new source brings its own late tasks, which is no growth.
        since = max(
            [context.today - _KEPT_DAYS, *(day_of(it.added_at, context.zone) for it in context.readings)]
        )
        sizes = {day: size for day, size in sizes.items() if day >= since}
        if not context.unread("calendar", "tasks"):
            sizes[context.today] = sum(
                entry.day is not None and entry.day < context.today for entry in context.tasks
            )
        self._store.values.backlog_sizes.set(sizes)
        return sizes


def _advanced(old: Track | None, key: str, task: Task, context: Context) -> Track:
    now, due = context.now, task.due and day_of(task.due, context.zone)
    started_at = ((old and old.started_at) or now) if task.started and not task.done else None
    new = Track(key, task.title, due, 0, None, started_at, task.done, None, task.groups)
    if old is None or old == new or (old.done and not task.done):
        return new
    new = new._replace(postponed=old.postponed, postponed_at=old.postponed_at, done_at=old.done_at)
    if task.done and not old.done:
        return new._replace(done_at=now)
    # Several edits on one day, as while typing a date, are one decision.
    again_today = old.postponed_at and day_of(old.postponed_at, context.zone) == context.today
    if due and old.due and due > old.due and not (task.recurring or task.done or again_today):
        return new._replace(postponed=old.postponed + 1, postponed_at=now)
    return new


def _changes(
    before: dict[str, list[str]], after: dict[str, list[str]], seen_until: datetime, context: Context
) -> Iterator[News]:
    """It is no change if an event only came into view, got another id, or went with its source."""
    at, roots = context.now, tuple(source.path for source in context.readings)
    gone = {
        _uid_of(item): News("removed", title, start, path, at)
        for item, (start, title, path) in _only_in(before, after)
        if instant(from_iso(start), context.zone) > context.now and path.startswith(roots)
    }
    for item, (start, title, path) in _only_in(after, before):
        if gone.pop(_uid_of(item), None):
            yield News("moved", title, start, path, at)
        elif instant(from_iso(start), context.zone) < seen_until:
            yield News("added", title, start, path, at)
    yield from gone.values()


def _only_in(one: dict[str, list[str]], other: dict[str, list[str]]) -> list[tuple[str, list[str]]]:
    known = {(start, title) for start, title, _ in other.values()}
    return [(item, row) for item, row in one.items() if item not in other and (row[0], row[1]) not in known]


def _uid_of(item: str) -> str:
    return item.rpartition(" ")[0]
