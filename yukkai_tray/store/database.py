"""Opening the database of one home."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

import peewee

from yukkai_tray.errors import YukkaiError
from yukkai_tray.store.alerts import Alerts
from yukkai_tray.store.dispatches import Dispatches
from yukkai_tray.store.memories import Memories
from yukkai_tray.store.migrations import migrate
from yukkai_tray.store.sentences import Sentences
from yukkai_tray.store.sources import Sources
from yukkai_tray.store.tracks import Tracks
from yukkai_tray.store.values import Values

FILE_NAME = "yukkai.db"
_PRAGMAS = {"foreign_keys": "on", "secure_delete": "on", "synchronous": "normal"}


class Store:
    """The tables are not bound to a global database, so a preview can run on a copy beside the real one.

    Each thread gets its own connection.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.file = home / FILE_NAME
        self.bell = home / "changed"
        self._database = peewee.SqliteDatabase(str(self.file), pragmas=_PRAGMAS, timeout=15)
        with self.explaining_failures():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            for file in (self.file, self.bell):
                if not file.exists():
                    # SQLite gives its journals the mode of the database.
                    file.touch(mode=0o600)
            migrate(self._database)
        self.alerts = Alerts(self._database)
        self.dispatches = Dispatches(self._database)
        self.memories = Memories(self._database)
        self.sentences = Sentences(self._database)
        self.sources = Sources(self._database)
        self.tracks = Tracks(self._database)
        self.values = Values(self._database)

    def transaction(self) -> AbstractContextManager[object]:
        """Takes the write lock at once: a reader that turns writer later could not wait for it."""
        return self._database.atomic("IMMEDIATE")

    def ring(self) -> None:
        """Tell a running tray that something changed. It watches this file, and so need not poll."""
        self.bell.touch(mode=0o600)

    def copy_to(self, home: Path) -> None:
        with closing(sqlite3.connect(home / FILE_NAME)) as copy:
            self._database.connection().backup(copy)

    def flush(self) -> None:
        """Empty the journal, which would otherwise keep deleted text for a while."""
        self._database.pragma("wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close the calling thread's connection."""
        self._database.close()

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
            raise YukkaiError(f"Can't use {self.file}: {error}.") from error
        except OSError as error:
            raise YukkaiError(f"Can't use {error.filename or self.home}: {error.strerror}.") from error
