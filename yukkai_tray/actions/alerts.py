"""Answering alerts, focus, and what is learned from the answers."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from yukkai_tray.actions.base import Base
from yukkai_tray.analysis.day import Slot, next_event
from yukkai_tray.base import validation
from yukkai_tray.base.clock import FOREVER
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.alerts import Alert, by_priority
from yukkai_tray.domain.history import Lesson
from yukkai_tray.domain.kinds import KINDS, SUMMARIES, CheckIn, RemindAt, StartFocus
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.loop import ledger
from yukkai_tray.triage import snooze
from yukkai_tray.triage.learning import learned
from yukkai_tray.wording.times import clip, count


class AlertActions(Base):
    """The verbs on alerts."""

    def pending(self) -> list[Alert]:
        now = self.clock.now()
        alerts = self.store.alerts.pending()
        return by_priority(
            [each for each in alerts if each.kind not in SUMMARIES and not each.over(now)], now
        )

    def history(self, limit: int) -> list[Alert]:
        with self.store.transaction():
            ledger.expire(self.store, self.clock.now())
        return self.store.alerts.newest(validation.whole(1, 1_000_000)("limit", limit))

    def alert(self, alert_id: str) -> Alert:
        alert = self.store.alerts.get(validation.text("alert_id", alert_id).lower())
        if alert is None or alert.status == "upcoming":
            raise YukkaiError(f"There is no alert {alert_id!r}. `yukkai pending` lists the ids.")
        return alert

    def answer(self, alert_id: str, status: Literal["acted", "dismissed"]) -> Alert:
        """Record Act or Dismiss. Giving the same answer twice is harmless."""
        alert = self.alert(alert_id)
        with self.undoable(
            f"{'Acted on' if status == 'acted' else 'Dismissed'} {self._quoted(alert)}", [alert.id]
        ):
            self._answer(self.alert(alert_id), status)
        return self.alert(alert.id)

    def _answer(self, alert: Alert, status: Literal["acted", "dismissed"]) -> None:
        if alert.status == status:
            return
        now, values, acted = self.clock.now(), self.store.values, status == "acted"
        ledger.answer(self.store, [self._still_pending(alert)], status, now)
        if acted and isinstance(alert.about, CheckIn):
            self._take_up(alert.about)
        learning = self.settings().learning
        if learning and alert.about.kind.teaches:
            values.lessons.merge(
                {alert.kind: learned(self.lessons().get(alert.kind, Lesson()), acted=acted, now=now)}
            )
        elif learning and alert.category == "reminder" and alert.event and alert.event.repeats:
            self._count_dismissal(alert.event, acted)
        if acted and alert.kind in ("overnight", "follow_up"):
            values.analysed.clear()

    def _count_dismissal(self, event: EventSubject, acted: bool) -> None:
        """The offer to stop a series' reminders is made once, so the count never goes back past it."""
        from yukkai_tray.analysis.reminders import DISMISSALS_TO_OFFER
        from yukkai_tray.analysis.rules import series_key

        values = self.store.values
        before = values.dismissals.get().get(key := series_key(event.uid), 0)
        if before <= DISMISSALS_TO_OFFER:
            after = None if acted and before < DISMISSALS_TO_OFFER else before + 1
            values.dismissals.merge({key: after})
            if DISMISSALS_TO_OFFER in (before, after):
                values.analysed.clear()

    def _quoted(self, alert: Alert) -> str:
        return f"“{clip(alert.subjects[0].title, 60)}”" if alert.subjects else f"the {alert.about.kind.one}"

    def _take_up(self, check_in: CheckIn) -> None:
        now, offer = self.clock.now(), check_in.offer
        if isinstance(offer, StartFocus):
            self.start_focus(offer.minutes)
        elif offer:
            at = offer.at if isinstance(offer, RemindAt) else now + timedelta(minutes=offer.minutes)
            ledger.remind(self.store, offer.title, at, now)

    def clear(self, alert_ids: Sequence[str]) -> None:
        """Dismiss in bulk, which says nothing about any one kind and so teaches nothing."""
        wanted = set(alert_ids)
        with self.undoable(f"Dismissed {count(len(wanted), 'alert')}", alert_ids):
            alerts = [alert for alert in self.store.alerts.pending() if alert.id in wanted]
            ledger.answer(self.store, alerts, "dismissed", self.clock.now())

    def snooze_choices(self, alert: Alert) -> list[snooze.Choice]:
        return snooze.choices(alert, self.settings(), *self.present())

    def snooze(self, alert_id: str, until: datetime | None = None) -> Alert:
        """With no time given it takes the first sensible one."""
        alert = self.alert(alert_id)
        with self.undoable(f"Snoozed {self._quoted(alert)}", [alert.id]):
            alert = self._still_pending(self.alert(alert_id))
            until = until or next((choice.until for choice in self.snooze_choices(alert)), None)
            if until is None or alert.over(until):
                raise YukkaiError(f"Alert {alert.id} would be over by then, so it was not snoozed.")
            if until <= self.clock.now():
                raise YukkaiError(f"{self.present().short(until)} has passed. Give a later time.")
            self.store.alerts.change([alert.id], snoozed_until=until, held=None, held_until=None)
        return self.alert(alert.id)

    def _still_pending(self, alert: Alert) -> Alert:
        if alert.status != "pending":
            raise YukkaiError(f"Alert {alert.id} is no longer pending: its status is {alert.status}.")
        return alert

    def next_event(self) -> Slot | None:
        return next_event(self.store.values.events.get(), *self.present())

    def focus_until(self) -> datetime | None:
        from yukkai_tray.loop.situation import focus_until

        return focus_until(self.store, *self.present())

    def start_focus(self, minutes: int | None = None, *, until_next_event: bool = False) -> None:
        """With neither, it lasts until stopped."""
        until = FOREVER
        if minutes is not None:
            until = self.clock.now() + timedelta(minutes=validation.whole(1, 1440)("minutes", minutes))
        if until_next_event:
            if not (event := self.next_event()):
                raise YukkaiError("There is no event in the coming days to end the focus.")
            until = min(until, event.start)
        self.store.values.focus.set(until)
        self.store.notify_changed()

    def stop_focus(self) -> None:
        self.store.values.focus.set(self.clock.now())
        self.store.notify_changed()

    def lessons(self) -> dict[str, Lesson]:
        return self.store.values.lessons.get()

    def reset_learning(self, kind: str | None = None) -> None:
        kinds = KINDS if kind is None else [validation.one_of(tuple(KINDS))("kind", kind)]
        self.store.values.lessons.merge(dict.fromkeys(kinds))
        self.store.notify_changed()
