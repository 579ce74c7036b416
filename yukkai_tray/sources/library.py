"""Reading sources from disk: each file once, until it changes."""

import os
import sys
from collections.abc import Collection
from datetime import date
from pathlib import Path

from yukkai_tray.errors import YukkaiError
from yukkai_tray.sources import files
from yukkai_tray.sources.cache import Cache, Snapshot
from yukkai_tray.sources.files import CALENDAR_SUFFIXES, UNSETTLED
from yukkai_tray.sources.half_written import doubted
from yukkai_tray.sources.items import Problem, Reading, SourceKind, Window
from yukkai_tray.sources.reach import ALWAYS, NEVER, Reach, around, meet

_NOTHING = Reading()
# How many of a folder's files decide its kind.
_SAMPLE = 200


class Library:
    def __init__(self, cache: Path | None = None, *, watching: bool = False) -> None:
        """A caller that is `watching` reads again soon while anything is `in_doubt`."""
        self.in_doubt: set[str] = set()
        self._watching = watching
        self._cache = Cache(cache) if cache else None
        self._snapshots: dict[str, Snapshot] = {}

    def read(self, path: str, kind: SourceKind, window: Window) -> Reading:
        """A file or a folder. What can't be read comes back as problems."""
        listing = files.list_files(path, _suffixes(kind))
        self.in_doubt.discard(path)
        before = self._snapshots.get(path) or (self._cache.load(path) if self._cache else None)
        if before is None or before.kind != kind:
            before = Snapshot.empty(kind, window)
        snapshot = before
        if before.window != window or before.stamps != listing.stamps or UNSETTLED in before.stamps.values():
            snapshot = _refreshed(before, listing.stamps, path, kind, window)
            if self._keep_doubted(before, snapshot):
                self.in_doubt.add(path)
            if self._cache and snapshot != before:
                self._cache.save(path, snapshot)
        self._snapshots[path] = snapshot
        whole = Reading(problems=sorted(listing.problems))
        for name in sorted(snapshot.readings):
            whole.extend(snapshot.readings[name])
        return whole

    def forget_all_but(self, paths: Collection[str]) -> None:
        self._snapshots = {path: each for path, each in self._snapshots.items() if path in paths}
        self.in_doubt.intersection_update(paths)
        if self._cache:
            self._cache.keep_only(paths)

    def _keep_doubted(self, before: Snapshot, after: Snapshot) -> bool:
        """Put back the last reading of each file that looks half written. Returns whether there was one."""
        doubts = False
        for path, reading in before.readings.items():
            if before.stamps[path] == after.stamps.get(path) != UNSETTLED:
                continue
            new = after.readings.get(path, _NOTHING) if path in after.stamps else None
            if doubted(path, reading, new, watching=self._watching):
                after.stamps[path], after.reaches[path], after.readings[path] = (
                    UNSETTLED,
                    before.reaches[path],
                    reading,
                )
                doubts = True
        return doubts


def guess_kind(path: Path) -> SourceKind:
    """Raises YukkaiError if the file or folder is missing, unreadable or of no known kind."""
    name = str(path)
    try:
        if not os.path.isdir(name):
            return _file_kind(name)
        return _folder_kind(name)
    except YukkaiError as error:
        raise YukkaiError(f"{path}: {error}") from error
    except (OSError, ValueError) as error:
        raise YukkaiError(f"{path}: {files.cause(error)}") from error


def _file_kind(path: str) -> SourceKind:
    is_calendar = path.lower().endswith(CALENDAR_SUFFIXES)
    # Any other file meets its own limit below, once its kind is known.
    with files.opened(path, files.MAX_CALENDAR_BYTES if is_calendar else sys.maxsize) as stream:
        head = stream.read(256).upper().lstrip(b"\xef\xbb\xbf \t\r\n")
    if is_calendar or head.startswith(b"BEGIN:VCAL"):
        return "calendar"
    if path.lower().endswith(".zip"):
        from yukkai_tray.sources.ics.archive import calendars_in

        with files.opened(path, files.MAX_CALENDAR_BYTES) as stream:
            calendars_in(stream)
        return "calendar"
    from yukkai_tray.sources import formats

    known = sorted(formats.TASK_SUFFIXES | formats.NOTE_SUFFIXES)
    if not path.lower().endswith(tuple(known)):
        raise YukkaiError(f"not a kind of file that Yukkai reads ({', '.join(['.ics', '.zip', *known])})")
    return formats.guess_text_kind(_text(path)[0], path)


