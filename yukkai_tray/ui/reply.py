"""A reply of Yukkai's, with its Undo and the rows that it names."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton

from yukkai_tray.actions import Told
from yukkai_tray.domain.subjects import EventSubject, NoteSubject, TaskSubject
from yukkai_tray.ui import answers, parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import View, rows_of
from yukkai_tray.wording.replies import EXAMPLES, Row


class Reply(Page):
    """`propose` gets an example that was clicked."""

    def __init__(
        self, session: Session, told: Told, propose: Callable[[str], None], close: Callable[[], object]
    ) -> None:
        super().__init__(session)
        self._action, self._close = told.undo, close
        closer = QToolButton(autoRaise=True)
        closer.setIcon(parts.icon("dismiss"))
        closer.setAccessibleName("Close the reply")
        closer.clicked.connect(lambda: close())
        top = row(parts.selectable(label(told.text, bold=told.asks)), closer)
        top.setStretch(0, 1)
        if told.undo:
            top.insertWidget(1, button("&Undo", partial(answers.take_back, session, told.undo)))
        # The text names a reminder that was just set, so its row would only repeat that.
        if reminder := told.reminder:
            top.insertWidget(1, button("&Edit…", partial(answers.edit_reminder, session, reminder.id)))
        rows = [
            _Line(it, partial(propose, it.title) if it.title in EXAMPLES else _opener(session, it))
            for it in told.rows
            if not reminder
        ]
        self._rows = parts.panel(column(*rows, STRETCH, spacing=0))
        self._scroller = parts.scroller("The reply's rows", self._rows)
        colour = parts.AMBER if told.asks else parts.GREEN if told.undo else parts.GREY
        card = parts.tinted(parts.panel(column(top, self._scroller, spacing=4)), colour)
        self._scroller.setVisible(bool(rows))
        layout = column(card)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        # What it says was done may no longer be so.
        if self._action and view.last_action and view.last_action.id > self._action.id:
            self._close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        wanted = self._rows.heightForWidth(self.width() - 40)
        self._scroller.setFixedHeight(min(max(wanted, 0), self.window().height() // 3))


def _opener(session: Session, it: Row) -> Callable[[], object] | None:
    show, alert_id = session.day_wanted.emit, it.alert_id
    if alert_id:
        return lambda: session.ask(
            lambda actions: rows_of(actions, [actions.alert(alert_id)])[0], partial(show, None)
        )
    if isinstance(it.subject, EventSubject | TaskSubject | NoteSubject):
        return partial(show, it.day if isinstance(it.subject, EventSubject) else None, it.subject)
    if it.reminder:
        return partial(answers.edit_reminder, session, it.reminder.id)
    return partial(show, it.day, None) if it.day else None


class _Line(parts.Pressable):
    """A row's title beside its detail. Both wrap."""

    def __init__(self, it: Row, pressed: Callable[[], object] | None) -> None:
        super().__init__()
        arrow = label("›" * bool(pressed), quiet=True, wrap=False)
        arrow.setFixedWidth(12)
        texts = arrow, label(it.title), *[label(it.detail, quiet=True)] * bool(it.detail)
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = row(*texts)
        layout.setContentsMargins(8, 3, 8, 3)
        layout.setStretch(1, 2)
        layout.setStretch(2, 3)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setLayout(layout)
        self.setAccessibleName(f"{it.title}. {it.detail}".removesuffix(". "))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if pressed else Qt.FocusPolicy.NoFocus)
        if pressed:
            self.clicked.connect(lambda: pressed())
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or (self.underMouse() and self.testAttribute(Qt.WidgetAttribute.WA_Hover)):
            QPainter(self).fillRect(self.rect(), QColor(128, 128, 128, 50))
