"""The pane that shows one alert, task, event, conflict or sentence in full, with all its buttons."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from yukkai_tray.domain.alerts import Maybe, task_of
from yukkai_tray.domain.kinds import Conflict, Fired, Prepare
from yukkai_tray.domain.reminders import ITEM_PREFIX
from yukkai_tray.domain.subjects import EventSubject, NoteSubject, Subject, TaskSubject
from yukkai_tray.ui import answers, choices, opening, parts
from yukkai_tray.ui.alerts.meeting import ConflictDetails, MeetingDetails, time_of
from yukkai_tray.ui.choices import Choice
from yukkai_tray.ui.parts import STRETCH, Holder, column, label, row, section, selectable
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import Row, View
from yukkai_tray.wording.acts import act_on, is_mirrored, only_read
from yukkai_tray.wording.facts import facts_of, follow_up_facts, source_of
from yukkai_tray.wording.standing import task_times
from yukkai_tray.wording.times import Present, clip

Shown = Row | TaskSubject | EventSubject | NoteSubject | Conflict | Maybe
_MAYBE = (
    "Yukkai isn't sure that this is still open. Yes makes it a follow-up, and No drops it. Both teach it."
)


class Detail(QWidget):
    """Each of its parts is built anew only when it changes."""

    def __init__(self, session: Session, beside: QWidget) -> None:
        """`beside` gets the focus when the button that had it goes."""
        super().__init__()
        self._session, self._beside = session, beside
        self._shown: Shown | None = None
        self._words, self._answers, self._meeting, self._why, self._more = holders = [
            Holder() for _ in range(5)
        ]
        self._undo = Holder()
        layout = column(parts.scroller("Details", column(*holders, self._undo, STRETCH, spacing=14)))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def display(self, shown: Shown | None) -> None:
        focused = self.window().focusWidget()
        self._fill(shown)
        if focused and self.isAncestorOf(focused) and not focused.isVisible():
            self._beside.setFocus()

    def _fill(self, shown: Shown | None) -> None:
        session, self._shown = self._session, shown
        if not session.view:
            return
        present, row_ = session.view.present, shown if isinstance(shown, Row) else None
        words = shown and _words(shown, present)
        self._words.hold(words, lambda: _heading(*words or ()))
        identity = row_.alert.id if row_ else shown
        for holder, offered in ((self._answers, self._main(shown)), (self._more, self._others(shown))):
            build = partial(_buttons, offered, with_keys=holder is self._answers)
            holder.hold(offered and (identity, choices.labels(offered)), build)
        meeting = (row_.alert.event or row_.alert.about) if row_ else shown
        if isinstance(meeting, EventSubject):
            self._meeting.hold(meeting, partial(MeetingDetails, session, meeting, present))
        elif isinstance(meeting, Conflict):
            self._meeting.hold(meeting, partial(ConflictDetails, session, meeting, present))
        else:
            self._meeting.hold(None, QWidget)
        why = _why(shown, session.view)
        self._why.hold(
            why, lambda: column(*(section(name, selectable(label(it))) for name, it in why), spacing=14)
        )
        if row_ and (row_.alert.closed_at or row_.snoozed):
            session.ask(lambda it: it.last_action(row_.alert.id), lambda it: self._offer_undo(row_, bool(it)))
        else:
            self._undo.hold(None, QWidget)

    def _offer_undo(self, shown: Row, possible: bool) -> None:
        if shown is self._shown:
            undo = Choice("Undo my answer", partial(answers.undo, self._session, shown.alert.id))
            self._undo.hold(possible and shown.alert.id, lambda: _buttons([undo]))

    def _main(self, shown: Shown | None) -> list[Choice]:
        if isinstance(shown, Row | TaskSubject | Maybe) and (
            offered := answers.choices_for(self._session, shown)
        ):
            return offered
        event = shown.alert.event if isinstance(shown, Row) else shown
        link = event.link if isinstance(event, EventSubject) else ""
        return [Choice("Join the call", partial(opening.open_link, link))] * bool(link)

    def _others(self, shown: Shown | None) -> list[Choice]:
        files = filter(opening.can_open, _subjects(shown)[:1])
        found = [Choice("Open the file", partial(opening.open_file, it)) for it in files]
        if not isinstance(shown, Row) or (alert := shown.alert).closed_at:
            return found
        if alert.kind == "follow_up":
            reject = partial(self._session.do, lambda actions: actions.reject_follow_up(alert.id))
            found.append(Choice("Not a follow-up", reject))
        if alert.kind == "alarm" and (own := alert.item.removeprefix(ITEM_PREFIX)).isdecimal():
            found.append(
                Choice("Edit the reminder…", partial(answers.edit_reminder, self._session, int(own)))
            )
        if alert.category == "check-in" and (task := task_of(alert)) and act_on(task) == "tick":
            found.append(Choice("Mark done…", partial(answers.mark_done, self._session, task, alert)))
        return found


def _subjects(shown: Shown | None) -> list[Subject]:
    if isinstance(shown, TaskSubject | NoteSubject):
        return [shown]
    return (
        shown.alert.subjects if isinstance(shown, Row) else shown.subjects if isinstance(shown, Maybe) else []
    )


def _words(shown: Shown, present: Present) -> tuple[str, str]:
    if isinstance(shown, Conflict):
        return "Conflict", "These two overlap."
    if isinstance(shown, EventSubject):
        return clip(shown.title, 300), time_of(shown, present)
    if isinstance(shown, TaskSubject):
        return clip(shown.name, 300), task_times(shown, present)
    if isinstance(shown, NoteSubject):
        return clip(shown.title, 600), f"Written {present.on_day(shown.written)}."
    if isinstance(shown, Maybe):
        return clip(shown.about.note.title, 600), follow_up_facts(shown.about, present).core
    alert, facts = shown.alert, facts_of(*shown)
    if isinstance(alert.about, Prepare):
        return facts.title, time_of(alert.about.event, present)
    # A reminder's place and notes, and a conflict's events, have their own room below.
    repeated = isinstance(alert.about, Conflict) or (alert.event and alert.category == "reminder")
    link = alert.about.link if isinstance(alert.about, Fired) else ""
    return facts.title, "\n".join(filter(None, [facts.core, "" if repeated else facts.more, clip(link, 300)]))


def _why(shown: Shown | None, view: View) -> list[tuple[str, str]]:
    sources = dict.fromkeys(
        only_read(it, view.feeds) if isinstance(it, TaskSubject) and is_mirrored(it) else source_of(it)
        for it in _subjects(shown)
        if not isinstance(it, EventSubject)
    )
    why = f"{shown.words.reason}\n{shown.standing}".strip() if isinstance(shown, Row) else ""
    sections = (
        ("Why now", why),
        ("Still open?", _MAYBE * isinstance(shown, Maybe)),
        ("From", "\n".join(sources)),
    )
    return [it for it in sections if it[1]]


def _heading(title: str, body: str) -> QLayout:
    return column(selectable(label(title, 1.3, bold=True)), selectable(label(body)), spacing=4)


def _buttons(offered: list[Choice], *, with_keys: bool = False) -> QLayout:
    return row(*(choices.as_button(choice, with_key=with_keys) for choice in offered), STRETCH)
