"""An alert's life: how findings become alerts, and how alerts change with time and answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from yukkai_tray.alerts import KINDS, SUMMARIES, Alert, Ending, Finding, Status, Subject
from yukkai_tray.store.alerts import facts
from yukkai_tray.store.database import Store

if TYPE_CHECKING:
    from yukkai_tray.analysis.context import Context
    from yukkai_tray.analysis.detectors import Analysis

OFFERED = "offered"
"""Begins the cause of a reminder that a check-in offered. No file holds it, so no cycle finds it."""
_LONGEST_CYCLE = timedelta(minutes=5)
"""Delivery goes on during a cycle, and so may be this far ahead of the cycle's time."""
_TWINS_LOOKED_BACK = 100


def record(store: Store, analysis: "Analysis", context: "Context") -> None:
    """Make the open alerts match the findings."""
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
            _update(store, alert, unknown.pop(alert.cause), now)

        settled = store.alerts.acted_on({finding.item for finding in unknown.values()})
        new = {cause: it for cause, it in unknown.items() if not (it.dormant or _settled(it, settled))}
        for alert, finding in _twins(store, list(new.values()), list(unmatched.values()), findings, now):
            unmatched.pop(alert.cause, None)
            _update(store, alert, new.pop(finding.cause), now)
        store.alerts.add(new.values(), now)
        missing = (alert for alert in unmatched.values() if alert.kind not in analysis.failed)
        _resolve(store, [alert for alert in missing if _gone(alert, context)], "gone", now)


def record_early(store: Store, findings: Iterable[Finding], now: datetime) -> None:
    """For what rests on no file, and so need not wait for a cycle."""
    new = {finding.cause: finding for finding in findings}
    with store.transaction():
        for alert in store.alerts.with_causes(list(new)):
            del new[alert.cause]
        ids = store.alerts.add(new.values(), now)
        if store.values.settings().enabled:
            store.alerts.change(ids, status="pending")


def _update(store: Store, alert: Alert, finding: Finding, now: datetime) -> None:
    if _comes_back(alert):
        # `notified_at` stays, so what was said once is not said again.
        status = "pending" if finding.ready_at <= now else "upcoming"
        store.alerts.change([alert.id], **facts(finding), status=status, closed_at=None, ending=None)
    elif alert.closed_at:
        if alert.cause != finding.cause:
            store.alerts.change([alert.id], **facts(finding))
    elif alert.status == "pending" and not alert.notified_at and finding.ready_at > now + _LONGEST_CYCLE:
        store.alerts.change([alert.id], **facts(finding), status="upcoming", held=None, held_until=None)
    elif facts(alert) != facts(finding) and not _promised(alert):
        store.alerts.change([alert.id], **facts(finding), worded=None)


def _twins(
    store: Store, new: Sequence[Finding], unmatched: list[Alert], findings: Sequence[Finding], now: datetime
) -> Iterator[tuple[Alert, Finding]]:
    """The alerts on events that are known under another id.

    Some feeds make their ids anew each time, and an event in two calendars has the id of the first that
    can be read.
    """
    on_events = {_likeness(it): it for it in new if it.subjects and it.subjects[0].end}
    if not on_events:
        return
    kinds = {finding.kind for finding in on_events.values() if finding.ready_at <= now}
    closed = [alert for kind in kinds for alert in store.alerts.closed(_TWINS_LOOKED_BACK, kind=kind)]
    causes = {finding.cause for finding in findings}
    for alert in unmatched + closed:
        if alert.cause not in causes and (finding := on_events.pop(_likeness(alert), None)):
            yield alert, finding


def _likeness(finding: Finding) -> tuple[object, ...]:
    titles = frozenset(subject.title.casefold() for subject in finding.subjects)
    return finding.kind, titles, finding.ready_at, finding.due_at, finding.expires_at


def expire(store: Store, now: datetime) -> list[Alert]:
    """Close what is over, and return what is still open. Call it in a transaction."""
    alerts = store.alerts.open()
    _close(store, [alert for alert in alerts if alert.over(now)], "expired", now)
    return [alert for alert in alerts if not alert.over(now)]


