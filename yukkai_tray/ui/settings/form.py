"""Controls that are tied to a setting by its name."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QLocale, QTime
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSpinBox, QTimeEdit

from yukkai_tray.base.calendar_names import WEEKDAYS
from yukkai_tray.domain.hours import OFF, DailyHours
from yukkai_tray.domain.settings import RANGES, Settings
from yukkai_tray.ui import parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import View


class FormPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._followers: list[Callable[[Settings], object]] = []
        self._shown: Settings | None = None
        self._displaying = False

    def display(self, view: View) -> None:
        # Only on a real change, so that nothing is reset under the user's fingers.
        if view.settings != self._shown:
            self._shown, self._displaying = view.settings, True
            for follower in self._followers:
                follower(view.settings)
            self._displaying = False

    def change(self, **changes: object) -> None:
        if not self._displaying:
            self.session.do(lambda actions: actions.configure(changes))

    def on_settings(self, follower: Callable[[Settings], object]) -> None:
        self._followers.append(follower)

    def tick_box(self, name: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.toggled.connect(lambda checked: self.change(**{name: checked}))
        self.on_settings(lambda settings: box.setChecked(getattr(settings, name)))
        return box

    def number(self, name: str, suffix: str) -> QSpinBox:
        low, high = RANGES[name]
        box = parts.without_wheel(QSpinBox(minimum=low, maximum=high, suffix=suffix))
        box.setKeyboardTracking(False)
        box.setAccessibleName(name.replace("_", " "))
        box.valueChanged.connect(lambda value: self.change(**{name: value}))
        self.on_settings(lambda settings: box.setValue(getattr(settings, name)))
        return box

    def choice(self, name: str, labels: Mapping[Any, str]) -> QComboBox:
        box = parts.choice(name.replace("_", " "), labels)
        box.activated.connect(lambda: self.change(**{name: box.currentData()}))
        self.on_settings(lambda settings: parts.choose(box, getattr(settings, name)))
        return box

    def hours(self, name: str, *, optional: bool = False) -> QHBoxLayout:
        on, start, end = QCheckBox("&From"), QTimeEdit(QTime(22, 0)), QTimeEdit(QTime(7, 0))

        def save() -> None:
            hours = "-".join(edit.time().toString("HH:mm") for edit in (start, end))
            # Equal times are passed on the way to others.
            if start.time() != end.time() or not on.isChecked():
                self.change(**{name: hours if on.isChecked() else OFF})

        def show(settings: Settings) -> None:
            hours = DailyHours.parse(getattr(settings, name))
            on.setChecked(hours is not None)
            for edit, time in zip((start, end), hours or (None, None), strict=True):
                edit.setEnabled(time is not None)
                if time is not None:
                    edit.setTime(QTime(time.hour, time.minute))

        for edit, edge in ((start, "Start"), (end, "End")):
            edit.setAccessibleName(f"{edge} of {name.replace('_', ' ')}")
            parts.without_wheel(edit).setKeyboardTracking(False)
            edit.timeChanged.connect(save)
        on.toggled.connect(save)
        self.on_settings(show)
        return row(*[on] * optional, start, label("to", wrap=False), end, STRETCH)

    def days(self, name: str) -> QHBoxLayout:
        short = QLocale.FormatType.ShortFormat
        boxes = {day: QCheckBox(QLocale().dayName(number, short)) for number, day in enumerate(WEEKDAYS, 1)}

        def show(settings: Settings) -> None:
            for day, box in boxes.items():
                box.setChecked(day in getattr(settings, name))

        for box in boxes.values():
            box.toggled.connect(lambda: self.change(**{name: [it for it in boxes if boxes[it].isChecked()]}))
        self.on_settings(show)
        return row(*boxes.values(), STRETCH)
