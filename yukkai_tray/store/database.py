"""Opening the database of one home, and getting over its failures."""

import sqlite3
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import peewee

from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.store.alerts import Alerts
from yukkai_tray.store.backup import Backup
from yukkai_tray.store.dispatches import Dispatches
from yukkai_tray.store.failures import RestoredError, UnwritableError, is_damage, is_unwritable
from yukkai_tray.store.feeds import Feeds
from yukkai_tray.store.memories import Memories
from yukkai_tray.store.migrations import migrate
from yukkai_tray.store.reminders import Reminders
from yukkai_tray.store.rules import Rules
from yukkai_tray.store.sentences import Sentences
from yukkai_tray.store.sources import Sources
from yukkai_tray.store.table import Database
from yukkai_tray.store.tracks import Tracks
from yukkai_tray.store.undo import UndoLog
from yukkai_tray.store.values import Value, Values

_T = TypeVar("_T")
FILE_NAME = "yukkai.db"
_PRAGMAS = {"foreign_keys": "on", "secure_delete": "on", "synchronous": "normal", "cache_size": -512}
_FAILURES = (peewee.DatabaseError, sqlite3.DatabaseError, OSError)

_OPEN_FILES_STAY = sys.platform == "win32"
"""Windows renames no open file. So that any process can set a damaged one aside, none keeps it open idly."""


class Store:
    """The database of one home, with an attribute for each table.

    The tables are not bound to a global database, so a preview can run on a copy beside the real one.
    Each thread gets its own connection, and does its work inside `guarded`.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.file = home / FILE_NAME
        self.change_file = home / "changed"
        self._database = database = Database(str(self.file), pragmas=_PRAGMAS, timeout=15)
        database.dropped = self._dropped
        self._thread = threading.local()
        self.backup = Backup(database)
        self.alerts = Alerts(database, self.backup.note)
        self.dispatches = Dispatches(database)
        self.memories = Memories(database)
        self.feeds = Feeds(database)
        self.reminders = Reminders(database)
        self.rules = Rules(database)
        self.undo = UndoLog(database)
        self.sentences = Sentences(database)
        self.sources = Sources(database)
        self.tracks = Tracks(database)
        self.values = Values(database)
        with suppress(RestoredError), self.guarded():
            migrate(database)

    def transaction(self) -> AbstractContextManager[object]:
        """Takes the write lock at once: a reader that turns writer later could not wait for it."""
        return self._database.atomic("IMMEDIATE")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turns failures into plain errors, and restores a damaged database."""
        try:
            try:
                self._follow_the_file()
                yield
            except _FAILURES as error:
                if not is_damage(error):
                    raise
                _drop_cursors(error)
                raise RestoredError(self._restore()) from error
        except _FAILURES as error:
            cause = error.strerror if isinstance(error, OSError) else error
            if is_unwritable(error):
                raise UnwritableError(f"Can't write to {self.home}. Is the disk full?") from error
            raise YukkaiError(
                f"Can't use {getattr(error, 'filename', None) or self.file}: {cause}."
            ) from error
        finally:
            if _OPEN_FILES_STAY and not self._database.in_transaction():
                self.close()

    @contextmanager
    def unless_full(self) -> Iterator[None]:
        """For bookkeeping that must not stand in the way of a reminder."""
        try:
            yield
        except _FAILURES as error:
            if not is_unwritable(error):
                raise

    def conversation(self, kind: type[_T], default: _T) -> Value[_T]:
        """What the last line told to Yukkai left open. Its type belongs to a higher layer."""
        return Value(self._database, "conversation", kind, default)

    def cycle_lock(self) -> AbstractContextManager[object]:
        """Held through a cycle, across processes, and by a deletion that a cycle under way would undo."""
        from filelock import FileLock

        return FileLock(self.home / "cycle.lock", mode=0o600)

    def notify_changed(self) -> None:
        """Tell a running tray that something changed. It watches this file, and so need not poll."""
        self.change_file.touch(mode=0o600)

    def safeguard(self) -> None:
        """After a change that the user made and that no cycle could bring back."""
        self.notify_changed()
        with self.unless_full():
            self.backup.make()

    def copy_to(self, home: Path) -> None:
        with closing(sqlite3.connect(home / FILE_NAME)) as copy:
            self._database.connection().backup(copy)

    def be_throwaway(self) -> None:
        """For a copy that is about to be deleted, which needs no care against crashes and no backup."""
        self.backup.copy.touch()
        for pragma in {"synchronous": "off", "journal_mode": "memory", "cache_size": -32_000}.items():
            self._database.pragma(*pragma)

    def flush(self) -> None:
        """Empty the write-ahead log, which would otherwise keep deleted text for a while."""
        self._database.pragma("wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close the calling thread's connection."""
        self._database.close()

    def read_everything(self) -> None:
        """Finds any damaged row."""
        now = datetime.now(UTC)
        for read in (self.alerts.open, self.sources.all, self.tracks.all, self.tracks.occasions):
            read()
        for query in (self.feeds.feeds, self.dispatches.recent, self.memories.told, self.reminders.all):
            query()
        self.alerts.newest(-1)
        self.feeds.triggers(now)
        self.values.settings()

    def _dropped(self, table: str) -> None:
        self.values.analysed.clear()
        self.notify_changed()
        what = {"value": "setting or note of Yukkai's own", "feed": "watch or subscription"}.get(table, table)
        self.values.faults.merge({"damaged": f"One stored {what} was damaged, and has been dropped."})

    def _follow_the_file(self) -> None:
        """Another thread or process may have set it aside since this thread last used it."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file in (self.file, self.change_file):
            if not file.exists():
                # SQLite gives its own files the mode of the database.
                file.touch(mode=0o600)
        status = self.file.stat()
        if status.st_ino != getattr(self._thread, "inode", None):
            self.close()
            self._thread.inode = status.st_ino
        if not status.st_size and self.backup.copy.exists():
            # To SQLite an emptied file is a new database, and the next backup would copy that.
            raise RestoredError(self._restore())

    def _restore(self) -> str:
        from filelock import FileLock

        from yukkai_tray.store import format_1

        if _OPEN_FILES_STAY:
            self.close()
        with FileLock(self.home / "restore.lock", mode=0o600):
            if self.file.stat().st_ino != self._thread.inode:
                return "The database was damaged, and has been restored."
            aside = self.backup.restore()
            # Only now, or SQLite would write its log into the damaged file and delete it.
            self.close()
            self._thread.inode = self.file.stat().st_ino
            how = (
                "restored from its backup"
                if self.backup.copy.exists()
                else "started afresh: it had no backup"
            )
            message = f"The database was damaged, and was {how}. The damaged one is in {aside}."
            migrate(self._database)
            with self.transaction():
                for row in self.backup.journal():
                    with suppress(*format_1.DAMAGE):
                        self.alerts.restore(format_1.upgraded(row) if "subjects" in row else row)
                self.values.revise()
                self.values.faults.merge({"restored": message})
        return message


def _drop_cursors(error: BaseException | None) -> None:
    """A traceback holds the cursor that failed, and while there is one SQLite keeps the file open."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__
