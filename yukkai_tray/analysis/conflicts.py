"""Busy events that overlap."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from yukkai_tray.alerts import Finding
from yukkai_tray.analysis.context import Context, Timed

REACH = timedelta(days=7)
_URGENT = timedelta(hours=24)
MAX_PAIRS = 3
"""An event is paired with at most this many that began before it. Every clashing event is still named,
and a crowded shared calendar gives alerts in step with its events instead of with their square."""


def conflicts(context: Context) -> Iterator[Finding]:
    busy = [
        timed for timed in context.events if timed.subject.busy and timed.end > max(timed.start, context.now)
    ]
    for first, second in _overlaps(busy):
        cause = _cause(first, second)
        yield Finding(
            cause=cause,
            kind="conflict",
            priority="critical" if first.event.critical or second.event.critical else "medium",
            item=cause,
            subjects=(first.subject._replace(related=()), second.subject._replace(related=())),
            detail={"standing": _standing(first, second)},
            ready_at=second.start - REACH,
            due_at=second.start,
            expires_at=min(first.end, second.end),
            high_from=second.start - _URGENT,
        )


def _overlaps(events: Sequence[Timed]) -> Iterator[tuple[Timed, Timed]]:
    running: list[Timed] = []
    for event in events:
        running = [earlier for earlier in running if earlier.end > event.start]
        for earlier in running:
            yield earlier, event
        # Those that last longest are kept, so whatever overlaps anything overlaps one of them.
        running = sorted([*running, event], key=lambda timed: timed.end)[-MAX_PAIRS:]


def _cause(first: Timed, second: Timed) -> str:
    if not _standing(first, second):
        return "conflict " + " ".join(sorted((first.item, second.item)))
    # The gap between their starts outlasts a clock change, and is another once either series is moved.
    series = sorted(f"{timed.event.uid} {timed.event.rule}" for timed in (first, second))
    return f"conflict {' '.join(series)} {second.start - first.start}"


def _standing(first: Timed, second: Timed) -> bool:
    """Whether two series meet again and again, not just when a date happens to fall on a weekday."""
    rules = first.event.rule, second.event.rule
    if not all(rules):
        return False
    by_weekday = all("WEEKLY" in rule or "BYDAY" in rule for rule in rules)
    return rules[0] == rules[1] or by_weekday or any("DAILY" in rule for rule in rules)
