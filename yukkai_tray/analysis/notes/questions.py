"""Decides whether the model need see a sentence, and tells the head what stands around it."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from yukkai_tray.analysis.notes.cues import CUES, cues_in
from yukkai_tray.analysis.notes.owner import in_first_person, is_assigned, owner_of
from yukkai_tray.base.note_marks import TICKED
from yukkai_tray.domain.items import Note

_MOST_CHARACTERS = 1000
_MOST_WORDS_WITHOUT_CUE = 18
_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|might|could|probably|eventually|some ?day|at some point|if)\b", re.IGNORECASE
)
_PERSONAL = re.compile(r"\b(?:me|my|our|i['’]?m|i am|i['’]ve|i have)\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:i|me|my)\b", re.IGNORECASE)
_WE = re.compile(r"\bwe\b", re.IGNORECASE)
_DECLARED = re.compile(
    r"\W*(?:(?-i:TODO|LATER|DOING|(?P<waiting>WAITING))\b|to-?do:"
    r"|(?:action(?: item)?|a[ip])\W+(?:for |on )?me\b)"
    r"\W++(?!(?:list|items?|none|nothing|n/a)\b)\w",
    re.IGNORECASE,
)
_DOUBTS = frozenset({"hedged", "question", "nobody's", "lead-in"})

_PLACES = ("to do", "awaited", "steps", "detail", "nested", "numbered", "undated", "minutes")
SIGNS = (*CUES, *_PLACES, "nobody's", "user's", "hedged", "question", "lead-in", "we")
GROUNDS = frozenset({*CUES, "to do", "awaited"})
"""The signs that speak for a follow-up by themselves."""


class Question(NamedTuple):
    """What the model is asked about one sentence. Equal questions get equal verdicts."""

    text: str
    signs: tuple[str, ...]
    """Sorted. The head reads those that are in SIGNS."""
    may_be_open: bool
    """If not, it is no follow-up, and the model can only tell whether it reports something as done."""

    @property
    def declared(self) -> str:
        """`owe` or `waiting` if its writer says so outright, with `TODO` or an action in their own name."""
        found = self.may_be_open and _DOUBTS.isdisjoint(self.signs) and _DECLARED.match(self.text)
        return "" if not found else "waiting" if found["waiting"] else "owe"

    @property
    def is_backed(self) -> bool:
        """Whether the note's layout speaks for a follow-up too, as it does for a verb under "Next steps"."""
        signs = set(self.signs)
        is_listed = signs & {"to do", "detail"} and signs & {"verb", "errand", "user's"}
        return bool(is_listed or signs & {"marked", "awaited"}) and not signs & _DOUBTS


def alone(sentence: str) -> Note:
    """A sentence with no context is read as the only line of a daily note."""
    return Note(sentence, "", 1, date.min, True)


def question_about(note: Note, own_names: Sequence[str] = ()) -> Question:
    sentence, around = " ".join(note.text.split())[:_MOST_CHARACTERS], note.around
    text, marks, section = in_first_person(sentence, own_names), around.marks, around.section
    owner = owner_of(sentence, around, own_names)
    if section == "to do" and owner == "unstated" and is_assigned(text):
        owner = "other"
    holds = {
        section: "later" not in marks or section in ("done", "steps"),
        "undated": not (note.dated or "log" in marks),
        "minutes": "minutes" in marks,
        "nobody's": "minutes" in marks and owner == "unstated" and not _FIRST_PERSON.search(text),
        "user's": owner == "user",
        "other's": owner == "other",
        "nested": "nested" in marks and not section,
        "numbered": "numbered" in marks and section != "to do",
        "hedged": _HEDGE.search(text),
        "question": text.endswith("?"),
        "lead-in": text.endswith(":"),
        "we": _WE.search(text),
    }
    signs = cues_in(text) | {sign for sign, held in holds.items() if held and sign}
    if is_finished(note):
        signs.add("done")
    return Question(text, tuple(sorted(signs)), "quoted" not in marks and _may_be_open(text, signs))


def is_finished(note: Note) -> bool:
    """By its own mark, or by where it stands."""
    return is_marked_done(note) or note.around.section == "done" or "under done" in note.around.marks


def is_marked_done(note: Note) -> bool:
    """Ticked, struck through or headed `DONE`."""
    return "struck" in note.around.marks or bool(TICKED.search(note.text))


def _may_be_open(text: str, signs: set[str]) -> bool:
    if signs & {"done", "other's"}:
        return False
    if (cues := signs & GROUNDS) - {"verb"}:
        return True
    # A mere verb, or a word about oneself, is not enough in a procedure or in nobody's part of minutes.
    if signs & {"steps", "nobody's"}:
        return False
    is_short = len(text.split()) <= _MOST_WORDS_WITHOUT_CUE
    return bool(cues or (is_short and "undated" not in signs and _PERSONAL.search(text)))
