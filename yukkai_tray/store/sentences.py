"""The model's verdicts, so that no sentence is read twice. A sentence is kept as its hash alone."""

import hashlib
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import peewee


class Judged(NamedTuple):
    key: bytes
    follow_up: bool
    waiting: bool
    written: date
    """Its date when first seen, which later edits to an undated file must not move."""


class _Row(peewee.Model):
    key = peewee.BlobField(primary_key=True)
    model = peewee.TextField()
    follow_up = peewee.BooleanField()
    waiting = peewee.BooleanField()
    written = peewee.DateField()

    class Meta:
        table_name = "sentence"


def key_of(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=12).digest()


class Sentences:
    def __init__(self, database: peewee.SqliteDatabase) -> None:
        self._database = database

    def judged_by(self, model: str) -> set[bytes]:
        return {key for (key,) in self._database.execute(_Row.select(_Row.key).where(_Row.model == model))}

    def follow_ups(self) -> dict[bytes, Judged]:
        query = _Row.select(_Row.key, _Row.follow_up, _Row.waiting, _Row.written).where(_Row.follow_up)
        return {bytes(row[0]): Judged(*row) for row in query.tuples().execute(self._database)}

    def add(self, verdicts: Iterable[Judged], model: str) -> None:
        insert = _Row.insert_many([{**judged._asdict(), "model": model} for judged in verdicts])
        renewed = [_Row.model, _Row.follow_up, _Row.waiting]
        insert.on_conflict(conflict_target=[_Row.key], preserve=renewed).execute(self._database)
