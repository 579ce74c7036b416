"""Marking a task done in the user's own file: the only write that a source ever gets.

`prepare` works out the change and `apply` makes it. The readers load on first use.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, tzinfo
from typing import NamedTuple

from yukkai_tray.clock import When
from yukkai_tray.errors import YukkaiError
from yukkai_tray.sources import files

_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".todo", ".todotxt")


class Change(NamedTuple):
    path: str
    before: str
    """The lines that go, for a preview."""
    after: str
    """The lines that take their place."""
    original: bytes
    result: bytes


def can_complete(path: str) -> bool:
    """Whether a file of this name is in a format that can be written."""
    return path.lower().endswith(_TEXT_SUFFIXES + files.CALENDAR_SUFFIXES)


def prepare(path: str, uid: str, deadline: When | None, now: datetime, zone: tzinfo) -> Change:
    """The change that completes the first open task with that uid and deadline. Writes nothing.

    Raises YukkaiError if the task is gone, done or recurring, or the file can't be read or replaced.
    """
    from yukkai_tray.sources.completion import edits, replacement, text

    with _naming(path):
        if not can_complete(path):
            raise YukkaiError("tasks in this kind of file can only be marked done in their own app")
        is_calendar = path.lower().endswith(files.CALENDAR_SUFFIXES)
        with files.opened(path, files.MAX_CALENDAR_BYTES if is_calendar else files.MAX_TEXT_BYTES) as stream:
            original = stream.read()
        editor: edits.Editor
        if is_calendar:
            from yukkai_tray.sources.completion.vtodo import CalendarEditor

            editor = CalendarEditor(path, now)
        else:
            editor = text.editor_for(original, path, uid, now.astimezone(zone).date())
        edit = edits.completing(editor, original, uid, deadline)
        replacement.check_replaceable(path)
    return Change(path, edit.before, edit.after, original, edit.result)


def apply(change: Change) -> None:
    """Write the change, all or nothing. Raises YukkaiError if the file changed since `prepare`."""
    from yukkai_tray.sources.completion.replacement import replace

    with _naming(change.path):
        replace(change.path, change.original, change.result)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except YukkaiError as error:
        raise YukkaiError(f"{path}: {error}") from error
    except (OSError, ValueError) as error:
        raise YukkaiError(f"{path}: {files.cause(error)}") from error
