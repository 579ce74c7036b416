"""The parts of the day, each of which allows check-ins of its own manner."""

from datetime import datetime, tzinfo
from typing import Literal

Window = Literal["brief", "work", "caring", "never"]

_FROM_HOUR: dict[int, Window] = {
    0: "never",
    7: "brief",
    9: "work",
    12: "brief",
    14: "work",
    18: "caring",
    22: "never",
}


def window_at(now: datetime, zone: tzinfo) -> Window:
    return _FROM_HOUR[max(hour for hour in _FROM_HOUR if hour <= now.astimezone(zone).hour)]
