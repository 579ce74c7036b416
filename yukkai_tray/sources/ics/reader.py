"""A calendar file, or a zip of them, as events, tasks and problems."""

import re
from hashlib import sha256
from typing import IO

from yukkai_tray.errors import YukkaiError
from yukkai_tray.sources.ics.blocks import MAX_COMPONENT_BYTES, Block, Header, split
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
    blocks, whole = split(stream)
    zones: dict[Header, Zones] = {}
    wanted_days, reach = around(window), NEVER
    keys: list[tuple[bytes, bytes]] = []
    wanted: set[tuple[bytes, bytes]] = set()
    for kind, body, header in blocks:
        if header not in zones:
            zones[header] = Zones(header)
        uid, days = skim(body, zones[header])
        if len(body) > MAX_COMPONENT_BYTES:
            days = ALWAYS
        key = kind, uid or sha256(b"".join(sorted(_IDENTIFYING.findall(body)))).hexdigest()[:32].encode()
        keys.append(key)
        if kind == b"VEVENT":
            reach = join(reach, days)
        if kind == b"VTODO" or not skip or meet(days, wanted_days):
            wanted.add(key)
    # An entry far from the window still counts if it moves or supersedes one inside it.
    groups: dict[tuple[bytes, bytes], list[Block]] = {}
    for key, block in zip(keys, blocks, strict=True):
        if key in wanted:
            groups.setdefault(key, []).append(block)

    reading, allowance = Reading(), Allowance()
    for (_, uid), group in groups.items():
        reading.extend(_read_item(uid.decode(errors="replace"), group, zones, allowance, path, window))
    if not whole:
        reading.problems.append(Problem(path, "the file is cut short (no END:VCALENDAR): export it again"))
    return reading, reach


def _read_item(
    uid: str, blocks: list[Block], zones: dict[Header, Zones], allowance: Allowance, path: str, window: Window
) -> Reading:
    """All that shares one UID."""
    reading = Reading()
    entries: list[Entry] = []
    faults: list[str] = []
    is_task = blocks[0].kind == b"VTODO"
    try:
        entries = [Entry(block, zones[block.header]) for block in blocks]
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
