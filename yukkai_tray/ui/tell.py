"""The box in which the user tells Yukkai something, with its reading and the reply."""

import time
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from yukkai_tray.actions import Actions, Told, Understood
from yukkai_tray.domain.reminders import MAX_TEXT
from yukkai_tray.ui import parts
from yukkai_tray.ui.parts import column, label
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.undo_bar import UndoBar
from yukkai_tray.wording.times import clip

_HINT = "Tell Yukkai: “remind me to call Sam tomorrow at 3”, “what's on Friday?”, or “help”"
_MOST_HELD = 1_000_000
"""Qt cuts a pasted text at this length without a word, so it is far past what is refused."""


class TellBox(QWidget):
    """A line to type in. Above it are the last action's Undo, the last reply, and how the line reads."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._typed = self._sent = ""
        self._line = QLineEdit(placeholderText=_HINT, maxLength=_MOST_HELD)
        self._line.setAccessibleName("Tell Yukkai")
        self._line.setTextMargins(4, 3, 4, 3)
        self._line.textChanged.connect(self._read)
        self._line.returnPressed.connect(self._tell)
        self._line.installEventFilter(self)
        self.setFocusProxy(self._line)
        self._bar, self._reply, self._reading = UndoBar(session), parts.Holder(), label(quiet=True)
        self._reading.setContentsMargins(7, 0, 7, 0)
        self._reading.hide()
        layout = column(self._bar, self._reply, self._reading, self._line, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        session.undone.connect(self.close_reply)

    def close_reply(self) -> bool:
        """Returns whether there was one."""
        was_open = self._reply.isVisible()
        if self._reply.isAncestorOf(self.window().focusWidget()):
            self._line.setFocus()
        self._reply.hold(None, QWidget)
        self._line.setPlaceholderText(_HINT)
        return was_open

    def eventFilter(self, line: QObject, event: QEvent) -> bool:  # noqa: N802
        """With no typing to take back, the line leaves the Undo key to the window."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return event.matches(QKeySequence.StandardKey.Undo) and not self._line.isUndoAvailable()
        return False

    def _read(self) -> None:
        self._session.last_typed = time.monotonic()
        text = self._typed = self._line.text().strip()
        self._sent = ""

        def read(actions: Actions) -> Understood | None:
            return actions.understood(text) if text == self._typed else None

        def show(it: Understood | None) -> None:
            if it and text == self._typed and not self._sent:
                # Most requests are unknown until they are half typed.
                self._say(f"↵  {clip(it.text, 300)}" * (it.intent != "unknown"))

        if len(text) > MAX_TEXT:
            self._say(f"Too long: that is {len(text):,} characters, and the limit is {MAX_TEXT:,}.")
        elif text:
            self._session.ask(read, show, self._say)
        else:
            self._say("")

    def _say(self, reading: str) -> None:
        self._reading.setText(reading)
        self._reading.setVisible(bool(reading))

    def _tell(self) -> None:
        if (text := self._typed) not in ("", self._sent) and len(text) <= MAX_TEXT:
            self._sent = text
            self._session.do(lambda actions: actions.tell(text), partial(self._told, text))

    def _told(self, text: str, told: Told) -> None:
        from yukkai_tray.ui.reply import Reply

        if told.intent != "unknown" or told.asks:
            # The user may have begun the next line already.
            self._line.setText(self._line.text().lstrip().removeprefix(text).lstrip())
        elif self._typed == text:
            self._sent = ""
            self._line.selectAll()
        self._bar.pass_over(told.undo or (self._session.view and self._session.view.last_action) or None)
        self._line.setPlaceholderText("Your answer" if told.asks else _HINT)
        self._reply.hold(object(), lambda: Reply(self._session, told, self._propose, self.close_reply))

    def _propose(self, text: str) -> None:
        self._line.setText(text)
        self._line.setFocus()
