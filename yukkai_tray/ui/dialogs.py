"""Questions and messages. None of them blocks, so reminders go on while one is open."""

from collections.abc import Callable
from pathlib import PurePath
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QPlainTextEdit, QWidget

from yukkai_tray.ui import parts
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.wording.times import clip, in_its_direction

if TYPE_CHECKING:
    from yukkai_tray.sources.completion import Change

# A dialog without a parent would be collected while it is on screen.
_open: set[QDialog] = set()


def confirm(question: str, preview: str, verb: str, then: Callable[[], object], *, asks: bool = True) -> None:
    if not asks:
        then()
        return
    box = _box(QMessageBox.Icon.Question, f"{question}\n\n{preview}".strip())
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    show(box)


def complain(message: str) -> QDialog:
    return show(_box(QMessageBox.Icon.Warning, message))


def inform(message: str) -> None:
    show(_box(QMessageBox.Icon.Information, message))


def preview_change(question: str, change: "Change", verb: str, then: Callable[[], object]) -> None:
    """Shown before every change of a user's file. Enter makes the change."""
    dialog = QDialog(parent())
    go = button(verb, dialog.accept)
    go.setDefault(True)
    layout = column(label(question, 1.15, bold=True))
    name = clip(PurePath(change.path).name, 80)
    for heading, text, colour in (
        (f"Now in {name}", change.before, parts.RED),
        ("Afterwards", change.after, parts.GREEN),
    ):
        layout.addWidget(label(heading, quiet=True))
        layout.addWidget(_lines(heading, text or "(nothing)", colour))
    layout.addLayout(row(STRETCH, button("Cancel", dialog.reject), go))
    dialog.setLayout(layout)
    dialog.setWindowTitle(verb)
    dialog.resize(560, 0)
    dialog.accepted.connect(lambda: then())
    go.setFocus()
    show(dialog)


def show(dialog: QDialog) -> QDialog:
    _open.add(dialog)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.destroyed.connect(lambda: _open.discard(dialog))
    dialog.open()
    dialog.activateWindow()
    return dialog


def parent() -> QWidget | None:
    """Never another dialog, which would take this one with it when it closes."""
    window = QApplication.activeWindow()
    while isinstance(window, QDialog):
        window = window.parentWidget()
    return window


def _lines(name: str, text: str, colour: QColor) -> QPlainTextEdit:
    made = parts.tinted(QPlainTextEdit(in_its_direction(text), readOnly=True), colour)
    made.setAccessibleName(name)
    made.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    lines = sum(1 + len(line) // 55 for line in text.splitlines())
    made.setFixedHeight(min(lines, 9) * made.fontMetrics().lineSpacing() + 26)
    return made


def _box(kind: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(kind, "Yukkai", text, parent=parent())
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
