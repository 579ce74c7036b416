"""Bringing one source's part of the index up to date, and reading the source from it."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from yukkai_tray.domain.items import Event, Parsed, Problem, Reading, Scope, Window
from yukkai_tray.sources import files
from yukkai_tray.sources.files import UNSETTLED, Listing
from yukkai_tray.sources.folders import Folders
from yukkai_tray.sources.horizon import NEVER
from yukkai_tray.sources.index import Index, SourceIndex, Update
from yukkai_tray.sources.kinds import suffixes_of
from yukkai_tray.sources.parsing import failure, is_calendar, parse_file, parse_upcoming
from yukkai_tray.sources.vanished import EMPTY, emptied_by_mistake, explain

_FILES_AT_ONCE = 1000


class Pass:
    """One reading of one source, which first brings its part of the index up to date."""

    def __init__(
        self, index: Index, scope: Scope, window: Window, watching: bool, listing: Listing | None = None
    ) -> None:
        self.scope, self.source, self.in_doubt = scope, scope.path, False
        self.shelf: SourceIndex = index.source(scope.path, scope.kind)
        self._folders = Folders(scope)
        self.listing = listing or self._folders.listing()
        self._kind, self._window, self._watching = scope.kind, window, watching
        self._since = min(window.start, date.today())
        self._clean = cleaner(index.forgotten())

    def is_current(self) -> bool:
        """Whether the index has all that `read` needs."""
        return self._has_the_files() and not self.shelf.lacking(self._window)

    def refresh(self) -> None:
        if not self._has_the_files():
            self._update(self.shelf.stamps())
        if lacking := self.shelf.lacking(self._window):
            self.shelf.store_window(
                {path: self._for_window(path, part) for path, part in lacking}, self._window
            )

    def read(self, keep: bool, packed: bool) -> Reading:
        whole, readings = (
            Reading(problems=sorted(self.listing.problems)),
            self.shelf.readings(self._window, packed=packed),
        )
        for reading in readings.values():
            whole.extend(reading)
        self._fill_in(whole, readings, keep)
        whole.events = [it if it.calendar else self._with_calendar(it) for it in whole.events]
        return whole

    def _has_the_files(self) -> bool:
        if (digest := self.listing.digest()) is None:
            return False
        if not self.shelf.matches(digest):
            if self.shelf.stamps() != self.listing.stamps:
                return False
            self.shelf.note_match(digest)
        return True

    def _with_calendar(self, event: Event) -> Event:
        name = self._folders.calendar_name(event.path.rpartition(os.sep)[0])
        return event._replace(calendar=name) if name else event

    def _update(self, before: dict[str, int]) -> None:
        stamps = self.listing.stamps
        changed = {path for path, stamp in stamps.items() if stamp == UNSETTLED or before.get(path) != stamp}
        # Otherwise a copy stays one, however its original goes on changing.
        changed.update(
            path
            for path, it in self.shelf.originals().items()
            if path in stamps and (it in before) != (it in stamps)
        )
        # A few files at a time, since Python gives little of its peak memory back.
        paths = sorted(changed)
        for start in range(0, len(paths), _FILES_AT_ONCE):
            updates = [self._parse(path) for path in paths[start : start + _FILES_AT_ONCE]]
            updates = [
                it for it in updates if not (it.path in before and self._doubted(it.path, it.parsed.reading))
            ]
            updates = [self._unless_emptied(it) if it.path in before else it for it in updates]
            self.shelf.store(updates, (), self._window)
        gone = [
            it
            for it in before.keys() - stamps.keys()
            if self._folders.leaves_out(it) or not self._doubted(it, None)
        ]
        self.shelf.store((), gone, self._window)

    def _parse(self, path: str) -> Update:
        from yukkai_tray.sources.copies import original_of

        stamp, (original, mark) = self.listing.stamps[path], original_of(path) or (None, "")
        try:
            parsed = self._contents(path)
            if original in self.listing.stamps and self._is_copy(path, parsed.reading, original, mark):
                parsed = Parsed(Reading(skipped=[Problem(path, f"a copy of {Path(original).name}")]), NEVER)
        except OSError as error:
            # A network drive may answer next time, with the file unchanged.
            parsed, stamp = failure(path, files.cause(error)), UNSETTLED
        return Update(path, stamp, parsed, self._since, original)

    def _contents(self, path: str) -> Parsed:
        vault, in_folder = self._folders.vault(os.path.dirname(path)), path != self.source
        return self._clean(
            parse_file(path, self._kind, self._window, self._since, vault, in_folder=in_folder)
        )

    def _is_copy(self, path: str, reading: Reading, original: str, mark: str) -> bool:
        from yukkai_tray.sources import copies

        if mark == "conflict":
            return True
        if is_calendar(path, self._kind):
            return not reading.broken and copies.repeats_calendar(path, original)
        return copies.repeats_text(reading, self._contents(original).reading, path, mark)

    def _for_window(self, path: str, upcoming: bytes | None) -> Reading:
        if upcoming is None:
            return self._parse(path).parsed.reading
        return parse_upcoming(upcoming, path, self._kind, self._window)

    def _last(self, path: str) -> Reading:
        return self.shelf.readings(self._window, only=path).get(path) or Reading()

    def _doubted(self, path: str, now: Reading | None) -> bool:
        """A file that looks half written is left as it was in the index, to be read again next time."""
        from yukkai_tray.sources.half_written import doubted

        doubt = doubted(path, partial(self._last, path), now, watching=self._watching)
        self.in_doubt |= doubt
        return doubt

    def _unless_emptied(self, update: Update) -> Update:
        path, new = update.path, update.parsed.reading
        if not (new.events or new.tasks or new.notes):
            before = (
                self.shelf.kept()[path][0]
                if (last := self._last(path)).broken and path in self.shelf.kept()
                else last
            )
            with suppress(OSError):
                if emptied_by_mistake(path, before, alone=path == self.source):
                    # It counts as broken, so that what it held is kept. Only `_fill_in` says so.
                    return update._replace(parsed=failure(path, EMPTY))
        return update

    def _fill_in(self, whole: Reading, readings: dict[str, Reading], keep: bool) -> None:
        kept, stamps = self.shelf.kept(), self.listing.stamps
        gone = [path for path in kept.keys() - stamps.keys() if not self._folders.leaves_out(path)]
        causes = explain(gone, self.source, self.listing)
        if any(problem.message == EMPTY for problem in causes.values()):
            # Files that were moved to an excluded folder have not vanished.
            causes = explain(gone, self.source, files.list_files(self.source, suffixes_of(self._kind)))
        causes |= {path: it.problems[-1] for path, it in readings.items() if it.broken and path in kept}
        if kept.keys() - causes.keys():
            self.shelf.release(kept.keys() - causes.keys())
        whole.problems = [problem for problem in whole.problems if problem.message != EMPTY]
        if not keep:
            blank = {
                it.path for it in causes.values() if it.message == EMPTY and is_calendar(it.path, self._kind)
            }
            whole.problems += [Problem(path, "it is empty now") for path in sorted(blank)]
            return
        emptied = sorted({problem for problem in causes.values() if problem.message == EMPTY})
        whole.problems, whole.emptied = emptied + whole.problems, bool(emptied)
        for path in sorted(causes):
            (old, upcoming), new = kept[path], readings.get(path) or Reading()
            if upcoming:
                old = parse_upcoming(upcoming, path, self._kind, self._window)
            still_read = {item.uid for items in (new.events, new.tasks) for item in items}
            events = [event for event in old.events if event.uid not in still_read]
            missing = Reading(
                events,
                [it for it in old.tasks if it.uid not in still_read],
                () if new.notes or new.packed else old.notes,
            )
            whole.extend(missing)
            whole.kept += missing.size


def cleaner(forgotten: set[bytes]) -> Callable[[Parsed], Parsed]:
    if not forgotten:
        return lambda parsed: parsed
    from yukkai_tray.sources.forgetting import without

    return partial(without, forgotten)
