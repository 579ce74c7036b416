"""From the alerts that are owed a notification to what is shown now: some alone, some in a summary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from yukkai_tray.domain.alerts import Alert, task_of
from yukkai_tray.domain.reminders import ITEM_PREFIX
from yukkai_tray.triage.check_ins import hold_of
from yukkai_tray.triage.importance import by_importance, is_pressing
from yukkai_tray.triage.route import Candidate, Decision, Situation, route

BRIEFING_WAIT = timedelta(hours=2)
_AFTER_A_SUMMARY = timedelta(minutes=20)
_MOST_TO_FOLLOW = 15
"""Three more digests' worth. A larger flood is for the inbox."""
BREATH = timedelta(minutes=10)
Held = tuple[Alert, Decision]


@dataclass
class Plan:
    """What is shown now, and what waits."""

    alone: list[tuple[Alert, Decision]] = field(default_factory=list)
    digest: list[Alert] = field(default_factory=list)
    briefing: Alert | None = None
    in_briefing: list[Alert] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)


def candidate_of(alert: Alert, now: datetime) -> Candidate:
    tentative = bool(alert.category == "reminder" and alert.event and alert.event.nature == "tentative")
    return Candidate(
        interrupt_allowed=not tentative,
        tentative=tentative,
        id=alert.id,
        severity=alert.priority_at(now),
        category=alert.category,
        kind=alert.kind,
        topic=alert.topic,
        due_at=alert.due_at,
        expires_at=alert.expires_at,
        snoozed=alert.snoozed_until is not None,
        # One that was stored in time and became pending later was slept through.
        ready_at=alert.snoozed_until
        or (alert.created_at if alert.found_at <= alert.ready_at else alert.ready_at),
    )


def plan(
    owed: Sequence[Alert],
    snoozed: Mapping[str, datetime],
    briefing: Alert | None,
    situation: Situation,
    next_briefing: datetime,
) -> Plan:
    """`snoozed` has the items on which an alert is put off, and until when."""
    now, result = situation.now, Plan()
    if briefing:
        decision = (
            _hold_of(briefing, snoozed, situation) or route([candidate_of(briefing, now)], situation)[0]
        )
        if decision.bucket == "defer":
            result.held.append((briefing, decision))
        else:
            result.briefing = briefing
    routed, check_ins = [], []
    for alert in owed:
        if result.briefing and _fits_briefing(alert) and alert.item not in snoozed:
            result.in_briefing.append(alert)
        elif hold := _hold_of(alert, snoozed, situation):
            result.held.append((alert, hold))
        elif alert.category == "check-in":
            check_ins.append(alert)
        elif _waits_for_briefing(alert, now, next_briefing):
            result.held.append((alert, Decision("defer", "briefing_soon", next_briefing)))
        else:
            routed.append(alert)
    decided = list(zip(routed, route([candidate_of(alert, now) for alert in routed], situation), strict=True))
    ready = [
        alert
        for alert, decision in decided
        if alert.category not in {"reminder", "briefing"} and (decision.bucket != "defer" or decision.crowded)
    ]
    waited_together = (
        sum(alert.held in ("focus", "summed_up", "first_page", "user_busy") for alert in ready) > 1
    )
    if len(ready) > situation.max_dispatch or waited_together or any(map(in_new_backlog, ready)):
        # The backlog is announced once, with all that is in it.
        told = {alert.id for alert in ready + result.in_briefing}
        result.digest = ready + [it for it in owed if in_new_backlog(it) and it.id not in told]
    summed_up = {alert.id for alert in result.digest}
    result.held = [(alert, decision) for alert, decision in result.held if alert.id not in summed_up]
    for alert, decision in decided:
        if alert.id not in summed_up:
            (result.held if decision.bucket == "defer" else result.alone).append((alert, decision))
    for alert in sorted(check_ins, key=lambda it: _liking(it, situation)):
        decision = hold_of(alert, situation) or _turn_of(alert, result, situation, next_briefing)
        (result.held if decision.bucket == "defer" else result.alone).append((alert, decision))
    return result


