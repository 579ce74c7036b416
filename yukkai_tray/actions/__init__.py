"""The verbs. The menu, the buttons, the command line and `proactive()` all call these.

They import what only they need when they are called, which keeps the other commands quick.
"""

from yukkai_tray.actions.alerts import AlertActions
from yukkai_tray.actions.memory import MemoryActions
from yukkai_tray.actions.settings import Told
from yukkai_tray.actions.sources import SourceActions

__all__ = ["Actions", "Told"]


class Actions(AlertActions, MemoryActions, SourceActions):
    """All of them, on one home."""
