"""A calendar file, or a zip of them, as events, tasks and problems."""

import re
from collections import deque
from collections.abc import Iterator
from hashlib import sha256
from typing import IO

from yukkai_tray.errors import YukkaiError
from yukkai_tray.sources.ics.blocks import MAX_COMPONENT_BYTES, split
from yukkai_tray.sources.ics.entries import NO_TITLE, Entry
from yukkai_tray.sources.ics.events import events
from yukkai_tray.sources.ics.rules import Allowance
from yukkai_tray.sources.ics.series import arrange
from yukkai_tray.sources.ics.skim import skim
from yukkai_tray.sources.ics.todos import task
from yukkai_tray.sources.ics.zones import Zones
from yukkai_tray.sources.items import Problem, Reading, Window
from yukkai_tray.sources.reach import ALWAYS, NEVER, Reach, around, join, meet

_IDENTIFYING = re.compile(rb"\n(?:SUMMARY|DTSTART|DUE)[;:][^\n]*", re.IGNORECASE)


def read_calendar(
    stream: IO[bytes], path: str, window: Window, *, skip: bool = True
) -> tuple[Reading, Reach]:
    """What the file holds for `window`, and the days on which its events could matter.

    Without `skip`, every event is parsed: slower, and the same reading. Raises YukkaiError for a
    file that is no calendar.
    """
    zipped = path.lower().endswith(".zip")
    return (_read_zip if zipped else _read_text)(stream, path, window, skip)


def _read_zip(stream: IO[bytes], path: str, window: Window, skip: bool) -> tuple[Reading, Reach]:
    from yukkai_tray.sources.ics.archive import DAMAGE, calendars_in

    archive, members = calendars_in(stream)
    whole, reach = Reading(), NEVER
    for member in members:
        try:
            with archive.open(member) as inner:
                reading, days = _read_text(inner, path, window, skip)
        except (YukkaiError, *DAMAGE) as error:
            reading, days = Reading(problems=[Problem(path, str(error))]), NEVER
        reading.problems = [
            each._replace(message=f"{member.filename}: {each.message}") for each in reading.problems
        ]
        whole.extend(reading)
        reach = join(reach, days)
    return whole, reach


def _read_text(stream: IO[bytes], path: str, window: Window, skip: bool) -> tuple[Reading, Reach]:
    blocks, headers, whole = split(stream)
    zones = [Zones(header) for header in headers]
    wanted_days, reach = around(window), NEVER
    uids: list[bytes] = []
    wanted: set[bytes] = set()
    for kind, body, calendar in blocks:
        uid, days = skim(body, zones[calendar])
        if len(body) > MAX_COMPONENT_BYTES:
            days = ALWAYS
        uid = uid or sha256(b"".join(sorted(_IDENTIFYING.findall(body)))).hexdigest()[:32].encode()
        uids.append(uid)
        if kind == b"VEVENT":
            reach = join(reach, days)
        if kind == b"VTODO" or not skip or meet(days, wanted_days):
            wanted.add(uid)
    # An entry far from the window still counts if it moves or supersedes one inside it.
    groups: dict[tuple[bytes, bool], deque[tuple[bytes, Zones]]] = {}
    # Emptied one by one, since freeing them all in one go would hold up other threads.
    while blocks:
        uid, (kind, body, calendar) = uids.pop(), blocks.pop()
        if uid in wanted:
            groups.setdefault((uid, kind == b"VTODO"), deque()).appendleft((body, zones[calendar]))

    reading, allowance = Reading(), Allowance()
    for (uid, is_task), group in reversed(groups.items()):
        entries = (Entry(body, own_zones, is_task=is_task) for body, own_zones in group)
        reading.extend(_read_item(uid.decode(errors="replace"), entries, allowance, path, window))
    if not whole:
        reading.problems.append(Problem(path, "the file is cut short (no END:VCALENDAR): export it again"))
    return reading, reach


def _read_item(uid: str, unread: Iterator[Entry], allowance: Allowance, path: str, window: Window) -> Reading:
    """All that shares one UID."""
    reading = Reading()
    entries: list[Entry] = []
    faults: list[str] = []
    try:
        entries = list(unread)
        is_task = entries[0].is_task
        if is_task and not entries[0].lines.text("UID"):
            uid = entries[0].title.strip() or uid
        every = list(arrange([entry for entry in entries if is_task or entry.start], allowance))
        for series in every:
            # Different items under one UID must not pass for copies of each other.
            own = uid if len(every) == 1 else f"{uid}/{series.entries[0].title}"
            if not is_task:
                reading.events += events(series, own, path, window)
            elif found := task(series, own, path):
                reading.tasks.append(found)
    except Exception as error:  # The libraries raise many kinds, and no item may cost another.
        faults.append(f"it can't be read ({error})")
    if any("\ufffd" in each.title for items in (reading.events, reading.tasks) for each in items):
        faults.append("some of its letters are not UTF-8: save the file as UTF-8")
    faults = [fault for entry in entries if not entry.cancelled for fault in entry.faults] + faults
    if faults:
        title = " ".join(next((entry.title for entry in entries if entry.title), NO_TITLE)[:80].split())
        causes = "; ".join(list(dict.fromkeys(faults))[:3])
        reading.problems.append(Problem(path, f"“{title}”: {causes}", uid))
    return reading
