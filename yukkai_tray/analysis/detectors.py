"""Running every detector. A new one is a function from the context to findings, and a line here."""

from collections.abc import Callable, Iterable

from yukkai_tray.alerts import KINDS, Finding
from yukkai_tray.analysis import conflicts, deadlines, follow_ups, patterns, problems, reminders
from yukkai_tray.analysis.check_ins import goals, habits, reflection, started
from yukkai_tray.analysis.context import Context

DETECTORS: tuple[Callable[[Context], Iterable[Finding]], ...] = (
    reminders.alarms,
    reminders.events_soon,
    reminders.overnight,
    conflicts.conflicts,
    deadlines.task_alarms,
    deadlines.deadlines,
    follow_ups.follow_ups,
    problems.source_problems,
    patterns.postponed,
    patterns.no_break,
    patterns.too_much_due,
    patterns.growing_backlog,
    goals.progress,
    goals.news,
    habits.habits,
    reflection.returning_topics,
    started.started_tasks,
)


def analyse(context: Context) -> list[Finding]:
    """Everything that is worth saying now or will be soon, each cause once."""
    found: dict[str, Finding] = {}
    horizon = context.horizon
    for detector in DETECTORS:
        for finding in detector(context):
            unwanted = KINDS[finding.kind].category == "check-in" and not context.settings.check_ins
            if (
                not unwanted
                and finding.ready_at <= horizon
                and not finding.over(max(context.now, finding.ready_at))
            ):
                found.setdefault(finding.cause, finding)
    return list(found.values())
