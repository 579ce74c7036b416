"""What Act, Dismiss, Snooze, Mark done, Yes, No and Undo do, wherever they are pressed."""

import contextlib
from collections.abc import Sequence
from datetime import date
from functools import partial

from yukkai_tray.actions import Actions
from yukkai_tray.base.clock import day_of
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.alerts import RANK, Alert, Maybe, task_of
from yukkai_tray.domain.kinds import SUMMARIES, FeedProblem, FollowUp, moment_of
from yukkai_tray.domain.ports import CLICKED
from yukkai_tray.domain.reminders import Reminder, Ringing
from yukkai_tray.domain.subjects import TaskSubject
from yukkai_tray.sources.completion import Change
from yukkai_tray.store.undo import Undo
from yukkai_tray.ui import dialogs, opening
from yukkai_tray.ui.choices import Choice
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import Row
from yukkai_tray.wording.acts import act_label, act_of, act_on, link_of
from yukkai_tray.wording.facts import source_of
from yukkai_tray.wording.times import Present, clip, count

Thing = Row | TaskSubject | Ringing | Maybe
"""What a list can hold: an alert, a task that has none, a reminder that is still to ring, or a maybe."""
_PREVIEWED = 5


def choices_for(session: Session, thing: Thing) -> list[Choice]:
    if isinstance(thing, TaskSubject):
        return {
            "tick": [Choice("Done…", partial(mark_done, session, thing))],
            "open_file": [Choice("Open", partial(_open_at_its_line, thing))],
        }.get(act_on(thing), [])
    if isinstance(thing, Ringing):
        return [
            Choice("Edit…", partial(edit_reminder, session, thing.reminder.id)),
            Choice("Remove", partial(_remove, session, thing.reminder.id)),
        ]
    if isinstance(thing, Maybe):
        return [Choice(it, partial(_decide, session, thing.id, yes=it == "Yes")) for it in ("Yes", "No")]
    if thing.alert.status != "pending":
        return []
    snoozes = [Choice(it.label, partial(_snooze, session, thing, it.label)) for it in thing.snoozes]
    return [
        Choice(act_label(thing.alert), partial(act, session, thing.alert)),
        *[Choice("Snooze", snoozes)] * bool(snoozes),
        Choice("Dismiss", partial(_dismiss, session, thing)),
    ]


def from_notification(session: Session, alert_id: str, answer: str) -> None:
    def verb(actions: Actions) -> Alert | None:
        # The alert may have ended just before the click.
        with contextlib.suppress(YukkaiError):
            alert = actions.alert(alert_id)
            if answer == "snooze":
                actions.snooze(alert_id)
            elif answer == "dismiss":
                actions.answer(alert_id, "dismissed")
            elif answer != "mute":
                return alert
        if answer == "mute" and (event := actions.alert(alert_id).event):
            actions.correct(event, "mute")
        return None

    def then(alert: Alert | None) -> None:
        if alert and answer == CLICKED and alert.kind not in SUMMARIES:
            session.inbox_wanted.emit(alert.id)
        elif alert:
            act(session, alert)

    session.do(verb, then)


def act(session: Session, alert: Alert) -> None:
    """What can't be opened, or is cancelled, leaves the alert open."""
    what, task, present = act_of(alert), task_of(alert), session.actions.present()
    if what == "tick" and task:
        mark_done(session, task, alert)
        return
    if what == "open_file" and task and not _open_at_its_line(task):
        return
    if what in ("join", "open_page") and not opening.open_link(link_of(alert)):
        return
    _record(session, alert)
    if what == "details" and task:
        session.day_wanted.emit(None, task)
    elif what in ("details", "move"):
        session.day_wanted.emit(day_of_alert(alert, present), alert.event or alert.about)
    elif what == "today":
        day = day_of_alert(alert, present)
        session.day_wanted.emit(day if day and present.days_to(day) > 0 else None, None)
    elif what == "inbox":
        session.inbox_wanted.emit("")
    elif what == "remedy":
        is_watch = isinstance(alert.about, FeedProblem) and alert.about.is_watch
        session.settings_wanted.emit("Watches" if is_watch else "Sources")


def day_of_alert(alert: Alert, present: Present) -> date | None:
    """The day on which its thing happens or is due."""
    about, subjects = alert.about, alert.subjects
    when = about.due if isinstance(about, FollowUp) else moment_of(subjects[-1]) if subjects else None
    return day_of(when, present.zone) if when else None


