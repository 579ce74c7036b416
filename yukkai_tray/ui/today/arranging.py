"""Where a day's events stand. Hours grow where their events need room, so that no title is cut."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from yukkai_tray.analysis.day import Slot

_SHORTEST = timedelta(minutes=5)
_LEFTMOST_FIRST = ("appointment", "tentative", "focus", "block", "background", "others")
_QUIET_LANE = 0.6
"""The width of a lane with no appointment, beside one that has some."""


class Placed(NamedTuple):
    """An event, with its edges as shares of the timeline's width."""

    slot: Slot
    left: float
    right: float


def drawn_end(slot: Slot) -> datetime:
    return max(slot.end, slot.start + _SHORTEST)


def overlap(one: Slot, other: Slot) -> bool:
    return one.start < drawn_end(other) and other.start < drawn_end(one)


def side_by_side(slots: Sequence[Slot]) -> list[Placed]:
    """Each run of overlapping events shares the width. The slots come by start, and so does the result."""
    runs: list[list[Slot]] = []
    for slot in slots:
        if not (runs and any(overlap(slot, it) for it in runs[-1])):
            runs.append([])
        runs[-1].append(slot)
    return sorted((it for run in runs for it in _in_lanes(run)), key=lambda it: (it.slot.start, it.left))


def _in_lanes(run: list[Slot]) -> Iterable[Placed]:
    lanes: list[list[Slot]] = []

    def is_free(lane: list[Slot], slot: Slot) -> bool:
        return not any(overlap(slot, it) for it in lane)

    for slot in sorted(run, key=lambda it: (it.start == it.end, _LEFTMOST_FIRST.index(it.subject.nature))):
        if (lane := next((it for it in lanes if is_free(it, slot)), None)) is None:
            lanes.append(lane := [])
        lane.append(slot)
    widths = [1 if lane[0].subject.nature == "appointment" else _QUIET_LANE for lane in lanes]
    for first, lane in enumerate(lanes):
        for slot in lane:
            after = next(
                (it for it in range(first + 1, len(lanes)) if not is_free(lanes[it], slot)), len(lanes)
            )
            yield Placed(slot, sum(widths[:first]) / sum(widths), sum(widths[:after]) / sum(widths))


def heights(
    moments: Iterable[datetime], needs: Sequence[tuple[datetime, datetime, float]], hour: float
) -> dict[datetime, float]:
    """How far down each moment is. An hour takes at least `hour`, and each stretch in `needs` its height."""
    ordered = sorted({*moments, *(moment for need in needs for moment in need[:2])})
    down = {ordered[0]: 0.0}
    for before, moment in pairwise(ordered):
        usual = down[before] + hour * ((moment - before) / timedelta(hours=1))
        down[moment] = max([usual, *(down[start] + need for start, end, need in needs if end == moment)])
    return down
