"""Where a checklist item stands: under which heading, and within which goals."""

import re
from pathlib import PurePath
from typing import NamedTuple

from yukkai_tray.sources.markdown import BLOCK_ID, LIST_ITEM, indent_of, plain_text
from yukkai_tray.sources.task_line import GOAL, MAX_TASK_LINE, Place

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]")
_UNDERLINE = re.compile(r" {0,3}(?:(=)={2,}|-{3,})\s*$")
_TAG_OR_CLOSING = re.compile(r"(?<!\S)#(?!\d+\b)[\w/-]+|\(#[\w/-]+\)|(?<!\S)#++\s*$")
_TAGS_PROPERTY = re.compile(
    r"^[\"']?tags?[\"']? *[:=](.*(?:\n[ \t-].*)*)",
    re.IGNORECASE | re.MULTILINE,
)


class _Scope(NamedTuple):
    depth: int
    """A heading's level, or a list item's indent."""
    name: str
    is_goal: bool


class Outline:
    """Shown a file's lines in order, it knows the place of the latest."""

    def __init__(self, path: str, front_matter: str) -> None:
        tags = re.findall(r"[\w/-]+", " ".join(_TAGS_PROPERTY.findall(front_matter)).lower())
        self._headings = [_Scope(0, PurePath(path).stem, "goal" in tags)]
        self._parents: list[_Scope] = []
        self._place: Place | None = None

    @property
    def place(self) -> Place:
        if self._place is None:
            scopes = self._headings + self._parents
            goals = tuple(dict.fromkeys(scope.name for scope in scopes if scope.is_goal))
            self._place = Place(tuple(dict.fromkeys((self._headings[-1].name, *goals))), goals)
        return self._place

    def visit(self, lines: list[str], index: int) -> None:
        line = lines[index]
        while self._parents and indent_of(line) <= self._parents[-1].depth:
            self._parents.pop()
            self._place = None
        if heading := _HEADING.match(line):
            self._open_section(len(heading[1]), line[heading.end() :])
        elif (underline := _UNDERLINE.match(line)) and _is_underlined_title(lines, index - 1):
            self._open_section(1 if underline[1] else 2, lines[index - 1])

    def open_goal(self, line: str, title: str) -> None:
        """The items indented under this line are the steps of a goal."""
        if name := _without_tags(title):
            self._parents.append(_Scope(indent_of(line), name, True))
            self._place = None

    def _open_section(self, level: int, text: str) -> None:
        while self._headings[-1].depth >= level:
            self._headings.pop()
        text = BLOCK_ID.sub("", text[:MAX_TASK_LINE])
        name = _without_tags(plain_text(text)) or self._headings[-1].name
        self._headings.append(_Scope(level, name, bool(GOAL.search(text))))
        self._place = None


def _is_underlined_title(lines: list[str], index: int) -> bool:
    """One line that stands alone. Below a sentence or a list, dashes are a rule."""
    if index < 0 or (index and lines[index - 1].strip()):
        return False
    line = lines[index].rstrip()
    return bool(line) and line[0] not in "#>| \t" and line[-1] != "." and not LIST_ITEM.match(line)


def _without_tags(text: str) -> str:
    return " ".join(_TAG_OR_CLOSING.sub("", text).split())
