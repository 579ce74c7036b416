"""The verbs. The menu, the buttons, the command line and `proactive()` all call these."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from yukkai_tray import checks, ledger
from yukkai_tray.alerts import KINDS, SUMMARIES, Alert, by_priority
from yukkai_tray.analysis.day import Slot, next_event
from yukkai_tray.clock import FOREVER, Clock, SystemClock
from yukkai_tray.errors import YukkaiError
from yukkai_tray.goals import Goals
from yukkai_tray.settings import PRESETS, STYLE, Settings
from yukkai_tray.sources.items import SourceKind
from yukkai_tray.store.database import Store
from yukkai_tray.store.memories import Memory
from yukkai_tray.store.sentences import key_of
from yukkai_tray.store.sources import Source
from yukkai_tray.triage import snooze
from yukkai_tray.triage.learning import Lesson, lessons_in, teaches
from yukkai_tray.triage.situation import focus_until
from yukkai_tray.wording.times import Present

if TYPE_CHECKING:
    from yukkai_tray.loop import Loop
    from yukkai_tray.sources.completion import Change

SOURCE_KINDS: tuple[SourceKind, ...] = ("calendar", "tasks", "notes")


class Told(NamedTuple):
    style: Mapping[str, str]
    """The style fields that the text set, if it was a directive."""
    remembered: bool


class Actions:
    def __init__(self, home: Path, clock: Clock | None = None) -> None:
        self.store = Store(home)
        self.clock = clock or SystemClock()

    def present(self) -> Present:
        return Present(self.clock.now(), self.clock.zone())

    def loop(self, patience: timedelta = timedelta()) -> "Loop":
        # Imported here because most commands read no source.
        from yukkai_tray.loop import Loop
        from yukkai_tray.sources.library import Library

        library = Library(self.store.home / "cache", watching=bool(patience))
        return Loop(self.store, self.clock, library, patience)

    # Settings

    def settings(self) -> Settings:
        return self.store.values.settings()

    def configure(self, changes: Mapping[str, object], preset: str | None = None) -> Settings:
        if preset is not None:
            changes = {**PRESETS[checks.one_of(tuple(PRESETS))("preset", preset)], **changes}
        with self.store.transaction():
            settings = self.settings().changed(changes)
            self.store.values.merge("settings", {name: getattr(settings, name) for name in changes})
            if settings.memory and changes.keys() & {*STYLE, "memory"}:
                self._mirror_style(settings)
        if changes:
            self.store.ring()
        return settings

    def tell(self, text: str) -> Told:
        from yukkai_tray.wording.directives import directive_in

        text = checks.text("text", text)
        if style := directive_in(text, self.settings()):
            self.configure(style)
            self.store.values.count({"preference_update_turns": 1, "preference_update_fields": len(style)})
            return Told(style, remembered=False)
        if remembered := self.settings().memory:
            self.store.memories.tell(text, self.clock.now())
            self.store.ring()
        return Told({}, remembered)

    def _mirror_style(self, settings: Settings) -> None:
        import getpass

        profile = ", ".join(f"{name}: {getattr(settings, name)}" for name in STYLE)
        self.store.memories.keep_style(f"voice_profile:{getpass.getuser()}", profile, self.clock.now())

    # Memory

    def goals(self) -> Goals:
        return Goals.load(self.store.values.record("goals"))

    def memory(self, memory_id: int) -> Memory:
        if not (memory := self.store.memories.get(checks.whole(1, 2**62)("memory_id", memory_id))):
            raise YukkaiError(f"There is no memory {memory_id}. `yukkai memory search` lists the ids.")
        return memory

    def forget(self, memory_id: int) -> None:
        """For good, though never from the user's file. Callers show the text and ask first."""
        store, text = self.store, self.memory(memory_id).text
        with store.transaction():
            store.memories.forget(text)
            store.sentences.forget(key_of(text))
            store.alerts.blank_out(text)
            events = store.values.outlook("events")
            kept = (it._replace(related=tuple(q for q in it.related if q.text != text)) for it in events)
            store.values.set_outlook("events", tuple(kept))
            store.values.revise()
        store.flush()
        store.ring()

    # Sources

    def add_source(self, path: str, kind: str | None = None) -> Source:
        from yukkai_tray.sources.library import guess_kind

        path = checks.path("path", path)
        named = kind is not None and os.path.exists(path)
        chosen = checks.one_of(SOURCE_KINDS)("kind", kind) if named else guess_kind(Path(path))
        source = Source(path, chosen, self.clock.now())
        self.store.sources.add(source)
        self.store.ring()
        return source

    def remove_source(self, path: str) -> None:
        """Yukkai stops reading it. The file itself is left alone."""
        if not self.store.sources.remove(checks.path("path", path)):
            raise YukkaiError(f"{path} is not one of your sources. `yukkai source list` shows them.")
        self.store.ring()

    def download_model(
        self, progress: Callable[[str, int, int], None], cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        from yukkai_tray.analysis.model.install import install

        install(progress, cancelled)
        self.store.values.merge("faults", {"model": None})
        self.store.ring()

    def next_event(self) -> Slot | None:
        return next_event(self.store.values.outlook("events"), *self.present())

    # Alerts

    def pending(self) -> list[Alert]:
        now = self.clock.now()
        alerts = self.store.alerts.pending()
        return by_priority(
            [each for each in alerts if each.kind not in SUMMARIES and not each.over(now)], now
        )

    def history(self, limit: int) -> list[Alert]:
        with self.store.transaction():
            ledger.expire(self.store, self.clock.now())
        return self.store.alerts.newest(checks.whole(1, 1_000_000)("limit", limit))

    def alert(self, alert_id: str) -> Alert:
        alert = self.store.alerts.get(checks.text("alert_id", alert_id).lower())
        if alert is None or alert.status == "upcoming":
            raise YukkaiError(f"There is no alert {alert_id!r}. `yukkai pending` lists the ids.")
        return alert

    def answer(self, alert_id: str, status: Literal["acted", "dismissed"]) -> Alert:
        """Act or Dismiss. Giving the same answer twice is harmless."""
        now = self.clock.now()
        with self.store.transaction():
            if (alert := self.alert(alert_id)).status == status:
                return alert
            ledger.answer(self.store, [self._still_pending(alert)], status, now)
            if status == "acted" and (offer := alert.detail.get("offer")):
                self._take_up(offer)
            if teaches(alert.kind) and self.settings().learning:
                lesson = self.lessons().get(alert.kind, Lesson()).after(acted=status == "acted", now=now)
                self.store.values.merge("lessons", {alert.kind: lesson.stored()})
        self.store.ring()
        return self.alert(alert.id)

    def _take_up(self, offer: Mapping[str, Any]) -> None:
        now = self.clock.now()
        if "focus" in offer:
            self.start_focus(offer["focus"])
        else:
            at = (
                datetime.fromisoformat(offer["at"])
                if "at" in offer
                else now + timedelta(minutes=offer["minutes"])
            )
            ledger.remind(self.store, offer["remind"], at, now)

    def clear(self, alert_ids: Sequence[str]) -> None:
        """Dismiss in bulk, which says nothing about any one kind and so teaches nothing."""
        wanted = set(alert_ids)
        with self.store.transaction():
            alerts = [alert for alert in self.store.alerts.pending() if alert.id in wanted]
            ledger.answer(self.store, alerts, "dismissed", self.clock.now())
        self.store.ring()

    def snooze_choices(self, alert: Alert) -> list[snooze.Choice]:
        return snooze.choices(alert, self.settings(), *self.present())

    def snooze(self, alert_id: str, until: datetime | None = None) -> Alert:
        """With no time given it takes the first sensible one."""
        with self.store.transaction():
            alert = self._still_pending(self.alert(alert_id))
            until = until or next((choice.until for choice in self.snooze_choices(alert)), None)
            if until is None or alert.over(until):
                raise YukkaiError(f"Alert {alert.id} would be over by then, so it was not snoozed.")
            if until <= self.clock.now():
                raise YukkaiError(f"{self.present().short(until)} has passed. Give a later time.")
            self.store.alerts.change([alert.id], snoozed_until=until, held=None, held_until=None)
        self.store.ring()
        return self.alert(alert.id)

    def reject_follow_up(self, alert_id: str) -> Alert:
        """The head is refitted, and the finds that resemble it go too."""
        from yukkai_tray.memory.judging import Judging

        if (alert := self._still_pending(self.alert(alert_id))).kind != "follow_up":
            raise YukkaiError(f"Alert {alert.id} is not about a follow-up.")
        with self.store.transaction():
            self.store.sentences.correct(key_of(alert.subjects[0].title))
            self.store.values.revise()
            ledger.answer(self.store, [alert], "dismissed", self.clock.now())
        with closing(Judging(self.store)) as judging:
            judging.reconsider()
        self.store.ring()
        return self.alert(alert.id)

    def plan_done(self, alert_id: str) -> "Change":
        """What marking its task done would change in the user's file. Nothing is written."""
        from yukkai_tray.sources.completion import prepare

        alert = self.alert(alert_id)
        if "recurring" not in alert.detail:
            raise YukkaiError(f"Alert {alert.id} is not about a task.")
        (task,) = alert.subjects
        return prepare(task.path, task.uid, task.start, *self.present())

    def mark_done(self, alert_id: str, change: "Change") -> None:
        """The one action that writes to a user's file. Callers show `change` and ask first."""
        from yukkai_tray.sources.completion import apply

        apply(change)
        if self.alert(alert_id).status == "pending":
            self.answer(alert_id, "acted")

    def _still_pending(self, alert: Alert) -> Alert:
        if alert.status != "pending":
            raise YukkaiError(f"Alert {alert.id} is no longer pending: its status is {alert.status}.")
        return alert

    # Focus

    def focus_until(self) -> datetime | None:
        return focus_until(self.store, self.clock.now())

    def start_focus(self, minutes: int | None = None, *, until_next_event: bool = False) -> None:
        """With neither, it lasts until stopped."""
        until = FOREVER
        if minutes is not None:
            until = self.clock.now() + timedelta(minutes=checks.whole(1, 1440)("minutes", minutes))
        if until_next_event:
            if not (event := self.next_event()):
                raise YukkaiError("There is no event in the coming days to end the focus.")
            until = min(until, event.start)
        self.store.values.set_moment("focus_until", until)
        self.store.ring()

    def stop_focus(self) -> None:
        self.store.values.set_moment("focus_until", None)
        self.store.ring()

    # Learning

    def lessons(self) -> dict[str, Lesson]:
        return lessons_in(self.store.values.record("lessons"))

    def reset_learning(self, kind: str | None = None) -> None:
        kinds = KINDS if kind is None else [checks.one_of(tuple(KINDS))("kind", kind)]
        self.store.values.merge("lessons", dict.fromkeys(kinds))
        self.store.ring()
