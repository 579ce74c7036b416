"""The second half of the loop: triage what is pending, and show it. Only the tray does this."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial

from msgspec.structs import replace

from yukkai_tray.base.clock import FOREVER, Clock
from yukkai_tray.domain.alerts import Alert, by_priority
from yukkai_tray.domain.history import Dispatch
from yukkai_tray.domain.kinds import SUMMARIES
from yukkai_tray.domain.ports import DeliveryError, Notifier, Signals
from yukkai_tray.domain.settings import Settings
from yukkai_tray.loop import ledger, reminders, summaries
from yukkai_tray.loop.situation import observe
from yukkai_tray.store.database import Store
from yukkai_tray.triage.plan import Held, Plan, candidate_of, left_over, plan
from yukkai_tray.triage.route import Decision, Situation, takes_a_place
from yukkai_tray.wording.notices import PACES, notice_of

RETRY = timedelta(seconds=15)
"""How soon to look again after a failure, or while something waits on a signal from the desktop."""
_UNTIL_SIGNALLED = {"low_presence", "user_busy", "conversation_active", "first_page"}
_STILL_TIMELY = timedelta(hours=12)
_PRESSING = timedelta(minutes=15)
"""Triage takes an alert more seriously this long before it is due."""
_SUMMARY = Decision("notify", "summary")


class Delivery:
    """Shows the alerts whose time has come. It reads only the store, so no slow source delays it."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        notifier: Notifier,
        signals: Callable[[], Signals] = Signals,
        shown: Callable[[Alert, Decision], None] = lambda alert, decision: None,
        retry: timedelta = RETRY,
    ) -> None:
        self._store = store
        self._clock = clock
        self._notifier = notifier
        self._signals = signals
        self._shown = shown
        self._retry = retry
        self._on_screen: set[str] = set()
        self._unrecorded: dict[str, Callable[[], None]] = {}
        self._last_alone: datetime | None = None
        self._last_look: tuple[datetime, object] = FOREVER, None

    def restore(self) -> None:
        """After a restart has cleared the screen, the reminders that were waiting there come again."""
        store, now = self._store, self._clock.now()
        waiting = (
            it
            for it in store.alerts.pending()
            if it.category == "reminder" and it.notified_at and not it.snoozed_until
            if it.expires_at or now - it.notified_at < _STILL_TIMELY
        )
        self._on_screen.clear()
        with store.unless_full():
            store.alerts.change([alert.id for alert in waiting], snoozed_until=now)

    def deliver(self) -> datetime:
        """Show what is due. Returns the next moment at which there may be more to do."""
        store, now, zone = self._store, self._clock.now(), self._clock.zone()
        settings = store.values.settings()
        if not settings.enabled:
            self._withdraw_answered(alert for alert in store.alerts.pending() if not alert.over(now))
            return FOREVER
        unstored = reminders.ring(store, now, zone)
        self._catch_up()
        alerts = ledger.advance(store, now)[0] + unstored
        self._withdraw_answered(alerts)
        briefing, next_briefing = summaries.briefing_due(store, settings, now, zone)
        deadlines = [next_briefing, store.reminders.next_after(now), _next_deadline(alerts, now)]
        owed = [it for it in alerts if (it.snoozed_until or not it.notified_at) and it.unsaid]
        snoozed = {it.item: it.snoozed_until for it in owed if it.snoozed_until and it.snoozed_until > now}
        owed = [it for it in owed if (it.snoozed_until or now) <= now] if snoozed else owed
        if self._unrecorded:
            # The disk is full. Without a record the cap can't be kept, but reminders need none.
            owed = [it for it in owed if it.category == "reminder" and it.id not in self._unrecorded]
            briefing = None
        if owed or briefing:
            situation = observe(store, settings, now, zone, self._signals())
            if not briefing:
                owed = self._worth_a_look(owed, situation, settings, snoozed, next_briefing)
            decided = plan(by_priority(owed, now), snoozed, briefing, situation, next_briefing)
            held = decided.held + self._carry_out(decided, settings, situation, next_briefing)
            self._hold(pair for pair in held if pair[0] is not briefing)
            items = {alert.item for alert, _ in decided.alone}
            if items and sum(it.item in items and it.status == "pending" for it in alerts) > len(items):
                # What was just shown may replace what is still on screen.
                self._withdraw_answered(ledger.advance(store, now)[0])
            deadlines += [situation.midnight, *(self._look_again(decision, now) for _, decision in held)]
        return min(moment for moment in deadlines if moment and moment > now)

    def _worth_a_look(self, owed: list[Alert], situation: Situation, *more: object) -> list[Alert]:
        """Less those that wait until a known time, while nothing that they were held for has changed."""
        now, (then, before) = situation.now, self._last_look
        circumstances = situation.circumstances, self._store.values.last_analysis.get(), more
        self._last_look = now, circumstances
        if circumstances != before or then > now:
            return owed
        pressed, pressing = then + _PRESSING, now + _PRESSING
        awake = [
            it
            for it in owed
            if not it.held_until or it.held_until <= now or it.held == "silenced"
            or (it.high_from and then < it.high_from <= now)
            or (it.due_at and pressed < it.due_at <= pressing)
        ]  # fmt: skip
        # The backlog is announced all at once.
        return owed if any(alert.backlog for alert in awake) else awake

    def _carry_out(
        self, decided: Plan, settings: Settings, situation: Situation, next_briefing: datetime
    ) -> list[Held]:
        """Returns what was not shown after all."""
        store, now, zone = self._store, situation.now, situation.zone
        # Each with the alerts that it stands for, and those of them that it names.
        queue = [(alert, decision, list[Alert](), list[Alert]()) for alert, decision in decided.alone]
        queue.sort(key=lambda entry: entry[0].category != "reminder")
        if decided.briefing:
            about, named = summaries.briefing_of(store, now, zone)
            queue.append((replace(decided.briefing, about=about), _SUMMARY, decided.in_briefing, named))
        if decided.digest:
            digest, named = summaries.digest_of(store, decided.digest, now, zone)
            queue.append((digest, _SUMMARY, decided.digest, named))
        held: list[Held] = []
        for index, (alert, decision, members, named) in enumerate(queue):
            paced = alert.category != "reminder" and alert.kind not in SUMMARIES
            if paced and (until := self._paced_until(settings, now)):
                held.append((alert, Decision("defer", "pace", until)))
                continue
            try:
                self._notifier.show(notice_of(alert, decision.bucket, settings, now, zone))
            except DeliveryError as error:
                with store.unless_full():
                    store.values.faults.merge({"notifications": str(error)})
                failure = Decision("defer", "undelivered", now + self._retry)
                return held + [(each, failure) for one, _, many, _ in queue[index:] for each in many or [one]]
            ids = {each.id for each in named}
            held += left_over([it for it in members if it.id not in ids], alert, situation, next_briefing)
            # Shown first and recorded second: a crash between the two repeats one, and loses none.
            self._on_screen.add(alert.id)
            self._last_alone = now if paced else self._last_alone
            self._unrecorded[alert.id] = partial(
                self._record, alert, decision, [it for it in named if it.unsaid], now
            )
            self._catch_up()
            self._shown(alert, decision)
        return held

    def _catch_up(self) -> None:
        with self._store.unless_full():
            for alert_id, record in list(self._unrecorded.items()):
                record()
                del self._unrecorded[alert_id]

    def _paced_until(self, settings: Settings, now: datetime) -> datetime | None:
        if self._last_alone is None or self._last_alone > now:
            return None
        until = self._last_alone + PACES[settings.pace].gap
        return until if until > now else None

    def _record(self, alert: Alert, decision: Decision, standing_for: Sequence[Alert], now: datetime) -> None:
        store = self._store
        with store.transaction():
            if alert.kind in SUMMARIES:
                summaries.keep(store, alert, now)
            ids = [each.id for each in (alert, *standing_for)]
            store.alerts.change(ids, notified_at=now, snoozed_until=None, held=None, held_until=None)
            counted = takes_a_place(candidate_of(alert, now))
            check_in = counted and alert.category == "check-in"
            store.dispatches.add(Dispatch(alert.id, alert.topic, now, counted, check_in))
            store.values.count({decision.bucket: 1})
            store.values.faults.merge({"notifications": None})

    def _hold(self, held: Iterable[Held]) -> None:
        changed: dict[tuple[str, datetime | None], list[str]] = defaultdict(list)
        counts: Counter[str] = Counter()
        for alert, decision in held:
            if (alert.held, alert.held_until) != (decision.reason, decision.until):
                changed[decision.reason, decision.until].append(alert.id)
                counts["defer"] += alert.held != decision.reason
        if changed:
            with self._store.unless_full(), self._store.transaction():
                for (reason, until), ids in changed.items():
                    self._store.alerts.change(ids, held=reason, held_until=until)
                self._store.values.count(counts)

    def _look_again(self, decision: Decision, now: datetime) -> datetime | None:
        return decision.until or (now + self._retry if decision.reason in _UNTIL_SIGNALLED else None)

    def _withdraw_answered(self, alerts: Iterable[Alert]) -> None:
        shown = (alert for alert in alerts if alert.id in self._on_screen)
        showing = {alert.id for alert in shown if alert.status == "pending" and not alert.snoozed_until}
        showing.update(self._unrecorded)
        for alert_id in self._on_screen - showing:
            self._notifier.withdraw(alert_id)
        self._on_screen &= showing


def _next_deadline(alerts: list[Alert], now: datetime) -> datetime:
    soonest, first_due, pressing_from = FOREVER, FOREVER, now + _PRESSING
    for it in alerts:
        if it.status == "upcoming":
            soonest = min(soonest, it.ready_at)
            continue
        for moment in (it.expires_at, it.high_from, it.snoozed_until, it.held_until):
            if moment and now < moment < soonest:
                soonest = moment
        if it.due_at and pressing_from < it.due_at < first_due and it.unsaid:
            first_due = it.due_at
    return soonest if first_due == FOREVER else min(soonest, first_due - _PRESSING)
