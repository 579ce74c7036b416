"""Writing to a terminal, and asking there."""

import re
import sys
from collections.abc import Iterable

_CONTROL = "[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def plain(line: str) -> str:
    """A title must not be able to steer the terminal."""
    return re.sub(_CONTROL, " ", line)


class ProgressLine:
    """A line on standard error that is rewritten on a terminal, and repeated rarely in a log."""

    def __init__(self) -> None:
        self._last: tuple[str, int] | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        live = sys.stderr.isatty()
        percent = 100 * done // max(total, 1)
        if (state := (stage, percent if live else percent // 10)) != self._last:
            self._last = state
            print(f"{stage} {percent}%".ljust(20), end="\r" if live else "\n", file=sys.stderr, flush=True)


def ask(preview: Iterable[str]) -> bool:
    print("\n".join(map(plain, preview)))
    return input("Go ahead? [y/N] ").strip().lower() in {"y", "yes"}
