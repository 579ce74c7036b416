"""An alert's life: how findings become alerts, and how alerts change with time and answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from pathlib import PurePath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from yukkai_tray.domain.alerts import Alert, Ending, Finding, Status
from yukkai_tray.domain.kinds import SUMMARIES
from yukkai_tray.domain.reminders import ITEM_PREFIX, Schedule
from yukkai_tray.domain.subjects import TaskSubject
from yukkai_tray.store.alerts import facts, same_facts
from yukkai_tray.store.database import Store

if TYPE_CHECKING:
    from yukkai_tray.analysis.context import Context
    from yukkai_tray.analysis.detectors import Analysis

_OWN = (ITEM_PREFIX, "offered ")
"""Begin the causes of Yukkai's own reminders, the second in older homes. No cycle finds them in a file."""
_LONGEST_CYCLE = timedelta(minutes=5)
"""Delivery goes on during a cycle, and so may be this far ahead of the cycle's time."""
_SAME_MORNING = timedelta(hours=3)
_LONGEST_MOVE = timedelta(minutes=10)
"""A task that turns up elsewhere this soon after it went was cut and pasted."""


def record(store: Store, analysis: "Analysis", context: "Context") -> None:
    """Make the open alerts match the findings."""
    from yukkai_tray.loop import reminders

    now, findings = context.now, analysis.findings
    with store.transaction():
        unmatched = {alert.cause: alert for alert in expire(store, now)}
        unknown: dict[str, Finding] = {}
        for finding in findings:
            if (alert := unmatched.pop(finding.cause, None)) is None:
                unknown[finding.cause] = finding
            else:
                _update(store, alert, finding, now)
        for alert in store.alerts.with_causes(list(unknown)):
            finding = unknown.pop(alert.cause)
            _update(store, alert, finding, now, finding.item in context.reopened)
        new = {cause: finding for cause, finding in unknown.items() if not finding.dormant}
        for alert, finding in _twins(store, unknown.values(), findings, context):
            unmatched.pop(alert.cause, None)
            new.pop(finding.cause, None)
            _update(store, alert, finding, now)
        store.alerts.add(new.values(), now)
        missing = (alert for alert in unmatched.values() if alert.kind not in analysis.failed)
        _resolve(store, [alert for alert in missing if _gone(alert, context)], "gone", now)
        reminders.follow_events(store, context)


def record_early(store: Store, findings: Iterable[Finding], now: datetime) -> None:
    """For what rests on no file, and so need not wait for a cycle."""
    new = {finding.cause: finding for finding in findings}
    with store.transaction():
        for alert in store.alerts.with_causes(list(new)):
            del new[alert.cause]
        ids = store.alerts.add(new.values(), now)
        if store.values.settings().enabled:
            store.alerts.change(ids, status="pending")


def _update(store: Store, alert: Alert, finding: Finding, now: datetime, unticked: bool = False) -> None:
    columns = {} if same_facts(alert, finding) else facts(finding)
    if _comes_back(alert, now) or (unticked and alert.closed_at):
        # `notified_at` stays, so what was said once is not said again.
        status = "pending" if finding.ready_at <= now else "upcoming"
        store.alerts.change([alert.id], **columns, status=status, closed_at=None, ending=None)
    elif alert.closed_at:
        if alert.cause != finding.cause:
            store.alerts.change([alert.id], **columns)
    elif alert.status == "pending" and not alert.notified_at and finding.ready_at > now + _LONGEST_CYCLE:
        store.alerts.change([alert.id], **columns, status="upcoming", held=None, held_until=None)
    elif columns and not _promised(alert):
        store.alerts.change([alert.id], **columns)


