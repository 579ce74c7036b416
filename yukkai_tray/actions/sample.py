"""Sample data, dated around now, for trying Yukkai in a throwaway home."""

from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from yukkai_tray.actions import Actions
from yukkai_tray.base.clock import day_of, instant

_Event = tuple[str, datetime, int, list[str]]
"""A title, a start, a length in minutes and further lines."""
_KEPT_FREE = timedelta(minutes=35)
_DAILY = "RRULE:FREQ=DAILY"


def fill(actions: Actions) -> None:
    """Write two calendars, a task file and a notes folder into the home, add them, and set two reminders."""
    now, zone = actions.present()
    today = day_of(now, zone)
    folder = actions.store.home / "Sample"
    (folder / "Notes").mkdir(parents=True)

    def at(days: int, hour: int, minute: int = 0) -> datetime:
        return instant(datetime.combine(today + timedelta(days=days), time(hour, minute)), zone)

    def next_at(hour: int, minute: int, minutes: int) -> datetime:
        """Today, unless it would be under way and hold the first notifications back."""
        start = at(0, hour, minute)
        return at(start - _KEPT_FREE < now < start + timedelta(minutes=minutes), hour, minute)

    clash = int(now > at(0, 13, 15))
    _write_calendar(
        folder / "Calendar.ics",
        [
            ("Call with the printers", now.replace(second=0) + timedelta(minutes=11), 15, ["LOCATION:Phone"]),
            ("Stand-up", next_at(9, 0, 15), 15, [_DAILY, *_meeting("Priya Nair", "Tom Berg")]),
            ("Focus time", next_at(10, 30, 90), 90, [_DAILY]),
            ("Lunch", at(0, 12, 30), 45, [_DAILY]),
            (
                "Design review of the spring catalogue",
                at(clash, 14),
                60,
                ["LOCATION:Room 4", *_meeting("Priya Nair")],
            ),
            ("Dentist", at(clash, 14, 30), 45, ["LOCATION:12 Mill Lane"]),
            ("Supplier's open afternoon", at(0, 17), 60, ["STATUS:TENTATIVE"]),
            ("Choir", at(3, 19), 90, ["LOCATION:St Anne's hall"]),
        ],
    )
    _write_calendar(folder / "Team absences.ics", [("Tom at the garage", at(0, 11), 120, [])])
    (folder / "todo.txt").write_text(
        f"Send the meter reading +home due:{today - timedelta(days=2)}\n"
        f"Pay the club fee due:{(now + timedelta(hours=4)).astimezone(zone):%Y-%m-%d %H}:00\n"
        f"Order seed potatoes +allotment due:{today + timedelta(days=2)}\n"
        f"Renew the passport due:{today + timedelta(days=20)}\n",
        encoding="utf-8",
    )
    (folder / "Notes" / f"{today - timedelta(days=4)}.md").write_text(
        "Long walk by the river, and the first frost.\n\n"
        "- Still owe Deniz an answer about the cabin.\n"
        "- Promised Priya the price list for the catalogue.\n"
        "- find a plumber\n"
        "- Sent the photos to Mum, so that is done.\n"
        "- The cover of the spring catalogue is too dark for the design review.\n"
        "- I owe my love of soup to my grandmother.\n",
        encoding="utf-8",
    )
    for name in ("Calendar.ics", "Team absences.ics", "todo.txt", "Notes"):
        actions.add_source(str(folder / name))
    actions.add_reminders("Ring the bakery", [actions.schedule(at(now > at(0, 16), 16, 15))])
    actions.add_reminders("Send the invoices", [actions.schedule(at(0, 9, 30), "FREQ=WEEKLY;BYDAY=FR")])
    actions.store.undo.clear()
    # Someone who tries it at midnight wants to see it work too.
    actions.configure({"quiet_hours": "off", "morning_hour": 0, "own_addresses": "you@example.org"})


def _meeting(*names: str) -> list[str]:
    guests = [f"ATTENDEE;CN={name}:mailto:{name.split()[0].lower()}@example.org" for name in names]
    return ["ORGANIZER:mailto:you@example.org", *guests]


def _write_calendar(file: Path, events: list[_Event]) -> None:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Yukkai//Sample//EN"]
    for number, (title, start, minutes, more) in enumerate(events):
        stamp = f"{start.astimezone(UTC):%Y%m%dT%H%M%SZ}"
        lines += ["BEGIN:VEVENT", f"UID:{file.stem[0]}-{number}", f"DTSTAMP:{stamp}", f"DTSTART:{stamp}"]
        lines += [f"DURATION:PT{minutes}M", f"SUMMARY:{title}", *more, "END:VEVENT"]
    file.write_bytes("\r\n".join([*lines, "END:VCALENDAR", ""]).encode())
