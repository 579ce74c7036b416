"""The first page: what works at once, calendars, files and the guesses. Nothing pops up meanwhile."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from yukkai_tray.ui import parts
from yukkai_tray.ui.page import Window
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.settings.adding import ConnectButtons, FileButtons
from yukkai_tray.ui.settings.general import start_at_login
from yukkai_tray.ui.settings.model import EngineState, ModelState
from yukkai_tray.ui.settings.sources import SourceList
from yukkai_tray.ui.settings.you import CalendarRoles, WhoYouAre
from yukkai_tray.ui.view import View

_PROMISE = "It sits in your tray and speaks up when something needs you. Your data stays on this computer."
_AT_ONCE = "Reminders need no setting up. Just type “remind me to call Sam tomorrow at 3”."
_MODEL = "A small model on this computer finds promises in your notes, such as “Still owe Deniz an answer”."
_TOUCHES = (QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress, QEvent.Type.Wheel)


class WelcomeWindow(Window):
    def __init__(self, session: Session, try_sample: Callable[[], None]) -> None:
        super().__init__(session, "Welcome to Yukkai", 660, 620)
        logo = QLabel(pixmap=parts.icon("idle").pixmap(52, 52))
        heading = row(logo, column(label("Welcome to Yukkai", 1.6, bold=True), label(_PROMISE), spacing=2))
        heading.setStretch(1, 1)
        heading.setSpacing(14)
        self._sources = _section("What Yukkai reads", "", SourceList(session, fitted=True))
        self._guesses = _section("Is this right?", "", WhoYouAre(session), CalendarRoles(session))
        files = FileButtons(session)
        at_once = row(label(_AT_ONCE, quiet=True), button("Tell &Yukkai…", self._go_and_tell))
        at_once.setStretch(0, 1)
        sections = column(
            heading,
            _section("Start right away", "", at_once),
            _section("Connect your calendar", "", ConnectButtons(session, files)),
            _section("Add your tasks and notes", "To-do lists, or a folder of notes.", files),
            self._sources,
            self._guesses,
            _section("Follow-ups", _MODEL, ModelState(session)),
            STRETCH,
            spacing=20,
        )
        self._done = button("Done", self._finish)
        login = start_at_login(session, "Start Yukkai when I &log in")
        buttons = row(login, STRETCH, button("&Try sample data instead", try_sample), self._done)
        # Below what scrolls, so that it is seen however long the page grows.
        foot = column(EngineState(session), buttons)
        foot.setContentsMargins(20, 10, 20, 14)
        layout = column(parts.scroller("", parts.panel(sections, 20)), foot, spacing=0)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        self._done.setText("Done" if view.sources else "Later")
        self._sources.setVisible(bool(view.sources))
        self._guesses.setVisible(bool(view.calendars))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.session.first_page_touched = time.monotonic()
        self.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802
        if event.type() in _TOUCHES and self.isVisible():
            self.session.first_page_touched = time.monotonic()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.first_page_touched = None
        self.session.acted.emit()

    def _go_and_tell(self) -> None:
        self.session.tell_wanted.emit()
        self.close()

    def _finish(self) -> None:
        if self.session.view and self.session.view.sources:
            self.session.day_wanted.emit(None, None)
        self.close()


def _section(heading: str, hint: str, *content: QWidget | QLayout) -> QWidget:
    hints = [label(hint, quiet=True)] if hint else []
    return parts.panel(parts.section(heading, *hints, *content))
