"""What the user told Yukkai."""

from datetime import datetime
from typing import NamedTuple

import peewee

from yukkai_tray.store.fields import UtcField


class Memory(NamedTuple):
    id: int
    name: str | None
    """Set for an entry that Yukkai keeps up to date itself."""
    text: str
    at: datetime


class _Row(peewee.Model):
    id = peewee.AutoField()
    name = peewee.TextField(null=True)
    text = peewee.TextField()
    at = UtcField()

    class Meta:
        table_name = "memory"


class Memories:
    def __init__(self, database: peewee.SqliteDatabase) -> None:
        self._database = database

    def all(self) -> list[Memory]:
        """Newest first."""
        query = _Row.select(_Row.id, _Row.name, _Row.text, _Row.at).order_by(_Row.id.desc())
        return [Memory(*row) for row in query.tuples().execute(self._database)]

    def add(self, text: str, at: datetime, name: str | None = None) -> None:
        _Row.insert(name=name, text=text, at=at).on_conflict_replace().execute(self._database)

    def forget(self, memory_id: int) -> bool:
        return bool(_Row.delete().where(_Row.id == memory_id).execute(self._database))
