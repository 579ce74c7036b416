"""The day, drawn from top to bottom: events and reminders, side by side where they overlap, and free time."""

import math
from datetime import datetime, time, timedelta
from functools import partial
from itertools import pairwise
from operator import attrgetter

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from yukkai_tray.analysis.day import Day, Slot
from yukkai_tray.base.clock import instant, next_midnight
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.ui import parts
from yukkai_tray.ui.today.arranging import drawn_end, heights, side_by_side
from yukkai_tray.ui.today.card import Card
from yukkai_tray.wording.times import Present

MOST_DRAWN = 150
_MOST_REMINDERS = 20
_DRAWN = attrgetter("date", "work", "all_day", "slots", "reminders")
_HOUR = timedelta(hours=1)
_MARGIN, _GAP = 12, 3
_NARROWEST = 10
"""A card's least width, in digits: a time or a short word stays whole. Past that, the timeline scrolls."""


def rival_of(event: EventSubject, day: Day) -> EventSubject | None:
    """The first appointment that it clashes with."""
    busy = [it for it in day.slots[:MOST_DRAWN] if it.subject.busy and it.end > it.start]
    own = next((it for it in busy if it.subject == event), None)
    rivals = (it for it in busy if own and it is not own and it.start < own.end and own.start < it.end)
    return next((it.subject for it in rivals), None)


