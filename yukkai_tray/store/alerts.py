"""The table of alerts."""

import base64
import hashlib
from collections.abc import Collection, Iterable
from dataclasses import fields
from datetime import datetime
from typing import Any

import peewee

from yukkai_tray.alerts import SUMMARIES, Alert, Finding
from yukkai_tray.store.fields import JsonField, SubjectsField, UtcField

_BATCH = 500
_FACTS = tuple(fact.name for fact in fields(Finding) if fact.name != "dormant")


class _Row(peewee.Model):
    id = peewee.TextField(primary_key=True)
    cause = peewee.TextField()
    kind = peewee.TextField()
    priority = peewee.TextField()
    item = peewee.TextField()
    subjects = SubjectsField()
    detail = JsonField()
    backlog = peewee.BooleanField()
    ready_at = UtcField()
    due_at = UtcField(null=True)
    expires_at = UtcField(null=True)
    high_from = UtcField(null=True)
    status = peewee.TextField()
    found_at = UtcField()
    created_at = UtcField()
    notified_at = UtcField(null=True)
    closed_at = UtcField(null=True)
    ending = peewee.TextField(null=True)
    snoozed_until = UtcField(null=True)
    held = peewee.TextField(null=True)
    held_until = UtcField(null=True)

    class Meta:
        table_name = "alert"


def facts(finding: Finding) -> dict[str, Any]:
    """The part of an alert that the analysis decides."""
    return {name: getattr(finding, name) for name in _FACTS}


class Alerts:
    def __init__(self, database: peewee.SqliteDatabase) -> None:
        self._database = database

    def get(self, alert_id: str) -> Alert | None:
        return next(iter(self._load(_Row.select().where(_Row.id == alert_id))), None)

    def open(self) -> list[Alert]:
        return self._load(_Row.select().where(_Row.status.in_(["upcoming", "pending"])))

    def pending(self) -> list[Alert]:
        return self._load(_Row.select().where(_Row.status == "pending"))

    def newest(self, limit: int, offset: int = 0, *, closed_only: bool = False) -> list[Alert]:
        query = _Row.select().where(_Row.status != "upcoming")
        if closed_only:
            query = query.where(_Row.status != "pending", _Row.kind.not_in(SUMMARIES))
        order = _Row.created_at.desc(), peewee.SQL("rowid").desc()
        return self._load(query.order_by(*order).limit(limit).offset(offset))

    def expired_unseen(self, since: datetime) -> list[Alert]:
        unseen = _Row.status == "expired", _Row.closed_at > since, _Row.notified_at.is_null()
        return self._load(_Row.select().where(*unseen).order_by(_Row.expires_at))

    def with_causes(self, causes: Iterable[str]) -> list[Alert]:
        batches = peewee.chunked(causes, _BATCH)
        return [
            alert for batch in batches for alert in self._load(_Row.select().where(_Row.cause.in_(batch)))
        ]

    def acted_on(self, items: Iterable[str]) -> set[str]:
        return {
            item
            for batch in peewee.chunked(items, _BATCH)
            for item, status in _Row.select(_Row.item, _Row.status)
            .where(_Row.item.in_(batch))
            .tuples()
            .execute(self._database)
            if status == "acted"
        }

    def add(self, findings: Collection[Finding], now: datetime) -> list[str]:
        """Store them as upcoming, and return their ids."""
        state = {"status": "upcoming", "found_at": now, "created_at": now}
        ids = self.free_ids([finding.cause for finding in findings])
        rows = ({**facts(finding), **state, "id": id_} for finding, id_ in zip(findings, ids, strict=True))
        for batch in peewee.chunked(rows, _BATCH):
            _Row.insert_many(batch).execute(self._database)
        return ids

    def change(self, ids: Iterable[str], **columns: Any) -> None:
        """Write only the named columns, so that an answer given meanwhile is not overwritten."""
        for batch in peewee.chunked(ids, _BATCH):
            _Row.update(**columns).where(_Row.id.in_(batch)).execute(self._database)

    def delete(self, ids: Iterable[str]) -> None:
        for batch in peewee.chunked(ids, _BATCH):
            _Row.delete().where(_Row.id.in_(batch)).execute(self._database)

    def _load(self, query: "peewee.ModelSelect[Any]") -> list[Alert]:
        return [Alert(**row) for row in query.dicts().iterator(self._database)]

    def free_ids(self, causes: list[str]) -> list[str]:
        ids = [_short(cause) for cause in causes]
        taken = {
            id_
            for batch in peewee.chunked(ids, _BATCH)
            for (id_,) in _Row.select(_Row.id).where(_Row.id.in_(batch)).tuples().execute(self._database)
        }
        for index, id_ in enumerate(ids):
            if id_ in taken:
                while ids[index] in taken or self.get(ids[index]):
                    ids[index] = _short(ids[index])
            taken.add(ids[index])
        return ids


def _short(text: str) -> str:
    return base64.b32encode(hashlib.blake2b(text.encode(), digest_size=5).digest()).decode().lower()