def _twins(
    store: Store, new: Iterable[Finding], findings: Sequence[Finding], context: "Context"
) -> Iterator[tuple[Alert, Finding]]:
    """The alerts whose item has a new cause though nothing new has happened to it.

    A task was moved, a feed made its ids anew, or an event in two calendars lost the first of them.
    """
    by_likeness: dict[str, list[Finding]] = defaultdict(list)
    for finding in new:
        if key := finding.likeness:
            by_likeness[key].append(finding)
    causes = {finding.cause for finding in findings}
    orphans = [
        (key, alert)
        for key, alert in store.alerts.alike(by_likeness)
        if alert.cause not in causes and not alert.cause.startswith(_OWN)
        if alert.item not in context.task_list.finished
        if not (alert.status == "resolved" and alert.ending == "gone" and _long_gone(alert, context.now))
    ]
    # Those that stand where they stood are paired first, then those that are still in their file.
    for place in (attrgetter("path", "line"), attrgetter("path"), lambda subject: None):
        for key, alert in list(orphans):
            near = (
                it
                for it in by_likeness[key]
                if place(it.subjects[0]) == place((alert.subjects or it.subjects)[0])
            )
            if twin := next(near, None):
                by_likeness[key].remove(twin)
                orphans.remove((key, alert))
                yield alert, twin


def _long_gone(alert: Alert, now: datetime) -> bool:
    is_task = any(isinstance(subject, TaskSubject) for subject in alert.subjects)
    return is_task and now - (alert.closed_at or now) > _LONGEST_MOVE


def rewind(store: Store, now: datetime) -> None:
    """Undo a clock that was ahead: what it brought early comes again, and what it ended is open."""
    if not (early := store.alerts.ahead_of(now + _LONGEST_CYCLE)):
        return
    reopened = {"closed_at": None, "ending": None}
    unseen = dict.fromkeys(("notified_at", "snoozed_until", "held", "held_until"))
    with store.unless_full(), store.transaction():
        store.dispatches.rewind(now)
        store.values.analysed.clear()
        for alert in early:
            if alert.kind in SUMMARIES:
                store.alerts.delete([alert.id] * (alert.created_at > now + _SAME_MORNING))
            elif alert.ready_at > now + _LONGEST_CYCLE:
                store.alerts.change(
                    [alert.id], **reopened, **unseen, status="upcoming", created_at=now, found_at=now
                )
            elif alert.status == "expired" or alert.ending == "replaced":
                store.alerts.change(
                    [alert.id], **reopened, status="pending", created_at=min(alert.created_at, now)
                )


def expire(store: Store, now: datetime) -> list[Alert]:
    """Close what is over, and return what is still open. Call it in a transaction."""
    alerts = store.alerts.open()
    _close(store, [alert for alert in alerts if alert.over(now)], "expired", now)
    return [alert for alert in alerts if not alert.over(now)]


def advance(store: Store, now: datetime) -> tuple[list[Alert], list[Alert]]:
    """Bring the alerts up to `now`. Returns the open ones, and those of them that just became pending.

    The answer is right even on a full disk, where it can't be stored.
    """
    rewind(store, now)
    alerts, due, over, replaced = _as_of(stored := store.alerts.open(), now)
    if due or over or replaced:
        with store.unless_full(), store.transaction():
            # An answer may have come before the lock was taken.
            if (current := store.alerts.open()) is not stored:
                alerts, due, over, replaced = _as_of(current, now)
            _close(store, over, "expired", now)
            store.alerts.change([alert.id for alert in due], status="pending", created_at=now)
            _resolve(store, replaced, "replaced", now)
    return alerts, due


def new_since(store: Store, last_cycle: datetime | None, now: datetime) -> list[Alert]:
    """Those whose time comes now, and the watches that were recorded between the cycles."""
    alerts, due = advance(store, now)
    watches = (it for it in alerts if it.kind == "watch" and it.created_at < now)
    return due + [it for it in watches if last_cycle is None or last_cycle < it.created_at]


