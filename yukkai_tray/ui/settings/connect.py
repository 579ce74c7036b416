"""Connecting a calendar that is kept online, step by step."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from yukkai_tray.ui import opening
from yukkai_tray.ui.parts import STRETCH, button, column, form, label, row
from yukkai_tray.ui.session import Session


class Provider(NamedTuple):
    """A service, and how its user gets a calendar's link."""

    name: str
    site: str = ""
    steps: tuple[str, ...] = ()
    note: str = ""


PROVIDERS = (
    Provider(
        "Google",
        "https://calendar.google.com/",
        (
            "Open Google Calendar in your browser. Click the gear at the top right, then Settings.",
            "On the left, under “Settings for my calendars”, click your calendar.",
            "Click “Integrate calendar”, and copy the “Secret address in iCal format”.",
        ),
        "A work or school account may have that address switched off: its administrator can allow it.",
    ),
    Provider(
        "Outlook",
        "https://outlook.office.com/calendar/",
        (
            "Open Outlook in your browser. Click the gear, then Calendar, then “Shared calendars”.",
            "Under “Publish a calendar”, choose your calendar and “Can view all details”. Click Publish.",
            "Two links appear. Copy the ICS link.",
        ),
        "A work or school account may not be allowed to publish: its administrator can allow it.",
    ),
    Provider(
        "iCloud",
        "https://www.icloud.com/calendar/",
        (
            "Open iCloud's Calendar in your browser.",
            "In the list on the left, point at your calendar, and click the button that appears beside it.",
            "Turn on “Public Calendar”, and copy its link.",
        ),
    ),
)
ANOTHER = Provider(
    "another calendar",
    note="Paste the link that its app or site offers for subscribing. For an account at Nextcloud or "
    "another CalDAV server, give the server's address and your login.",
)
_SECRET = "Anyone with the link can read that calendar, so Yukkai keeps it with your computer's passwords."


class ConnectDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget, provider: Provider) -> None:
        super().__init__(parent)
        self._session = session
        self._url = QLineEdit(placeholderText="Paste it here")
        self._user = QLineEdit(placeholderText="Only if the server asks for one")
        self._password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._state, self._add = label(bold=True), button("Connect", self._connect)
        self._add.setDefault(True)
        fields, buttons = form(), row(STRETCH, button("Cancel", self.reject), self._add)
        steps = column()
        for number, text in enumerate(provider.steps, 1):
            mark = label(f"{number}.", bold=True, wrap=False)
            mark.setAlignment(Qt.AlignmentFlag.AlignTop)
            step = row(mark, label(text))
            step.setStretch(1, 1)
            steps.addLayout(step)
        fields.addRow("&Link", self._url)
        if provider.site:
            buttons.insertWidget(
                0, button(f"&Open {provider.name}", lambda: opening.open_link(provider.site))
            )
        else:
            fields.addRow("&User name", self._user)
            fields.addRow("&Password", self._password)
        note = label(f"{provider.note} {_SECRET}".strip(), quiet=True)
        self.setLayout(column(steps, fields, note, self._state, STRETCH, buttons, spacing=12))
        self.setWindowTitle(f"Connect {provider.name}")
        self.resize(540, self.heightForWidth(540))
        self._url.setFocus()

    def _connect(self) -> None:
        login = self._url.text(), self._user.text(), self._password.text()
        self._add.setEnabled(False)
        self._state.setText("Connecting…")
        self._session.reach_out(lambda actions: actions.subscribe(*login), self._connected, self._failed)

    def _connected(self, _: object) -> None:
        self._session.acted.emit()
        self.accept()

    def _failed(self, message: str) -> None:
        self._add.setEnabled(True)
        self._state.setText(message)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
