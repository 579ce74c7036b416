"""The two notifications that stand for other alerts: the morning briefing and the digest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo

from yukkai_tray.alerts import RANK, Alert, Finding, by_priority
from yukkai_tray.analysis.day import Day, lay_out
from yukkai_tray.clock import day_of, next_midnight
from yukkai_tray.settings import Settings
from yukkai_tray.store.database import Store
from yukkai_tray.triage.situation import morning
from yukkai_tray.wording.briefing import summary_of

_NAMED = 3
"""How many alerts, and how many missed events, a digest names."""
_MISSED_FOR = timedelta(days=2)


def schedule_briefing(store: Store, settings: Settings, now: datetime, zone: tzinfo) -> datetime:
    """Record today's briefing once its hour has come. Returns the time of the next one after that."""
    today = day_of(now, zone)
    if (first_run := store.values.moment("first_run")) is None:
        store.values.set_moment("first_run", first_run := now)
    hour, cause = morning(today, settings, zone), f"briefing {today}"
    given = store.alerts.with_causes([cause])
    if not given and now < hour:
        return hour
    installed_later_today = day_of(first_run, zone) == today and first_run > hour
    if not given and not installed_later_today and store.sources.all():
        finding = Finding(
            cause=cause,
            kind="briefing",
            priority="medium",
            item="briefing",
            ready_at=hour,
            expires_at=next_midnight(now, zone),
        )
        store.alerts.add([finding], now)
    return morning(today + timedelta(days=1), settings, zone)


def today(store: Store, now: datetime, zone: tzinfo) -> Day:
    pending = [alert for alert in store.alerts.pending() if not alert.over(now) and not alert.snoozed_until]
    return lay_out(
        store.values.outlook("events"), store.values.outlook("tasks"), by_priority(pending, now), now, zone
    )


def fill_briefing(store: Store, briefing: Alert, now: datetime, zone: tzinfo) -> Alert:
    detail = summary_of(today(store, now, zone), now, zone)
    store.alerts.change([briefing.id], detail=detail)
    return replace(briefing, detail=detail)


def make_digest(store: Store, members: Sequence[Alert], now: datetime, zone: tzinfo) -> Alert:
    """It is stored only once it has been shown, so that a failed delivery leaves nothing behind."""
    since = max(store.values.moment("missed_told") or now - _MISSED_FOR, now - _MISSED_FOR)
    unseen = (alert for alert in store.alerts.expired_unseen(since) if alert.category == "reminder")
    missed = list({alert.item: alert.subjects[0].title for alert in unseen}.values())
    fresh = [alert for alert in members if not alert.backlog]
    cause = f"digest {now.isoformat()} {members[0].id}"
    return Alert(
        id=store.alerts.free_ids([cause])[0],
        status="pending",
        found_at=now,
        created_at=now,
        cause=cause,
        kind="digest",
        priority=max((alert.priority_at(now) for alert in members), key=RANK.__getitem__),
        item="digest",
        detail={
            "kinds": Counter(alert.kind for alert in fresh),
            "titles": [" and ".join(subject.title for subject in alert.subjects) for alert in fresh[:_NAMED]],
            "backlog": len(members) - len(fresh),
            "missed": missed[-_NAMED:],
            "missed_count": len(missed),
            "after_focus": any(alert.held == "focus" for alert in members),
        },
        ready_at=now,
        expires_at=next_midnight(now, zone),
    )


def keep_digest(store: Store, digest: Alert, now: datetime) -> None:
    store.alerts.change(store.alerts.add([digest], now), status="pending")
    store.values.set_moment("missed_told", now)
