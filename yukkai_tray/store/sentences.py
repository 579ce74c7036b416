"""The model's verdicts, so that no sentence is read twice, and the user's answers to them.

A sentence is kept as its hash alone.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from yukkai_tray.store.table import Database, Table


class Judged(NamedTuple):
    """The verdict on one sentence in one context."""

    key: bytes
    sentence: bytes
    """The key of its words alone."""
    written: date
    """Its date when first seen, which later edits to an undated file must not move."""
    lead: float = -1
    """-1 if it can't be a follow-up."""
    waiting: bool = False
    done: bool | None = None
    """None if the model was not asked."""
    features: bytes | None = None
    """Kept for finds only, so that they can be scored again after an answer."""


class Sentences:
    """The tables of verdicts and of answers."""

    def __init__(self, database: Database) -> None:
        self._table = Table(database, "verdict", Judged)
        self._c = self._table.c
        self._answers = Table(database, "answer", bool, columns=["yes"])

    def judged_by(self, model: str, keys: Iterable[bytes]) -> dict[bytes, str]:
        """Those of them that it has read, each with its `written` as stored."""
        batches = self._table.among("key", keys)
        rows = (row for batch in batches for row in self._table.values(["key", "written", "model"], batch))
        return {key: written for key, written, reader in rows if reader == model}

    def asked(self) -> dict[bytes, Judged]:
        """Whichever model read them, so that the finds stay while another reads them again."""
        return {it.key: it for it in self._table.load(self._c.done.is_null(False), leave_out="features")}

    def add(self, verdicts: Iterable[Judged], model: str) -> None:
        """A sentence that is read again keeps its first date."""
        new, first = list(verdicts), dict[bytes, str]()
        for batch in self._table.among("sentence", {it.sentence for it in new}):
            first |= dict(self._table.values(["sentence", "written"], batch))
        rows = (it._asdict() | {"model": model, "written": first.get(it.sentence, it.written)} for it in new)
        self._table.add(rows, replace=True)

    def features(self, model: str) -> dict[bytes, bytes]:
        where = self._c.model == model, self._c.features.is_null(False)
        return dict(self._table.values(["key", "features"], *where))

    def rescore(self, leads: Mapping[bytes, float]) -> None:
        for key, lead in leads.items():
            self._table.change((self._c.key == key) & (self._c.lead != lead), lead=lead)

    def answer(self, sentence: bytes, *, yes: bool) -> None:
        self._answers.add([{"sentence": sentence.hex(), "yes": yes}], replace=True)

    def answers(self) -> dict[bytes, bool]:
        """Whether each sentence is a follow-up. Oldest first."""
        rows = sorted(self._answers.values(["rowid", "sentence", "yes"]))
        return {bytes.fromhex(sentence): bool(yes) for _, sentence, yes in rows}

    def lessons(self, model: str) -> list[tuple[bytes, bool]]:
        """The features of the answered sentences that this model found, each with its answer."""
        answers, features = self.answers(), dict[bytes, bytes]()
        for batch in self._table.among("sentence", answers):
            where = batch, self._c.model == model, self._c.features.is_null(False)
            features |= dict(self._table.values(["sentence", "features"], *where))
        return [(features[sentence], yes) for sentence, yes in answers.items() if sentence in features]

    def forget(self, sentence: bytes) -> None:
        self._table.delete(self._c.sentence == sentence)
        self._answers.delete(self._answers.c.sentence == sentence.hex())
