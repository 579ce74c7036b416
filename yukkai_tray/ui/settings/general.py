"""When Yukkai speaks, and how much."""

from datetime import datetime
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from yukkai_tray.desktop import autostart
from yukkai_tray.domain.settings import PRESETS
from yukkai_tray.ui.forecast import forecast
from yukkai_tray.ui.parts import STRETCH, button, column, form, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.settings.form import FormPage
from yukkai_tray.wording.conventions import clock_time

_POLICIES = {
    "adaptive": "Sound for urgent alerts; minor ones wait for the briefing",
    "interrupt": "Show everything, with sound for all but minor alerts",
    "defer": "Only reminders pop up; the rest waits for the briefing",
}


class GeneralPage(FormPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._forecast = label(bold=True)
        self._asked = 0
        self.on_settings(lambda _: self._foresee())
        presets = [
            button(name.replace("-", " ").capitalize(), partial(self.change, **PRESETS[name]))
            for name in PRESETS
        ]
        cap_note = "Reminders and the briefing are not counted.\nHigh-priority alerts still get through."
        cap = row(
            self.number("max_alerts_per_day", ""), label(cap_note, 0.9, quiet=True, wrap=False), STRETCH
        )
        hours = {hour: clock_time(datetime.min.replace(hour=hour)) for hour in range(24)}
        fields = form()
        fields.addRow("Presets", row(*presets, STRETCH))
        fields.addRow("&Morning briefing at", self.choice("morning_hour", hours))
        fields.addRow("Full &check every", self.number("check_interval", " min"))
        fields.addRow("Alerts a day, at most", cap)
        fields.addRow("&Digest when more than", self.number("max_dispatch", " at once"))
        fields.addRow("&Interruptions", self.choice("policy", _POLICIES))
        fields.addRow("Quiet hours", self.hours("quiet_hours", optional=True))
        fields.addRow("", self.tick_box("alarms_in_quiet_hours", "Let my own alarms through"))
        fields.addRow("Weekend preset on", self.days("weekend_days"))
        fields.addRow("Screen sharing", self.tick_box("hide_titles", "&Hide titles in pop-ups and the menu"))
        self.setLayout(
            column(
                row(
                    self.tick_box("enabled", "Yukkai is &on"),
                    start_at_login(session, "Start at &login"),
                    STRETCH,
                ),
                fields,
                STRETCH,
                self._forecast,
                spacing=12,
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        asked = self._asked
        super().showEvent(event)
        # Showing settings that have changed has asked already.
        if asked == self._asked:
            self._foresee()

    def _foresee(self) -> None:
        asked = self._asked = self._asked + 1

        def show(line: str) -> None:
            if asked == self._asked:
                self._forecast.setText(line)

        self._forecast.setText("Working out tomorrow…")
        self.session.work_out(lambda actions: forecast(actions) if asked == self._asked else "", show)


def start_at_login(session: Session, text: str) -> QCheckBox:
    box = QCheckBox(text)

    def save(on: bool) -> None:
        session.ask(lambda _: autostart.set_enabled(on), lambda _: None)
        session.ask(lambda _: autostart.enabled(), box.setChecked)

    session.ask(lambda _: autostart.enabled(), box.setChecked)
    box.clicked.connect(save)
    return box
