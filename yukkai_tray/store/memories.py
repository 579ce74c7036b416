"""The table of memories."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, time

from peewee import SQL, NodeList, fn

from yukkai_tray.base.digests import key_of
from yukkai_tray.domain.memory import Memory
from yukkai_tray.domain.subjects import Quote
from yukkai_tray.store.table import Database, Table

_MOST_WORDS = 20
_IDENTITY = ("text", "name", "path", "line")


class Memories:
    """What the user told Yukkai, and a searchable copy of their notes and event descriptions."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._table = Table(database, "memory", Memory)
        self._c = self._table.c
        self._forgotten = Table(database, "forgotten", bytes, columns=["key"])

    def get(self, memory_id: int) -> Memory | None:
        return self._table.first(self._c.id == memory_id)

    def told(self) -> list[Memory]:
        return self._table.load(self._c.origin == "told")

    def search(self, words: str, limit: int) -> list[Memory]:
        """Newest first. Each word is taken as text, and may be the beginning of a longer one."""
        terms = " ".join(f'"{word}"*' for word in re.findall(r"\w+", words)[:_MOST_WORDS])
        matching = SQL("(SELECT rowid FROM memory_index WHERE memory_index MATCH ?)", [terms])
        where = self._c.id.in_(matching) if terms else True
        return self._table.load(where, order=[self._c.at.desc(), self._c.id.desc()], limit=limit)

    def tell(self, text: str, at: datetime) -> None:
        """Saying it again also takes back having it forgotten."""
        self._forgotten.delete(self._forgotten.c.key == key_of(text))
        self._table.add([{"origin": "told", "text": text, "name": "", "path": "", "at": at}])

    def keep_style(self, name: str, text: str, at: datetime) -> None:
        self._table.delete(self._c.origin == "style")
        self._table.add([{"origin": "style", "text": text, "name": name, "path": "", "at": at}])

    def mirror_events(self, quotes: Iterable[Quote], today: date, still_read: Callable[[str], bool]) -> None:
        """Past events are no longer read, so their sentences stay while their source does."""
        before = today.isoformat()
        self._mirror(quotes, [self._c.origin == "event"], lambda path, day: day < before and still_read(path))

    def mirror_notes(self, quotes: Sequence[Quote]) -> None:
        """All that some files hold."""
        files = self._table.among("path", {_storable(quote.path) for quote in quotes})
        self._mirror(quotes, [NodeList([each, SQL("AND +origin = 'note'")]) for each in files])

    def keep_notes_of(self, paths: Iterable[str]) -> None:
        stored = self._database.execute_sql("SELECT DISTINCT path FROM memory WHERE +origin = 'note'")
        for files in self._table.among("path", {path for (path,) in stored} - {*map(_storable, paths)}):
            self._table.delete(files, self._c.origin == "note")

    def clear_copies(self) -> None:
        self._table.delete(self._c.origin.in_(["note", "event"]))

    def _mirror(
        self,
        quotes: Iterable[Quote],
        parts: Iterable[object],
        stays: Callable[[str, str], bool] = lambda *_: False,
    ) -> None:
        """Make those parts of the copy match."""
        wanted, stale = {_identity(quote): quote for quote in quotes}, []
        rows = (row for part in parts for row in self._table.values(["id", *_IDENTITY, "at"], part))
        for id_, text, name, path, line, at in rows:
            quote = wanted.get((text, name, path, line))
            if quote and (name or not quote.dated or quote.written.isoformat() == at[:10]):
                del wanted[text, name, path, line]
            elif not stays(path, at[:10]):
                stale.append(id_)
        # A transaction for each batch, so that a first scan never holds up a reminder.
        for batch in self._table.among("id", stale):
            self._table.delete(batch)
        self._table.add(
            dict(
                zip(_IDENTITY, key, strict=True),
                origin="event" if key[1] else "note",
                at=_midnight(it.written),
            )
            for key, it in wanted.items()
        )

    def events_since(self, day: date) -> list[Quote]:
        rows = self._table.load(self._c.origin == "event", self._c.at >= _midnight(day))
        return [Quote(each.text, each.at.date(), each.name, each.path) for each in rows]

    def forgotten(self) -> set[bytes]:
        return {key for (key,) in self._forgotten.values(["key"])}

    def forget(self, text: str) -> None:
        """Only its hash is kept, so that it is not learned again from its file."""
        self._forgotten.add([{"key": key_of(text)}], replace=True)
        self._erase(self._c.text == text)

    def erase_under(self, source: str) -> None:
        self._erase((self._c.path == source) | (fn.instr(self._c.path, os.path.join(source, "")) == SQL("1")))

    def _erase(self, where: object) -> None:
        self._table.delete(where)
        # Without this, deleted words would stay in the index until that is next merged.
        self._database.execute_sql("INSERT INTO memory_index (memory_index) VALUES ('optimize')")


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _identity(quote: Quote) -> tuple[str, str, str, int | None]:
    return quote.text, quote.event, _storable(quote.path), quote.line


def _storable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="replace").decode()
