"""What was read from each source, kept on disk between processes. Losing it only costs time."""

import json
import os
import sys
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from yukkai_tray.clock import from_iso
from yukkai_tray.sources.items import Event, Note, Problem, Reading, Task, Window
from yukkai_tray.sources.reach import Reach

_ITEMS: dict[str, Any] = {"events": Event, "tasks": Task, "notes": Note, "problems": Problem}
# Many short lines, because decoding one long one would hold up every other thread.
_ROWS_A_LINE = 1000
_SUFFIX = ".jsonl"


class Snapshot(NamedTuple):
    """A source's files as they were last read, each by its path."""

    kind: str
    window: Window
    stamps: dict[str, int]
    reaches: dict[str, Reach]
    readings: dict[str, Reading]
    """Only of the files that gave something."""

    @classmethod
    def empty(cls, kind: str, window: Window) -> "Snapshot":
        return cls(kind, window, {}, {}, {})


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, source: str) -> Snapshot | None:
        try:
            with self._file(source).open("rb") as stream:
                return _decode(source, _checked(stream))
        except (OSError, ValueError, TypeError, LookupError, RecursionError, StopIteration):
            return None

    def save(self, source: str, snapshot: Snapshot) -> None:
        target = self._file(source)
        draft = target.with_suffix(f".{os.urandom(4).hex()}.tmp")
        try:
            for folder in (self._folder.parent, self._folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
                checksum = 0
                for record in _encode(source, snapshot):
                    line = json.dumps(record, default=_tagged, separators=(",", ":")).encode() + b"\n"
                    checksum = zlib.crc32(line, checksum)
                    stream.write(line)
                stream.write(b"%d" % checksum)
            draft.replace(target)
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def keep_only(self, sources: Collection[str]) -> None:
        kept = {self._file(source).stem for source in sources}
        with suppress(OSError):
            for file in self._folder.glob("source-*"):
                if file.name.partition(".")[0] not in kept:
                    file.unlink(missing_ok=True)

    def _file(self, source: str) -> Path:
        # The file names its source in full, so two sources with one number only cost time.
        return (
            self._folder
            / f"source-{zlib.crc32(os.path.abspath(source).encode(errors='replace')):08x}{_SUFFIX}"
        )


@cache
def _version() -> int:
    """Changes with the readers' code, since a new release may read the same file differently."""
    folders = os.walk(os.path.dirname(__file__))
    modules = (
        os.path.join(folder, name) for folder, _, names in folders for name in names if name.endswith(".py")
    )
    code = [sys.executable] if getattr(sys, "frozen", False) else sorted(modules)
    return hash(tuple((status.st_mtime_ns, status.st_size) for status in map(os.stat, code)))


def _heading(source: str) -> list[object]:
    return [_version(), source, os.path.abspath(source)]


def _encode(source: str, snapshot: Snapshot) -> Iterator[object]:
    yield [_heading(source), snapshot.kind, snapshot.window]
    paths = iter(snapshot.stamps)
    while batch := list(islice(paths, _ROWS_A_LINE)):
        firsts, lasts = zip(*map(snapshot.reaches.__getitem__, batch), strict=True)
        yield ["files", [batch, [snapshot.stamps[path] for path in batch], firsts, lasts]]
    for name in _ITEMS:
        readings = snapshot.readings.items()
        yield from _batches(name, ((path, item) for path, each in readings for item in getattr(each, name)))


def _batches(name: str, rows: Iterator[object]) -> Iterator[object]:
    while batch := list(islice(rows, _ROWS_A_LINE)):
        yield [name, batch]


def _checked(lines: Iterator[bytes]) -> Iterator[Any]:
    """The records. Raises ValueError at the end unless the last line is their checksum."""
    checksum, line = 0, b""
    for line in lines:
        if line.endswith(b"\n"):
            checksum = zlib.crc32(line, checksum)
            yield json.loads(line, object_hook=_untagged)
    if line != b"%d" % checksum:
        raise ValueError("damaged")


def _decode(source: str, records: Iterator[Any]) -> Snapshot | None:
    heading, kind, window = next(records)
    if heading != _heading(source):
        return None
    snapshot = Snapshot.empty(kind, Window(*window))
    for name, rows in records:
        if name == "files":
            paths, stamps, firsts, lasts = rows
            snapshot.stamps.update(zip(paths, stamps, strict=True))
            snapshot.reaches.update(zip(paths, zip(firsts, lasts, strict=True), strict=True))
            continue
        for path, values in rows:
            if path not in snapshot.readings:
                snapshot.readings[path] = Reading()
            item = _ITEMS[name](*[tuple(value) if type(value) is list else value for value in values])
            getattr(snapshot.readings[path], name).append(item)
    return snapshot


def _tagged(when: date) -> dict[str, str]:
    return {"@": when.isoformat()}


def _untagged(tagged: dict[str, str]) -> date:
    return from_iso(tagged["@"])
