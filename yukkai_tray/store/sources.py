"""The sources that the user added, and how each fared when it was last read."""

from datetime import datetime
from typing import NamedTuple

import peewee

from yukkai_tray.sources.items import Problem, SourceKind
from yukkai_tray.store.fields import JsonField, UtcField


class Source(NamedTuple):
    path: str
    kind: SourceKind
    added_at: datetime
    items: int | None = None
    """None until it has been read."""
    problems: tuple[Problem, ...] = ()
    troubled_since: datetime | None = None
    """When the newest of its problems appeared."""

    @property
    def state(self) -> str:
        if self.items is None:
            return "unread"
        if not self.problems:
            return "ok"
        return "partial" if self.items else "broken"


class _Row(peewee.Model):
    path = peewee.TextField()
    kind = peewee.TextField()
    added_at = UtcField()
    items = peewee.IntegerField(null=True)
    problems = JsonField()
    troubled_since = UtcField(null=True)

    class Meta:
        table_name = "source"


class Sources:
    def __init__(self, database: peewee.SqliteDatabase) -> None:
        self._database = database

    def all(self) -> list[Source]:
        """In the order in which they were added."""
        query = _Row.select(*(getattr(_Row, name) for name in Source._fields)).order_by(peewee.SQL("id"))
        return [
            Source(path, kind, added_at, items, tuple(Problem(*each) for each in problems), since)
            for path, kind, added_at, items, problems, since in query.tuples().execute(self._database)
        ]

    def add(self, source: Source) -> None:
        """Adding a path again only changes its kind."""
        upsert = _Row.insert(**source._asdict()).on_conflict(
            conflict_target=[_Row.path], preserve=[_Row.kind]
        )
        upsert.execute(self._database)

    def note_reading(self, source: Source) -> None:
        columns = {
            "items": source.items,
            "problems": source.problems,
            "troubled_since": source.troubled_since,
        }
        _Row.update(**columns).where(_Row.path == source.path).execute(self._database)

    def remove(self, path: str) -> bool:
        return bool(_Row.delete().where(_Row.path == path).execute(self._database))
