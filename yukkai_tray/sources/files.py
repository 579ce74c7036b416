"""Finding a source's files, telling whether they changed, and opening them without ever blocking."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from itertools import islice
from typing import IO, NamedTuple
from zlib import crc32

from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.items import CALENDAR_SUFFIXES, Problem

MAX_CALENDAR_BYTES = 256 << 20
MAX_TEXT_BYTES = 16 << 20
MAX_DEPTH = 32
MAX_ENTRIES = 250_000

UNSETTLED = 0
"""The stamp of a file that must be read again next time."""

# File times move in ticks, so a second save within one would look like no change.
_TICK_NS, _COARSE_TICK_NS = 20_000_000, 2_000_000_000
_LOGSEQ_COPIES = tuple(os.sep.join(("", "logseq", name)) for name in ("bak", "version-files"))
_BATCH = 256
_NOT_A_FILE = "not an ordinary file or folder"

Rules = Callable[[str], tuple[Callable[[str], bool] | None, int]]
"""For a folder: the test for what is left out of it, and a number for all that its files are read by.

The test is given a folder's path with a separator at its end.
"""


class Listing(NamedTuple):
    """The files of one source, and the parts of it that could not be listed."""

    stamps: dict[str, int]
    """By path, a number that changes when the file does."""
    problems: list[Problem]
    links: list[str]

    def digest(self) -> int | None:
        """A number that changes with any of the files. None while one may be changing unseen."""
        stamps = tuple(self.stamps.values())
        if UNSETTLED in stamps:
            return None
        return hash((crc32(os.fsencode(f"{self.problems}{''.join(self.stamps)}")), stamps))


def is_clutter(name: str) -> bool:
    """Hidden, or an editor's lock or backup."""
    return name[0] == "." or name[-1] == "~" or name[:2] == "~$"


def is_calendar(name: str) -> bool:
    return name.lower().endswith(CALENDAR_SUFFIXES)


def cause(error: Exception) -> str:
    if isinstance(error, YukkaiError):
        return str(error)
    if isinstance(error, FileNotFoundError):
        return "no such file or folder"
    return (getattr(error, "strerror", None) or str(error)).lower()


@contextmanager
def named_in_errors(path: str) -> Iterator[None]:
    try:
        yield
    except (YukkaiError, OSError, ValueError) as error:
        raise YukkaiError(f"{path}: {cause(error)}") from error


def too_large(limit: int) -> YukkaiError:
    return YukkaiError(f"larger than the limit of {limit >> 20} MB: split it, or leave out old years")


def opened(path: str, limit: int = MAX_CALENDAR_BYTES) -> IO[bytes]:
    # The file may have become a FIFO since it was listed, and opening one waits for a writer.
    stream = FileIO(path, opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0)))
    status = os.fstat(stream.fileno())
    if stat.S_ISREG(status.st_mode) and status.st_size <= limit:
        return stream
    stream.close()
    raise too_large(limit) if stat.S_ISREG(status.st_mode) else YukkaiError(_NOT_A_FILE)


def contents(path: str, limit: int = MAX_CALENDAR_BYTES) -> bytes:
    with opened(path, limit) as stream:
        return stream.read()


def list_files(
    path: str, suffixes: tuple[str, ...], enough: int = MAX_ENTRIES + 1, rules: Rules = lambda _: (None, 0)
) -> Listing:
    """The file at `path`, whatever its name, or the files under it that have one of `suffixes`.

    It stops soon after it has `enough` of them, the least deep first.
    """
    listing, now = Listing({}, [], []), time.time_ns()
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            _walk(path, status, suffixes, listing, now, enough, rules)
        elif stat.S_ISREG(status.st_mode):
            listing.stamps[path] = _stamp(status, now, rules(os.path.dirname(path))[1])
        else:
            listing.problems.append(Problem(path, _NOT_A_FILE))
    except (YukkaiError, OSError, ValueError) as error:
        listing.stamps.clear()
        listing.problems.append(Problem(path, cause(error)))
    return listing


def _stamp(status: os.stat_result, now: int, settings: int) -> int:
    changed = status.st_ctime_ns
    age = now - changed
    if abs(age) < _COARSE_TICK_NS and (age < _TICK_NS or not changed % 10_000_000):
        return UNSETTLED
    return hash((status.st_mtime_ns, changed, status.st_size, settings))


def _walk(
    root: str,
    status: os.stat_result,
    suffixes: tuple[str, ...],
    listing: Listing,
    now: int,
    enough: int,
    rules: Rules,
) -> None:
    seen = {(status.st_dev, status.st_ino)}
    queue, room = [(root, 0)], MAX_ENTRIES
    for folder, depth in queue:
        if depth > MAX_DEPTH:
            listing.problems.append(Problem(folder, f"more than {MAX_DEPTH} folders deep"))
            continue
        try:
            with _entries(folder) as entries:
                while batch := list(islice(entries, _BATCH)):
                    if (room := room - len(batch)) < 0:
                        raise YukkaiError(f"more than {MAX_ENTRIES:,} files: add a smaller folder")
                    for path, identity in _sort_out(folder, batch, suffixes, listing, now, rules):
                        if identity not in seen or not identity[1]:
                            seen.add(identity)
                            queue.append((path, depth + 1))
                    if len(listing.stamps) >= enough:
                        return
        except OSError as error:
            listing.problems.append(Problem(folder, cause(error)))


def _sort_out(
    folder: str,
    entries: list[os.DirEntry[str]],
    suffixes: tuple[str, ...],
    listing: Listing,
    now: int,
    rules: Rules,
) -> Iterator[tuple[str, tuple[int, int]]]:
    """Stamps the wanted files, and yields the folders with their device and inode."""
    prefix, stamps = os.path.join(folder, ""), listing.stamps
    leaves_out, settings = rules(folder)
    # One look at all the names usually spares a look at each, which counts in a large vdir.
    names = "/".join(["", *(entry.name for entry in entries)])
    if "/." in names or "~" in names:
        entries = [entry for entry in entries if not is_clutter(entry.name)]
    for entry in entries:
        name = entry.name
        wanted = name.endswith(suffixes) or name.lower().endswith(suffixes)
        try:
            if leaves_out and leaves_out(prefix + name + os.sep * entry.is_dir()):
                continue
            if entry.is_symlink() and (wanted or entry.is_dir()):
                listing.links.append(prefix + name)
            if wanted and entry.is_file():
                stamps[prefix + name] = _stamp(entry.stat(), now, settings)
            elif wanted or entry.is_dir():
                # Not the entry's own status: on Windows that has no inode.
                status = os.stat(prefix + name)
                if stat.S_ISDIR(status.st_mode) and not (prefix + name).endswith(_LOGSEQ_COPIES):
                    yield prefix + name, (status.st_dev, status.st_ino)
        except OSError as error:
            # A file that a sync tool has just removed is gone, not unreadable.
            gone = isinstance(error, FileNotFoundError) and not entry.is_symlink()
            if not gone and (wanted or not entry.is_symlink()):
                listing.problems.append(Problem(prefix + name, cause(error)))


@contextmanager
def _entries(folder: str) -> Iterator[Iterator[os.DirEntry[str]]]:
    """Through a descriptor where possible, which spares a walk down the whole path for each file."""
    with ExitStack() as stack:
        target: str | int = folder
        if os.scandir in os.supports_fd:
            target = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0))
            stack.callback(os.close, target)
        yield stack.enter_context(os.scandir(target))
