"""The calendars that other programs on this computer sync, each offered by its own name."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from yukkai_tray.domain.feeds import SyncedCalendar
from yukkai_tray.ui import parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import View
from yukkai_tray.wording.times import clip

_SHOWN = 4


class SyncedCalendars(Page):
    """It takes no room if there are none."""

    found = Signal(object)
    """The paths of the files that hold the same events."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._calendars: list[SyncedCalendar] = []
        self._listed_for: object = None
        self._failures: dict[str, str] = {}
        self._unfolded = False
        self._offers = parts.Holder()
        layout = column(self._offers)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        if (paths := [source.path for source in view.sources]) != self._listed_for:
            self._listed_for = paths
            self._list()
        content = self._calendars, {*self.session.adding}, {**self._failures}, self._unfolded
        self._offers.hold(self._calendars and content, self._build)

    def _list(self, *, ask: bool = False) -> None:
        self.session.reach_out(
            lambda it: it.synced_calendars(ask=ask), self._listed, self.session.refused.emit
        )

    def _listed(self, calendars: list[SyncedCalendar]) -> None:
        self._calendars = sorted(calendars, key=lambda it: (not it.shown, bool(it.obstacle), it.tasks))
        self.found.emit({it.file for it in calendars})
        self.follow()

    def _build(self) -> QLayout:
        # "Show 1 more" would take the room of that one.
        folded = not self._unfolded and len(self._calendars) > _SHOWN + 1
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for place, calendar in enumerate(self._calendars[: _SHOWN if folded else None]):
            about = " · ".join(
                filter(None, ["Tasks" * calendar.tasks, calendar.app, clip(calendar.account, 60)])
            )
            fault = self._failures.get(calendar.id) or calendar.obstacle * (not calendar.added)
            words = [label(clip(calendar.name, 80), bold=True), label(about, 0.95, quiet=True)]
            grid.addLayout(column(*words, *[label(fault, 0.95)] * bool(fault), spacing=0), place, 0)
            grid.addWidget(self._control(calendar, about), place, 1)
        layout = column(grid)
        if folded:
            layout.addLayout(row(button(f"Show {len(self._calendars) - _SHOWN} more", self._unfold), STRETCH))
        return column(parts.tinted(parts.panel(layout, 4), parts.GREEN), label("Or connect one:", quiet=True))

    def _control(self, calendar: SyncedCalendar, about: str) -> QWidget:
        if calendar.added or calendar.id in self.session.adding:
            return label("✓ Added" if calendar.added else "Adding…", wrap=False)
        if calendar.obstacle:
            return button("Allow access…", partial(self._list, ask=True)) if calendar.can_ask else QWidget()
        add = button("Add", partial(self._add, calendar.id))
        add.setAccessibleName(f"Add {clip(calendar.name, 80)} ({about})")
        return add

    def _unfold(self) -> None:
        self._unfolded = True
        self.follow()

    def _add(self, calendar_id: str) -> None:
        session = self.session

        def ended(failure: str) -> None:
            session.adding.discard(calendar_id)
            session.acted.emit()
            self._failures[calendar_id] = failure
            self._calendars = [
                it._replace(added=not failure) if it.id == calendar_id else it for it in self._calendars
            ]
            self.follow()

        session.adding.add(calendar_id)
        self._failures.pop(calendar_id, None)
        self.follow()
        session.reach_out(lambda actions: actions.add_synced(calendar_id), lambda _: ended(""), ended)
