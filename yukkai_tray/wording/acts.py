"""What Act does on each alert, and the corrections that an event offers."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Literal

from yukkai_tray.domain.alerts import Alert, task_of
from yukkai_tray.domain.feeds import Feed
from yukkai_tray.domain.kinds import CheckIn, Fired, Overnight, StartFocus
from yukkai_tray.domain.rules import Rule
from yukkai_tray.domain.subjects import EventSubject, TaskSubject
from yukkai_tray.wording.times import clip, length, sentence

Act = Literal[
    "join",
    "details",
    "tick",
    "open_file",
    "done",
    "move",
    "open_page",
    "remedy",
    "wake",
    "remind",
    "focus",
    "inbox",
    "today",
]
ACTS: dict[Act, str] = {
    "join": "Join",
    "details": "Details",
    "tick": "Done…",
    "open_file": "Open",
    "done": "Done",
    "move": "Find a time",
    "open_page": "Open page",
    "remedy": "Fix…",
    "wake": "Wake me",
    "remind": "Remind me",
    "focus": "Start focus",
    "inbox": "Open inbox",
    "today": "Open today",
}
Correction = Literal["block", "appointment", "mute", "unmute", "others", "mine"]
_BY_KIND: dict[str, Act] = {
    "conflict": "move",
    "source_problem": "remedy",
    "digest": "inbox",
    "briefing": "today",
    "pattern": "today",
}


def act_of(alert: Alert) -> Act:
    about = alert.about
    if isinstance(about, CheckIn):
        return "focus" if isinstance(about.offer, StartFocus) else "remind" if about.offer else "done"
    if isinstance(about, Overnight) and about.wake_at:
        return "wake"
    if isinstance(about, Fired) and link_of(alert):
        return "open_page"
    if alert.event:
        return "join" if join_link(alert) else "details"
    if task := task_of(alert):
        return act_on(task)
    return _BY_KIND.get(alert.kind, "done")


def act_on(task: TaskSubject) -> Act:
    from yukkai_tray.sources.completion import can_complete

    return "details" if is_mirrored(task) else "tick" if can_complete(task.path) else "open_file"


def is_mirrored(task: TaskSubject) -> bool:
    """Whether its file is only Yukkai's copy of a server's list, or of another program's."""
    return bool(re.search(r"[/\\]subscriptions[/\\][0-9a-f]{8}[/\\].*\.ics$", task.path))


def only_read(task: TaskSubject, feeds: Iterable[Feed]) -> str:
    """Where a mirrored task can be ticked."""
    mirrors = (it for it in feeds if it.kind == "subscription")
    feed = next((it for it in mirrors if PurePath(task.path).is_relative_to(it.spec["mirror"])), None)
    if feed and feed.synced:
        where = f"in “{clip(feed.name, 60)}” in {feed.spec['app']}"
    else:
        where = f"on the server {feed.name}" if feed else "on a server"
    return f"This task is {where}, which Yukkai only reads. Mark it done in its own app."


def act_label(alert: Alert) -> str:
    return f"Act: {ACTS[act_of(alert)]}"


def join_link(alert: Alert) -> str:
    return alert.event.link if alert.event and alert.category == "reminder" else ""


def link_of(alert: Alert) -> str:
    """The address that Act opens, if any."""
    link = alert.about.link if isinstance(alert.about, Fired) else join_link(alert)
    return link if link.lower().startswith("https://") else ""


def corrections_for(event: EventSubject) -> dict[Correction, str]:
    if event.nature == "others":
        whole = "calendar" in event.why
        return (
            {"mine": "This calendar is mine"} if whole else {"appointment": "This is an appointment of mine"}
        )
    found: dict[Correction, str] = {}
    if isinstance(event.start, datetime) and event.nature != "appointment":
        found["appointment"] = "This is an appointment"
    if event.nature in ("appointment", "tentative"):
        found["block"] = "This isn't a meeting"
    if event.muted:
        found["unmute"] = "Remind me of this again"
    else:
        found["mute"] = (
            "Stop reminding me of this series" if event.repeats else "Stop reminders with this title"
        )
    return found | {"others": "This calendar is someone else's"}


def rule_text(rule: Rule) -> str:
    name = clip(rule.label, 80)
    what = {
        "calendar": f"the calendar “{name}”",
        "words": f"anything with “{name}” in its title",
        "title": f"anything called “{name}”",
        "series": f"the series “{name}”",
    }[rule.by]
    return sentence(
        {
            "mute": f"no reminders for {what}",
            "lead": f"remind me {length(timedelta(minutes=rule.minutes))} before {what}",
            "block": f"{what} is no meeting",
            "appointment": f"{what} is an appointment",
            "mine": f"{what} is mine",
            "others": f"{what} is someone else's",
        }[rule.effect]
    )
