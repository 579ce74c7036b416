"""How times and structured values are written into columns."""

import json
from datetime import UTC, date, datetime
from typing import Any

import peewee

from yukkai_tray.alerts import Quote, Subject
from yukkai_tray.clock import from_iso

BATCH = 500
"""Rows or values in one statement, well within SQLite's limit on variables."""


def stamp(moment: datetime) -> str:
    """UTC at a fixed width, because SQLite compares times as text."""
    if moment.tzinfo is None:
        raise ValueError(f"A stored time needs a zone: {moment}")
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def pack(subjects: tuple[Subject, ...]) -> str:
    return json.dumps(subjects, default=lambda when: when.isoformat())


def unpack(text: str) -> tuple[Subject, ...]:
    return tuple(
        Subject(
            uid,
            title,
            path,
            line,
            start and from_iso(start),
            end and from_iso(end),
            place,
            link,
            busy,
            _quotes(quotes),
        )
        for uid, title, path, line, start, end, place, link, busy, quotes in json.loads(text)
    )


def _quotes(rows: list[list[str]]) -> tuple[Quote, ...]:
    return tuple(Quote(text, date.fromisoformat(written), event) for text, written, event in rows)


class UtcField(peewee.TextField):
    def db_value(self, value: datetime | None) -> str | None:
        return stamp(value) if value else None

    def python_value(self, value: str | None) -> datetime | None:
        return datetime.fromisoformat(value) if value else None


class JsonField(peewee.TextField):
    def db_value(self, value: Any) -> str:
        return json.dumps(value)

    def python_value(self, value: str) -> Any:
        return json.loads(value)


class SubjectsField(peewee.TextField):
    def db_value(self, value: tuple[Subject, ...]) -> str:
        return pack(value)

    def python_value(self, value: str) -> tuple[Subject, ...]:
        return unpack(value)
