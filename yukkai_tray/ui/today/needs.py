"""What needs the user on a day, in groups."""

from collections import defaultdict

from yukkai_tray.analysis.day import Day
from yukkai_tray.domain.alerts import Maybe
from yukkai_tray.triage.importance import is_for_today
from yukkai_tray.ui.alerts.listing import Group
from yukkai_tray.ui.answers import Thing, day_of_alert
from yukkai_tray.ui.view import Row, View

_SHOWN = {
    "Today": 8,
    "Reminders": 5,
    "Conflicts": 3,
    "Overdue": 3,
    "Follow-ups": 3,
    "Also": 3,
    "Coming up": 3,
    "Still open": 3,
    "Maybe": 3,
}
_BY_KIND = {"conflict": "Conflicts", "overdue": "Overdue", "follow_up": "Follow-ups"}


def needs_of(day: Day, maybes: list[Maybe], view: View) -> list[Group]:
    """Its alerts, its open tasks that have none, and its reminders. Today has the maybes too."""
    present = view.present
    today = present.days_to(day.date) == 0
    rows = view.awake if today else [it for it in view.pending if day_of_alert(it.alert, present) == day.date]
    alerted = {(it.uid, it.path, it.line) for row in rows for it in row.alert.about.subjects}
    due, overdue = (
        [it for it in tasks if (it.uid, it.path, it.line) not in alerted]
        for tasks in (day.due_today, day.overdue)
    )
    if not today:
        return [Group("On this day", [*rows, *due], 8), Group("Reminders", day.reminders, 8)]
    groups: dict[str, list[Thing]] = defaultdict(list)
    for row in rows:
        groups[_heading(row)].append(row)
    groups["Today"] += due
    groups["Reminders"] += day.reminders
    groups["Still open"] += overdue
    groups["Maybe"] += maybes
    return [Group(title, groups[title], shown, title in _BY_KIND.values()) for title, shown in _SHOWN.items()]


def _heading(row: Row) -> str:
    alert, present, kind = row.alert, row.present, row.alert.about.kind
    if alert.priority == "critical" or kind.category == "reminder":
        return "Today"
    if kind.name != "overdue" and is_for_today(alert, *present):
        return "Today"
    if kind.name in _BY_KIND:
        return _BY_KIND[kind.name]
    day = day_of_alert(alert, present)
    return "Also" if not day or present.days_to(day) < 0 else "Coming up" if present.days_to(day) else "Today"
