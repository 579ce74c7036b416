"""The inbox: what is pending, the backlog, and the history."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QTabWidget

from yukkai_tray.actions import Told
from yukkai_tray.checks import MAX_TEXT
from yukkai_tray.ui import answers, parts
from yukkai_tray.ui.alert_detail import AlertDetail
from yukkai_tray.ui.alert_list import AlertList
from yukkai_tray.ui.engine import Engine
from yukkai_tray.ui.menu import status_lines
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.view import Row, View, rows_of
from yukkai_tray.wording.replies import reply_to
from yukkai_tray.wording.times import clip

_PAGE = 200


class AlertsPage(Page):
    """A list beside the chosen alert."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine)
        self.list, detail = AlertList(name), AlertDetail(engine)
        self.list.chosen.connect(detail.display)
        self.side = column(self.list)
        layout = row(self.side, detail)
        layout.setStretch(0, 11)
        layout.setStretch(1, 9)
        self.setLayout(layout)
        self.setFocusProxy(self.list)
        detail.hide()


class _OpenPage(AlertsPage):
    def __init__(self, engine: Engine, name: str, rows: Callable[[View], list[Row]], note: str = "") -> None:
        super().__init__(engine, name)
        self.rows = rows
        self._clear = button("Dismiss all", lambda: answers.dismiss_all(engine, self.list.rows))
        self.side.addLayout(row(self._clear, label(note, quiet=True, wrap=False), STRETCH))

    def display(self, view: View) -> None:
        self.list.empty_text = (
            "Nothing needs you.\nConflicts, deadlines and follow-ups will show up here."
            if view.sources
            else "Yukkai has nothing to read yet.\nAdd a calendar, tasks or notes in Menu › Settings."
        )
        self.list.fill(self.rows(view))
        self._clear.setVisible(len(self.list.rows) > 1)


class _HistoryPage(AlertsPage):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, "History")
        self._limit = _PAGE
        self.list.empty_text = "Alerts that you answered, or that ended, will show up here."
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)

    def display(self, view: View) -> None:
        limit = self._limit
        self.engine.ask(
            lambda it: rows_of(it, it.store.alerts.newest(limit, closed_only=True)), self.list.fill
        )

    def _scrolled(self, position: int) -> None:
        if position == self.list.verticalScrollBar().maximum() and len(self.list.rows) == self._limit:
            self._limit += _PAGE
            self.follow()


class InboxWindow(Page):
    def __init__(self, engine: Engine, menu: QMenu) -> None:
        super().__init__(engine)
        self._status, self._troubles, self._reply = label(), label(), label(quiet=True)
        self._troubles.setStyleSheet("background: rgba(220, 52, 52, 40); border-radius: 6px; padding: 8px")
        self._pending = _OpenPage(engine, "Pending", lambda view: view.pending)
        old = "These were already old when you added their source."
        self._backlog = _OpenPage(engine, "Backlog", lambda view: view.backlog, old)
        self._tabs = QTabWidget()
        self._tabs.addTab(self._pending, "Pending")
        self._tabs.addTab(self._backlog, "Backlog")
        self._tabs.addTab(_HistoryPage(engine), "History")
        self.tell = QLineEdit(placeholderText="Tell Yukkai: “keep it short”, or something to remember")
        self.tell.setAccessibleName("Tell Yukkai")
        self.tell.setMaxLength(MAX_TEXT)
        self.tell.textEdited.connect(self._typed)
        self.tell.returnPressed.connect(self._tell)
        self._reply.hide()
        more = QPushButton("&Menu")
        more.setMenu(menu)
        top = row(self._status, more)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._troubles, self._tabs, self.tell, self._reply))
        engine.progressed.connect(self.follow)
        parts.as_window(self, "Yukkai Inbox", 840, 520)

    def display(self, view: View) -> None:
        lines = status_lines(view)
        if progress := self.engine.progress:
            lines.append(
                f"{progress.stage}…"
                + (f" {100 * progress.done // progress.total}%" if progress.total else "")
            )
        self._status.setText("   ·   ".join(clip(line, 70) for line in lines))
        self._troubles.setText("\n".join(clip(trouble, 220) for trouble in view.troubles[:4]))
        self._troubles.setVisible(bool(view.troubles))
        self._tabs.setTabText(0, f"Pending ({len(view.pending):,})" if view.pending else "Pending")
        self._tabs.setTabText(1, f"Backlog ({len(view.backlog):,})")
        self._tabs.setTabVisible(1, bool(view.backlog))

    def turn_to(self, alert_id: str | None) -> None:
        view = self.engine.view
        in_backlog = (
            view and view.backlog and (not view.pending or alert_id in {r.alert.id for r in view.backlog})
        )
        page = self._backlog if in_backlog else self._pending
        self._tabs.setCurrentWidget(page)
        page.setFocus()
        if alert_id:
            page.list.choose(alert_id)

    def _typed(self) -> None:
        self.engine.last_typed = time.monotonic()
        self._reply.hide()

    def _tell(self) -> None:
        if text := self.tell.text().strip():
            self.engine.do(lambda actions: actions.tell(text), self._told)

    def _told(self, told: Told) -> None:
        if told.style or told.remembered:
            self.tell.clear()
        self._reply.setText(reply_to(*told))
        self._reply.show()
