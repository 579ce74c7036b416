"""An alert's life: how findings become alerts, and how alerts change with time and answers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from yukkai_tray.alerts import KINDS, SUMMARIES, Alert, Ending, Finding, Status, Subject
from yukkai_tray.store.alerts import facts
from yukkai_tray.store.database import Store

if TYPE_CHECKING:
    from yukkai_tray.analysis.context import Context
    from yukkai_tray.analysis.detectors import Analysis

OFFERED = "offered"
"""Begins the cause of a reminder that a check-in offered. No file holds it, so no cycle finds it."""


def record(store: Store, analysis: "Analysis", context: "Context") -> None:
    """Make the open alerts match the findings."""
    now = context.now
    with store.transaction():
        unmatched = {alert.cause: alert for alert in expire(store, now)}
        unknown: dict[str, Finding] = {}
        for finding in analysis.findings:
            if (alert := unmatched.pop(finding.cause, None)) is None:
                unknown[finding.cause] = finding
            elif facts(alert) != facts(finding) and not _promised(alert):
                store.alerts.change([alert.id], **facts(finding), worded=None)

        for alert in store.alerts.with_causes(list(unknown)):
            finding = unknown.pop(alert.cause)
            if _comes_back(alert):
                # `notified_at` stays, so what was said once is not said again.
                status = "pending" if finding.ready_at <= now else "upcoming"
                store.alerts.change([alert.id], **facts(finding), status=status, closed_at=None, ending=None)

        settled = store.alerts.acted_on({finding.item for finding in unknown.values()})
        store.alerts.add([each for each in unknown.values() if not _needless(each, settled)], now)
        _resolve(
            store,
            [
                alert
                for alert in unmatched.values()
                if alert.kind not in analysis.failed and _gone(alert, context)
            ],
            "gone",
            now,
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
    alerts, due, replaced = _as_of(stored := store.alerts.open(), now)
    if due or len(alerts) < len(stored):
        with store.unless_full(), store.transaction():
            # Again under the lock, since an answer may have come meanwhile.
            alerts, due, replaced = _as_of(expire(store, now), now)
            store.alerts.change(due, status="pending", created_at=now)
            _resolve(store, replaced, "replaced", now)
    return alerts, [alert for alert in alerts if alert.id in due]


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


def _needless(finding: Finding, settled: set[str]) -> bool:
    return finding.dormant or _settled(finding, settled)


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
