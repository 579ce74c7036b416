"""`yukkai agenda`, which needs no database when the files are named."""

from collections.abc import Sequence
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from yukkai_tray.analysis.namesakes import without_rollovers
from yukkai_tray.api.declaration import Help, Json, Lines, command
from yukkai_tray.api.printing import absolute, problem_lines, reported, short_time, span_text
from yukkai_tray.base import paths as places
from yukkai_tray.base import validation
from yukkai_tray.base.clock import SystemClock, When, day_of, instant, iso
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.items import Problem, Reading, Scope, Window
from yukkai_tray.sources.kinds import guess_kind
from yukkai_tray.sources.reader import SourceReader

LONGEST = timedelta(days=3660)


def _agenda(result: Json) -> Lines:
    yield from (f"{span_text(event)}  {event['title']}" for event in result["events"])
    if not result["events"]:
        yield "No events."
    if result["tasks"]:
        yield ""
    for task in sorted(result["tasks"], key=lambda task: task["due"] or task["scheduled"] or "undated"):
        yield f"[ ] {short_time(task['due'] or task['scheduled']):<18}  {task['title']}"
    yield from problem_lines(result)


@command(_agenda)
def agenda(
    paths: Annotated[Sequence[str], Help(metavar="PATH")] = (),
    *,
    start: Annotated[When | str | None, Help("default today", "DATE", "--from")] = None,
    end: Annotated[When | str | None, Help("exclusive; default a week later", "DATE", "--to")] = None,
) -> Json:
    """events and open tasks, from these paths or else from your sources"""
    clock = SystemClock()
    zone = clock.zone()
    first = validation.when("from", start) if start else day_of(clock.now(), zone)
    last = validation.when("to", end) if end else first + timedelta(days=7)
    begin, finish = instant(first, zone), instant(last, zone)
    if not begin < finish <= begin + LONGEST:
        raise YukkaiError(f"--to must come after --from, by at most {LONGEST.days} days. It is exclusive.")
    window = Window(day_of(first, zone), day_of(finish - timedelta(microseconds=1), zone) + timedelta(days=1))
    reader, reading = SourceReader(places.home() / "cache"), Reading()
    sources = _named(paths, reading.problems) if paths else _configured()
    for each in reader.read_all(sources, window, keep=not paths, packed=True):
        reading.extend(each)

    placed = {(instant(it.start, zone), instant(it.end, zone), it.title, it.uid): it for it in reading.events}
    return {
        "events": [
            {"start": iso(event.start, zone), "end": iso(event.end, zone), "title": event.title}
            for (since, until, *_), event in sorted(placed.items())
            if since < finish and (until > begin or since >= begin)
        ],
        "tasks": [
            {
                "title": task.title,
                "due": task.due and iso(task.due, zone),
                "scheduled": task.scheduled and iso(task.scheduled, zone),
            }
            for task in without_rollovers(reading.tasks)
            if not task.done
        ],
        "problems": reported(reading.problems),
        "skipped": reported(reading.skipped),
    }


def _named(paths: Sequence[str], problems: list[Problem]) -> list[Scope]:
    sources = []
    for path in absolute(paths):
        try:
            kind = guess_kind(Path(path))
        except YukkaiError as error:
            problems.append(Problem(path, str(error).removeprefix(f"{path}: ")))
        else:
            sources.append(Scope(path, kind))
    return sources


def _configured() -> list[Scope]:
    from yukkai_tray.store.database import Store

    store = Store(places.home())
    with closing(store), store.guarded():
        return [source.scope for source in store.sources.all()]
