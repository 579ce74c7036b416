"""Today, or any other day: its timeline, beside what needs the user or the details of one thing."""

from datetime import date
from functools import partial

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from yukkai_tray.analysis.day import Day
from yukkai_tray.base.clock import day_of, instant
from yukkai_tray.domain.alerts import Maybe
from yukkai_tray.domain.kinds import Conflict
from yukkai_tray.domain.subjects import EventSubject, NoteSubject, TaskSubject
from yukkai_tray.ui import answers, choices, opening, parts
from yukkai_tray.ui.alerts.detail import Detail, Shown
from yukkai_tray.ui.alerts.listing import AlertList
from yukkai_tray.ui.choices import Choice
from yukkai_tray.ui.corrections import corrections
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.today.banner import Banner, shape_of
from yukkai_tray.ui.today.needs import needs_of
from yukkai_tray.ui.today.timeline import Timeline, rival_of
from yukkai_tray.ui.view import Row, View

_NO_SOURCES = "Nothing needs you.\n\nType a reminder below,\nor add a calendar in Menu › Settings."


class TodayPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._date: date | None = None
        """None follows today, past midnight too."""
        self._day: Day | None = None
        self._maybes: list[Maybe] = []
        self._asked: object = None
        self._answered: object = None
        self._failure = ""
        self._shown: Shown | None = None
        self._found = False
        """Whether what is shown has been one of the day's things. A reply may lead to others."""
        self._scrolled = False
        self._banner, self._timeline, self.list = Banner(), Timeline(), AlertList(session, "What needs you")
        self._scroller = parts.scroller("", self._timeline)
        self._pane: QWidget | None = None
        self._side = column(self.list)
        self._banner.day_wanted.connect(self.go_to)
        self._timeline.chosen.connect(self._open)
        self._timeline.reminder_chosen.connect(partial(answers.edit_reminder, session))
        self._timeline.menu_wanted.connect(self._offer_menu)
        self.list.opened.connect(self._open)
        session.ticked.connect(self._ticked)
        self._body = row(self._scroller, self._side)
        self._body.setSpacing(0)
        self._body.setStretch(0, 11)
        self._body.setStretch(1, 9)
        layout = column(self._banner, self._body, spacing=0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)

    def go_to(self, day: date | None, shown: Shown | None = None) -> None:
        self._date, self._scrolled, self._found = day, False, False
        self._show(shown)
        # Also while hidden, so that the day is read as the window opens.
        if self.session.view:
            self.display(self.session.view)

    def back(self) -> bool:
        """From the details to the list. Returns whether they were open."""
        shown = self._shown
        self._show(None)
        return shown is not None

    def display(self, view: View) -> None:
        wanted, present = self._date or day_of(*view.present), view.present
        self._read(wanted, view)
        day = self._day if self._day and self._day.date == wanted else None
        self._banner.display(
            wanted, present, self._failure or (shape_of(day, present) if day else "Reading…")
        )
        self._timeline.setVisible(day is not None)
        nothing = "Nothing is due on this day." if present.days_to(wanted) else "Nothing needs you."
        self.list.empty_text = "" if not day else nothing if view.sources else _NO_SOURCES
        self.list.fill(needs_of(day, self._maybes, view) if day else [])
        if day:
            self._timeline.display(day, present)
        if day and self._answered == self._asked:
            fresh = self._shown and _afresh(self._shown, day, self._maybes, view)
            self._found |= fresh is not None
            self._show(fresh if self._found else self._shown)
            if not self._scrolled:
                self._scrolled = True
                QTimer.singleShot(0, self, self._scroll)

    def _read(self, wanted: date, view: View) -> None:
        def arrived(found: tuple[Day, list[Maybe]] | None, failure: str = "") -> None:
            if asked == self._asked:
                self._answered, self._failure = asked, failure
                self._day, self._maybes = found or (None, [])
                self.follow()

        # Today's free stretches shrink, and its reminders ring. Other days cost a reading of the sources.
        minute = view.present.now.replace(second=0, microsecond=0)
        today = view.present.days_to(wanted) == 0 and (minute, [it.alert.id for it in view.pending])
        if (asked := (wanted, view.analysis, view.settings, view.last_action, today)) != self._asked:
            self._asked = asked
            self.session.look_up(
                lambda actions: (actions.day(wanted), actions.maybes()) if asked == self._asked else None,
                arrived,
                partial(arrived, None),
            )

    def _scroll(self) -> None:
        """To what is shown, else to now or to the day's first appointment."""
        if (view := self.session.view) and self._day:
            now, zone = view.present
            moment = now if view.present.days_to(self._day.date) == 0 else None
            if events := _events(self._shown):
                moment = instant(events[0].start, zone)
            moment = moment or next((slot.start for slot in self._day.appointments), self._day.work.start)
            self._scroller.verticalScrollBar().setValue(
                round(self._timeline.y_of(moment) - self._scroller.height() / 3)
            )

    def _open(self, shown: Shown | None) -> None:
        self._found = True
        self._show(shown)

    def _ticked(self) -> None:
        if isinstance(self._shown, TaskSubject):
            self.back()

    def _show(self, shown: Shown | None) -> None:
        was_open, self._shown = self._shown is not None, shown
        if shown and not self._pane:
            self._build_pane()
        self._timeline.mark(*_events(shown))
        self.list.setVisible(not shown)
        if self._pane:
            self._pane.setVisible(bool(shown))
            self._detail.display(shown)
            self._clash.setVisible(self._conflict() is not None)
        if was_open != bool(shown):
            (self._back if shown else self.list).setFocus()

    def _build_pane(self) -> None:
        self._back = button("‹ &Back", self.back)
        self._detail = Detail(self.session, self._back)
        self._clash = button("Conflict: &find a time", lambda: self._open(self._conflict()))
        top = row(self._back, STRETCH, self._clash)
        top.setContentsMargins(14, 10, 14, 0)
        self._pane = parts.panel(column(top, self._detail, spacing=0))
        self._side.addWidget(self._pane)

    def _conflict(self) -> Conflict | None:
        """The one that the event in the pane is part of."""
        event = self._shown
        if not (self._day and isinstance(event, EventSubject) and (rival := rival_of(event, self._day))):
            return None
        first, second = sorted((event, rival), key=[it.subject for it in self._day.slots].index)
        return Conflict(first, second)

    def _offer_menu(self, event: EventSubject, place: QPoint) -> None:
        join = [Choice("Join the call", partial(opening.open_link, event.link))] * bool(event.link)
        choices.pop_up(self, join + corrections(self.session, event), place)


def _afresh(shown: Shown, day: Day, maybes: list[Maybe], view: View) -> Shown | None:
    """As it is after an answer or a correction, or None if it has been dealt with."""
    if isinstance(shown, Row):
        same = (it for it in (*view.pending, *view.backlog) if it.alert.id == shown.alert.id)
        return next((it for it in same if shown.snoozed or not it.snoozed), None)
    if isinstance(shown, Maybe):
        return next((it for it in maybes if it.id == shown.id), None)
    if isinstance(shown, TaskSubject | NoteSubject):
        return shown if shown in (*day.due_today, *day.overdue) else None
    known = {(it.uid, it.start): it for it in (*day.all_day, *(slot.subject for slot in day.slots))}
    events = [known[key] for it in _events(shown) if (key := (it.uid, it.start)) in known]
    if isinstance(shown, EventSubject):
        return next(iter(events), None)
    return Conflict(events[0], events[1]) if sum(it.busy for it in events) == 2 else None


def _events(shown: Shown | None) -> list[EventSubject]:
    subjects = (
        shown.alert.subjects
        if isinstance(shown, Row)
        else shown.subjects
        if isinstance(shown, Conflict)
        else [shown]
    )
    return [it for it in subjects if isinstance(it, EventSubject)]
