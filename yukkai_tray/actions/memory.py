"""Memory, goals and the model."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

from yukkai_tray.actions.settings import SettingsActions
from yukkai_tray.actions.ticks import TickActions
from yukkai_tray.base import validation
from yukkai_tray.base.digests import key_of
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.alerts import Alert, Maybe
from yukkai_tray.domain.goals import Goals
from yukkai_tray.domain.memory import Memory
from yukkai_tray.domain.subjects import overlapping
from yukkai_tray.loop import ledger
from yukkai_tray.store.undo import Undo
from yukkai_tray.wording.times import clip

if TYPE_CHECKING:
    from yukkai_tray.sources.completion import Change


class MemoryActions(TickActions, SettingsActions):
    """The verbs on memory and the model."""

    def goals(self) -> Goals:
        return self.store.values.goals.get()

    def memory(self, memory_id: int) -> Memory:
        if not (memory := self.store.memories.get(validation.whole(1, 2**62)("memory_id", memory_id))):
            raise YukkaiError(f"There is no memory {memory_id}. `yukkai memory search` lists the ids.")
        return memory

    def forget(self, memory_id: int) -> None:
        """For good, though never from the user's file. Callers show the text and ask first."""
        store, text = self.store, self.memory(memory_id).text
        with store.cycle_lock(), store.transaction():
            store.memories.forget(text)
            store.sentences.forget(key_of(text))
            ledger.forget(store, text, self.clock.now())
            store.values.events.set([it.without(overlapping(text)) for it in store.values.events.get()])
            notes = ((it, it.about.note) for it in store.values.maybes.get())
            store.values.maybes.set([it for it, note in notes if text not in (note.title, *note.under)])
            store.values.revise()
        self._erase_traces()

    def maybes(self) -> list[Maybe]:
        """The sentences that may be follow-ups, newest first. They wait for a Yes or a No."""
        return self.store.values.maybes.get() if self.settings().memory else []

    def confirm_maybe(self, maybe_id: str) -> Alert:
        """Yes. It becomes an ordinary follow-up, which counts as shown."""
        maybe, alerts, now = self._maybe(maybe_id), self.store.alerts, self.clock.now()
        # Undo has to know the alert's id before the alert is there.
        expected = [it.id for it in alerts.with_causes([maybe.cause])] or alerts.free_ids([maybe.cause])
        with self._teaching(maybe.about.note.title, expected, yes=True):
            ids = [it.id for it in alerts.with_causes([maybe.cause])] or alerts.add([maybe], now)
            unheld = dict.fromkeys(("closed_at", "ending", "held", "held_until"))
            alerts.change(ids, **unheld, status="pending", notified_at=now)
        return self.alert(ids[0])

    def reject_maybe(self, maybe_id: str) -> Maybe:
        """No."""
        maybe = self._maybe(maybe_id)
        with self._teaching(maybe.about.note.title, (), yes=False):
            return maybe

    def reject_follow_up(self, alert_id: str) -> Alert:
        """The same No, to a find that was sure."""
        if (alert := self._still_pending(self.alert(alert_id))).kind != "follow_up":
            raise YukkaiError(f"Alert {alert.id} is not about a follow-up.")
        with self._teaching(alert.subjects[0].title, [alert.id], yes=False):
            ledger.answer(self.store, [alert], "dismissed", self.clock.now())
        return self.alert(alert.id)

    def undo(self, action: Undo, change: "Change | None" = None) -> None:
        if not action.taught:
            super().undo(action, change)
            return
        # No cycle may come in between: by the old scores it would end the follow-up that has just come back.
        with self.store.cycle_lock():
            super().undo(action)
            self.store.values.revise()
            self._reconsider()

    def _maybe(self, maybe_id: str) -> Maybe:
        wanted = validation.text("maybe_id", maybe_id).lower()
        if maybe := next((it for it in self.maybes() if it.id == wanted), None):
            return maybe
        raise YukkaiError(f"There is no maybe {maybe_id!r}. `yukkai maybe list` has the ids.")

    @contextmanager
    def _teaching(self, sentence: str, alert_ids: Sequence[str], *, yes: bool) -> Iterator[None]:
        """Stores an answer with what the caller changes, and then moves the finds that resemble it."""
        store, text = self.store, f"Said that “{clip(sentence, 60)}” is {'a' if yes else 'no'} follow-up"
        # Under the lock, or a cycle that is under way would undo it.
        with store.cycle_lock(), self.undoable(text, alert_ids):
            store.sentences.answer(key_of(sentence), yes=yes)
            store.values.maybes.set([it for it in self.maybes() if it.about.note.title != sentence])
            store.values.revise()
            yield
        self._reconsider()
        store.safeguard()

    def _reconsider(self) -> None:
        from yukkai_tray.memory.judging import Judging

        # An answer holds for its own sentence even while the model is gone or broken.
        with suppress(YukkaiError), closing(Judging(self.store)) as judging:
            judging.reconsider()

    def use_model(
        self,
        name: str,
        progress: Callable[[str, int, int], None],
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        """Download, build or fit what is missing, and switch to it. On a failure nothing changes."""
        from yukkai_tray.analysis.model.adoption import adopt

        model = adopt(validation.text("model", name), progress, cancelled)
        self.store.values.faults.merge({"model": None})
        self.configure({"model": model.name})
