"""A widget that follows the engine's view, but only while it can be seen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from yukkai_tray.ui.engine import Engine
from yukkai_tray.ui.view import View


class Page(QWidget):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        engine.changed.connect(self.follow)

    def display(self, view: View) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        if self.engine.view and self.isVisible():
            self.display(self.engine.view)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.follow()
