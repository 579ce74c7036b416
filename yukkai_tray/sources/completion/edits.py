"""Finding the task, and accepting only an edit after which the reader sees just that task done."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from yukkai_tray.clock import When
from yukkai_tray.errors import YukkaiError
from yukkai_tray.sources.items import Task


class Edit(NamedTuple):
    before: str
    after: str
    result: bytes


class Editor(Protocol):
    def tasks(self, data: bytes) -> list[Task]:
        """What the format's reader finds."""

    def edits(self, data: bytes, task: Task) -> Iterator[Edit]:
        """The edits that might complete the task."""


def completing(editor: Editor, data: bytes, uid: str, deadline: When | None) -> Edit:
    tasks = editor.tasks(data)
    place = _find(tasks, uid, deadline)
    for edit in editor.edits(data, tasks[place]):
        if _only_completes(tasks, editor.tasks(edit.result), place):
            return edit
    raise YukkaiError("the task is written in a way that can't be changed safely: mark it done in the file")


def _find(tasks: list[Task], uid: str, deadline: When | None) -> int:
    places = [
        place
        for place, task in enumerate(tasks)
        if task.uid == uid and _comparable(task.due or task.scheduled) == _comparable(deadline)
    ]
    if not places:
        raise YukkaiError("the task is no longer there, or its words or date have changed")
    place = next((place for place in places if not tasks[place].done), None)
    if place is None:
        raise YukkaiError("the task is already done")
    if tasks[place].recurring:
        raise YukkaiError("the task is recurring: mark it done in its own app, which sets the next date")
    return place


def _comparable(when: When | None) -> When | None:
    # In the hour that a clock change repeats, times of different zones never compare equal.
    return when.astimezone(UTC) if isinstance(when, datetime) and when.tzinfo else when


def _only_completes(before: list[Task], after: list[Task], place: int) -> bool:
    if len(after) != len(before):
        return False
    new = after[place]
    expected = before[place]._replace(done=True, done_on=new.done_on, started=new.started)
    return after == [*before[:place], expected, *before[place + 1 :]]
