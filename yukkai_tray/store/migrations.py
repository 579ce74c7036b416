"""The database's format, as the steps that lead to it. A released step is never edited: add one."""

from collections.abc import Callable

import peewee

from yukkai_tray.base.errors import YukkaiError


def _upgrade_alerts(database: peewee.SqliteDatabase) -> None:
    from yukkai_tray.store import format_1

    format_1.upgrade(database)


STEPS: tuple[tuple[str | Callable[[peewee.SqliteDatabase], None], ...], ...] = (
    (
        """CREATE TABLE alert (
            id TEXT PRIMARY KEY, cause TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, priority TEXT NOT NULL,
            item TEXT NOT NULL, subjects TEXT NOT NULL, detail TEXT NOT NULL, backlog INTEGER NOT NULL,
            ready_at TEXT NOT NULL, due_at TEXT, expires_at TEXT, high_from TEXT,
            status TEXT NOT NULL, found_at TEXT NOT NULL, created_at TEXT NOT NULL, notified_at TEXT,
            closed_at TEXT, ending TEXT, snoozed_until TEXT, held TEXT, held_until TEXT, worded TEXT)""",
        "CREATE INDEX alert_status ON alert (status, closed_at)",
        "CREATE INDEX alert_kind ON alert (kind, created_at)",
        "CREATE INDEX alert_item ON alert (item)",
        "CREATE INDEX alert_created ON alert (created_at)",
        """CREATE TABLE dispatch (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, topic TEXT, at TEXT NOT NULL,
            counted INTEGER NOT NULL, check_in INTEGER NOT NULL)""",
        "CREATE INDEX dispatch_at ON dispatch (at)",
        """CREATE TABLE source (
            id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, added_at TEXT NOT NULL,
            items INTEGER, problems TEXT NOT NULL, troubled_since TEXT)""",
        """CREATE TABLE sentence (
            key BLOB PRIMARY KEY, model TEXT NOT NULL, follow_up INTEGER NOT NULL, waiting INTEGER NOT NULL,
            done INTEGER NOT NULL, written TEXT NOT NULL, corrected INTEGER NOT NULL, features BLOB)""",
        "CREATE TABLE forgotten (key BLOB PRIMARY KEY) WITHOUT ROWID",
        """CREATE TABLE memory (
            id INTEGER PRIMARY KEY AUTOINCREMENT, origin TEXT NOT NULL, text TEXT NOT NULL,
            name TEXT NOT NULL, path TEXT NOT NULL, line INTEGER, at TEXT NOT NULL)""",
        "CREATE INDEX memory_origin ON memory (origin, at)",
        "CREATE INDEX memory_at ON memory (at)",
        """CREATE VIRTUAL TABLE memory_index USING fts5 (
            text, name, content=memory, content_rowid=id, tokenize='unicode61 remove_diacritics 2')""",
        """CREATE TRIGGER memory_added AFTER INSERT ON memory BEGIN
            INSERT INTO memory_index (rowid, text, name) VALUES (new.id, new.text, new.name); END""",
        """CREATE TRIGGER memory_removed AFTER DELETE ON memory BEGIN
            INSERT INTO memory_index (memory_index, rowid, text, name)
            VALUES ('delete', old.id, old.text, old.name); END""",
        """CREATE TABLE track (
            uid TEXT PRIMARY KEY, title TEXT NOT NULL, due TEXT, postponed INTEGER NOT NULL,
            postponed_at TEXT, started_at TEXT, done INTEGER NOT NULL, done_at TEXT, groups TEXT NOT NULL)""",
        "CREATE TABLE occasion (id INTEGER PRIMARY KEY, title TEXT NOT NULL, at TEXT NOT NULL)",
        """CREATE TABLE feed (
            id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT NOT NULL, spec TEXT NOT NULL,
            secret TEXT, every INTEGER NOT NULL, priority TEXT NOT NULL, next_at TEXT NOT NULL,
            state TEXT NOT NULL, value TEXT NOT NULL, ok_at TEXT, failures INTEGER NOT NULL,
            failing_since TEXT, error TEXT NOT NULL, offline INTEGER NOT NULL, not_before TEXT)""",
        """CREATE TABLE fired (
            id INTEGER PRIMARY KEY AUTOINCREMENT, watch INTEGER REFERENCES feed (id) ON DELETE CASCADE,
            title TEXT NOT NULL, text TEXT NOT NULL, link TEXT NOT NULL, priority TEXT NOT NULL,
            at TEXT NOT NULL)""",
        "CREATE TABLE value (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE alert ADD COLUMN likeness TEXT",
        "CREATE INDEX alert_likeness ON alert (likeness)",
        "ALTER TABLE alert ADD COLUMN about TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE alert ADD COLUMN words TEXT NOT NULL DEFAULT ''",
        _upgrade_alerts,
        "DELETE FROM value WHERE name = 'attendees'",
        """CREATE TABLE verdict (
            key BLOB PRIMARY KEY, sentence BLOB NOT NULL, model TEXT NOT NULL, written TEXT NOT NULL,
            lead REAL NOT NULL, waiting INTEGER NOT NULL, done INTEGER, features BLOB)""",
        "CREATE INDEX verdict_sentence ON verdict (sentence)",
        "CREATE TABLE answer (sentence TEXT PRIMARY KEY, yes INTEGER NOT NULL)",
        # Of the first head's work, only the day on which it first saw each sentence still holds.
        "INSERT INTO verdict SELECT key, key, 'format 1', written, -1, 0, NULL, NULL FROM sentence",
        "INSERT INTO answer SELECT lower(hex(key)), 0 FROM sentence WHERE corrected",
        "DROP TABLE sentence",
        # Its finds that are not shown yet must not pop up before the new head has read them.
        """DELETE FROM alert WHERE kind = 'follow_up' AND status IN ('upcoming', 'pending')
            AND notified_at IS NULL AND snoozed_until IS NULL""",
        "CREATE TABLE undo (id INTEGER PRIMARY KEY AUTOINCREMENT, at TEXT, text TEXT, rows TEXT, file TEXT)",
        "ALTER TABLE alert DROP COLUMN subjects",
        "ALTER TABLE alert DROP COLUMN detail",
        "ALTER TABLE alert DROP COLUMN worded",
        "ALTER TABLE source ADD COLUMN skipped TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE source ADD COLUMN emptied INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE source ADD COLUMN role TEXT",
        "ALTER TABLE source ADD COLUMN lead INTEGER",
        "ALTER TABLE source ADD COLUMN exclude TEXT NOT NULL DEFAULT '[]'",
        """CREATE TABLE rule (
            id INTEGER PRIMARY KEY AUTOINCREMENT, effect TEXT NOT NULL, "by" TEXT NOT NULL,
            value TEXT NOT NULL, label TEXT NOT NULL, source TEXT NOT NULL, minutes INTEGER NOT NULL)""",
        """CREATE TABLE reminder (
            id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, schedule TEXT NOT NULL,
            next_at TEXT)""",
        "CREATE INDEX reminder_next ON reminder (next_at)",
        "CREATE INDEX memory_path ON memory (path, origin)",
        # Which alerts were written last, so that a process reads again only those.
        "CREATE TABLE alert_change (number INTEGER PRIMARY KEY, token INTEGER NOT NULL, id TEXT NOT NULL)",
        "INSERT INTO alert_change VALUES (1, random(), '')",
        *(
            f"""CREATE TRIGGER alert_{verb} AFTER {verb} ON alert BEGIN
                INSERT INTO alert_change VALUES (NULL, random(), {row}.id); END"""
            for verb, row in (("insert", "new"), ("update", "old"), ("delete", "old"))
        ),
        """CREATE TRIGGER alert_change_added AFTER INSERT ON alert_change WHEN new.number % 1000 = 0 BEGIN
            DELETE FROM alert_change WHERE number < new.number - 2000; END""",
    ),
)


def migrate(database: peewee.SqliteDatabase) -> None:
    if _version(database) == len(STEPS):
        return
    database.pragma("journal_mode", "wal")
    with database.atomic("IMMEDIATE"):
        # Read again under the lock: another process may have migrated meanwhile.
        for step in STEPS[_version(database) :]:
            for statement in step:
                statement(database) if callable(statement) else database.execute_sql(statement)
        database.pragma("user_version", len(STEPS))


def _version(database: peewee.SqliteDatabase) -> int:
    version = int(database.pragma("user_version"))
    if version > len(STEPS):
        raise YukkaiError(f"{database.database} was written by a newer Yukkai. Update Yukkai to open it.")
    return version
