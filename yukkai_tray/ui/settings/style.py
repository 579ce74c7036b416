"""How Yukkai speaks."""

from datetime import timedelta

from yukkai_tray.base.clock import day_of
from yukkai_tray.domain.alerts import Alert
from yukkai_tray.domain.kinds import Overdue
from yukkai_tray.domain.settings import STYLE, Settings
from yukkai_tray.domain.subjects import TaskSubject
from yukkai_tray.ui.parts import GREY, STRETCH, column, form, label, tinted
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.settings.form import FormPage
from yukkai_tray.wording.notices import PACES
from yukkai_tray.wording.style import words_of

_CONFIRMATIONS = {
    "minimal": "Minimal: only before changing a file or deleting data",
    "standard": "Standard: also before clearing the inbox or removing a source",
    "strict": "Strict: also before dismissing an urgent alert, pausing or quitting",
}


class StylePage(FormPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        paces = {
            name: f"{name.capitalize()}: pop-ups stay {pace.seconds} s, and come "
            + (f"{pace.gap.total_seconds():g} s apart" if pace.gap else "together")
            for name, pace in PACES.items()
        }
        fields = form()
        for name, text in (("verbosity", "&Length"), ("tone", "&Tone")):
            fields.addRow(text, self.choice(name, {value: value.capitalize() for value in STYLE[name]}))
        fields.addRow("&Pace", self.choice("pace", paces))
        fields.addRow("&Ask first", self.choice("confirmations", _CONFIRMATIONS))
        fields.addRow(
            "Memory",
            self.tick_box("memory", "&Remember my notes and what I tell Yukkai (follow-ups need this)"),
        )
        self._example = tinted(label(), GREY)
        self.on_settings(self._show_example)
        hint = "You can also type it into Tell Yukkai: “keep it short”, “stop being so formal”."
        example = column(label("An example", quiet=True), self._example, spacing=4)
        self.setLayout(column(fields, example, label(hint, quiet=True), STRETCH, spacing=16))

    def _show_example(self, settings: Settings) -> None:
        assert self.session.view
        present = self.session.view.present
        due, now = day_of(*present) - timedelta(days=2), present.now
        example = Alert(
            id="",
            cause="",
            item="",
            priority="medium",
            status="pending",
            about=Overdue(TaskSubject("", "Send the meter reading", "todo.txt", 3, deadline=due)),
            ready_at=now,
            found_at=now,
            created_at=now,
        )
        words = words_of(example, settings, present)
        self._example.setText(f"{words.title}\n{words.body}")
