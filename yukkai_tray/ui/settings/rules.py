"""The user's standing rules."""

from PySide6.QtWidgets import QListWidget

from yukkai_tray.domain.rules import Rule
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import button, column, label, row
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import View
from yukkai_tray.wording.acts import rule_text

_ABOUT = "To make one, click an event in Today, or tell Yukkai: “don't bother me about the Family calendar”."


class RulesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rules: list[Rule] = []
        self._list, self._remove = QListWidget(), button("&Remove", self._remove_current)
        self._list.setAccessibleName("Rules")
        self._list.setWordWrap(True)
        self._list.setSpacing(3)
        foot = row(label(_ABOUT, quiet=True), self._remove)
        foot.setStretch(0, 1)
        self.setLayout(column(self._list, foot))

    def display(self, view: View) -> None:
        self._remove.setEnabled(bool(view.rules))
        if (rules := view.rules[::-1]) != self._rules:
            place, self._rules = self._list.currentRow(), rules
            self._list.clear()
            self._list.addItems([rule_text(rule) for rule in rules])
            self._list.setCurrentRow(min(max(place, 0), len(rules) - 1))

    def _remove_current(self) -> None:
        if (place := self._list.currentRow()) >= 0:
            rule = self._rules[place]
            self.session.do(lambda actions: actions.remove_rule(rule.id))