def _folder_kind(path: str) -> SourceKind:
    """A folder of mixed files is notes, the one kind that leaves none of them out."""
    from yukkai_tray.sources.formats import NOTE_SUFFIXES

    listing = files.list_files(path, _suffixes("notes"), enough=_SAMPLE)
    if not listing.stamps:
        raise YukkaiError(
            listing.problems[0].message if listing.problems else "no calendars, tasks or notes in it"
        )
    names = [os.path.basename(name).lower() for name in listing.stamps]
    others = [name for name in names if not name.endswith(CALENDAR_SUFFIXES)]
    if len(others) < len(names):
        return "calendar" if all(name.startswith("readme.") for name in others) else "notes"
    return "notes" if any(name.endswith(tuple(NOTE_SUFFIXES)) for name in names) else "tasks"


def _suffixes(kind: SourceKind) -> tuple[str, ...]:
    if kind == "calendar":
        return CALENDAR_SUFFIXES
    from yukkai_tray.sources import formats

    return (*CALENDAR_SUFFIXES, *formats.TASK_SUFFIXES, *(formats.NOTE_SUFFIXES if kind == "notes" else ()))


def _refreshed(
    before: Snapshot, stamps: dict[str, int], source: str, kind: SourceKind, window: Window
) -> Snapshot:
    after = Snapshot.empty(kind, window)
    days = () if before.window == window else (around(before.window), around(window))
    for path, stamp in stamps.items():
        unchanged = stamp != UNSETTLED and before.stamps.get(path) == stamp
        if unchanged and not any(meet(before.reaches[path], each) for each in days):
            reading, reach = before.readings.get(path, _NOTHING), before.reaches[path]
        else:
            try:
                reading, reach = _read_file(path, kind, window, in_folder=path != source)
            except OSError as error:
                # A network drive may answer next time, with the file unchanged.
                reading, reach, stamp = _failure(path, files.cause(error)), NEVER, UNSETTLED
            except YukkaiError as error:
                reading, reach = _failure(path, str(error)), NEVER
            except Exception as error:  # A fault in one reader must not silence every source.
                reading, reach = _failure(path, f"can't be read ({error!r})"), ALWAYS
        after.stamps[path], after.reaches[path] = stamp, reach
        if reading != _NOTHING:
            after.readings[path] = reading
    return after


def _failure(path: str, message: str) -> Reading:
    return Reading(problems=[Problem(path, message)])


def _read_file(path: str, kind: SourceKind, window: Window, *, in_folder: bool) -> tuple[Reading, Reach]:
    if kind == "calendar" or path.lower().endswith(CALENDAR_SUFFIXES):
        from yukkai_tray.sources.ics.reader import read_calendar

        with files.opened(path, files.MAX_CALENDAR_BYTES) as stream:
            reading, reach = read_calendar(stream, path, window)
        if kind == "tasks":
            reading.events.clear()
        return reading, reach
    from yukkai_tray.sources.formats import depends_on_window, read_text_file

    text, changed = _text(path)
    reading = read_text_file(text, path, kind, changed, window, in_folder=in_folder)
    return reading, ALWAYS if depends_on_window(text) else NEVER


def _text(path: str) -> tuple[str, date]:
    """A text file and the local day on which it last changed."""
    from yukkai_tray.sources.text import decoded

    with files.opened(path, files.MAX_TEXT_BYTES) as stream:
        return decoded(stream.read()), date.fromtimestamp(os.fstat(stream.fileno()).st_mtime)
