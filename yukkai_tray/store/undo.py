"""The last few things that the user did, each as the rows that it changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from yukkai_tray.base import records
from yukkai_tray.store.reminders import ZONE
from yukkai_tray.store.table import Database, Table
from yukkai_tray.store.values import Value

_KEPT = 50
_ALERT = "id status closed_at ending snoozed_until held held_until"
# What an action can change: a table, its columns with the key first, and which of its rows.
_WATCHED = {
    "alert": (_ALERT, "id IN (SELECT value FROM json_each(?1))"),
    "value": ("name json", "name IN ('settings', 'lessons', 'focus_until', 'dismissals') AND ?1 NOT NULL"),
    "source": ("path role lead exclude", "?1 NOT NULL"),
    "reminder": ("id title schedule next_at", "?1 NOT NULL"),
    "memory": ("id origin text name path line at", "origin IN ('told', 'style') AND ?1 NOT NULL"),
    "rule": ("id effect by value label source minutes", "?1 NOT NULL"),
    "answer": ("sentence yes", "?1 NOT NULL"),
}
_Row = list[Any]


class Undo(NamedTuple):
    """One action that can be taken back."""

    id: int
    at: datetime
    text: str
    """What was done, as a sentence."""
    rows: list[tuple[str, _Row | None, _Row | None]]
    """Each changed row's table, and the row before and after."""
    file: list[Any]
    """For a tick in the user's file, the fields of its `Reversal`."""

    @property
    def alert_ids(self) -> list[str]:
        return [before[0] for table, before, _ in self.rows if table == "alert" and before]

    @property
    def taught(self) -> bool:
        """Whether it told the model that a sentence is a follow-up, or is none."""
        return any(table == "answer" for table, _, _ in self.rows)


class UndoLog:
    """Notes what an action changes by comparing the rows before and after it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._table = Table(database, "undo", Undo, {"rows": None, "file": None})

    def recent(self) -> list[Undo]:
        """Newest first."""
        return self._table.load(order=[self._table.c.id.desc()])

    @contextmanager
    def noting(
        self, text: str, now: datetime, alert_ids: Sequence[str] = (), file: Sequence[object] = ()
    ) -> Iterator[None]:
        """Call it in a transaction."""
        before = self._rows(alert_ids)
        yield
        after = self._rows(alert_ids)
        rows = [
            (key[0], before.get(key), after.get(key))
            for key in before | after
            if before.get(key) != after.get(key)
        ]
        if rows or file:
            newest = self._table.add([{"at": now, "text": text, "rows": rows, "file": list(file)}])
            self._table.delete(self._table.c.id <= newest - _KEPT)

    def take_back(self, undo: Undo) -> None:
        """Call it in a transaction."""
        for table, before, after in undo.rows:
            key, *names = (f'"{name}"' for name in _WATCHED[table][0].split())
            if table == "value":
                self._take_back_value(before, after)
            elif before is None:
                self._database.execute_sql(f"DELETE FROM {table} WHERE {key} = ?", after and after[:1])
            elif after is None:
                columns, marks = ", ".join([key, *names]), ", ".join("?" * len(before))
                self._database.execute_sql(
                    f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({marks})", before
                )
            else:
                columns = ", ".join(f"{name} = ?" for name in names)
                self._database.execute_sql(
                    f"UPDATE {table} SET {columns} WHERE {key} = ?", [*before[1:], before[0]]
                )
        if any(table == "reminder" for table, _, _ in undo.rows):
            # The user may have travelled since.
            Value(self._database, ZONE, str, "").clear()
        self._table.delete(self._table.c.id == undo.id)

    def clear(self) -> None:
        self._table.delete(True)

    def _take_back_value(self, before: _Row | None, after: _Row | None) -> None:
        """Of a dict, only the keys that changed, so that later changes to others stay."""
        stored: Value[Any] = Value(self._database, (before or after or [""])[0], Any, None)
        old, new = (row and records.decode(row[1]) for row in (before, after))
        if isinstance(new, dict):
            old = old or {}
            now = (stored.get() or {}) | {
                key: old.get(key) for key in old | new if old.get(key) != new.get(key)
            }
            old = {key: value for key, value in now.items() if value is not None}
        stored.set(old)

    def _rows(self, alert_ids: Sequence[str]) -> dict[tuple[str, object], _Row]:
        return {
            (table, row[0]): list(row)
            for table, (names, where) in _WATCHED.items()
            for row in self._database.execute_sql(
                f"""SELECT "{'", "'.join(names.split())}" FROM {table} WHERE {where}""", [list(alert_ids)]
            )
        }