def mark_done(session: Session, task: TaskSubject, alert: Alert | None = None) -> None:
    """Always asks, whatever the style."""
    which = alert.id if alert else task

    def ask(change: Change) -> None:
        dialogs.preview_change(
            f"Mark “{clip(task.name, 120)}” done?",
            change,
            "Mark done",
            lambda: session.do(lambda it: it.mark_done(which, change), lambda _: session.ticked.emit()),
        )

    def failed(message: str) -> None:
        question = f"Yukkai can't mark “{clip(task.name, 120)}” done."
        if opening.can_open(task):
            dialogs.confirm(question, message, "Open the file", partial(_open_at_its_line, task))
        elif alert:
            dialogs.confirm(question, message, "Close the alert", partial(_record, session, alert))
        else:
            dialogs.complain(message)

    session.ask(lambda actions: actions.plan_done(which), ask, failed)


def edit_reminder(session: Session, reminder_id: int | None) -> None:
    """With no id it is a new one."""
    from yukkai_tray.ui.reminder_form import ReminderDialog

    def edit(reminder: Reminder | None) -> None:
        dialogs.show(ReminderDialog(session, dialogs.parent(), reminder))

    def look_up(actions: Actions) -> Reminder | None:
        found = actions.store.reminders.get(reminder_id) if reminder_id else None
        if reminder_id and not found:
            raise YukkaiError("That reminder has been removed.")
        return found

    session.ask(look_up, edit)


def undo(session: Session, alert_id: str | None = None) -> None:
    """The last action, of all or on one alert. It is looked up in the queue, after what was just pressed."""

    def plan(actions: Actions) -> tuple[Undo | None, Change | None]:
        action = actions.last_action(alert_id) if alert_id else actions.offered_undo()
        return action, actions.plan_undo(action) if action else None

    def planned(action: Undo | None, change: Change | None) -> None:
        if action and change:
            question = f"Mark “{clip(change.wanted.title, 120)}” as not done?"
            dialogs.preview_change(question, change, "Undo", partial(take_back, session, action, change))
        elif action:
            take_back(session, action)

    session.ask(plan, lambda result: planned(*result))


def take_back(session: Session, action: Undo, change: Change | None = None) -> None:
    session.do(lambda actions: actions.undo(action, change), lambda _: session.undone.emit(action.text))


def dismiss_all(session: Session, rows: Sequence[Row]) -> None:
    preview = [f"• {clip(row.words.title, 70)}" for row in rows[:_PREVIEWED]]
    preview += [f"…and {len(rows) - _PREVIEWED:,} more"] * (len(rows) > _PREVIEWED)
    dialogs.confirm(
        f"Dismiss {count(len(rows), 'alert')}? They move to the history.",
        "\n".join(preview),
        "Dismiss all",
        lambda: session.do(lambda actions: actions.clear([row.alert.id for row in rows])),
        asks=rows[0].settings.confirmations != "minimal",
    )


def _record(session: Session, alert: Alert) -> None:
    def verb(actions: Actions) -> None:
        if actions.alert(alert.id).status == "pending":
            actions.answer(alert.id, "acted")

    session.do(verb)


def _remove(session: Session, reminder_id: int) -> None:
    def verb(actions: Actions) -> None:
        if actions.store.reminders.get(reminder_id):
            actions.remove_reminders([reminder_id])

    session.do(verb)


def _decide(session: Session, maybe_id: str, *, yes: bool) -> None:
    def verb(actions: Actions) -> None:
        if any(it.id == maybe_id for it in actions.maybes()):
            (actions.confirm_maybe if yes else actions.reject_maybe)(maybe_id)

    session.do(verb)


def _open_at_its_line(task: TaskSubject) -> bool:
    """No desktop has a way to ask for a line, so the user is told it."""
    if (opened := opening.open_file(task)) and task.line:
        dialogs.inform(f"“{clip(task.name, 120)}” is in {source_of(task)}.")
    return opened


def _dismiss(session: Session, row: Row) -> None:
    dialogs.confirm(
        "Dismiss this urgent alert?",
        row.words.title,
        "Dismiss",
        lambda: session.do(lambda actions: actions.answer(row.alert.id, "dismissed")),
        asks=row.settings.confirmations == "strict" and RANK[row.priority] >= RANK["high"],
    )


def _snooze(session: Session, row: Row, label: str) -> None:
    """By its label, because "5 min" counts from the click and not from when the menu was made."""

    def verb(actions: Actions) -> None:
        times = dict(actions.snooze_choices(row.alert))
        actions.snooze(row.alert.id, times.get(label))

    session.do(verb)
