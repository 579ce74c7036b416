"""What was read from each file, in one SQLite file that every process shares.

Losing it costs time, and the last good reading of any source that can't be read just then.
"""

import json
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from yukkai_tray.base import records
from yukkai_tray.base.clock import from_iso
from yukkai_tray.base.files import make_private_folder
from yukkai_tray.base.programs import is_frozen
from yukkai_tray.domain.items import (
    Event,
    Note,
    PackedNotes,
    Parsed,
    Problem,
    Reading,
    Revision,
    Task,
    Window,
)
from yukkai_tray.sources.files import UNSETTLED
from yukkai_tray.sources.horizon import around, meet

FILE_NAME = "index.db"
_WINDOWS_KEPT = 6
_ITEMS = {
    "events": list[Event],
    "tasks": list[Task],
    "notes": list[Note],
    "problems": list[Problem],
    "skipped": list[Problem],
}
_lists = attrgetter(*_ITEMS)
# Many short lines, because decoding one long one would hold up every other thread.
_ITEMS_A_LINE = 1000
_LAYOUT = 2
"""Raise it when the tables or the lines of items change. An index of another layout is made anew."""
_TABLES = """
    CREATE TABLE IF NOT EXISTS source (id INTEGER PRIMARY KEY, path UNIQUE, kind, readers, listing);
    CREATE TABLE IF NOT EXISTS file (source REFERENCES source ON DELETE CASCADE, path, stamp, first, last,
        original, broken, since, items, upcoming, PRIMARY KEY (source, path)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS span (source, path, days, made, items, PRIMARY KEY (source, path, days),
        FOREIGN KEY (source, path) REFERENCES file ON DELETE CASCADE);
    CREATE TABLE IF NOT EXISTS revision (source, path, uid, replaces, sequence, title,
        FOREIGN KEY (source, path) REFERENCES file ON DELETE CASCADE);
    CREATE INDEX IF NOT EXISTS revision_of_file ON revision (source, path);
    CREATE INDEX IF NOT EXISTS revision_of_item ON revision (uid);
    CREATE TABLE IF NOT EXISTS kept (source REFERENCES source ON DELETE CASCADE, path, items, upcoming,
        PRIMARY KEY (source, path));
    CREATE TABLE IF NOT EXISTS forgotten (key PRIMARY KEY);
"""


class Update(NamedTuple):
    """A file that has just been parsed."""

    path: str
    stamp: int
    parsed: Parsed
    since: date
    """The first day that `parsed.upcoming` covers."""
    original: str | None = None
    """The file of which its name suggests that it is a copy."""


