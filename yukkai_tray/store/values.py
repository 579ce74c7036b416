"""Single named values: the settings, and the small state of the loop."""

import json
import os
from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

import peewee

from yukkai_tray.alerts import Subject
from yukkai_tray.settings import Settings
from yukkai_tray.store.fields import pack, stamp, unpack

Moment = Literal["first_run", "last_cycle", "focus_until", "missed_told"]
Outlook = Literal["events", "tasks"]
Record = Literal[
    "settings",
    "counters",
    "lessons",
    "attendees",
    "faults",
    "calendar",
    "news",
    "backlog",
    "goals",
    "desktop",
]


class _Row(peewee.Model):
    name = peewee.TextField(primary_key=True)
    json = peewee.TextField()

    class Meta:
        table_name = "value"


class Values:
    def __init__(self, database: peewee.SqliteDatabase) -> None:
        self._database = database

    def settings(self) -> Settings:
        """Only what the user chose is stored, so the rest follows the defaults."""
        return Settings().changed(self.record("settings"))

    def moment(self, name: Moment) -> datetime | None:
        text = json.loads(self._get(name) or "null")
        return datetime.fromisoformat(text) if text else None

    def set_moment(self, name: Moment, moment: datetime | None) -> None:
        self._set(name, json.dumps(moment and stamp(moment)))

    def focus_until(self, now: datetime) -> datetime | None:
        until = self.moment("focus_until")
        return until if until and until > now else None

    def outlook(self, name: Outlook) -> tuple[Subject, ...]:
        """The events or the deadlines of the days around the last cycle."""
        return unpack(self._get(name) or "[]")

    def set_outlook(self, name: Outlook, subjects: tuple[Subject, ...]) -> None:
        self._set(name, pack(subjects))

    def record(self, name: Record) -> dict[str, Any]:
        return dict(json.loads(self._get(name) or "{}"))

    def set_record(self, name: Record, record: Mapping[str, Any]) -> None:
        self._set(name, json.dumps(record))

    def merge(self, name: Record, changes: Mapping[str, Any]) -> None:
        """Change some keys of a record. None removes a key."""
        with self._database.atomic("IMMEDIATE"):
            merged = {**self.record(name), **changes}
            self.set_record(name, {key: value for key, value in merged.items() if value is not None})

    def revision(self) -> str | None:
        """Changes when memory does in a way that the sources don't show."""
        return self._get("revision")

    def revise(self) -> None:
        # Random, because a restored database would count the same numbers again.
        self._set("revision", json.dumps(os.urandom(8).hex()))

    def count(self, additions: Mapping[str, int]) -> Counter[str]:
        """Add to the cumulative counters, and return them all."""
        with self._database.atomic("IMMEDIATE"):
            counters = Counter(self.record("counters")) + Counter(additions)
            self.set_record("counters", counters)
        return counters

    def _get(self, name: str) -> str | None:
        text: str | None = _Row.select(_Row.json).where(_Row.name == name).scalar(self._database)
        return text

    def _set(self, name: str, text: str) -> None:
        # An idle app should leave the disk alone.
        if text != self._get(name):
            _Row.insert(name=name, json=text).on_conflict_replace().execute(self._database)
