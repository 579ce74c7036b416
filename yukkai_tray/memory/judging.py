"""The model that the user chose, with their corrections, put to work on sentences."""

from collections.abc import Callable
from pathlib import Path

from yukkai_tray.analysis.model.install import default_file
from yukkai_tray.analysis.model.judge import Judge, refit
from yukkai_tray.sources.items import Note
from yukkai_tray.store.database import Store
from yukkai_tray.store.sentences import Judged, key_of

_BATCH = 32


class Judging:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._judge: Judge | None = None
        self._head: Path | None = None

    def identity(self) -> str:
        return Judge(default_file()).identity

    def read(self, notes: list[Note], progress: Callable[[int, int], None]) -> None:
        """The newest first. What is done stays done if this is cut short."""
        notes = sorted(notes, key=lambda note: note.written, reverse=True)
        judge = self._corrected_judge()
        try:
            for done in range(0, len(notes), _BATCH):
                progress(done, len(notes))
                batch = notes[done : done + _BATCH]
                rows = [
                    Judged(key_of(note.text), it.follow_up, it.waiting, it.done, note.written, it.features)
                    for note, it in zip(batch, judge.judge([note.text for note in batch]), strict=True)
                ]
                self._store.sentences.add(rows, judge.identity)
        finally:
            self._store.values.revise()

    def reconsider(self) -> None:
        """Judge the stored follow-ups again in the light of the corrections. No sentence is read twice."""
        judge, sentences = self._corrected_judge(), self._store.sentences
        found = sentences.features(judge.identity, corrected=False)
        for key, verdict in zip(found, judge.rescore(list(found.values())), strict=True):
            if not verdict.follow_up:
                sentences.reject(key)
        self._store.values.revise()

    def close(self) -> None:
        if self._judge:
            self._judge.close()

    def _corrected_judge(self) -> Judge:
        head = None
        if corrections := self._store.sentences.features(self.identity(), corrected=True):
            head = self._store.home / "head.npz"
            refit(None, list(corrections.values()), head)
        if self._judge is None or head != self._head:
            self.close()
            self._judge, self._head = Judge(default_file(), head=head), head
        return self._judge