class Timeline(QWidget):
    """Its events and reminders are buttons."""

    chosen = Signal(object)
    reminder_chosen = Signal(int)
    menu_wanted = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self._day: Day | None = None
        self._cards: list[Card] = []
        self._down: dict[datetime, float] = {}
        self._gutter = 0

    def display(self, day: Day, present: Present) -> None:
        old, self._day, self._present = self._day, day, present
        if not old or _DRAWN(old) != _DRAWN(day):
            self._build(day, present)
        for card in self._cards:
            card.present = present
        self.update()

    def mark(self, *events: EventSubject) -> None:
        for card in self._cards:
            card.marked = any((it.uid, it.start) == (card.subject.uid, card.subject.start) for it in events)
        self.update()

    def y_of(self, moment: datetime) -> float:
        for (early, top), (late, bottom) in pairwise(self._down.items()):
            if moment <= late:
                return top + max(0, (moment - early) / (late - early)) * (bottom - top)
        return max(self._down.values(), default=0)

    def _build(self, day: Day, present: Present) -> None:
        midnight, end = instant(day.date, present.zone), next_midnight(day.date, present.zone)
        slots = day.slots[:MOST_DRAWN]
        whole = [it for it in slots if it.start <= midnight and end <= it.end]
        within = [
            Slot(max(it.start, midnight), min(it.end, end), it.subject) for it in slots if it not in whole
        ]
        reminders = {}
        for at, reminder in day.reminders[:_MOST_REMINDERS]:
            within.append(Slot(at, at, EventSubject(reminder.item, reminder.title, start=at, end=at)))
            reminders[within[-1].subject] = reminder.id
        self._placed = side_by_side(sorted(within, key=lambda it: it.start))
        first = min([day.work.start, *(it.start for it in within)])
        last = min(end, max([day.work.end, *map(drawn_end, within)]))
        start = midnight + (first - midnight) // _HOUR * _HOUR
        self._hours = [start + hour * _HOUR for hour in range(math.ceil((last - start) / _HOUR) + 1)]
        self._gutter = (
            self.fontMetrics().horizontalAdvance(present.time(datetime.combine(day.date, time(22)))) + 22
        )
        for card in self._cards:
            card.hide()
            card.deleteLater()
        events = [
            *day.all_day[:MOST_DRAWN],
            *(it.subject for it in whole),
            *(it.slot.subject for it in self._placed),
        ]
        self._cards = [
            Card(self, it, present, clashes=bool(rival_of(it, day)), reminder=it in reminders)
            for it in events
        ]
        narrowest = min((it.right - it.left for it in self._placed), default=1)
        least = self.fontMetrics().horizontalAdvance("0" * _NARROWEST)
        self.setMinimumWidth(round(least / narrowest) + self._gutter + _MARGIN)
        self._arrange()
        for card in self._cards:
            card.clicked.connect(partial(self._choose, reminders.get(card.subject, card.subject)))
            if card.subject not in reminders:
                card.customContextMenuRequested.connect(partial(self._want_menu, card))
            card.show()

    def _choose(self, chosen: EventSubject | int, *_: object) -> None:
        (self.reminder_chosen if isinstance(chosen, int) else self.chosen).emit(chosen)

    def _want_menu(self, card: Card, place: QPoint) -> None:
        self.menu_wanted.emit(card.subject, card.mapToGlobal(place))

    def _arrange(self) -> None:
        room, top = self.width() - self._gutter - _MARGIN + _GAP, _MARGIN
        all_day = len(self._cards) - len(self._placed)
        for card in self._cards[:all_day]:
            card.setGeometry(self._gutter, top, room - _GAP, card.fit(room - _GAP))
            top += card.height() + _GAP
        top += _MARGIN * bool(all_day)
        timed = [
            (card, it.slot.start, drawn_end(it.slot), round(room * it.left), round(room * it.right) - _GAP)
            for card, it in zip(self._cards[all_day:], self._placed, strict=True)
        ]
        needs = [(start, end, card.fit(right - left) + _GAP) for card, start, end, left, right in timed]
        least = 2.5 * self.fontMetrics().height()
        needed = round(top + max(heights(self._hours, needs, least).values())) + _MARGIN
        spare = max(0, self.height() - needed) / max(1, len(self._hours) - 1)
        down = heights(self._hours, needs, least + spare)
        self._down = {moment: top + y for moment, y in down.items()}
        for card, start, end, left, right in timed:
            upper, lower = round(self._down[start]), round(self._down[end])
            card.setGeometry(self._gutter + left, upper + 2, right - left, lower - upper - _GAP)
        self.setMinimumHeight(needed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._day:
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette, right = QPainter(self), self.palette(), self.width() - _MARGIN
        painter.fillRect(self.rect(), palette.base())
        if not self._day:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(parts.font(0.9))
        for hour in self._hours:
            y = round(self._down[hour]) + 0.5
            painter.setPen(parts.mixed(parts.GREY, palette.base().color(), 0.22))
            painter.drawLine(QPointF(self._gutter, y), QPointF(right, y))
            painter.setPen(parts.muted(palette))
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(QRectF(0, y - 10, self._gutter - 12, 20), flags, self._present.time(hour))
        for start, end in self._day.free:
            box = QRectF(QPointF(self._gutter, self.y_of(start) + 2), QPointF(right, self.y_of(end) - 1))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(parts.mixed(parts.GREEN, palette.base().color(), 0.07))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(parts.mixed(parts.GREEN, palette.text().color(), 0.72))
            # A tentative event, or someone else's, may cover a part of it.
            text, metrics = f"Free {self._present.hours(start, end)}", painter.fontMetrics()
            line = QRectF(
                box.left() + 11, box.top() + 3, metrics.horizontalAdvance(text) + 2, metrics.height()
            )
            for card in self._cards:
                if line.intersects(QRectF(card.geometry())):
                    line.moveTop(card.geometry().bottom() + 4)
            if line.bottom() <= box.bottom():
                painter.drawText(line, text)
        if self._hours[0] <= self._present.now <= self._hours[-1]:
            y = self.y_of(self._present.now)
            painter.setPen(QPen(parts.AMBER, 1.5))
            painter.setBrush(parts.AMBER)
            painter.drawLine(QPointF(self._gutter - 6, y), QPointF(self.width() - 3, y))
            painter.drawEllipse(QPointF(self._gutter - 6, y), 3.5, 3.5)