class Index:
    """The tables. Each file has what it gives on any day, and what it gives in each recent window."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder it lives in memory."""
        if folder:
            make_private_folder(folder)
            os.close(os.open(folder / FILE_NAME, os.O_CREAT | os.O_WRONLY, 0o600))
        self._sql = sqlite3.connect(folder / FILE_NAME if folder else ":memory:", 60, check_same_thread=False)
        try:
            self._sql.executescript("PRAGMA foreign_keys = on; PRAGMA secure_delete = on")
            (layout,) = self._sql.execute("PRAGMA user_version").fetchone()
            if not layout:
                self._sql.executescript(f"BEGIN IMMEDIATE; {_TABLES} PRAGMA user_version = {_LAYOUT}; COMMIT")
            elif layout != _LAYOUT:
                raise sqlite3.DatabaseError("The index has another layout.")
        except sqlite3.Error:
            self.close()
            raise

    def close(self) -> None:
        self._sql.close()

    def source(self, path: str, kind: str) -> "SourceIndex":
        query = "SELECT id, kind, readers FROM source WHERE path = ?"
        row = self._sql.execute(query, [os.fsencode(path)]).fetchone()
        if row is None or row[1:] != (kind, readers_version()):
            with self._sql:
                (row,) = self._sql.execute(
                    "INSERT INTO source VALUES (NULL, ?1, ?2, ?3, NULL) ON CONFLICT (path) "
                    "DO UPDATE SET kind = ?2, readers = ?3, listing = NULL RETURNING id",
                    [os.fsencode(path), kind, readers_version()],
                )
                self._sql.execute("UPDATE file SET stamp = ? WHERE source = ?", [UNSETTLED, row[0]])
        return SourceIndex(self._sql, row[0])

    def keep_only(self, sources: Collection[str]) -> None:
        rows = self._sql.execute("SELECT id, path FROM source").fetchall()
        with self._sql:
            unwanted = [[id_] for id_, path in rows if os.fsdecode(path) not in sources]
            self._sql.executemany("DELETE FROM source WHERE id = ?", unwanted)

    def revisions(
        self, sources: Iterable["SourceIndex"], uids: Iterable[str]
    ) -> Iterator[tuple[str, Revision]]:
        """Each with the path of its file."""
        rows = self._sql.execute(
            "SELECT path, uid, replaces, sequence, title FROM revision "
            "WHERE uid IN (SELECT value FROM json_each(?)) AND +source IN (SELECT value FROM json_each(?))",
            [json.dumps(list(uids)), json.dumps([source.id for source in sources])],
        )
        for path, uid, replaces, sequence, title in rows:
            yield os.fsdecode(path), Revision(uid, replaces and from_iso(replaces), sequence, title)

    def forgotten(self) -> set[bytes]:
        return {key for (key,) in self._sql.execute("SELECT key FROM forgotten")}

    def forget(self, keys: set[bytes], clean: Callable[[Parsed], Parsed]) -> None:
        """Note the sentences that must not be kept, and `clean` all that is."""
        with self._sql:
            if self.forgotten() - keys:
                self._sql.execute("UPDATE file SET stamp = ?", [UNSETTLED])
                self._sql.execute("UPDATE source SET listing = NULL")
            self._sql.execute("DELETE FROM forgotten")
            self._sql.executemany("INSERT INTO forgotten VALUES (?)", [[key] for key in keys])
            self._sql.execute("DELETE FROM span")
            for table in ("file", "kept"):
                query = f"SELECT source, path, items, upcoming FROM {table}"
                for source, path, items, upcoming in self._sql.execute(query).fetchall():
                    old = Parsed(_decoded(items), (0, 0), upcoming)
                    if (new := clean(old)) != old:
                        self._sql.execute(
                            f"UPDATE {table} SET items = ?, upcoming = ? WHERE source = ? AND path = ?",
                            [_encoded(new.reading), new.upcoming, source, path],
                        )


