"""The settings window. A change applies at once, so there is nothing to save."""

from PySide6.QtWidgets import QTabWidget, QWidget

from yukkai_tray.ui import parts
from yukkai_tray.ui.engine import Engine
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.settings.general import GeneralPage
from yukkai_tray.ui.settings.goals import GoalsSettingsPage
from yukkai_tray.ui.settings.help import HelpPage
from yukkai_tray.ui.settings.learning import LearningPage
from yukkai_tray.ui.settings.model import ModelPage
from yukkai_tray.ui.settings.sources import SourcesPage
from yukkai_tray.ui.settings.style import StylePage
from yukkai_tray.ui.settings.watches import WatchesPage


class SettingsWindow(QWidget):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._pages: dict[str, QWidget] = {
            "General": GeneralPage(engine),
            "Sources": SourcesPage(engine),
            "Watches": WatchesPage(engine),
            "Style": StylePage(engine),
            "Goals": GoalsSettingsPage(engine),
            "Learning": LearningPage(engine),
            "Model": ModelPage(engine),
            "Help": HelpPage(engine),
        }
        self._tabs = QTabWidget()
        for name, page in self._pages.items():
            self._tabs.addTab(page, name)
        note = label("Changes apply at once.", quiet=True, wrap=False)
        self.setLayout(column(self._tabs, row(note, STRETCH, button("Close", self.close))))
        parts.as_window(self, "Yukkai Settings", 700, 560)

    def turn_to(self, page: str) -> None:
        self._tabs.setCurrentWidget(self._pages[page])
