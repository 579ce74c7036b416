"""The inbox: every open alert, by urgency and kind, and the maybes, beside the chosen one."""

from collections import defaultdict
from pathlib import PurePath

from PySide6.QtWidgets import QLayout, QWidget

from yukkai_tray.domain.alerts import RANK, Maybe
from yukkai_tray.domain.kinds import KINDS
from yukkai_tray.ui import answers, parts
from yukkai_tray.ui.alerts.detail import Detail
from yukkai_tray.ui.alerts.listing import AlertList, Group
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import button, column, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import Row, View

_URGENCIES = {"critical": "Urgent: {}", "high": "Urgent: {}", "medium": "{}", "low": "Can wait: {}"}
_KIND_ORDER = {name: place for place, name in enumerate(KINDS)}
_BACKLOG, _SNOOZED = "Already old when added", "Snoozed"


class AlertsPage(Page):
    """A list of alerts beside the chosen one, below a line with a search box."""

    def __init__(self, session: Session, name: str, *tools: QWidget) -> None:
        super().__init__(session)
        self.list = AlertList(session, name, inbox=True)
        self._detail = Detail(session, self.list)
        self.list.chosen.connect(self._detail.display)
        self.search = parts.search_box(f"Search the {name.lower()}")
        top, body = row(self.search, *tools), row(self.list, self._detail)
        top.setContentsMargins(10, 8, 10, 0)
        body.setStretch(0, 11)
        body.setStretch(1, 9)
        self.frame: QLayout = column(top, body)
        self.frame.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self.frame)


class InboxPage(AlertsPage):
    def __init__(self, session: Session) -> None:
        clear = button("Dismiss all", lambda: answers.dismiss_all(session, self._rows))
        super().__init__(session, "Inbox", clear)
        self._clear = clear
        self._rows: list[Row] = []
        self._maybes: list[Maybe] = []
        self.search.textChanged.connect(self.list.reset_folds)
        self.search.textChanged.connect(self.follow)

    def go_to(self, alert_id: str) -> None:
        self.search.clear()
        self.follow()
        self.list.setFocus()
        self.list.choose(alert_id)

    def display(self, view: View) -> None:
        self.session.ask(lambda actions: actions.maybes(), self._note_maybes)
        words = self.search.text().casefold().split()
        self._rows = [it for it in (*view.pending, *view.backlog) if not words or _has(it, words)]
        self._clear.setEnabled(len(self._rows) > 1)
        self.list.empty_text = (
            "Nothing matches."
            if words
            else "Nothing needs you.\nConflicts, deadlines and follow-ups will show up here."
            if view.sources
            else "Nothing needs you.\nAdd a calendar, tasks or notes in Menu › Settings."
        )
        groups: dict[str, list[Row]] = defaultdict(list)
        for each in sorted(self._rows, key=_place):
            groups[_heading(each)].append(each)
        backlog = Group(_BACKLOG, groups.pop(_BACKLOG, []), 0 if groups and not words else 4)
        maybes = [it for it in self._maybes if all(word in it.about.note.title.casefold() for word in words)]
        alerts = (Group(title, rows, 4, title != _SNOOZED) for title, rows in groups.items())
        self.list.fill([*alerts, Group("Maybe", maybes), backlog])

    def _note_maybes(self, maybes: list[Maybe]) -> None:
        if maybes != self._maybes:
            self._maybes = maybes
            self.follow()


def _place(row: Row) -> tuple[int, int, int]:
    """Of its group, which so stays where it is while its rows are answered."""
    if row.alert.backlog or row.snoozed:
        return 1 + row.alert.backlog, 0, 0
    return 0, -RANK[row.priority], _KIND_ORDER[row.alert.kind]


def _heading(row: Row) -> str:
    if row.alert.backlog:
        return _BACKLOG
    return (
        _SNOOZED if row.snoozed else _URGENCIES[row.priority].format(row.alert.about.kind.many).capitalize()
    )


def _has(row: Row, words: list[str]) -> bool:
    """By the user's own words, their file and the kind, since wording thousands of alerts would be slow."""
    alert = row.alert
    own = (f"{it.name} {PurePath(it.path).name}" for it in alert.subjects)
    text = " ".join([alert.about.kind.label, alert.about.kind.many, getattr(alert.about, "text", ""), *own])
    return all(word in text.casefold() for word in words)
