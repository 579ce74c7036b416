"""The dialog that sets a reminder, or changes one."""

from datetime import date, datetime, timedelta
from functools import partial

from PySide6.QtCore import QDate, QTime
from PySide6.QtWidgets import QDateEdit, QDialog, QLineEdit, QTimeEdit, QWidget

from yukkai_tray.actions import Actions
from yukkai_tray.analysis.phrases.lengths import CODES, on_day_of_month
from yukkai_tray.base.clock import instant
from yukkai_tray.domain.reminders import Reminder, Schedule
from yukkai_tray.ui import parts
from yukkai_tray.ui.parts import STRETCH, button, column, form, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.wording.replies import schedule_text
from yukkai_tray.wording.schedules import repeats_text
from yukkai_tray.wording.times import clip, sentence


def _rules(day: date) -> dict[str, str]:
    """The repeats on offer, for a reminder that starts on that day."""
    weekday = CODES[day.weekday()]
    return {
        "Once": "",
        "Every day": "FREQ=DAILY",
        "Every weekday": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
        "Every week": f"FREQ=WEEKLY;BYDAY={weekday}",
        "Every 2 weeks": f"FREQ=WEEKLY;INTERVAL=2;BYDAY={weekday}",
        "Every month": f"FREQ=MONTHLY;{on_day_of_month(day.day)}",
        "Every year": "FREQ=YEARLY",
    }


class ReminderDialog(QDialog):
    """It says when the reminder would ring. A schedule that the user does not touch stays as it is."""

    def __init__(self, session: Session, parent: QWidget | None, old: Reminder | None) -> None:
        super().__init__(parent)
        self._session, self._old = session, old
        now, zone = present = session.actions.present()
        next_hour = now.astimezone(zone).replace(minute=0) + timedelta(hours=1)
        at = instant(old.next_at or old.schedule.start, zone).astimezone(zone) if old else next_hour
        self._title = QLineEdit(old.title if old else "", placeholderText="What to remind you of")
        self._day = QDateEdit(QDate(at.year, at.month, at.day))
        self._day.setCalendarPopup(True)
        self._day.setDisplayFormat("ddd d MMM yyyy")
        self._time = QTimeEdit(QTime(at.hour, at.minute))
        self._time.setDisplayFormat("HH:mm" if "15" in present.time(at.replace(hour=15)) else "h:mm AP")
        self._time.setAccessibleName("Time")
        self._repeat = parts.choice("Repeat", {name: name for name in _rules(at)})
        if old:
            names = {rule: name for name, rule in _rules(at).items()}
            if old.schedule.repeats not in names:
                self._repeat.addItem(sentence(clip(repeats_text(old.schedule, present), 60)).rstrip("."))
            self._repeat.setCurrentIndex([*names, old.schedule.repeats].index(old.schedule.repeats))
        self._at_first = self._chosen()
        self._state, self._save = label(quiet=True), button("Save", self._keep)
        self._save.setDefault(True)
        fields, buttons = form(), row(STRETCH, button("Cancel", self.reject), self._save)
        fields.addRow("&Title", self._title)
        fields.addRow("When", row(self._day, self._time, STRETCH))
        fields.addRow("Repeat", row(self._repeat, STRETCH))
        self._day.setAccessibleName("Day")
        if old:
            buttons.insertWidget(0, button("Re&move", partial(self._remove, old.id)))
        self.setLayout(column(fields, self._state, STRETCH, buttons, spacing=12))
        self.setWindowTitle("Edit a reminder" if old else "New reminder")
        self.resize(480, self.heightForWidth(480) + 2 * self.fontMetrics().height())
        for changed in (self._day.dateChanged, self._time.timeChanged, self._repeat.currentIndexChanged):
            changed.connect(self._foresee)
        self._foresee()
        self._title.setFocus()

    def _chosen(self) -> tuple[datetime, str]:
        day, time = self._day.date(), self._time.time()
        at = datetime(day.year(), day.month(), day.day(), time.hour(), time.minute())
        return at, _rules(at).get(self._repeat.currentData(), self._old.schedule.repeats if self._old else "")

    def _new_schedule(self, chosen: tuple[datetime, str], actions: Actions) -> Schedule | None:
        return None if self._old and chosen == self._at_first else actions.schedule(*chosen)

    def _foresee(self) -> None:
        chosen, old = self._chosen(), self._old

        def words(actions: Actions) -> str:
            if schedule := self._new_schedule(chosen, actions):
                text = schedule_text(schedule, actions.first_time(schedule), actions.present())
                return f"Rings {text}." + " It no longer moves with its event." * bool(
                    old and old.schedule.event
                )
            if old and old.next_at:
                return f"Rings {schedule_text(old.schedule, old.next_at, actions.present())}."
            return "It won't ring again, unless you give it a new time."

        self._session.ask(words, self._state.setText, self._state.setText)

    def _keep(self) -> None:
        title, chosen, old = self._title.text().strip(), self._chosen(), self._old

        def save(actions: Actions) -> None:
            schedule = self._new_schedule(chosen, actions)
            if old:
                actions.edit_reminder(old.id, title, schedule)
            elif schedule:
                actions.add_reminders(title, [schedule])

        if title:
            self._save.setEnabled(False)
            self._session.ask(save, self._saved, self._failed)
        else:
            self._failed("Give it a title.")

    def _remove(self, reminder_id: int) -> None:
        self._session.ask(lambda actions: actions.remove_reminders([reminder_id]), self._saved, self._failed)

    def _saved(self, _: object) -> None:
        self._session.acted.emit()
        self.accept()

    def _failed(self, message: str) -> None:
        self._save.setEnabled(True)
        self._state.setText(f"Not saved: {message}")
