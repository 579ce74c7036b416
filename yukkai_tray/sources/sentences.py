"""Where sentences end, and which line breaks are only wrapping."""

import re
from collections.abc import Iterator
from itertools import pairwise

MAX_SENTENCE = 1_000
"""Characters. A longer run of words is cut into pieces, so that each fits the model's prompt."""

_CLOSERS = "\"'”’»)]*_"
_END = re.compile(r"(?<![.!?…])([.!?…]++)[\"'”’»)\]]*+\s++|[。！？]++[」』）]*+\s*+")
_LEADS_ON = re.compile(
    r"mrs?|ms|mx|dr|prof|st|mt|rev|vs|cf|e\.g|i\.e|eg|ie|approx|incl|excl|esp|attn|viz|z\.b|bzw",
    re.IGNORECASE,
)
_ABBREVIATION = re.compile(
    r"etc|no|nr|ca|fig|vol|pp?|ch|ext|tel|ref|dept|appt|apt|inc|ltd|co|corp|jr|sr|min|max|hrs?|est|al|ave|rd"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun"
    r"|(?:[a-z]{1,2}\.|\d\d?[ap]\.)+[a-z]|[a-z]|\d\d?(?:\.\d\d?)?",
    re.IGNORECASE,
)
_NAMES_A_LETTER = re.compile(
    r"\b(?:plan|option|part|room|block|gate|appendix|vitamin|type) .$", re.IGNORECASE
)
_WEEKDAY = re.compile(r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b")
_UNFINISHED = re.compile(
    r"(?:,|\b(?:an?|the|and|or|but|of|my|our|your|their|its|because|whether|than|Mrs?\.|Ms\.|Dr\.|e\.g\.|i\.e\.))$"
)
_OPEN_ENDED = re.compile(r"\b(?:to|for|with|from|about|at|by|in|on|that|is|are|was|will|would|if|ask|tell)$")
_OWN_LINE = re.compile(r"[•◦▪‣–—→]|[*_]{0,2}[A-Z][\w ]{0,20}[*_]{0,2}:[*_:]{0,2} |\w+:: |\d\d?:\d\d [-–A-Z]")
_WRAP_WIDTHS = range(38, 133)


def unwrap(lines: list[str]) -> Iterator[range]:
    """Group a paragraph's lines, by index, so that no sentence crosses from one group to the next."""
    width = max(map(len, lines))
    start = 0
    for end, line in enumerate(lines, 1):
        is_closed = _is_closed(line) and not _UNFINISHED.search(line[-12:])
        if is_closed or end == len(lines):
            is_prose = is_closed or any(". " in line for line in lines[start:end])
            cuts = [start]
            for index in range(start + 1, end):
                if not _runs_on(lines[index - 1], lines[index], lines[cuts[-1]], width, is_prose):
                    cuts.append(index)
            yield from (range(*pair) for pair in pairwise([*cuts, end]))
            start = end


def split_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its offset in `text`."""
    start = 0
    for end in _END.finditer(text):
        before = text[max(start, end.start() - 30) : end.start()]
        if _ends_sentence(before, end[0].rstrip(), text[end.end() : end.end() + 10]):
            yield from _pieces(text, start, end.end())
            start = end.end()
    yield from _pieces(text, start, len(text))


def _is_closed(line: str) -> bool:
    return line.rstrip().rstrip(_CLOSERS).endswith((".", "!", "?", "…", "。", "！", "？"))


def _runs_on(line: str, following: str, first: str, width: int, is_prose: bool) -> bool:
    """Whether `following` continues `line`, in a group that began with `first`."""
    line, following = line.rstrip(), following.strip()
    if not following or line.endswith(("\\", "<br>")) or _OWN_LINE.match(following):
        return False
    if _UNFINISHED.search(line[-12:]):
        return True
    # An editor wraps only when the next word does not fit; people who wrap by hand are less exact.
    is_full = width in _WRAP_WIDTHS and len(line) + len(following.split()[0]) + 1 > 0.85 * width
    is_open = bool(_OPEN_ENDED.search(line[-12:]))
    if not following.lstrip("(\"'“*_`[")[:1].islower():
        return (is_prose and (is_open or (is_full and width >= 55))) or (is_full and is_open)
    # A small letter says little in notes whose writer uses no capitals.
    if first.lstrip()[:1].islower():
        return (is_prose and is_full) or (is_open and (is_prose or is_full))
    return is_prose or is_full or is_open


def _ends_sentence(before: str, mark: str, after: str) -> bool:
    word = before.rpartition(" ")[2].lstrip("(\"'“‘[")
    starts_anew = after.lstrip("(\"'“‘")[:1].isupper()
    if mark != ".":
        # An ellipsis or a quoted question may be in the middle of a sentence.
        return mark[-1] in "!?。！？" or not after[:1].islower()
    if _LEADS_ON.fullmatch(word):
        return False
    if len(word) == 1 and word.isupper() and word != "I":
        return starts_anew and bool(_NAMES_A_LETTER.search(before))
    if _ABBREVIATION.fullmatch(word):
        return starts_anew and not _WEEKDAY.match(after)
    return True


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    while end - start > MAX_SENTENCE:
        cut = text.rfind(" ", start, start + MAX_SENTENCE) + 1 or start + MAX_SENTENCE
        yield start, text[start:cut].strip()
        start = cut
    if start < end:
        yield start, text[start:end].strip()
