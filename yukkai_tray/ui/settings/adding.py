"""The ways to add a source, for the first page and the settings."""

from functools import partial
from pathlib import Path, PurePath

from PySide6.QtWidgets import QFileDialog, QLayout, QWidget

from yukkai_tray.domain.items import CALENDAR_SUFFIXES
from yukkai_tray.sources.usual_places import UsualPlace, usual_places
from yukkai_tray.ui import dialogs, parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.settings.connect import ANOTHER, PROVIDERS, ConnectDialog, Provider
from yukkai_tray.ui.settings.synced import SyncedCalendars
from yukkai_tray.ui.view import View
from yukkai_tray.wording.times import clip

_PLACES_SHOWN = 4
_DOWNLOADS = ("Downloads", "Google Calendar")
_FILES = "Calendars, tasks and notes (*.ics *.zip *.txt *.md *.org *.csv *.json);;All files (*)"
_NEVER_UPDATES = (
    "A downloaded calendar file never updates. If {} is one, Yukkai won't hear of new, moved or cancelled "
    "events. To stay up to date, connect the calendar instead."
)


class ConnectButtons(QWidget):
    """The calendars that this computer syncs already, and a button for each service that keeps some."""

    def __init__(self, session: Session, files: "FileButtons") -> None:
        """`files` is told which of its offers are among the former."""
        super().__init__()
        synced = SyncedCalendars(session)
        synced.found.connect(files.leave_out)

        def connect(provider: Provider) -> None:
            dialogs.show(ConnectDialog(session, self, provider))

        known = (button(f"{it.name}…", partial(connect, it)) for it in PROVIDERS)
        services = row(*known, button("&Another calendar…", partial(connect, ANOTHER)), STRETCH)
        layout = column(synced, services, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)


class FileButtons(Page):
    """The files and folders that were found on this computer, and pickers for others."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._places: list[UsualPlace] = []
        self._found, self._warning = parts.Holder(), parts.Holder()
        self._download = ""
        self._left_out: set[str] = set()
        pickers = button("Add a &file…", self._pick_files), button("Add a f&older…", self._pick_folder)
        layout = column(self._found, row(*pickers, STRETCH), self._warning)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        session.ask(lambda _: usual_places(Path.home()), self._offer)

    def display(self, view: View) -> None:
        added = {source.path for source in view.sources}
        places = [place for place in self._places if place.path not in added | self._left_out][:_PLACES_SHOWN]
        self._found.hold(places, lambda: column(*map(self._offer_of, places), spacing=4))
        warning = _NEVER_UPDATES.format(clip(PurePath(self._download).name, 60)) * (self._download in added)
        self._warning.hold(warning, lambda: parts.tinted(label(warning), parts.AMBER))

    def add(self, path: str, kind: str | None = None, *, downloaded: bool = True) -> None:
        def added(path: str) -> None:
            if downloaded and path.lower().endswith((*CALENDAR_SUFFIXES, ".zip")):
                self._download = path
                self.follow()

        self.session.do(lambda actions: actions.add_source(path, kind).path, added)

    def leave_out(self, paths: set[str]) -> None:
        self._left_out = paths
        self.follow()

    def _offer(self, places: list[UsualPlace]) -> None:
        self._places = places
        self.follow()

    def _offer_of(self, place: UsualPlace) -> QLayout:
        where = place.path.replace(str(Path.home()), "~", 1)
        add = button("Add", partial(self.add, place.path, place.kind, downloaded=place.app in _DOWNLOADS))
        add.setAccessibleName(f"Add {where}")
        offer = row(add, label(f"Found {place.app}: {clip(where, 70)}"))
        offer.setStretch(1, 1)
        return offer

    def _pick_files(self) -> None:
        for path in QFileDialog.getOpenFileNames(self, "Add a calendar, task file or note", filter=_FILES)[0]:
            self.add(path)

    def _pick_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, "Add a folder of notes or calendars"):
            self.add(path)
