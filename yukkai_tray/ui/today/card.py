"""One event or reminder in the timeline."""

import math
from datetime import datetime

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from yukkai_tray.analysis.video_links import room_in
from yukkai_tray.base.clock import instant
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.ui import parts
from yukkai_tray.wording.times import Present, clip

_LEFT, _RIGHT, _TOP, _GAP = 11, 5, 3, 8


class Card(parts.Pressable):
    """Appointments are filled, tentative ones hatched, blocks grey, and other people's hollow.

    A reminder is drawn as an appointment that takes no time, in a colour of its own.
    """

    def __init__(
        self, parent: QWidget, event: EventSubject, present: Present, *, clashes: bool, reminder: bool
    ) -> None:
        super().__init__(parent)
        self.subject, self.present, self.marked = event, present, False
        timed, firm = isinstance(event.start, datetime), event.nature == "appointment"
        usual = parts.BLUE if firm or event.nature == "tentative" else parts.GREY
        self._colour = parts.RED if clashes else parts.VIOLET if reminder else usual
        notes = [
            present.hours(event.start, event.end) if timed else "all day",
            "conflict" * clashes,
            "reminder" * reminder,
            "not confirmed" * (event.nature == "tentative"),
            "muted" * event.muted,
            f"{clip(event.away.person, 40)} is away" if event.away else "",
            f"{len(event.related)} to prepare" * bool(event.related),
            clip(event.calendar, 40) if event.nature == "others" else clip(room_in(event.place), 60) * firm,
        ]
        self._texts = clip(event.title, 200), " · ".join(filter(None, notes))
        self._fonts = parts.font(bold=firm and not reminder), parts.font(0.9)
        self.setAccessibleName(", ".join(self._texts))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def fit(self, width: int) -> int:
        """Wrap its texts for that width. Returns the least height that shows all of them."""
        pairs, room = list(zip(self._texts, self._fonts, strict=True)), width - _LEFT - _RIGHT
        self._title, self._note = (parts.wrapped(*pair, room) for pair in pairs)
        title, note = (QFontMetrics(font).horizontalAdvance(text) for text, font in pairs)
        self._beside = title + _GAP if title + _GAP + note < room else 0
        below = 0 if self._beside else self._note.size().height()
        return math.ceil(self._title.size().height() + below) + 2 * _TOP

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette, nature = QPainter(self), self.palette(), self.subject.nature
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box, outline = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), QPainterPath()
        outline.addRoundedRect(box, 5, 5)
        now, zone = self.present
        over = instant(self.subject.end, zone) <= now and self.present.days_to(self.subject.start) == 0

        def tint(share: float) -> QColor:
            return parts.mixed(self._colour, palette.base().color(), share * (0.5 if over else 1))

        painter.fillPath(
            outline, tint({"appointment": 0.22, "tentative": 0.03, "others": 0}.get(nature, 0.16))
        )
        painter.setClipPath(outline)
        if nature == "appointment":
            painter.fillRect(QRectF(0, 0, 4, self.height()), tint(1))
        elif nature == "tentative":
            painter.setPen(QPen(tint(0.17), 2.5))
            height = self.height()
            painter.drawLines([QLineF(x, 0, x - height, height) for x in range(0, self.width() + height, 9)])
        painter.setClipping(False)
        if self.marked or self.hasFocus():
            painter.setPen(QPen(parts.mixed(self._colour, palette.text().color(), 0.7), 2))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        elif nature in ("tentative", "others"):
            style = Qt.PenStyle.DashLine if nature == "others" else Qt.PenStyle.SolidLine
            painter.strokePath(outline, QPen(tint(0.6), 1, style))
        loud = nature in ("appointment", "tentative") and not over
        painter.setPen(palette.text().color() if loud else parts.muted(palette))
        painter.setFont(self._fonts[0])
        painter.drawStaticText(_LEFT, _TOP, self._title)
        painter.setPen(parts.muted(palette))
        painter.setFont(self._fonts[1])
        ascents = [QFontMetrics(font).ascent() for font in self._fonts]
        down = ascents[0] - ascents[1] if self._beside else round(self._title.size().height())
        painter.drawStaticText(_LEFT + self._beside, _TOP + down, self._note)
