"""Keeps memory in step with the sources, and has the model read each new sentence once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, tzinfo
from functools import lru_cache
from typing import NamedTuple

from yukkai_tray.analysis.notes.titles import Titles
from yukkai_tray.analysis.recall import REACH, Recall, Remembered, nothing
from yukkai_tray.base.clock import day_of
from yukkai_tray.base.digests import key_of
from yukkai_tray.domain.items import Note, PackedNotes, Reading
from yukkai_tray.domain.memory import Found
from yukkai_tray.domain.sources import Source
from yukkai_tray.domain.subjects import Quote, quote_of
from yukkai_tray.memory.judging import key_in_context, own_names
from yukkai_tray.memory.sifting import sift
from yukkai_tray.sources.index import unpacked
from yukkai_tray.sources.sentences import split_sentences
from yukkai_tray.store.database import Store
from yukkai_tray.store.sentences import Judged

_DESCRIPTION_CHARACTERS = 1500
_SHORTEST_SENTENCE = 4
_BATCH = 1000


class _Gleaned(NamedTuple):
    """What is worth keeping of all the notes."""

    finds: list[Found]
    reports: set[Note]
    unjudged: list[Note]
    recent: list[Note]
    titles: Titles
    commands: set[str]


class MemoryIndexer:
    """Copies the sources' sentences into memory, and looks up the model's verdicts on them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._gleaned: tuple[int, _Gleaned] | None = None
        self._last: tuple[int | None, Remembered] | None = None

    def remember(
        self, readings: Mapping[Source, Reading], model: Callable[[], str], today: date, zone: tzinfo
    ) -> Remembered:
        """Costs next to nothing while no sentence has changed. It keeps only finds and recent sentences."""
        store = self._store
        if not store.values.settings().memory:
            if self._last is None or self._last[0] is not None:
                # A cycle that was under way when memory was switched off may have filled it again.
                store.memories.clear_copies()
            self._gleaned, self._last = None, (None, nothing(today))
            return nothing(today)
        packed = [file for reading in readings.values() for file in reading.packed]
        loose = [note for reading in readings.values() for note in reading.notes]
        loose += [Note(told.text, "", 0, day_of(told.at, zone), True) for told in store.memories.told()]
        identity = model() if packed or loose else ""
        state = hash((*map(tuple, packed), tuple(loose), identity, today, store.values.revision.get()))
        if self._gleaned is None or self._gleaned[0] != state:
            self._gleaned = state, self._glean(_in_batches(packed, loose), identity, today)
        described = {
            (it.title, it.description, it.path): it.start for r in readings.values() for it in r.events
        }
        state = hash((state, tuple(described.items())))
        if self._last is None or self._last[0] != state:
            forgotten, roots = store.memories.forgotten(), tuple(source.path for source in readings)
            quotes = [
                Quote(text, min(today, day_of(start, zone)), title, path)
                for (title, description, path), start in described.items()
                for text in _sentences(description)
                if not forgotten or key_of(text) not in forgotten
            ]
            store.memories.mirror_events(quotes, today, lambda path: path.startswith(roots))
            recent = dict.fromkeys((*quotes, *store.memories.events_since(today - REACH)))
            kept = self._gleaned[1]
            recall = Recall(kept.recent, recent, kept.titles, kept.finds, today)
            self._last = state, Remembered(recall, kept.finds, kept.unjudged, kept.reports, kept.commands)
        return self._last[1]

    def _glean(self, batches: Iterable[list[Note]], identity: str, today: date) -> _Gleaned:
        """A few files at a time, since Python gives little of its peak memory back."""
        store, titles = self._store, Titles()
        forgotten, asked = store.memories.forgotten(), store.sentences.asked()
        # Without a model nothing will read the new ones. Only those that an alert rests on are worth holding.
        alerted = {
            it.subjects[0].title for it in store.alerts.open() if it.kind == "follow_up" and it.subjects
        }
        paths, commands, recent, unjudged = set[str](), set[str](), list[Note](), dict[bytes, Note]()

        def with_verdicts(notes: list[Note]) -> Iterator[tuple[Note, Judged | None]]:
            notes = [note for note in notes if key_of(note.text) not in forgotten] if forgotten else notes
            store.memories.mirror_notes([quote_of(note) for note in notes if note.path])
            paths.update(note.path for note in notes)
            titles.add(notes)
            commands.update(note.text for note in notes if not note.path and _is_command(note.text))
            recent.extend(it for it in notes if it.written >= today - REACH and it.text not in commands)
            keys = [key_in_context(note) for note in notes]
            first_seen = store.sentences.judged_by(identity, keys)
            for note, key in zip(notes, keys, strict=True):
                verdict = asked.get(key)
                if key not in first_seen and (identity or note.text in alerted):
                    unjudged.setdefault(key, note)
                if not note.dated and (
                    day := verdict.written.isoformat() if verdict else first_seen.get(key)
                ):
                    note = note._replace(written=date.fromisoformat(day))
                yield note, verdict

        judged = (each for notes in batches for each in with_verdicts(notes))
        finds, reports = sift(judged, store.sentences.answers(), own_names(store), titles)
        store.memories.keep_notes_of(paths)
        return _Gleaned(
            finds, reports if identity else set(), list(unjudged.values()), recent, titles, commands
        )


def _in_batches(packed: Iterable[list[PackedNotes]], loose: list[Note]) -> Iterator[list[Note]]:
    """Each file's sentences stay together."""
    batch: list[Note] = []
    for file in packed:
        batch += unpacked(file)
        if len(batch) >= _BATCH:
            yield batch
            batch = []
    yield batch + loose


def _sentences(description: str) -> Iterator[str]:
    """Without the lines that invitations add: addresses, markup, dial-in numbers."""
    for line in description[:_DESCRIPTION_CHARACTERS].splitlines():
        if not any(mark in line for mark in ("://", "<", "+1", "#,", "PIN", "Meeting ID", "Passcode")):
            yield from (text for _, text in split_sentences(line) if len(text.split()) >= _SHORTEST_SENTENCE)


@lru_cache(maxsize=4096)
def _is_command(text: str) -> bool:
    """Release 0.1 stored whatever was typed."""
    from yukkai_tray.talk.understanding import is_command

    return is_command(text)