def left_over(
    alerts: Sequence[Alert], summary: Alert, situation: Situation, next_briefing: datetime
) -> Iterator[Held]:
    """For the alerts that a summary counted and did not name. They are not shown yet."""
    now, zone = situation.now, situation.zone
    following = by_importance((it for it in alerts if not in_new_backlog(it)), now, zone)
    yield from ((alert, Decision("defer", "backlog")) for alert in alerts if in_new_backlog(alert))
    room = len(following) if summary.kind == "briefing" else _MOST_TO_FOLLOW * (situation.places_left > 0)
    for alert in following:
        if summary.kind == "briefing" or is_pressing(alert, now, zone):
            until = now + _AFTER_A_SUMMARY
        else:
            until = alert.high_from if alert.high_from and alert.high_from > now else next_briefing
        room -= until < next_briefing
        yield (
            alert,
            Decision("defer", "summed_up", until if room >= 0 and until < next_briefing else next_briefing),
        )


def _hold_of(alert: Alert, snoozed: Mapping[str, datetime], situation: Situation) -> Decision | None:
    """The reasons to wait that are the app's own, and no part of `route`."""
    now, page = situation.now, situation.first_page
    if situation.do_not_disturb and alert.priority != "critical":
        # The desktop would take it and show nothing.
        return Decision("defer", "user_busy")
    # The first page holds back what new sources bring, not what the user asked for by name.
    asked_for = alert.kind == "watch" or alert.item.startswith(ITEM_PREFIX)
    if not asked_for and (page == "in use" or (page == "left open" and alert.category != "reminder")):
        return Decision("defer", "first_page")
    if alert.kind == "overdue" and alert.item in snoozed:
        return Decision("defer", "snoozed_reminder", snoozed[alert.item])
    if alert.held == "summed_up" and alert.held_until and now < alert.held_until <= now + timedelta(days=2):
        return Decision("defer", "summed_up", alert.held_until)
    if situation.morning and now < situation.morning and _has_no_time(alert) and not alert.snoozed_until:
        return Decision("defer", "morning", situation.morning)
    return None


def _has_no_time(alert: Alert) -> bool:
    task = task_of(alert)
    timed = alert.kind == "overdue" and task and isinstance(task.deadline, datetime)
    return alert.kind in ("overdue", "due_today", "due_soon", "follow_up") and not timed


def _liking(check_in: Alert, situation: Situation) -> tuple[bool, float]:
    """A habit's moment passes; the others can wait."""
    return check_in.kind != "time_habit", -situation.weights.get(check_in.kind, 1.0)


def _turn_of(check_in: Alert, result: Plan, situation: Situation, next_briefing: datetime) -> Decision:
    """A check-in is a question, so it is never summed up and never comes on the heels of something else."""
    (decision,) = route([candidate_of(check_in, situation.now)], situation)
    if decision.bucket == "defer" or check_in.snoozed_until:
        return decision
    if result.alone or result.digest or result.briefing:
        return Decision("defer", "pace", situation.now + BREATH)
    if (last := max(situation.dispatched.values(), default=None)) and last + BREATH > situation.now:
        return Decision("defer", "pace", last + BREATH)
    if next_briefing - situation.now < BRIEFING_WAIT and check_in.kind != "time_habit":
        return Decision("defer", "briefing_soon", next_briefing)
    return decision


def in_new_backlog(alert: Alert) -> bool:
    return alert.backlog and not (alert.notified_at or alert.snoozed_until)


def _fits_briefing(alert: Alert) -> bool:
    ordinary = alert.priority != "critical"
    return ordinary and alert.category == "alert" and alert.snoozed_until is None


def _waits_for_briefing(alert: Alert, now: datetime, briefing_at: datetime) -> bool:
    lasts = not alert.over(briefing_at) and not (alert.due_at and now < alert.due_at <= briefing_at)
    # A clash that is a week away, and has only come into view, is no reason for a pop-up of its own.
    distant = (
        alert.kind == "conflict"
        and alert.found_at < alert.ready_at
        and now - alert.ready_at < timedelta(days=1)
    )
    return (distant or briefing_at - now < BRIEFING_WAIT) and lasts and _fits_briefing(alert)
