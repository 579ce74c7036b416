"""Following the build of the model's engine, which `./run` leaves going in the background."""

from PySide6.QtCore import QTimer

from yukkai_tray.analysis.model import engine
from yukkai_tray.ui.session import Session

_BUILDING_MS, _FAILED_MS = 2000, 30_000
"""How soon it is looked at again. A build that failed may be started anew while the app runs."""


def follow_the_build(session: Session) -> None:
    """Keep `session.engine` current until the engine is there, and then have the notes read."""

    def seen(missing: engine.Missing | None) -> None:
        before, was_building, session.engine = session.engine, session.building, missing
        if missing != before:
            session.progressed.emit(session.progress)
        if missing:
            wait = _FAILED_MS if missing.percent is None else _BUILDING_MS
            QTimer.singleShot(wait, session, lambda: follow_the_build(session))
        # Also when it has just failed, which the tray is to show at once.
        if (before and not missing) or (was_building and not session.building):
            session.check_wanted.emit()

    session.ask(lambda _: engine.missing(), seen)
