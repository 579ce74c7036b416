"""The one main window: Today, the inbox, reminders, the history, goals and memory, above Tell Yukkai."""

from functools import partial

from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLayout, QMenu, QPushButton

from yukkai_tray.actions.health import Trouble
from yukkai_tray.ui import parts
from yukkai_tray.ui.page import Window
from yukkai_tray.ui.parts import button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.tabs import Tabs
from yukkai_tray.ui.tell import TellBox
from yukkai_tray.ui.view import View, status_lines
from yukkai_tray.wording.times import clip

_PAGES = {
    "Today": "today.page:TodayPage",
    "Inbox": "inbox.page:InboxPage",
    "Reminders": "inbox.reminders:RemindersPage",
    "History": "inbox.history:HistoryPage",
    "Goals": "inbox.goals:GoalsPage",
    "Memory": "inbox.memory:MemoryPage",
}
_TABS = f"""
    QTabBar::tab {{ padding: 9px 16px; border-bottom: 3px solid transparent }}
    QTabBar::tab:hover, QTabBar::tab:focus {{ background: rgba(128, 128, 128, 36) }}
    QTabBar::tab:selected {{ border-bottom-color: {parts.GREEN.name()} }}"""
_TROUBLES = 2


class HomeWindow(Window):
    def __init__(self, session: Session, page: str, menu: QMenu | None) -> None:
        super().__init__(session, f"Yukkai {page}", 980, 720)
        self.tabs, self.tell = Tabs(session, _PAGES, page, scroll=False), TellBox(session)
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setStyleSheet(_TABS)
        self.tabs.currentChanged.connect(lambda: self.setWindowTitle(f"Yukkai {self.tabs.title}"))
        self._status, self._troubles = label(quiet=True, wrap=False), parts.Holder()
        self._more = more = QPushButton("&Menu")
        if menu:
            more.setMenu(menu)
        self.tabs.setCornerWidget(parts.panel(row(self._status, more), 5))
        foot = column(self._troubles, self.tell, spacing=4)
        foot.setContentsMargins(10, 4, 10, 8)
        layout = column(self.tabs, foot, spacing=0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        QShortcut(QKeySequence("Ctrl+K"), self).activated.connect(self.tell.setFocus)
        session.progressed.connect(self.follow)

    def display(self, view: View) -> None:
        status = status_lines(view)[0]
        if progress := self.session.progress:
            share = f" {100 * progress.done // progress.total}%" if progress.total else ""
            status = f"{progress.stage}…{share}"
        elif self.session.building:
            status = self.session.building
        self.tabs.setTabText(1, f"Inbox ({number:,})" if (number := len(view.awake)) else "Inbox")
        self._status.setText(clip(status, 44))
        self._make_room()
        troubles = view.troubles[:_TROUBLES]
        self._troubles.hold(troubles, lambda: self._remedies(troubles))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def escape(self) -> None:
        if not (
            (self.tabs.title == "Today" and self.tabs.turn_to("Today").back()) or self.tell.close_reply()
        ):
            self.close()

    def _make_room(self) -> None:
        """In a narrow window the status gives way to the tabs."""
        wanted = sum(it.sizeHint().width() for it in (self.tabs.tabBar(), self._status, self._more))
        self._status.setVisible(wanted + 20 <= self.width())

    def _remedies(self, troubles: list[Trouble]) -> QLayout:
        lines = column(spacing=4)
        for text, page in troubles:
            line = row(
                label(clip(text, 220)), button("Fix…", partial(self.session.settings_wanted.emit, page))
            )
            line.setStretch(0, 1)
            lines.addWidget(parts.tinted(parts.panel(line), parts.RED))
        return lines
