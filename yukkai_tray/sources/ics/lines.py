"""A component's properties, parsed by icalendar when they are asked for."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from icalendar.parser import Contentline

_NAME = re.compile(r"[\w-]*")
# Exchange leaves out the quotes that a zone's name needs when it holds a colon, comma or semicolon.
_BARE_ZONE = re.compile(r';TZID=([^"=]*[:,;][^"=]*?)(?=(?:;VALUE=[A-Z-]+)?:\d{8}[^:]*$)', re.IGNORECASE)
_LONGEST_ZONED_LINE = 2000


class Property(NamedTuple):
    parameters: Mapping[str, object]
    value: str

    def parameter(self, name: str) -> str:
        return str(self.parameters.get(name, "")).strip()


class Lines:
    """The lines of a component by name, and its alarms."""

    def __init__(self) -> None:
        self.raw: dict[str, list[str]] = {}
        self.alarms: list[Lines] = []

    @classmethod
    def of(cls, body: bytes) -> "Lines":
        stack = [cls()]
        for line in body.decode(errors="replace").split("\n"):
            name = _NAME.findall(line[:64])[0].upper()
            if line[len(name) : len(name) + 1] not in (":", ";", ""):
                continue
            if name == "BEGIN" and line[5:6] == ":":
                stack.append(cls())
                if len(stack) == 2 and line[6:].strip().upper() == "VALARM":
                    stack[0].alarms.append(stack[1])
            elif name == "END" and line[3:4] == ":":
                del stack[max(len(stack) - 1, 1) :]
            else:
                stack[-1].raw.setdefault(name, []).append(line)
        return stack[0]

    def all(self, name: str) -> Iterator[Property]:
        return map(_parse, self.raw.get(name, ()))

    def first(self, name: str) -> Property | None:
        return _parse(self.raw[name][0]) if name in self.raw else None

    def verbatim(self, name: str) -> str:
        found = self.first(name)
        return found.value if found else ""

    def text(self, name: str) -> str:
        return self.verbatim(name).strip()

    def number(self, name: str) -> int:
        with suppress(ValueError):
            return int(self.text(name))
        return 0


def _parse(line: str) -> Property:
    if len(line) < _LONGEST_ZONED_LINE:
        line = _BARE_ZONE.sub(r';TZID="\1"', line)
    try:
        _, parameters, value = Contentline(line).parts()  # type: ignore[no-untyped-call]
    except ValueError:
        # A time whose zone is lost must not pass for a floating one: the whole line is no time.
        return Property({}, line if "TZID" in line.upper() else line.partition(":")[2])
    return Property(parameters, value)
