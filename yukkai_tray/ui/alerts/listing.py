"""A list of alerts in groups that fold. Only the unfolded ones are worded, so its length costs little."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from yukkai_tray.domain.reminders import Ringing
from yukkai_tray.ui import answers, choices, parts
from yukkai_tray.ui.alerts.lines import Line, Shape, key_of, line_of
from yukkai_tray.ui.answers import Thing
from yukkai_tray.ui.corrections import corrections
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import Row

_Index = QModelIndex | QPersistentModelIndex
_MORE_AT_ONCE = 40


class Group(NamedTuple):
    """Things under one heading."""

    title: str
    """With none there is no heading."""
    things: Sequence[Thing]
    shown: int = 4
    """How many show until the user asks for more."""
    of_one_kind: bool = False


class _Lines(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.lines: list[Line] = []

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.lines)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            line = self.lines[index.row()]
            return f"{line.title}. {line.note}" if line.note else line.title
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "AlertList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, self._view.shape(index.row()).height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        palette, pointed = self._view.palette(), self._view.pointed
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(parts.mixed(parts.GREY, palette.base().color(), 0.2 if focused else 0.12))
            painter.drawRoundedRect(option.rect.adjusted(3, 1, -3, -1), 6, 6)
        painter.translate(option.rect.topLeft())
        self._view.shape(index.row()).paint(
            painter, palette, pointed[1] if pointed[0] == index.row() else None
        )
        painter.restore()


class AlertList(QListView):
    """Each row has its buttons. Enter opens it, Space acts, and Delete dismisses."""

    chosen = Signal(object)
    """The current thing, or None."""
    opened = Signal(object)

    def __init__(self, session: Session, name: str, *, inbox: bool = False) -> None:
        """In the inbox, rows say why they wait, and a whole group can be dismissed."""
        super().__init__()
        self._inbox = inbox
        self._session, self._model = session, _Lines(self)
        self.empty_text = ""
        self.pointed: tuple[int, int | None] = (-1, None)
        """The line and the button under the pointer."""
        self._pressed: object = None
        self._wanted = ""
        self._groups: Sequence[Group] = ()
        self._shown: dict[str, int] = {}
        self._shapes: dict[int, tuple[int, Shape]] = {}
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self._announce)

    @property
    def lines(self) -> list[Line]:
        return self._model.lines

    @property
    def current(self) -> Line | None:
        index = self.currentIndex()
        return self.lines[index.row()] if index.isValid() else None

    def shape(self, place: int) -> Shape:
        width = self.viewport().width()
        if place not in self._shapes or self._shapes[place][0] != width:
            self._shapes[place] = width, Shape(self.lines[place], width)
        return self._shapes[place][1]

    def fill(self, groups: Sequence[Group]) -> None:
        """The selection stays on its line or, if that is gone, in its place."""
        before, place, scroll = self.current, self.currentIndex().row(), self.verticalScrollBar().value()
        self._groups = groups
        lines = [line for group in groups if group.things for line in self._lines_of(group)]
        self._model.beginResetModel()
        self._model.lines, self._shapes = lines, {}
        self._model.endResetModel()
        things = [index for index, line in enumerate(lines) if line.thing]
        kept = [index for index, line in enumerate(lines) if before and line.key == before.key]
        self.setAutoScroll(False)
        if wanted := kept or [index for index in things if index >= place] or things[-1:]:
            self.setCurrentIndex(self._model.index(wanted[0]))
        else:
            self._announce()
        self.setAutoScroll(True)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scroll)

    def reset_folds(self) -> None:
        self._shown.clear()

    def choose(self, alert_id: str) -> None:
        """It shows even if it is far down a long group."""
        for group in self._groups:
            if alert_id in map(key_of, group.things):
                self._shown[group.title] = max(1, self._shown.get(group.title, group.shown))
        self._wanted = alert_id
        self.fill(self._groups)
        for index, line in enumerate(self.lines):
            if line.key == alert_id:
                self.setCurrentIndex(self._model.index(index))
                self.scrollTo(self.currentIndex())

    def _lines_of(self, group: Group) -> list[Line]:
        assert self._session.view
        things, shown = group.things, self._shown.get(group.title, group.shown)
        # "Show 1 more" would take the room of that one.
        listed = list(things[: shown + (0 < shown == len(things) - 1)])
        if shown and self._wanted:
            listed += [it for it in things[len(listed) :] if key_of(it) == self._wanted]
        present = self._session.view.present
        lines = [
            line_of(self._session, it, present, bare=group.of_one_kind, says_why=self._inbox) for it in listed
        ]
        if shown and (rest := len(things) - len(listed)):
            more = (
                f"Show {rest:,} more" if rest <= _MORE_AT_ONCE else f"Show {_MORE_AT_ONCE} more of {rest:,}"
            )
            lines.append(Line(("more", group.title), more))
        if not group.title:
            return lines
        rows = [it for it in things if isinstance(it, Row)] if self._inbox and len(things) > 2 else []
        clear = [choices.Choice("Dismiss all", partial(answers.dismiss_all, self._session, rows))] * bool(
            rows
        )
        heading = Line(("heading", group.title), group.title, f"{len(things):,}", clear, None, strong=True)
        return [heading._replace(folded=not shown), *lines]

    def _announce(self) -> None:
        self.chosen.emit(self.current and self.current.thing)

    def _open(self, line: Line) -> None:
        match line.key:
            case _ if isinstance(line.thing, Ringing):
                answers.edit_reminder(self._session, line.thing.reminder.id)
                return
            case _ if line.thing:
                self.opened.emit(line.thing)
                return
            case "heading", str(title):
                unfolded = self._usual(title) or Group._field_defaults["shown"]
                self._shown[title] = unfolded if line.folded else 0
            case "more", str(title):
                self._shown[title] = self._shown.get(title, self._usual(title)) + _MORE_AT_ONCE
        self.fill(self._groups)

    def _usual(self, title: str) -> int:
        return next(group.shown for group in self._groups if group.title == title)

    def _press(self, choice: choices.Choice, place: QPoint) -> None:
        if isinstance(choice.does, list):
            choices.pop_up(self, choice.does, self.viewport().mapToGlobal(place))
        else:
            choice.does()

    def _at(self, place: QPoint) -> tuple[int, int | None]:
        if not (index := self.indexAt(place)).isValid():
            return -1, None
        within, boxes = place - self.visualRect(index).topLeft(), self.shape(index.row()).buttons
        return index.row(), next((number for number, box in enumerate(boxes) if box.contains(within)), None)

    def _point_at(self, pointed: tuple[int, int | None]) -> None:
        if pointed != self.pointed:
            place, button = self.pointed = pointed
            self.setToolTip("" if button is None else self.lines[place].buttons[button].label)
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at((-1, None))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place, button = self._at(event.position().toPoint())
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = (self.lines[place].key, button) if left and place >= 0 else None
        # Scrolling now would move the button from under the pointer.
        self.setAutoScroll(False)
        super().mousePressEvent(event)
        self.setAutoScroll(True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would answer whichever row has moved up."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        (place, button), pressed = self._at(point := event.position().toPoint()), self._pressed
        self._pressed = None
        super().mouseReleaseEvent(event)
        if place >= 0 and pressed == ((line := self.lines[place]).key, button):
            self._open(line) if button is None else self._press(line.buttons[button], point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line, key = self.current, event.key()
        if line and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_Delete):
            acts = key == Qt.Key.Key_Space and line.thing
            start = "" if acts else ("Dismiss", "Remove", "No")
            if not (acts or key == Qt.Key.Key_Delete):
                self._open(line)
            elif not event.isAutoRepeat() and (
                found := [it for it in line.buttons if it.label.startswith(start)]
            ):
                self._press(found[0], QPoint())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (line := self.current) and line.buttons:
            meeting = line.thing.alert.event if isinstance(line.thing, Row) else None
            more = corrections(self._session, meeting) if meeting else []
            choices.pop_up(self, [*line.buttons, *more], event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines:
            painter = QPainter(self.viewport())
            painter.setPen(parts.muted(self.palette()))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect().adjusted(40, 0, -40, 0), flags, self.empty_text)
