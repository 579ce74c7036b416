"""All of the user's own reminders."""

from collections import defaultdict

from yukkai_tray.domain.reminders import Reminder, Ringing
from yukkai_tray.ui import answers, parts
from yukkai_tray.ui.alerts.listing import AlertList, Group
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import button, column, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import View

_NONE = "No reminders.\nType one below, such as “every Friday at 4: invoices”."


class RemindersPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search, self._list = parts.search_box("Search the reminders"), AlertList(session, "Reminders")
        self._search.textChanged.connect(self.follow)
        top = row(self._search, button("&New reminder…", lambda: answers.edit_reminder(session, None)))
        top.setContentsMargins(10, 8, 10, 0)
        layout = column(top, self._list)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        self.session.ask(lambda actions: actions.reminders(), self._fill)

    def _fill(self, reminders: list[Reminder]) -> None:
        words = self._search.text().casefold().split()
        groups: dict[bool, list[Ringing]] = defaultdict(list)
        for it in reminders:
            if it.next_at and all(word in it.title.casefold() for word in words):
                groups[bool(it.schedule.repeats)].append(Ringing(it.next_at, it))
        self._list.empty_text = "Nothing matches." if words else _NONE
        self._list.fill([Group("Once", groups[False], 10), Group("Repeating", groups[True], 10)])
