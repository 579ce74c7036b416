"""The real windows in the test's own process, with a `World` in place of the desktop and the timer."""

import threading
import time

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from yukkai_tray.ui import answers
from yukkai_tray.ui.alerts.listing import AlertList
from yukkai_tray.ui.menu import Menu
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import look
from yukkai_tray.ui.windows import Windows


def name_of(widget):
    return widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


class App:
    def __init__(self, world):
        self.world, self.opened, self.refusals, self.can_open = world, [], [], True
        self.session = Session(world.actions, world.screen)
        self.session.refused.connect(self.refusals.append)
        self.windows = Windows(self.session, lambda: None)
        self.menu = self.windows.menu = Menu(self.session, self.windows, None)

    def close(self):
        self._finish_jobs()
        for window in self.shown():
            window.close()
        self._finish_jobs()
        for worker in self.session.workers:
            worker.stop(seconds=5)

    def open_url(self, url):
        self.opened += [url.toLocalFile() or url.toString()] * self.can_open
        return self.can_open

    def settle(self):
        """Let the app finish what was asked, run a cycle, and show the result."""
        self._finish_jobs()
        self.world.scheduler.check()
        self.world.scheduler.tick()
        self.session.show(look(self.world.actions))
        self._finish_jobs()

    def _finish_jobs(self):
        # A result may ask for another job, and that one's for a third.
        for _ in range(4):
            for worker in self.session.workers:
                finished = threading.Event()
                worker.run(finished.set)
                assert finished.wait(20)
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def open(self, window, *arguments):
        self.settle()
        getattr(self.windows, window)(*arguments)
        self.settle()

    def answer(self, kind, answer="act"):
        """As a notification's button does."""
        self.settle()
        answers.from_notification(self.session, self.world.only(kind).id, answer)
        self.settle()

    def shown(self):
        return [it for it in QApplication.topLevelWidgets() if it.isVisible()]

    def titles(self):
        return sorted(it.windowTitle() for it in self.shown())

    def visible(self, kind):
        return [it for window in self.shown() for it in window.findChildren(kind) if it.isVisible()]

    def text(self):
        return "\n".join(it.text() for it in self.visible(QLabel))

    def find(self, name, kind=QWidget):
        found = [it for it in self.visible(kind) if name in name_of(it) and not isinstance(it, QLabel)]
        assert found, f"no {name!r} among {[name_of(it) for it in self.visible(kind)]}"
        return min(found, key=lambda it: (name_of(it) != name, not it.window().isActiveWindow()))

    def click(self, *names):
        for name in names:
            self.find(name, QAbstractButton).click()
            self.settle()

    def pick(self, menu, text):
        next(action for action in menu.actions() if text in action.text()).trigger()
        self.settle()

    def choose(self, name, text):
        box = self.find(name)
        box.setCurrentIndex(box.findText(text))
        box.activated.emit(box.currentIndex())
        self.settle()

    def fill(self, name, text):
        (box := self.find(name)).selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.settle()

    def tell(self, *lines):
        for line in lines:
            self.fill("Tell Yukkai", line)

    def until(self, condition):
        """For what runs on a thread of its own, or on a timer."""
        deadline = time.monotonic() + 20
        while self.settle() or not condition():
            assert time.monotonic() < deadline, self.text()

    def keys(self, *keys):
        for each in keys:
            # No window manager hands the focus back when a dialog closes.
            target = (
                QApplication.focusWidget() or QApplication.activeWindow() or self.shown()[0].focusWidget()
            )
            QTest.keySequence(target, QKeySequence(each))
            self.settle()

    def lines(self):
        (rows,) = self.visible(AlertList)
        return [line.title for line in rows.lines]

    def click_line(self, title, button=None):
        """With the pointer, on the line or on one of the buttons that are painted in it."""
        (rows,) = self.visible(AlertList)
        place = self.lines().index(title)
        rows.scrollTo(index := rows.model().index(place))
        point = rows.visualRect(index).center()
        if button:
            which = [it.label for it in rows.lines[place].buttons].index(button)
            point = rows.visualRect(index).topLeft() + rows.shape(place).buttons[which].center()
        QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.settle()
