"""The day on which a note was written, as far as the note says."""

import re
from datetime import date
from pathlib import PurePath

from yukkai_tray.sources.dates import WHEN, find_date

_PROPERTY = re.compile(
    r"^[\"']?(date|created(?:[ _-]?(?:at|on|date))?|date[ _-]?created|creation[ _-]?date)[\"']? *[:=](.*)",
    re.IGNORECASE | re.MULTILINE,
)
_DATE_LINE = re.compile(
    rf"[\s*_=\[-]*+(?:date[:*\s]++)?{WHEN}[\s*_=\]:,(-]*+(?:[a-z]+day\)?)?", re.IGNORECASE
)
_LOOKS_AHEAD = re.compile(
    r"\b(?:by|due|deadline|until|till|before|after|since|plans? for)\W*$", re.IGNORECASE
)
_ZETTEL_ID = re.compile(r"(?<!\d)(\d{8})\d{4}(?:\d\d)?(?!\d)")
_DATED_FOLDERS = re.compile(r"(?:^|/)(\d{4})[/-](\d\d?)(?:[ ._-]+[^\W\d]+)?/(\d\d?)(?:[ _-][^/]*|/[^/]*)?$")


def file_date(front_matter: str, path: str) -> date | None:
    """From the front matter (`date` before `created`), else the file's name, else its folders."""
    properties = sorted(_PROPERTY.findall(front_matter), key=lambda pair: pair[0].lower() != "date")
    file = PurePath(path)
    folders = _DATED_FOLDERS.search(f"{file.parent.as_posix()}/{file.stem}")
    # Only the nearest folder: one further up, such as "backup 2024-05-01", says nothing of this note.
    places = [
        *(value for _, value in properties),
        _ZETTEL_ID.sub(r"\1", file.stem),
        "-".join(folders.groups()) if folders else "",
        file.parent.name,
    ]
    return next(filter(None, map(heading_date, places)), None)


def heading_date(heading: str) -> date | None:
    """The date in a heading or a name, unless it is a deadline: "Finish by 2027-06-01"."""
    found = find_date(heading)
    return found[0] if found and not _LOOKS_AHEAD.search(found[1][-20:]) else None


def is_date_line(line: str) -> bool:
    """Whether the line holds only a date, which is how a plain-text journal heads an entry."""
    return bool(_DATE_LINE.fullmatch(line))
