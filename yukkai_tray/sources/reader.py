"""Reading sources from disk: each file once, until it changes."""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from yukkai_tray.domain.items import Reading, Scope, SourceKind, Window
from yukkai_tray.sources.folders import Folders
from yukkai_tray.sources.index import FILE_NAME, Index, readers_version
from yukkai_tray.sources.passes import Pass, cleaner
from yukkai_tray.sources.revisions import drop_superseded

_T = TypeVar("_T")
_FAILURES = (sqlite3.Error, OSError, ValueError, TypeError, LookupError)


class SourceReader:
    """Reads sources through the index."""

    def __init__(self, cache: Path | None = None, *, watching: bool = False) -> None:
        """A caller that is `watching` runs for long, and reads again soon while anything is `in_doubt`."""
        self.in_doubt: set[str] = set()
        self.links: dict[str, list[str]] = {}
        """By source, the files and folders in it that are links to somewhere else."""
        self._cache, self._watching = cache, watching
        self._in_memory: Index | None = None

    def read(self, path: str, kind: SourceKind, window: Window) -> Reading:
        """A file or a folder. What can't be read comes back as problems."""
        return self.read_all([Scope(path, kind)], window)[0]

    def read_all(
        self, sources: Sequence[Scope], window: Window, *, keep: bool = False, packed: bool = False
    ) -> list[Reading]:
        """Without what one of them has revised in another. To `keep` is to fill in for vanished files."""

        def job(index: Index) -> list[Reading]:
            self.in_doubt, self.links = set(), {}
            passes = [Pass(index, scope, window, self._watching) for scope in sources]
            self._refresh([each for each in passes if not each.is_current()], index, window)
            readings = [each.read(keep, packed) for each in passes]
            self.in_doubt = {each.source for each in passes if each.in_doubt}
            self.links = {each.source: each.listing.links for each in passes}
            uids = {it.uid for each in readings for items in (each.events, each.tasks) for it in items}
            drop_superseded(readings, index.revisions([each.shelf for each in passes], uids))
            return readings

        return self._with_index(job)

    def stamp(self, sources: Sequence[Scope]) -> int | None:
        """A number that changes with their files and settings. None while one may be changing unseen."""
        listings = {scope.path: Folders(scope).listing() for scope in sources}
        self.links = {path: listing.links for path, listing in listings.items()}
        digests = [listing.digest() for listing in listings.values()]
        return None if self.in_doubt or None in digests else hash((readers_version(), *digests))

    def keep_only(self, sources: Collection[str], forgotten: set[bytes]) -> None:
        """Erase from the index all other sources, and the sentences with those keys."""

        def job(index: Index) -> None:
            index.keep_only(sources)
            if index.forgotten() != forgotten:
                index.forget(forgotten, cleaner(forgotten))

        self._with_index(job)
        # Release 0.1 kept a file for each source.
        for file in self._cache.glob("source-*") if self._cache else ():
            file.unlink(missing_ok=True)

    def release(self, path: str, kind: SourceKind) -> None:
        """Let go of what was kept of a source's vanished files."""
        self._with_index(lambda index: (shelf := index.source(path, kind)).release(shelf.kept()))

    def _refresh(self, stale: list[Pass], index: Index, window: Window) -> None:
        if stale and self._watching and self._cache and index is not self._in_memory:
            from yukkai_tray.sources import child

            if child.refresh(self._cache, stale, window):
                return
        for each in stale:
            each.refresh()

    def _with_index(self, job: Callable[[Index], _T]) -> _T:
        """A damaged index is made anew. One that can't be written is stood in for by one in memory."""
        for cache in [self._cache] * 2 if self._cache else ():
            try:
                with closing(Index(cache)) as index:
                    return job(index)
            except (sqlite3.OperationalError, OSError):
                break
            except _FAILURES:
                with suppress(OSError):
                    (cache / FILE_NAME).unlink()
        self._in_memory = self._in_memory or Index(None)
        return job(self._in_memory)
