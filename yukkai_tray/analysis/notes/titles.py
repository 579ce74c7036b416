"""What a sentence is filed under: its note's name, its headings and the short items above it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath

from yukkai_tray.analysis.whose import given_names
from yukkai_tray.base.calendar_names import MONTH_PATTERN, WEEKDAYS
from yukkai_tray.domain.items import Note

_MOST_WORDS = 8
_DATE = re.compile(
    rf"\d{{4}}[-_./ ]\d\d?[-_./ ]\d\d?|\d\d?[-_./]\d\d?[-_./]\d{{2,4}}|\d{{8,14}}|\b\d{{4}}-W\d\d?\b"
    rf"|\b\d\d?(?:st|nd|rd|th)? (?:{MONTH_PATTERN})\b(?: \d{{4}})?"
    rf"|\b(?:{MONTH_PATTERN}) \d\d?(?:st|nd|rd|th)?\b(?!:|-\d)(?:,? \d{{4}})?|\b(?:{'|'.join(WEEKDAYS)})\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"[\W\d_]*(?:(?:daily |my |meeting )?(?:notes?|log|journal|diary)|daily|today|inbox|index|readme|misc"
    r"|tasks|to.?dos?|actions?(?: items?| points?)?|next steps|follow.?ups?|meetings?|untitled)?[\W\d_]*",
    re.IGNORECASE,
)


class Titles:
    """Looks up the titles of the sentences of some notes."""

    def __init__(self, notes: Sequence[Note] = ()) -> None:
        self._parents: dict[tuple[str, int], str] = {}
        self.add(notes)

    def add(self, notes: Sequence[Note]) -> None:
        lines = {(note.path, line) for note in notes for line in note.around.parents}
        self._parents |= {
            (it.path, it.line): it.text for it in reversed(notes) if (it.path, it.line) in lines
        }

    def of(self, note: Note) -> tuple[str, ...]:
        """Outermost first, without dates and without such titles as "Log"."""
        around = note.around
        parents = (self._parents.get((note.path, line), "") for line in around.parents)
        short = (text for text in parents if len(text.split()) <= _MOST_WORDS)
        titles = (_name_of(note.path), around.company, *map(_undated, around.headings), *short)
        return tuple(dict.fromkeys(title for title in titles if not _SAYS_NOTHING.fullmatch(title)))


@lru_cache(maxsize=64)
def _name_of(path: str) -> str:
    """Of its file or, for one such as `Priya/2027-02-01.md`, of its folder."""
    file = PurePath(path)
    folder = file.parent.name
    return _undated(file.stem) or (folder if folder.casefold().partition(" ")[0] in given_names() else "")


@lru_cache(maxsize=256)
def _undated(title: str) -> str:
    return " ".join(_DATE.sub(" ", title).replace("()", " ").split()).strip(" -–—_,:.")
