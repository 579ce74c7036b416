"""The promises, written out apart from the product's own rules, and checked after each waking stretch."""

from collections import Counter
from datetime import datetime, time, timedelta
from pathlib import Path

from tests.simulation.life import HOUR, MINUTE
from yukkai_tray.domain.alerts import task_of

PUNCTUAL = timedelta(seconds=2)


class Referee:
    def __init__(self):
        self.checked = Counter()
        self._reminded, self._briefed, self._counted = {}, set(), []
        self._doses, self._rewinds = {}, 0
        self._first_day = None

    def review(self, life, begin, end, shown):
        self.life, self.zone = life, life.world.clock.zone()
        self.settings = life.world.actions.settings()
        self._first_day = self._first_day or self._day(begin)
        for back_to in life.rewinds[self._rewinds :]:
            # What a clock that was ahead brought too early is owed again.
            for rung in (self._reminded, self._doses):
                for key in [key for key, at in rung.items() if at > back_to + 5 * MINUTE]:
                    del rung[key]
        self._rewinds = len(life.rewinds)
        if not self.settings.enabled:
            assert not shown, f"shown while paused at {begin}"
            return
        if life.world.signals.do_not_disturb:
            assert not shown, f"shown during Do Not Disturb at {begin}"
            return
        for showing in shown:
            self._check_showing(showing)
        self._check_reminders(begin, end, shown)
        self._check_doses(begin, end)
        # The stretch ends at a random moment that the loop knew nothing of.
        self._check_briefing(end)
        self._check_nothing_waits_needlessly(end)

    def _day(self, moment):
        return moment.astimezone(self.zone).date()

    def _quiet(self, moment):
        if self.settings.quiet_hours == "off":
            return False
        start, end = (time.fromisoformat(part) for part in self.settings.quiet_hours.split("-"))
        now = moment.astimezone(self.zone).time()
        return start <= now < end if start < end else (now >= start or now < end)

    def _clocks_change(self, moment):
        """Within hours of a change, a wall-clock time may be skipped or come twice."""
        offsets = {(moment + shift).astimezone(self.zone).utcoffset() for shift in (-2 * HOUR, 2 * HOUR)}
        return len(offsets) > 1

    def _morning(self, day):
        return datetime.combine(day, time(self.settings.morning_hour), self.zone)

    def _spent(self, moment):
        return sum(self._day(min(at, moment)) == self._day(moment) for at in self._counted)

    def _check_showing(self, showing):
        at, alert = showing.at, showing.alert
        restored = alert.category == "reminder" and alert.snoozed_until in self.life.restarts
        again = restored or (alert.id in self.life.snoozed and alert.snoozed_until is not None)
        if self._quiet(at) and not self._clocks_change(at):
            own_alarm = alert.kind == "alarm" and alert.due_at - at < 12 * HOUR
            early_briefing = alert.kind == "briefing" and self._quiet(self._morning(self._day(at)))
            assert own_alarm or early_briefing, f"{alert.kind} in quiet hours at {at}"
            self.checked["exceptions to quiet hours"] += 1
        if again:
            assert at >= alert.snoozed_until
        elif alert.kind == "alarm" and task_of(alert):
            key = Path(alert.subjects[0].path).stem, *alert.subjects[0].context, alert.ready_at
            assert key not in self._doses, f"repeated at {at}: {key}"
            self._doses[key] = alert.ready_at
        elif alert.kind in {"alarm", "event_soon"}:
            # Ours becomes the user's own alarm where they asked for it the evening before.
            ours = alert.due_at - alert.ready_at == 10 * MINUTE
            key = alert.subjects[0].title, alert.due_at, "event_soon" if ours else alert.kind
            assert key not in self._reminded, f"repeated at {at}: {key}"
            self._reminded[key] = alert.ready_at
        elif alert.kind == "briefing":
            assert self._day(at) not in self._briefed, f"a second briefing at {at}"
            self._briefed.add(self._day(at))
            self.checked["briefings"] += 1
        else:
            if alert.priority_at(at) in {"low", "medium"}:
                assert self._spent(at) < self.settings.max_alerts_per_day, f"over the cap at {at}"
                self.checked["low and medium notifications"] += 1
            self._counted = [*self._counted[-200:], at]

    def _check_reminders(self, begin, end, shown):
        times = {
            (s.alert.subjects[0].title, s.alert.ready_at): s.at for s in reversed(shown) if s.alert.subjects
        }
        for meeting in self.life.meetings.values():
            past = [(at, own) for at, own in meeting.reminders() if at < end]
            for at, own in past:
                due = max(at, begin)
                # Ours, which quiet hours hold, does not replace the user's own.
                replaced = any(
                    at < other <= due and not (self._quiet(other) and self._quiet(due)) for other, _ in past
                )
                allowed = not self._quiet(due) or (own and meeting.alarm < 12 * 60)
                if replaced or not allowed or meeting.end <= due or self._clocks_change(due):
                    continue
                # An alarm that was slept through comes in place of ours.
                kinds = ["alarm"] if own else ["event_soon", *["alarm"] * (at < begin or self._quiet(at))]
                rung = any((meeting.title, meeting.start, kind) in self._reminded for kind in kinds)
                assert rung, f"missed at {due}: {meeting}"
                if at >= begin:
                    assert times.get((meeting.title, at), at) - at <= PUNCTUAL, f"late: {meeting}"
                    self.checked["reminders"] += 1
                    self.checked["reminders from a vanished file"] += self.life.vanished

    def _check_doses(self, begin, end):
        for dose in self.life.doses:
            if begin <= dose[2] < end and not self._clocks_change(dose[2]):
                assert dose in self._doses, f"missed: {dose}"
                self.checked["reminders of namesakes"] += 1

    def _open_to_news(self, moment):
        world = self.life.world
        focus = world.actions.store.values.focus.get()
        focused = focus and focus > moment - MINUTE
        quiet = self._quiet(moment) or self._quiet(moment - MINUTE) or self._clocks_change(moment)
        return not (world.signals.locked or focused or quiet)

    def _check_briefing(self, now):
        day = self._day(now)
        if self._open_to_news(now) and now > self._morning(day) and day != self._first_day:
            assert day in self._briefed, f"no briefing by {now}"

    def _check_nothing_waits_needlessly(self, now):
        """Stronger than "none expires unshown": none is even left waiting when it could be shown."""
        world = self.life.world
        if not self._open_to_news(now):
            return
        in_meeting = any(each.start <= now <= each.end + MINUTE for each in self.life.meetings.values())
        mornings = [self._morning(self._day(now) + timedelta(days=days)) for days in (0, 1)]
        medium_may_wait = in_meeting or self._spent(now) >= self.settings.max_alerts_per_day
        briefing_soon = any(-MINUTE < morning - now < 2 * HOUR for morning in mornings)
        lessons = world.actions.lessons()
        recent = {s.alert.topic for s in world.screen.showings[-50:] if s.at > now - HOUR - MINUTE}
        for alert in world.actions.store.alerts.open():
            priority = alert.priority_at(now - MINUTE)
            if alert.ready_at > now - MINUTE or alert.over(now) or priority == "low":
                continue
            silenced = alert.kind in lessons and lessons[alert.kind].silence_at(now - MINUTE)
            distant = alert.kind == "conflict" and alert.due_at - now > 6 * 24 * HOUR - HOUR
            excused = priority == "medium" and (
                medium_may_wait or silenced or distant or alert.topic in recent
            )
            excused = excused or (briefing_soon and alert.category != "reminder")
            task = alert.kind != "alarm" and task_of(alert)
            no_time = task and not isinstance(task.deadline, datetime) and now < mornings[0] + MINUTE
            # What a summary only counted waits for the next one: today's if it is for today.
            for_today = alert.due_at and self._day(alert.due_at - MINUTE) == self._day(now)
            patience = HOUR if for_today and alert.kind != "overdue" else 25 * HOUR
            counted = alert.held == "summed_up" and alert.held_until < now + patience
            assert alert.notified_at or excused or no_time or counted, f"waiting at {now}: {alert}"
            self.checked["open alerts looked at"] += 1
