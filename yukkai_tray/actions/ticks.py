"""Marking a task done in the user's file, and taking actions back."""

from datetime import timedelta
from typing import TYPE_CHECKING

from yukkai_tray.actions.alerts import AlertActions
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.alerts import task_of
from yukkai_tray.domain.kinds import SUMMARIES
from yukkai_tray.domain.subjects import TaskSubject
from yukkai_tray.store.undo import Undo
from yukkai_tray.wording.acts import is_mirrored, only_read
from yukkai_tray.wording.times import clip

if TYPE_CHECKING:
    from yukkai_tray.sources.completion import Change

_UNDO_OFFERED_FOR = timedelta(days=1)


class TickActions(AlertActions):
    """The only verbs that write to a user's file. Callers show the `Change` and ask first."""

    def plan_done(self, task: str | TaskSubject) -> "Change":
        """What marking a task, or an alert's task, done would change. Nothing is written."""
        from yukkai_tray.sources.completion import Wanted, prepare

        if not (found := task if isinstance(task, TaskSubject) else task_of(self.alert(task))):
            raise YukkaiError(f"Alert {task} is not about a task.")
        if is_mirrored(found):
            raise YukkaiError(only_read(found, self.store.feeds.feeds()))
        wanted = Wanted(found.uid, found.title, found.deadline, found.context, found.line)
        return prepare(found.path, wanted, *self.present())

    def mark_done(self, task: str | TaskSubject, change: "Change") -> None:
        from yukkai_tray.sources.completion import apply, reversal

        own = [] if isinstance(task, TaskSubject) else [self.alert(task)]
        subject = task if isinstance(task, TaskSubject) else own[0].subjects[0]
        alerts = own or [alert for alert in self.pending() if subject in alert.subjects]
        ids = [alert.id for alert in alerts]
        apply(change)
        with self.undoable(f"Marked “{clip(subject.title, 60)}” done", ids, reversal(change)):
            for alert in map(self.alert, ids):
                if alert.status == "pending":
                    self._answer(alert, "acted")
            # So that they come back if the task is unticked.
            self.store.alerts.change(ids, ending="gone", closed_at=self.clock.now())
            self.store.values.analysed.clear()

    def last_action(self, alert_id: str | None = None) -> Undo | None:
        """The newest that can be undone, of all or of those on one alert."""
        return next((it for it in self.store.undo.recent() if alert_id in (None, *it.alert_ids)), None)

    def offered_undo(self) -> Undo | None:
        """What a plain Undo takes back: nothing long forgotten, and not the opening of a summary."""
        for action in self.store.undo.recent():
            if self.clock.now() - action.at > _UNDO_OFFERED_FOR:
                break
            alert = self.store.alerts.get(action.alert_ids[0]) if action.alert_ids else None
            if not (alert and alert.kind in SUMMARIES):
                return action
        return None

    def plan_undo(self, action: Undo) -> "Change | None":
        """What undoing it would change in the user's file, if anything."""
        from yukkai_tray.sources.completion import Reversal, prepare_undo

        return prepare_undo(Reversal(*action.file)) if action.file else None

    def undo(self, action: Undo, change: "Change | None" = None) -> None:
        """`change` is what `plan_undo` gave."""
        from yukkai_tray.sources.completion import apply

        if change:
            apply(change)
        with self.store.transaction():
            if any(it.id == action.id for it in self.store.undo.recent()):
                self.store.undo.take_back(action)
                self.store.values.analysed.clear()
        self.store.safeguard()