def _as_of(stored: list[Alert], now: datetime) -> tuple[list[Alert], list[Alert], list[Alert], list[Alert]]:
    """Those that stay open, those of them whose time has come, those that are over, and the replaced."""
    alerts, due, over = [], [], []
    for alert in stored:
        if alert.expires_at and alert.expires_at <= now:
            over.append(alert)
        elif alert.status == "upcoming" and alert.ready_at <= now:
            due.append(replace(alert, status="pending", created_at=now))
        else:
            alerts.append(alert)
    alerts += due
    if replaced := {alert.id: alert for alert in _replaced(alerts)}:
        alerts, due = ([it for it in each if it.id not in replaced] for each in (alerts, due))
    return alerts, due, over, list(replaced.values())


def answer(
    store: Store, alerts: Sequence[Alert], status: Status, now: datetime, ending: Ending | None = None
) -> None:
    _close(store, alerts, status, now, ending)


def forget(store: Store, text: str, now: datetime) -> None:
    """End the alerts that are about a sentence, and take it out of those that quote it."""
    resting = (it for it in store.alerts.open() if it.kind in {"follow_up", "reflection"})
    _resolve(store, [alert for alert in resting if alert.subjects[0].title == text], "gone", now)
    store.alerts.blank_out(text)


def erase_source(store: Store, source: str, now: datetime) -> None:
    within = (
        it
        for it in store.alerts.open()
        if any(PurePath(each.path).is_relative_to(source) for each in it.subjects)
    )
    _resolve(store, list(within), "gone", now)
    store.alerts.erase_under(source)


def remind(store: Store, title: str, at: datetime, now: datetime) -> None:
    """Set the reminder that a check-in offered."""
    from yukkai_tray.loop import reminders

    at = max(at, now)
    reminders.add(store, title, Schedule(at), at, UTC)


def _promised(alert: Alert) -> bool:
    """Act must do what the check-in said when it was shown."""
    return alert.category == "check-in" and alert.notified_at is not None


def _comes_back(alert: Alert, now: datetime) -> bool:
    """Its file was restored, or it expired unseen because of an edit since undone."""
    # A cycle that began before Mark done has read the task unticked.
    gone = alert.ending == "gone" and not (alert.status == "acted" and (alert.closed_at or now) > now)
    return gone or (alert.status == "expired" and alert.notified_at is None)


def _gone(alert: Alert, context: "Context") -> bool:
    if alert.kind in SUMMARIES or alert.cause.startswith(_OWN):
        return False
    return alert.kind == "source_problem" or not context.hidden(alert.subjects)


def _replaced(alerts: Sequence[Alert]) -> Iterator[Alert]:
    first: dict[str, Alert] = {}
    groups: dict[str, list[Alert]] = {}
    for alert in alerts:
        if alert.status == "pending" and (other := first.setdefault(alert.item, alert)) is not alert:
            groups.setdefault(alert.item, [other]).append(alert)
    for group in groups.values():
        *earlier, latest = sorted(group, key=lambda alert: (alert.ready_at, alert.category == "reminder"))
        # The user's own alarm says all that our reminder would, and quiet hours spare only theirs.
        if latest.kind == "event_soon" and latest.unsaid and earlier and _unheard_alarm(earlier[-1]):
            yield latest
            *earlier, latest = earlier
        for alert in earlier:
            # The later one may be held for hours, so a reminder stays until that has been shown.
            waits = latest.kind != "alarm" and (
                latest.unsaid or (alert.unsaid and latest.category != "reminder")
            )
            if not (alert.category == "reminder" and waits):
                yield alert


def _unheard_alarm(alert: Alert) -> bool:
    return alert.kind == "alarm" and alert.notified_at is None


def _resolve(store: Store, alerts: Sequence[Alert], ending: Ending, now: datetime) -> None:
    never_seen = {alert.id for alert in alerts if alert.status == "upcoming" and alert.notified_at is None}
    store.alerts.delete(never_seen)
    _close(store, [alert for alert in alerts if alert.id not in never_seen], "resolved", now, ending)


def _close(
    store: Store, alerts: Sequence[Alert], status: Status, now: datetime, ending: Ending | None = None
) -> None:
    ids = [alert.id for alert in alerts]
    store.alerts.change(ids, status=status, closed_at=now, ending=ending, held=None, held_until=None)
