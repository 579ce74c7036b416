"""The bar that says what the user did last, and takes it back."""

from datetime import timedelta

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from yukkai_tray.store.undo import Undo
from yukkai_tray.ui import answers, parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import View
from yukkai_tray.wording.times import clip

_SHOWN_FOR = timedelta(minutes=5)
_UNDONE_MS = 6000


class UndoBar(Page):
    """It takes no room while it has nothing to say."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._left_out: Undo | None = None
        self._text, self._undone = label(), label(quiet=True)
        self._undo = button("&Undo", lambda: answers.undo(session))
        line = row(column(self._undone, self._text, spacing=2), self._undo)
        line.setStretch(0, 1)
        self._bar = parts.tinted(parts.panel(line), parts.GREY)
        self._bar.hide()
        layout = column(self._bar)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._just_undone = QTimer(self, singleShot=True, interval=_UNDONE_MS)
        self._just_undone.timeout.connect(self.follow)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(lambda: answers.undo(session))
        session.undone.connect(self._say_undone)

    def pass_over(self, action: Undo | None) -> None:
        """Keep quiet about that action and the earlier ones, which a reply has taken the place of."""
        self._left_out = action
        self.follow()

    def display(self, view: View) -> None:
        action = view.last_action
        if action and self._left_out and action.id <= self._left_out.id:
            action = None
        recent = bool(action and view.present.now - action.at < _SHOWN_FOR)
        self._text.setText(clip(action.text, 140) if action else "")
        self._text.setVisible(recent)
        self._undo.setVisible(recent)
        self._undone.setVisible(self._just_undone.isActive())
        self._bar.setVisible(recent or self._just_undone.isActive())

    def _say_undone(self, text: str) -> None:
        self._left_out = None
        self._undone.setText(f"Undone: {clip(text, 140)}")
        self._just_undone.start()
        self.follow()
