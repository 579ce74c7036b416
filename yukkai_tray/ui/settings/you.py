"""Who the user is, whose each calendar is, and when they work."""

from pathlib import PurePath

from PySide6.QtWidgets import QLayout, QLineEdit

from yukkai_tray.domain.rules import Calendar
from yukkai_tray.ui import parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, form, label, row, section
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.settings.form import FormPage
from yukkai_tray.ui.view import View
from yukkai_tray.wording.times import clip

_ROLES = {"mine": "Mine", "others": "Someone else's"}
_OTHERS = "Someone else's calendar stays in view, but never rings and never makes you busy."


class WhoYouAre(Page):
    """The user's name and addresses, which are guessed until they confirm or change them."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._name, self._addresses = (
            QLineEdit(maxLength=200),
            QLineEdit(placeholderText="With commas between them"),
        )
        self._shown: object = None
        self._state, self._confirm = label(quiet=True), button("That's me", self._save_both)
        fields, state = form(), row(self._state, self._confirm)
        state.setStretch(0, 1)
        fields.addRow("Your &name", self._name)
        fields.addRow("Your &email", self._addresses)
        self._name.editingFinished.connect(lambda: self._save("own_name", self._name))
        self._addresses.editingFinished.connect(lambda: self._save("own_addresses", self._addresses))
        layout = column(fields, state)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        name, own = view.settings.own_name or view.user.name, view.settings.own_addresses
        addresses = ", ".join(own or view.user.addresses)
        if (name, addresses) != self._shown:
            self._shown = name, addresses
            for box, text in ((self._name, name), (self._addresses, addresses)):
                if not box.isModified():
                    box.setText(text)
        guessed = bool(addresses and not own)
        self._confirm.setVisible(guessed)
        self._state.setText(
            "Guessed from your calendars. " * guessed + "Yukkai finds you in invitations by these."
        )

    def _save(self, setting: str, box: QLineEdit) -> None:
        if box.isModified():
            box.setModified(False)
            text = box.text().strip()
            self.session.do(lambda actions: actions.configure({setting: text}))

    def _save_both(self) -> None:
        changes = {"own_name": self._name.text().strip(), "own_addresses": self._addresses.text()}
        self.session.do(lambda actions: actions.configure(changes))


class CalendarRoles(Page):
    """Whose each calendar is, with the reason for the guess."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = parts.Holder()
        layout = column(self._list, label(_OTHERS, quiet=True))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        entries = [
            (it, _reason(it, view)) for it in sorted(view.calendars, key=lambda it: it.name.casefold())
        ]
        self._list.hold(entries, lambda: column(*(self._entry(*it) for it in entries)))

    def _entry(self, calendar: Calendar, reason: str) -> QLayout:
        name = clip(calendar.name, 80)
        role = parts.choice(f"Whose is {name}", _ROLES)
        parts.choose(role, calendar.role)

        def save() -> None:
            chosen = role.currentData()
            self.session.do(lambda actions: actions.set_role(calendar.source, calendar.name, chosen))

        role.activated.connect(save)
        entry = row(column(label(name), label(reason, 0.95, quiet=True), spacing=0), role)
        entry.setStretch(0, 1)
        return entry


def _reason(calendar: Calendar, view: View) -> str:
    ruled = (it for it in view.rules if it.effect in _ROLES and it.source in ("", calendar.source))
    chosen = any(it.value.casefold() == calendar.name.casefold() for it in ruled) or any(
        it.role for it in view.sources if it.path == calendar.source
    )
    why = calendar.why or ("You said so." if chosen else "Nothing says that it is someone else's.")
    hosts = {feed.spec["mirror"]: feed.name for feed in view.feeds if feed.kind == "subscription"}
    return f"From {clip(hosts.get(calendar.source) or PurePath(calendar.source).name, 60)}. {why}"


class YouPage(FormPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        fields = form()
        lead = label("before an appointment that has no alarm of its own", quiet=True, wrap=False)
        fields.addRow("Remind me", row(self.number("lead_minutes", " min"), lead, STRETCH))
        fields.addRow("Working hours", self.hours("working_hours"))
        fields.addRow("Working days", self.days("working_days"))
        self.setLayout(
            column(
                section("Who you are", WhoYouAre(session)),
                section("Your day", fields),
                section("Your calendars", CalendarRoles(session)),
                STRETCH,
                spacing=18,
            )
        )
