"""The lines of a list of alerts: how each is worded, measured and painted."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPalette, QPen, QStaticText

from yukkai_tray.domain.alerts import Maybe
from yukkai_tray.domain.reminders import Ringing
from yukkai_tray.domain.subjects import TaskSubject
from yukkai_tray.ui import answers, parts
from yukkai_tray.ui.answers import Thing
from yukkai_tray.ui.choices import Choice
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import Row
from yukkai_tray.wording.facts import follow_up_facts
from yukkai_tray.wording.schedules import repeats_text
from yukkai_tray.wording.standing import task_times
from yukkai_tray.wording.times import Present, clip, sentence

_INDENT, _PADDING, _GAP = 30, 7, 4
_LEAST_NOTE = 20
"""In letters. With less room beside the buttons, a note goes above them."""
_PREFIXED = ("follow_up", "conflict")
_DATED = ("overdue", "due_soon", "due_today")
"""Their note says what their title's first words do."""
_ICONS = {"Snooze": "snooze", "Dismiss": "dismiss"}


class Line(NamedTuple):
    """A thing, a group's heading, or the offer of more of a group."""

    key: object
    title: str
    note: str = ""
    buttons: Sequence[Choice] = ()
    thing: Thing | None = None
    colour: QColor = parts.GREY
    strong: bool = False
    folded: bool | None = None
    """Only a heading has it."""


def key_of(thing: Thing) -> object:
    if isinstance(thing, Ringing):
        return thing.reminder.item
    return thing.alert.id if isinstance(thing, Row) else thing


def line_of(session: Session, thing: Thing, present: Present, *, bare: bool, says_why: bool) -> Line:
    """A bare title leaves out its kind, which the heading above it has."""
    buttons = answers.choices_for(session, thing)
    if isinstance(thing, TaskSubject):
        return Line(thing, clip(thing.name, 200), task_times(thing, present), buttons, thing)
    if isinstance(thing, Ringing):
        when = ", ".join(filter(None, [present.at(thing.at), repeats_text(thing.reminder.schedule, present)]))
        return Line(
            key_of(thing), clip(thing.reminder.title, 200), sentence(when), buttons, thing, parts.VIOLET
        )
    if isinstance(thing, Maybe):
        note = f"Still open? {follow_up_facts(thing.about, present).core}"
        return Line(thing, clip(thing.about.note.title, 200), note, buttons, thing)
    alert, words = thing.alert, thing.words
    if alert.closed_at:
        return Line(alert.id, words.title, thing.standing, thing=thing)
    waits = thing.snoozed or (says_why and alert.held not in (None, "pace", "backlog"))
    title = (
        words.title.partition(": ")[2] if alert.kind in _DATED or (bare and alert.kind in _PREFIXED) else ""
    )
    # What a meeting asks for comes on the line after its time.
    note = clip(" ".join(words.body.split("\n")[: 1 + (alert.kind == "prepare")]), 200)
    note += f"\n{thing.standing}" * waits
    return Line(
        alert.id, title or words.title, note, buttons, thing, parts.PRIORITY_COLOURS[thing.priority], True
    )


class Shape:
    """Where a line's texts and buttons stand at one width. Texts wrap, and are never cut."""

    def __init__(self, line: Line, width: int) -> None:
        self._line, self._width = line, width
        self._font, self._small = parts.font(bold=line.strong), parts.font(0.95)
        metrics = QFontMetrics(self._small)
        side = metrics.height() + 8
        widths = [
            side if it.label in _ICONS else metrics.horizontalAdvance(it.label) + 18 for it in line.buttons
        ]
        right = width - 10 - sum(widths) - _GAP * len(widths)
        self._top = _PADDING + 6 * (line.folded is not None)
        self._title = parts.wrapped(line.title, self._font, width - _INDENT - 10)
        self._note: QStaticText | None = None
        self._below = self._top + math.ceil(self._title.size().height())
        self.height, top = self._below + _PADDING - 3, self._top - 4
        if line.thing:
            beside = right - _INDENT - _GAP >= _LEAST_NOTE * metrics.averageCharWidth()
            self._note = parts.wrapped(
                line.note, self._small, (right - _GAP if beside else width - 10) - _INDENT
            )
            bottom = self._below + 4 + math.ceil(self._note.size().height())
            top = self._below + 2 if beside else bottom + 2
            self.height = max(bottom, top + side * bool(widths)) + _PADDING
        self.buttons: list[QRect] = []
        for each in widths:
            self.buttons.append(QRect(right + _GAP, top, each, side))
            right += each + _GAP

    def paint(self, painter: QPainter, palette: QPalette, pointed: int | None) -> None:
        """`pointed` is the button under the pointer."""
        line, ink = self._line, palette.text().color()
        accent = parts.mixed(parts.GREEN, ink, 0.75)
        centre = QPointF(18, self._top + QFontMetrics(self._font).height() / 2)
        if line.thing:
            painter.setPen(QPen(line.colour, 1.3))
            painter.setBrush(line.colour if line.strong else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, 3.5, 3.5)
        elif line.folded is not None:
            painter.setPen(QPen(parts.muted(palette), 1.5))
            arrow = ((-2, -4), (2, 0), (-2, 4)) if line.folded else ((-4, -2), (0, 2), (4, -2))
            painter.drawPolyline([centre + QPointF(*point) for point in arrow])
        painter.setFont(self._font)
        painter.setPen(ink if line.thing else accent)
        painter.drawStaticText(_INDENT, self._top, self._title)
        painter.setFont(self._small)
        painter.setPen(parts.muted(palette))
        if self._note:
            painter.drawStaticText(_INDENT, self._below + 3, self._note)
        else:
            after = _INDENT + QFontMetrics(self._font).horizontalAdvance(line.title) + 8
            area = QRect(after, self._top, self._width, self._below - self._top)
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, line.note)
        for index, (choice, box) in enumerate(zip(line.buttons, self.buttons, strict=True)):
            main = bool(line.thing) and index == 0
            tint = QColor(parts.GREEN if main else parts.GREY)
            tint.setAlphaF(0.16 * main + 0.2 * (index == pointed))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint)
            painter.drawRoundedRect(QRectF(box), 6, 6)
            if choice.label in _ICONS:
                parts.icon(_ICONS[choice.label]).paint(painter, box.adjusted(4, 4, -4, -4))
            else:
                painter.setPen(parts.mixed(parts.GREEN, ink, 0.55) if main else parts.muted(palette))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, choice.label)
