"""The running app: the session, the tray and the windows, tied together."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from yukkai_tray.actions import Actions
from yukkai_tray.base import paths
from yukkai_tray.desktop.notifications import SystemNotifier
from yukkai_tray.domain.ports import INBOX
from yukkai_tray.ui import answers, dialogs
from yukkai_tray.ui.building import follow_the_build
from yukkai_tray.ui.driver import Driver
from yukkai_tray.ui.menu import Menu
from yukkai_tray.ui.popups import PopUps
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.tray import Tray
from yukkai_tray.ui.windows import Windows

_LATE_TRAY_MS = 2500


class App(QObject):
    """Builds the parts, and passes a notification's answers on to them."""

    _answered = Signal(str, str)

    def __init__(
        self, actions: Actions, *, sample: bool, switch: Callable[[], None], opening: str | None
    ) -> None:
        """`switch` goes from the user's own home to the sample, or back.

        `opening` is "show" or "login", if the command line says so.
        """
        super().__init__()
        self._sample, self._opening = sample, opening
        self._pop_ups = PopUps()
        self._notifier = SystemNotifier(
            paths.resource("icons/yukkai.png"), self._answered.emit, self._pop_ups
        )
        self.session = Session(actions, self._notifier)
        self.windows = Windows(self.session, switch)
        self.windows.menu = Menu(self.session, self.windows, switch if sample else None)
        self.tray = Tray(Menu(self.session, self.windows, switch if sample else None))
        self.tray.clicked.connect(self.show)
        self._pop_ups.answered.connect(self._answer)
        self._answered.connect(self._answer)
        self.session.changed.connect(self.tray.update)
        self.session.changed.connect(self._greet)
        self.session.refused.connect(dialogs.complain)
        follow_the_build(self.session)
        self._driver = Driver(self.session)
        self._notifier.on_lost = self._driver.restore
        self._driver.start()

    def show(self) -> None:
        self.windows.welcome_or(self.windows.today)

    def close(self) -> None:
        self._driver.close()
        self._notifier.close()
        # The sample's home is deleted next, and Windows deletes no open file.
        for worker in self.session.workers:
            worker.stop(seconds=0.5)

    def _greet(self) -> None:
        self.session.changed.disconnect(self._greet)
        self._note_tray()
        self.tray.came_or_went.connect(self._note_tray)
        if self._sample or self._opening == "show":
            self.show()
        elif self._opening != "login":
            self.windows.welcome_or(lambda: None)
        QTimer.singleShot(_LATE_TRAY_MS, self._stay_reachable)

    def _stay_reachable(self) -> None:
        self.windows.prepare()
        if not self.tray.present and not self._opening:
            self.windows.stay_reachable()
            print("Yukkai is running, and found no tray. Start it again to bring up its window.", flush=True)

    def _note_tray(self) -> None:
        """For `yukkai doctor`, which can't ask the desktop without Qt."""
        present = self.tray.present
        self.session.do(lambda actions: actions.store.values.desktop.merge({"tray": present}))

    def _answer(self, alert_id: str, answer: str) -> None:
        if alert_id == INBOX:
            self.windows.inbox()
        else:
            answers.from_notification(self.session, alert_id, answer)
