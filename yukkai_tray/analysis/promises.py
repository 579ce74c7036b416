"""The finds that are still open, each once and under an identity that lasts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from yukkai_tray.analysis.notes import closing
from yukkai_tray.analysis.words import Gist, gist, same_matter
from yukkai_tray.base.digests import key_of
from yukkai_tray.domain.items import Task
from yukkai_tray.domain.memory import Found

_NEW_AFTER = timedelta(days=14)
_CHASES = re.compile(r"\W*(?:ask|chase|remind|nudge|ping|follow.?up|f/u)\b", re.IGNORECASE)
_MOST_COMPARED = 300
"""For each word, the newest this many tasks. It keeps the work in step with the notes."""


class Promise(NamedTuple):
    """Something that the user owes or waits for."""

    uid: str
    found: Found

    @property
    def item(self) -> str:
        return f"note {self.uid}"


def promises_in(finds: Sequence[Found]) -> list[Promise]:
    """Oldest first. A sentence that is copied from one daily note to the next counts from its first day."""
    chosen: dict[str, Found] = {}
    for uid, found in _by_telling(finds):
        if not found.closed_by and (uid not in chosen or found.sure > chosen[uid].sure):
            chosen[uid] = found
    return [Promise(*pair) for pair in chosen.items()]


def with_tasks(finds: Sequence[Found], tasks: Iterable[tuple[Task, date | None]]) -> list[Found]:
    """Notes which of them a task covers or has closed. Each task comes with the day that it was finished."""
    if not finds:
        return []
    since = min(found.note.written for found in finds)
    # A task that was finished nobody knows when says nothing about a promise made since.
    days = ((day if task.done else date.max, task.title) for task, day in tasks)
    dated = sorted((day, title) for day, title in days if day and day >= since)
    by_word: dict[str, list[tuple[date, str, Gist]]] = defaultdict(list)
    for day, title in dated:
        for word in (meaning := gist(title)).things:
            by_word[word].append((day, title, meaning))
    finishing = _finishing(finds, [(day, title) for day, title in dated if day != date.max])
    result = []
    for found in finds:
        meaning = gist(found.note.text)
        near = (task for word in meaning.things for task in by_word.get(word, [])[-_MOST_COMPARED:])
        same = [
            (day, title)
            for day, title, other in near
            if same_matter(meaning, other, any_deed=day == date.max)
        ]
        # A wait often begins with a task of that day, and outlasts those that chase it.
        first = found.note.written + timedelta(days=found.waiting)
        fitting = [
            (day, title)
            for day, title in (*same, *finishing[found])
            if day >= first and not (found.waiting and day != date.max and _CHASES.match(title))
        ]
        day, title = min(fitting, default=(date.max, ""))
        if found.closed_by or not title:
            result.append(found)
        else:
            result.append(found._replace(task=title) if day == date.max else found._replace(closed_by=title))
    return result


def _finishing(finds: Sequence[Found], tasks: list[tuple[date, str]]) -> dict[Found, list[tuple[date, str]]]:
    result: dict[Found, list[tuple[date, str]]] = defaultdict(list)
    if tasks:
        said = {
            closing.said(it.note.text, (it.note.written, it.note.path, it.note.line), waiting=it.waiting): it
            for it in finds
            if not it.closed_by
        }
        reports = [closing.said(title, (day, "\0", 0), ticked=True) for day, title in tasks]
        for follow_up, report, _ in closing.matches(list(said), reports):
            result[said[follow_up]].append((report.place[0], report.text))
    return result


def _by_telling(finds: Sequence[Found]) -> Iterator[tuple[str, Found]]:
    """A sentence that is written again after a long gap is a new promise."""
    last: dict[str, tuple[date, str]] = {}
    for found in sorted(finds, key=lambda found: found.note.written):
        note = found.note
        key = key_of(" ".join(note.text.casefold().split()).rstrip(".!")).hex()
        day, uid = last.get(key, (note.written, key))
        if note.dated and note.written - day > _NEW_AFTER:
            uid = f"{key} {note.written}"
        last[key] = note.written, uid
        yield uid, found
