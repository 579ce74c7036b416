"""What a source gives. Nothing here depends on the present time or on the user's zone."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple

from yukkai_tray.base.clock import When

CALENDAR_SUFFIXES = (".ics", ".ical", ".icalendar", ".vcs")
SourceKind = Literal["calendar", "tasks", "notes"]


class Window(NamedTuple):
    """The days to read, `end` exclusive.

    A reader returns every event that overlaps them, or has an alarm in them, in any zone. It may
    therefore return a few from the day on either side.
    """

    start: date
    end: date


class Scope(NamedTuple):
    """What to read of a file or folder."""

    path: str
    kind: SourceKind
    exclude: tuple[str, ...] = ()
    """Patterns for the files and folders in it that are left out."""


class Person(NamedTuple):
    """Someone who is invited to an event, or who organises it."""

    address: str
    """In lower case."""
    name: str = ""
    reply: str = ""
    """`accepted`, `tentative`, `declined` or `needs-action`. Empty if the file doesn't say."""


class Event(NamedTuple):
    """One occurrence. Cancelled ones are never made."""

    uid: str
    title: str
    start: When
    end: When
    """Exclusive. A date for an all-day event, like `start`."""
    path: str
    busy: bool = True
    alarms: tuple[datetime, ...] = ()
    rule: str = ""
    """Its series' RRULE less UNTIL and COUNT; empty for a single event or a moved occurrence."""
    people: tuple[Person, ...] = ()
    """The organiser among them, and no rooms."""
    location: str = ""
    description: str = ""
    links: tuple[str, ...] = ()
    """The values of its conference and URL properties."""
    critical: bool = False
    organizer: str = ""
    sequence: int = 0
    """The number of its revision."""
    replaces: When | None = None
    """For an exception to a series, the start that the series gives this occurrence."""
    calendar: str = ""
    """The name that its file gives the calendar."""
    shown_as: str = ""
    """Its own mark: `tentative`, `busy`, `oof` (out of office) or `workingelsewhere`."""
    travel: int = 0
    """Minutes."""
    on_map: bool = False
    """Whether its location has coordinates."""


class Task(NamedTuple):
    """One open or completed task. Cancelled ones are never made."""

    uid: str
    """Its own id or, when it has none, its text without metadata."""
    title: str
    path: str
    line: int | None = None
    due: When | None = None
    scheduled: When | None = None
    hidden_until: When | None = None
    reminders: tuple[datetime, ...] = ()
    done: bool = False
    recurring: bool = False
    top_priority: bool = False
    critical: bool = False
    groups: tuple[str, ...] = ()
    """Its projects, or the heading that it stands under."""
    goals: tuple[str, ...] = ()
    """Those of its groups that are tagged `#goal`."""
    milestone: bool = False
    started: bool = False
    done_on: date | None = None
    context: tuple[str, ...] = ()
    """What tells it from another of the same words in its file: headings, a parent item, other cells."""
    note_day: date | None = None
    """The day of the daily note that it stands in."""
    organizer: str = ""
    sequence: int = 0
    later: tuple[tuple[When, datetime], ...] = ()
    """For a series that repeats whether or not it is ticked: the later deadlines, each with a reminder."""
    expires: When | None = None
    """When its own app drops it, done or not."""
    warning_days: int | None = None
    """Its own warning period before `due`."""
    never_late: bool = False
    """Its `scheduled` only says when it starts, so that passing it makes nothing overdue."""


class Surroundings(NamedTuple):
    """What a sentence's place in its note says of it. The default is a sentence on its own.

    It holds no words of other sentences, since the user may have those forgotten.
    """

    section: str = ""
    """What its heading or lead-in makes it: `to do`, `awaited`, a `detail` of those, `steps` or `done`."""
    marks: tuple[str, ...] = ()
    """Such as `quoted`, `numbered` or `minutes`. `Outline.around` has them all."""
    speakers: tuple[str, ...] = ()
    """The `name_keys` of the labels that its item begins with or stands under."""
    attendees: tuple[str, ...] = ()
    """Those of its own words that are in the note's list of who attended, in small letters."""
    headings: tuple[str, ...] = ()
    """The nearest two, outermost first."""
    parents: tuple[int, ...] = ()
    """The lines of the sentences that it stands under, outermost first."""
    company: str = ""
    """The people in the note's front matter."""


class Note(NamedTuple):
    """One sentence of a note, as plain text."""

    text: str
    path: str
    line: int
    written: date
    dated: bool
    """Whether the note states that date. If not, it is the day that the file last changed."""
    around: Surroundings = Surroundings()


class PackedNotes(NamedTuple):
    """Sentences of one file, as the index stores them. Most cycles need only know that they are unchanged."""

    size: int
    json: str


class Problem(NamedTuple):
    """Something that could not be read."""

    path: str
    message: str
    """The cause, with the line or the item's title, and without the path."""
    uid: str | None = None
    """The one item affected. None means that nothing at or under `path` is known."""


class Revision(NamedTuple):
    """Word that a calendar file has a revised event or task, whether or not it falls on the days read."""

    uid: str
    replaces: When | None
    """The one occurrence that it changes. None stands for the whole series."""
    sequence: int
    title: str
    """Only for a UID so short that unrelated events may share it."""


class Reading:
    """All that was found in a file or a source."""

    # Not a dataclass: importing that module would add a tenth to the time of `yukkai agenda`.
    __slots__ = ("emptied", "events", "kept", "notes", "packed", "problems", "skipped", "tasks")

    def __init__(
        self,
        events: Iterable[Event] = (),
        tasks: Iterable[Task] = (),
        notes: Iterable[Note] = (),
        problems: Iterable[Problem] = (),
        skipped: Iterable[Problem] = (),
    ) -> None:
        self.events, self.tasks = list(events), list(tasks)
        self.notes, self.problems = list(notes), list(problems)
        self.packed: list[list[PackedNotes]] = []
        """File by file, in place of `notes`, for a caller that asked for that."""
        self.skipped = list(skipped)
        """The files that are only copies of others."""
        self.kept = 0
        """How many of the items are from the last good reading of files that can't be read now."""
        self.emptied = False
        """Whether a file or folder has lost all that it held, which the user can confirm."""

    def __eq__(self, other: object) -> bool:
        return all(getattr(self, name) == getattr(other, name, None) for name in self.__slots__)

    def __repr__(self) -> str:
        return f"Reading({self.events}, {self.tasks}, {self.notes}, {self.problems}, {self.skipped})"

    @property
    def size(self) -> int:
        notes = len(self.notes) + sum(part.size for file in self.packed for part in file)
        return len(self.events) + sum(not task.done for task in self.tasks) + notes

    @property
    def broken(self) -> bool:
        """Whether more than single items could not be read."""
        return any(problem.uid is None for problem in self.problems)

    def extend(self, other: "Reading") -> None:
        self.events += other.events
        self.tasks += other.tasks
        self.notes += other.notes
        self.packed += other.packed
        self.problems += other.problems
        self.skipped += other.skipped


class Parsed(NamedTuple):
    """One file's reading for some days, and what spares parsing it again for others."""

    reading: Reading
    reach: tuple[int, int]
    """Outside these days the file gives the same tasks and notes, and no events."""
    upcoming: bytes | None = None
    """The part of the file that is not yet over, in the file's own format."""
    revisions: Sequence[Revision] = ()