def advance(store: Store, now: datetime) -> tuple[list[Alert], list[Alert]]:
    """Bring the alerts up to `now`. Returns the open ones, and those of them that just became pending.

    The answer is right even on a full disk, where it can't be stored.
    """
    alerts, due, replaced = _as_of(stored := store.alerts.open(), now)
    if due or len(alerts) < len(stored):
        with store.unless_full(), store.transaction():
            # Again under the lock, since an answer may have come meanwhile.
            alerts, due, replaced = _as_of(expire(store, now), now)
            store.alerts.change(due, status="pending", created_at=now)
            _resolve(store, replaced, "replaced", now)
    return alerts, [alert for alert in alerts if alert.id in due]


def new_since(store: Store, last_cycle: datetime | None, now: datetime) -> list[Alert]:
    """Those whose time comes now, and the watches that were recorded between the cycles."""
    alerts, due = advance(store, now)
    watches = (it for it in alerts if it.kind == "watch" and it.created_at < now)
    return due + [it for it in watches if last_cycle is None or last_cycle < it.created_at]


def _as_of(stored: Sequence[Alert], now: datetime) -> tuple[list[Alert], set[str], list[Alert]]:
    """Those that stay open, the ids of those whose time has come, and those that are replaced."""
    alerts = [alert for alert in stored if not alert.over(now)]
    due = {alert.id for alert in alerts if alert.status == "upcoming" and alert.ready_at <= now}
    alerts = [replace(it, status="pending", created_at=now) if it.id in due else it for it in alerts]
    replaced = {alert.id: alert for alert in _replaced(alerts)}
    return [alert for alert in alerts if alert.id not in replaced], due, list(replaced.values())


def answer(store: Store, alerts: Sequence[Alert], status: Status, now: datetime) -> None:
    with store.transaction():
        _close(store, alerts, status, now)
        if status == "acted":
            items = {alert.item for alert in alerts}
            _resolve(
                store, [alert for alert in store.alerts.open() if _settled(alert, items)], "settled", now
            )


def forget(store: Store, text: str, now: datetime) -> None:
    """End the alerts that are about a sentence, and take it out of those that quote it."""
    resting = (it for it in store.alerts.open() if it.kind in {"follow_up", "reflection"})
    _resolve(store, [alert for alert in resting if alert.subjects[0].title == text], "gone", now)
    store.alerts.blank_out(text)


def remind(store: Store, title: str, at: datetime, now: datetime) -> None:
    cause = f"{OFFERED} {title} {at.isoformat()}"
    subjects = (Subject(cause, title, ""),)
    if not store.alerts.with_causes([cause]):
        store.alerts.add(
            [Finding(cause=cause, kind="alarm", priority="high", item=cause, subjects=subjects, ready_at=at)],
            now,
        )


def _promised(alert: Alert) -> bool:
    """Act must do what the check-in said when it was shown."""
    return alert.category == "check-in" and alert.notified_at is not None


def _comes_back(alert: Alert) -> bool:
    """Its file was restored, or it expired unseen because of a wrong clock or an edit since undone."""
    return alert.ending == "gone" or (alert.status == "expired" and alert.notified_at is None)


def _settled(finding: Finding, items: set[str]) -> bool:
    return finding.item in items and KINDS[finding.kind].category != "reminder"


def _gone(alert: Alert, context: "Context") -> bool:
    if alert.kind in SUMMARIES or alert.cause.startswith(OFFERED):
        return False
    return alert.kind == "source_problem" or not context.hidden(alert.subjects)


def _replaced(alerts: Sequence[Alert]) -> Iterator[Alert]:
    by_item: dict[str, list[Alert]] = defaultdict(list)
    for alert in alerts:
        if alert.status == "pending":
            by_item[alert.item].append(alert)
    for group in by_item.values():
        *earlier, latest = sorted(group, key=lambda alert: (alert.ready_at, alert.category == "reminder"))
        for alert in earlier:
            # An ordinary alert may be held for hours, so a reminder gives way only once both were shown.
            outranks = alert.category == "reminder" and latest.category != "reminder"
            if not (outranks and (alert.unsaid or latest.unsaid)):
                yield alert


def _resolve(store: Store, alerts: Sequence[Alert], ending: Ending, now: datetime) -> None:
    never_seen = {alert.id for alert in alerts if alert.status == "upcoming" and alert.notified_at is None}
    store.alerts.delete(never_seen)
    _close(store, [alert for alert in alerts if alert.id not in never_seen], "resolved", now, ending)


def _close(
    store: Store, alerts: Sequence[Alert], status: Status, now: datetime, ending: Ending | None = None
) -> None:
    ids = [alert.id for alert in alerts]
    store.alerts.change(ids, status=status, closed_at=now, ending=ending, held=None, held_until=None)
