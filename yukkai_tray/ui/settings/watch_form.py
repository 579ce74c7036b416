"""Adding or editing one watch, with a button that shows its value now."""

from typing import Any

from PySide6.QtWidgets import QDialog, QLineEdit, QSpinBox, QWidget

from yukkai_tray.domain.alerts import PRIORITIES
from yukkai_tray.domain.feeds import Feed
from yukkai_tray.feeds.watch_list import EVERY
from yukkai_tray.feeds.watches import WEATHER, Spec
from yukkai_tray.ui.parts import STRETCH, button, choice, choose, column, form, label, row
from yukkai_tray.ui.session import Session

_FIELDS = {
    "url": ("A&ddress", "https://…"),
    "select": ("CSS se&lector", "Such as .price; empty for the whole page"),
    "json_path": ("&JSON path", "Such as rates.EUR"),
    "contains": ("P&hrase", "Such as In stock"),
    "place": ("P&lace", "A town, or latitude, longitude"),
    "stock": ("S&ymbol", "Such as AAPL"),
    "api_key": ("API &key", "Kept in the system's keyring"),
}
# Each kind's fields, and whether it compares a number.
_KINDS = {
    "A page changes": (("url", "select"), False),
    "A page contains a phrase": (("url", "select", "contains"), False),
    "A number in a page": (("url", "select"), True),
    "A number in a JSON reply": (("url", "json_path"), True),
    "The weather": (("place", "weather"), False),
    "A stock price": (("stock", "api_key"), True),
}
_COMPARISONS = {"above": "Rises above", "below": "Falls below", "percent": "Moves by this percentage"}


class WatchDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget, old: Feed | None) -> None:
        super().__init__(parent)
        self._session, self._id = session, old and old.id
        self._kind = choice("Kind", {name: name for name in _KINDS})
        self._texts = {name: QLineEdit(placeholderText=hint) for name, (_, hint) in _FIELDS.items()}
        self._texts["api_key"].setEchoMode(QLineEdit.EchoMode.Password)
        self._weather = choice("Weather", {name: name.capitalize() for name in WEATHER})
        self._comparison, self._number = choice("Comparison", _COMPARISONS), QLineEdit()
        self._number.setAccessibleName("Number")
        self._name = QLineEdit(placeholderText="Optional")
        self._priority = choice("Priority", {name: name.capitalize() for name in PRIORITIES})
        self._every = QSpinBox(
            minimum=EVERY[0], maximum=EVERY[1], value=old.every if old else 60, suffix=" min"
        )
        self._compared, self._result = row(self._comparison, self._number), label()
        self._fields = fields = form()
        fields.addRow("Tell me &when", self._kind)
        for name, (text, _) in _FIELDS.items():
            fields.addRow(text, self._texts[name])
        fields.addRow("Warn o&f", self._weather)
        fields.addRow("The number", self._compared)
        fields.addRow("&Name", self._name)
        fields.addRow("&Priority", self._priority)
        fields.addRow("Check &every", self._every)
        save = button("&Save", self._save)
        save.setDefault(True)
        buttons = row(button("&Test", self._test), STRETCH, button("Cancel", self.reject), save)
        self.setLayout(column(fields, self._result, STRETCH, buttons, spacing=12))
        self.setWindowTitle("Edit a watch" if old else "Add a watch")
        self.resize(540, 400)
        choose(self._priority, old.priority if old else "medium")
        if old:
            self._fill(old)
        self._kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _fill(self, old: Feed) -> None:
        given = Spec.load(old.spec).arguments()
        comparison = next((name for name in _COMPARISONS if name in given and "weather" not in given), None)
        named = given.keys() - _COMPARISONS.keys()
        choose(
            self._kind,
            next(
                kind
                for kind, (fields, compares) in _KINDS.items()
                if named <= set(fields) and compares == bool(comparison)
            ),
        )
        for name, field in self._texts.items():
            field.setText(given.get(name, ""))
            if old.secret and name in {"url", "api_key"}:
                field.setPlaceholderText("In the keyring. Leave it empty to keep it")
        choose(self._weather, given.get("weather", "rain"))
        if comparison:
            choose(self._comparison, comparison)
            self._number.setText(given[comparison])
        self._name.setText(old.name)

    def _show_fields(self) -> None:
        shown, compares = _KINDS[self._kind.currentData()]
        for name, field in {**self._texts, "weather": self._weather}.items():
            self._fields.setRowVisible(field, name in shown)
        self._fields.setRowVisible(self._compared, compares)

    def _arguments(self) -> dict[str, Any]:
        shown, compares = _KINDS[self._kind.currentData()]
        values = {name: field.text() for name, field in self._texts.items()}
        values["weather"] = self._weather.currentData()
        # An empty one is cleared. A weather watch's own limit has no field, and so is left as it is.
        arguments: dict[str, Any] = {name: value if name in shown else "" for name, value in values.items()}
        if "weather" not in shown:
            arguments |= dict.fromkeys(_COMPARISONS, "")
        if compares:
            arguments[self._comparison.currentData()] = self._number.text()
        return arguments | {
            "name": self._name.text().strip(),
            "priority": self._priority.currentData(),
            "every": self._every.value(),
        }

    def _test(self) -> None:
        arguments, result = self._arguments(), self._result
        result.setText("Asking…")
        self._session.reach_out(
            lambda it: it.try_watch(arguments, self._id),
            lambda value: result.setText(f"Now: {value}"),
            result.setText,
        )

    def _save(self) -> None:
        arguments = self._arguments()
        self._result.setText("Saving…")
        self._session.reach_out(
            lambda it: it.save_watch(arguments, self._id), lambda _: self.accept(), self._result.setText
        )
