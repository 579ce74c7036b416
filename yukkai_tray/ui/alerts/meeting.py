"""An event in full with its preparation, and the way out of a conflict."""

from datetime import datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QApplication, QLayout, QPushButton, QWidget

from yukkai_tray.analysis.day import Span
from yukkai_tray.analysis.video_links import room_in
from yukkai_tray.domain.kinds import Conflict
from yukkai_tray.domain.subjects import Bearing, EventSubject, Quote, Subject
from yukkai_tray.ui import choices, opening, parts
from yukkai_tray.ui.corrections import corrections
from yukkai_tray.ui.parts import STRETCH, button, column, label, row, section, selectable
from yukkai_tray.ui.session import Session
from yukkai_tray.wording.facts import absent, source_of
from yukkai_tray.wording.standing import guess_about
from yukkai_tray.wording.times import Present, clip, full_date, listing, sentence

_BEARINGS: dict[Bearing, str] = {
    "asked": "The invitation asks",
    "left over": "Left for this time",
    "owed": "You owe",
    "awaited": "You wait for",
    "related": "From your notes",
}


def time_of(event: EventSubject, present: Present) -> str:
    if isinstance(event.start, datetime):
        return sentence(f"{present.day(event.start)}, {present.hours(event.start, event.end)}")
    last = event.end - timedelta(days=1)
    if last <= event.start:
        return f"All day {present.on_day(event.start)}."
    return f"From {present.day(event.start)} to {present.day(last)}."


def _whereabouts(event: EventSubject) -> list[str]:
    people = listing([clip(name, 40) for name in event.people])
    return [it for it in (clip(room_in(event.place), 200), people and f"With {people}") if it]


class MeetingDetails(QWidget):
    """Where and with whom, what the user's notes say of it, and Yukkai's guess with its corrections."""

    def __init__(self, session: Session, event: EventSubject, present: Present) -> None:
        super().__init__()
        facts = [*_whereabouts(event), f"In the calendar “{clip(event.calendar, 80)}”" * bool(event.calendar)]
        layout = column(selectable(label("\n".join(filter(None, facts)))), spacing=14)
        if event.away:
            layout.addWidget(parts.tinted(label(absent(event)), parts.AMBER))
        for bearing, heading in _BEARINGS.items():
            if quotes := [_quote(it, present) for it in event.related if it.bearing == bearing]:
                layout.addLayout(section(heading, *quotes))
        offers = (row(choices.as_button(choice), STRETCH) for choice in corrections(session, event))
        layout.addLayout(section("What Yukkai took it for", label(guess_about(event)), *offers))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)


def _quote(quote: Quote, present: Present) -> QLayout:
    note, words = Subject("", quote.text, quote.path, quote.line), column(spacing=0)
    words.addWidget(selectable(label(clip(quote.text, 400))))
    line = row(words)
    line.setStretch(0, 1)
    if quote.bearing != "asked":
        where = f"The event “{clip(quote.event, 60)}”" if quote.event else source_of(note)
        when = present.day(quote.written) * quote.dated
        words.addWidget(label(" · ".join(filter(None, [where, when])), 0.95, quiet=True))
        if not quote.event and opening.can_open(note):
            line.addWidget(opener := button("Open", partial(opening.open_file, note)))
            opener.setAccessibleName(f"Open {where}")
    return line


class ConflictDetails(QWidget):
    """Both events, and the nearest free times for the one that is easier to move."""

    def __init__(self, session: Session, conflict: Conflict, present: Present) -> None:
        super().__init__()
        self._present, self._times = present, column(label("Looking for free times…", quiet=True))
        cards = []
        for event in (conflict.first, conflict.second):
            about = "\n".join([time_of(event, present), *_whereabouts(event), event.why]).strip()
            correct = choices.as_button(choices.Choice("Not right?", corrections(session, event)))
            correct.setAccessibleName(f"Correct {clip(event.title, 80)}")
            card = row(column(label(clip(event.title, 200), bold=True), label(about), spacing=2), correct)
            card.setStretch(0, 1)
            cards.append(parts.tinted(parts.panel(card), parts.RED))
        layout = column(column(*cards, spacing=6), self._times, spacing=14)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        session.look_up(
            lambda actions: actions.other_times(conflict),
            lambda found: self._say(self._offer(*found)),
            lambda message: self._say(column(label(message))),
        )

    def _say(self, content: QLayout) -> None:
        parts.empty(self._times)
        self._times.addLayout(content)

    def _offer(self, event: EventSubject, spans: list[Span]) -> QLayout:
        title, present = clip(event.title, 80), self._present
        if not spans:
            return column(label(f"No working hours in the week around it have room for “{title}”."))
        # Whole dates, since "tomorrow" is wrong by the time that a message is read.
        times = [
            f"{full_date(it.start.astimezone(present.zone).date())}, {present.hours(*it)}" for it in spans
        ]
        lines = [row(selectable(label(it)), _copier("Copy", it)) for it in times]
        for line in lines:
            line.setStretch(0, 1)
        request = f"Could we move “{title}”? I am free on:\n" + "\n".join(f"- {it}" for it in times)
        whose = "Yukkai sees only your own calendars." * bool(event.people)
        return section(
            "Free times",
            label(f"“{title}” looks easier to move. {whose}".strip(), quiet=True),
            *lines,
            row(_copier("Copy as a message", request), STRETCH),
        )


def _copier(name: str, text: str) -> QPushButton:
    def copy() -> None:
        QApplication.clipboard().setText(text)
        made.setText("Copied")

    made = button(name, copy)
    made.setAccessibleDescription(text)
    return made
