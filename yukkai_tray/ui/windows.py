"""Opening the windows. Each is imported and built when asked for, which keeps the idle app small."""

from collections.abc import Callable
from datetime import date
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt
from PySide6.QtWidgets import QMenu

from yukkai_tray.ui import raising
from yukkai_tray.ui.page import Window
from yukkai_tray.ui.session import Session

if TYPE_CHECKING:
    from yukkai_tray.ui.home import HomeWindow

_Window = TypeVar("_Window", bound=Window)


class Windows(QObject):
    """Has at most one window of each kind, and remembers where a closed one stood."""

    def __init__(self, session: Session, try_sample: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._try_sample = session, try_sample
        self.menu: QMenu | None = None
        """A twin of the tray's, which the home window offers."""
        self._open: dict[type, Window] = {}
        self._places: dict[type, QByteArray] = {}
        session.day_wanted.connect(self.today)
        session.inbox_wanted.connect(self.inbox)
        session.settings_wanted.connect(self.settings)
        session.tell_wanted.connect(self.tell)

    def prepare(self) -> None:
        """Load Today's code ahead of the first click, which takes as long as building the window."""
        for module in ("home", "today.page"):
            import_module(f"{__package__}.{module}")

    def today(self, day: date | None = None, thing: object = None) -> None:
        window = self._home("Today")
        page = window.tabs.turn_to("Today")
        page.list.setFocus()
        page.go_to(day, thing)
        _bring_up(window)

    def inbox(self, alert_id: str = "") -> None:
        window = self._home("Inbox")
        _bring_up(window)
        window.tabs.turn_to("Inbox").go_to(alert_id)

    def reminders(self) -> None:
        window = self._home("Reminders")
        window.tabs.turn_to("Reminders")
        _bring_up(window)

    def tell(self) -> None:
        # A first page that is left open must not hold back the reminder that is set next.
        self._session.first_page_touched = None
        window = self._home("Today")
        _bring_up(window)
        window.tell.setFocus()

    def stay_reachable(self) -> None:
        """The user may be typing somewhere else, so it does not take the focus. On Wayland it would."""
        if not self._open and not raising.on_wayland():
            window = self._home("Today")
            window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            window.show()
            window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, False)

    def settings(self, page: str = "") -> None:
        from yukkai_tray.ui.settings import SettingsWindow

        window = self._one(SettingsWindow, page or "General")
        if page:
            window.tabs.turn_to(page)
        _bring_up(window)

    def welcome(self) -> None:
        from yukkai_tray.ui.welcome import WelcomeWindow

        _bring_up(self._one(WelcomeWindow, self._try_sample))

    def welcome_or(self, otherwise: Callable[[], object]) -> None:
        """The first page is for someone who has given Yukkai nothing yet."""
        view = self._session.view
        if not view or view.sources or view.feeds or view.pending:
            otherwise()
        else:
            self._session.ask(
                lambda actions: actions.store.reminders.all() or actions.store.memories.told(),
                lambda given: otherwise() if given else self.welcome(),
            )

    def eventFilter(self, window: QObject, event: QEvent) -> bool:  # noqa: N802
        if event.type() == QEvent.Type.Close and isinstance(window, Window):
            self._places[type(window)] = window.saveGeometry()
            self._open.pop(type(window), None)
        return False

    def _home(self, page: str) -> "HomeWindow":
        from yukkai_tray.ui.home import HomeWindow

        return self._one(HomeWindow, page, self.menu)

    def _one(self, kind: Callable[..., _Window], *arguments: object) -> _Window:
        key = cast(type, kind)
        if key not in self._open:
            window = self._open[key] = kind(self._session, *arguments)
            # Qt deletes it once it is closed, and Python must not do so sooner.
            window.destroyed.connect(lambda: window)
            window.installEventFilter(self)
            if key in self._places:
                window.restoreGeometry(self._places[key])
        return cast(_Window, self._open[key])


def _bring_up(window: Window) -> None:
    was_open = window.isVisible()
    window.bring_up()
    raising.insist(window, was_open=was_open)
