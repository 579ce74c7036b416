"""How the user's locale writes a time and a date."""

import locale
import time
from contextlib import suppress
from datetime import date, datetime

_PROBE = datetime(2033, 11, 22, 15, 44).timetuple()


def use_the_user_s_locale() -> None:
    # One that is named but not installed leaves the neutral forms.
    with suppress(locale.Error):
        locale.setlocale(locale.LC_TIME, "")


def clock_time(moment: datetime) -> str:
    if "15" in time.strftime("%X", _PROBE):
        return f"{moment:%H:%M}"
    return f"{moment.hour % 12 or 12}:{moment:%M %p}".strip()


def day_and_month(day: date, month: str) -> str:
    written = time.strftime("%x", _PROBE)
    neutral = locale.setlocale(locale.LC_TIME).partition(".")[0] in {"C", "POSIX"}
    return (
        f"{day.day} {month}" if neutral or written.find("22") < written.find("11") else f"{month} {day.day}"
    )
