"""Hearing of edits to the sources, without polling."""

import contextlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

# Reading a file must not count as a change, or each cycle would start the next.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]


class _Folder(NamedTuple):
    path: str
    recursive: bool
    inode: int
    """A folder that was replaced by another of the same name needs a new watch."""


class FileWatch(events.FileSystemEventHandler):
    """Calls `changed` from a thread of its own."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._sources: list[Path] = []
        self._watches: dict[_Folder, ObservedWatch] = {}
        self._observer = Observer()
        self._observer.start()

    def follow(self, paths: Iterable[str]) -> None:
        """Watch these files and folders, and no others. They need not exist."""
        self._sources = [
            spelling for path in paths for spelling in {Path(path), Path(os.path.realpath(path))}
        ]
        wanted = {folder for source in self._sources for folder in _folders(source)}
        for folder in self._watches.keys() - wanted:
            self._observer.unschedule(self._watches.pop(folder))
        for folder in wanted - self._watches.keys():
            # Where the system refuses a watch, the source is still read at each check.
            with contextlib.suppress(OSError):
                self._watches[folder] = self._observer.schedule(
                    self, folder.path, recursive=folder.recursive, event_filter=_CHANGES
                )

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = (Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path)
        if any(_concerns(path, source) for path in paths for source in self._sources):
            self._changed()


def _concerns(path: Path, source: Path) -> bool:
    if source.is_relative_to(path):
        return True
    # An editor's own files, such as .obsidian and .git, change all the time.
    return path.is_relative_to(source) and not any(part[0] == "." for part in path.relative_to(source).parts)


def _folders(source: Path) -> Iterable[_Folder]:
    """Editors save by rename, which would end a watch on the file itself, so its folder is watched."""
    with contextlib.suppress(OSError, StopIteration):
        if source.is_dir():
            yield _Folder(str(source), True, source.stat().st_ino)
        parent = next(folder for folder in source.parents if folder.is_dir())
        yield _Folder(str(parent), False, parent.stat().st_ino)
