"""What Yukkai has to say: a finding of the analysis, and the alert that it becomes in the store."""

from datetime import datetime, timedelta
from typing import Literal, get_args

from msgspec import Struct

from yukkai_tray.base.digests import key_of
from yukkai_tray.domain.kinds import AnyAbout, Category, FollowUp, moment_of
from yukkai_tray.domain.subjects import EventSubject, Subject, TaskSubject

Priority = Literal["low", "medium", "high", "critical"]
PRIORITIES: tuple[Priority, ...] = get_args(Priority)
RANK = {priority: rank for rank, priority in enumerate(PRIORITIES)}

CATEGORIES: tuple[Category, ...] = get_args(Category)

Status = Literal["upcoming", "pending", "acted", "dismissed", "resolved", "expired"]
"""`upcoming` is never seen by users: the alert is stored ahead of its time, so that it comes
punctually even if its source is slow or unreadable by then."""

Ending = Literal["gone", "replaced", "settled"]
"""Why an alert was resolved. One whose cause was `gone` comes back with it."""


class Finding(Struct, frozen=True, kw_only=True):
    """Something worth saying, and when."""

    cause: str
    """Its identity. One cause is notified once."""
    item: str
    """The item and its date. A later alert on the same one replaces this."""
    about: AnyAbout
    priority: Priority
    ready_at: datetime
    due_at: datetime | None = None
    expires_at: datetime | None = None
    high_from: datetime | None = None
    backlog: bool = False
    dormant: bool = False
    """True, but not to be brought up now: it keeps an alert alive and starts none. Not stored."""

    @property
    def kind(self) -> str:
        return self.about.kind.name

    @property
    def subjects(self) -> list[Subject]:
        return self.about.subjects

    @property
    def likeness(self) -> str | None:
        """What stays the same when its cause only seems new: a task was moved, or a feed changed its ids."""
        subjects = self.subjects
        on_item = subjects and isinstance(subjects[0], EventSubject | TaskSubject) and self.kind != "pattern"
        if not (on_item or isinstance(self.about, FollowUp)):
            return None
        items = sorted(f"{it.title.casefold()} {moment_of(it)} {getattr(it, 'end', '')}" for it in subjects)
        return key_of(f"{self.kind} {items} {self.ready_at if self.kind == 'alarm' else ''}").hex()

    def priority_at(self, now: datetime) -> Priority:
        raised = self.high_from is not None and now >= self.high_from and self.priority != "critical"
        return "high" if raised else self.priority

    def over(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


class Alert(Finding, frozen=True, kw_only=True):
    """A stored finding, with what has become of it."""

    id: str
    status: Status
    created_at: datetime
    notified_at: datetime | None = None
    closed_at: datetime | None = None
    ending: Ending | None = None
    snoozed_until: datetime | None = None
    held: str | None = None
    """Triage's reason for not showing it yet."""
    held_until: datetime | None = None
    found_at: datetime

    @property
    def category(self) -> Category:
        # A task's reminder that was long past when first read is old news: it may share a digest.
        if self.expires_at is None and self.found_at - self.ready_at > timedelta(hours=1):
            return "alert"
        return self.about.kind.category

    @property
    def topic(self) -> str:
        if len(subjects := self.subjects) != 1:
            return key_of(self.item).hex()
        place = (it.context, it.which) if isinstance(it := subjects[0], TaskSubject) else ""
        return key_of(f"{subjects[0].uid} {place}").hex()

    @property
    def unsaid(self) -> bool:
        """Whether a notification is still owed."""
        return self.status == "pending" and (
            self.snoozed_until is not None or (self.notified_at is None and self.held != "backlog")
        )

    @property
    def event(self) -> EventSubject | None:
        """The one event that it is about."""
        events = [subject for subject in self.subjects if isinstance(subject, EventSubject)]
        return events[0] if len(events) == 1 and self.kind != "pattern" else None


class Maybe(Finding, frozen=True, kw_only=True):
    """A sentence that may be a follow-up. It is no alert until the user says Yes."""

    id: str
    about: FollowUp


def by_priority(alerts: list[Alert], now: datetime) -> list[Alert]:
    """Most urgent first; within a priority, what is nearest to now, and the backlog last."""
    return sorted(
        alerts,
        key=lambda alert: (
            -RANK[alert.priority_at(now)],
            alert.backlog,
            abs((alert.due_at or alert.ready_at) - now),
            alert.id,
        ),
    )


def task_of(alert: Alert) -> TaskSubject | None:
    """The task that Mark done would tick."""
    return next(
        (it for it in alert.subjects if isinstance(it, TaskSubject) and alert.kind != "pattern"), None
    )