class SourceIndex:
    """One source's part of the index. Paths are stored as bytes, since a file's name need not be text."""

    def __init__(self, connection: sqlite3.Connection, source: int) -> None:
        self._sql, self.id = connection, source

    def matches(self, listing: int) -> bool:
        """Whether its files are known to be those of the listing with this digest."""
        query = "SELECT 1 FROM source WHERE id = ? AND listing = ?"
        return bool(self._sql.execute(query, [self.id, listing]).fetchone())

    def note_match(self, listing: int) -> None:
        with self._sql as sql:
            sql.execute("UPDATE source SET listing = ? WHERE id = ?", [listing, self.id])

    def stamps(self) -> dict[str, int]:
        return dict(self._rows("SELECT path, stamp FROM file WHERE source = ?"))

    def originals(self) -> dict[str, str]:
        rows = self._rows("SELECT path, original FROM file WHERE source = ? AND original NOT NULL")
        return {path: os.fsdecode(original) for path, original in rows}

    def lacking(self, window: Window) -> list[tuple[str, bytes | None]]:
        """The files not yet read for this window, each with its upcoming part if that will do."""
        return self._rows(
            "SELECT path, iif(since <= ?5, upcoming, NULL) FROM file "
            "WHERE source = ?1 AND first <= ?3 AND last >= ?2 "
            "AND NOT EXISTS (SELECT 1 FROM span WHERE source = ?1 AND path = file.path AND days = ?4)",
            *around(window),
            _days(window),
            window.start.toordinal(),
        )

    def readings(
        self, window: Window, only: str | None = None, *, packed: bool = False
    ) -> dict[str, Reading]:
        """Of the files that give something, in the order of their paths."""
        which = "source = ?1 AND " + ("path = ?3" if only else "?3")
        rows = self._rows(
            f"SELECT path, items, 0 AS rank FROM file WHERE {which} AND items != '' "
            f"UNION ALL SELECT path, items, 1 FROM span WHERE {which} AND days = ?2 ORDER BY path, rank",
            _days(window),
            os.fsencode(only) if only else True,
        )
        # What a file gives in this window takes the place of what it gives on any day.
        found = {path: items for path, items, _ in rows}
        return {path: _decoded(items, packed) for path, items in found.items() if items}

    def store(self, updates: Collection[Update], gone: Collection[str], window: Window) -> None:
        """What a file held before it went or broke is moved to `kept`."""
        files, spans, revisions = [], [], []
        lost = [[self.id, os.fsencode(path)] for path in gone]
        for path, stamp, (reading, reach, upcoming, revised), since, original in updates:
            key, lasting = [self.id, os.fsencode(path)], reading
            if meet(reach, around(window)):
                spans.append([*key, _days(window), time.time(), _encoded(reading)])
                whole_file = [problem for problem in reading.problems if problem.uid is None]
                lasting = Reading((), reading.tasks, reading.notes, whole_file)
            named = original and os.fsencode(original)
            files.append(
                [*key, stamp, *reach, named, reading.broken, since.toordinal(), _encoded(lasting), upcoming]
            )
            revisions += [[*key, it.uid, it.replaces and it.replaces.isoformat(), *it[2:]] for it in revised]
            lost += [key] * reading.broken
        with self._sql as sql:
            sql.execute("UPDATE source SET listing = NULL WHERE id = ?", [self.id])
            sql.executemany(
                "INSERT OR REPLACE INTO kept SELECT source, path, items, upcoming FROM file "
                "WHERE source = ? AND path = ? AND NOT broken AND (items != '' OR upcoming NOT NULL)",
                lost,
            )
            sql.executemany("DELETE FROM file WHERE source = ? AND path = ?", lost)
            sql.executemany("INSERT OR REPLACE INTO file VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", files)
            sql.executemany("INSERT INTO span VALUES (?, ?, ?, ?, ?)", spans)
            sql.executemany("INSERT INTO revision VALUES (?, ?, ?, ?, ?, ?)", revisions)

    def store_window(self, readings: dict[str, Reading], window: Window) -> None:
        """For files that have not changed. The oldest windows make room."""
        with self._sql as sql:
            sql.executemany(
                "INSERT OR REPLACE INTO span SELECT source, path, ?, ?, ? FROM file "
                "WHERE source = ? AND path = ?",
                [
                    [_days(window), time.time(), _encoded(it), self.id, os.fsencode(path)]
                    for path, it in readings.items()
                ],
            )
            sql.execute(
                "DELETE FROM span WHERE source = ?1 AND days NOT IN "
                "(SELECT days FROM span WHERE source = ?1 GROUP BY days ORDER BY max(made) DESC LIMIT ?2)",
                [self.id, _WINDOWS_KEPT],
            )

    def kept(self) -> dict[str, tuple[Reading, bytes | None]]:
        """The last good readings of the files that are broken or gone, each with its upcoming part."""
        rows = self._rows("SELECT path, items, upcoming FROM kept WHERE source = ?")
        return {path: (_decoded(items), upcoming) for path, items, upcoming in rows}

    def release(self, paths: Iterable[str]) -> None:
        with self._sql as sql:
            keys = [[self.id, os.fsencode(path)] for path in paths]
            sql.executemany("DELETE FROM kept WHERE source = ? AND path = ?", keys)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return [(os.fsdecode(path), *rest) for path, *rest in self._sql.execute(query, [self.id, *values])]


@cache
def readers_version() -> int:
    """Changes with the readers' code, since a new release may read the same file differently."""
    folders = os.walk(os.path.dirname(__file__))
    modules = (
        os.path.join(folder, name) for folder, _, names in folders for name in names if name.endswith(".py")
    )
    code = [sys.executable] if is_frozen() else sorted(modules)
    return hash(tuple((status.st_mtime_ns, status.st_size) for status in map(os.stat, code)))


def _days(window: Window) -> str:
    return f"{window.start} {window.end}"


def _encoded(reading: Reading) -> str:
    if not any(_lists(reading)):
        return ""
    return "\n".join(
        f"{name} {len(part)} {records.encode(part)}"
        for name in _ITEMS
        if (items := getattr(reading, name))
        for part in (items[at : at + _ITEMS_A_LINE] for at in range(0, len(items), _ITEMS_A_LINE))
    )


def _decoded(text: str, packed: bool = False) -> Reading:
    reading, notes = Reading(), []
    for name, size, items in (line.split(" ", 2) for line in text.split("\n") if line):
        if packed and name == "notes":
            notes.append(PackedNotes(int(size), items))
        else:
            getattr(reading, name).extend(records.decode(items, _ITEMS[name]))
    reading.packed += [notes] * bool(notes)
    return reading


def unpacked(file: Iterable[PackedNotes]) -> list[Note]:
    return [note for part in file for note in records.decode(part.json, _ITEMS["notes"])]
