"""English text in one spelling, so that a pattern needs to know only that one."""

import re
from collections.abc import Iterable

from yukkai_tray.base.calendar_names import MONTH_PATTERN, MONTHS, WEEKDAYS

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_ORDINALS += [f"{name}th" for name in _SMALL[12:]]
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {name: value for names in (_SMALL, _ORDINALS) for value, name in enumerate(names, 1)}
_VALUES |= {name: 10 * tens for tens, name in enumerate(_TENS, 2)} | {"twentieth": 20, "thirtieth": 30}
_UNITS = "|".join(_SMALL[:9] + _ORDINALS[:9])
_TOKEN = re.compile(
    rf"""(?P<number>(?:two\ thousand\ (?:and\ )?|oh?\ (?=(?:{_UNITS})\b))?
                    (?:(?:{"|".join(_TENS)})[ -](?:{_UNITS})|{"|".join(_VALUES)})\b)
      | (?P<half>[ap][. ]\ ?m\b\.?|(?<=\bat\ \d)[ap]\b)
      | o['’]?\ ?clock | to[- ]?do(?=\ list|s\b|['’]s) | to-do | b4\b
      | (?<=\d)\ ?:\ (?=[0-5]\d\b\ ?(?:[ap]\.?m|$)) | (?<=\d)\ :\ ?(?=[0-5]\d\b)
      | \d+ | [^\W\d]+(?:['’‘`´ʼ][^\W\d]+)* | \s+ | .""",
    re.VERBOSE | re.IGNORECASE,
)
# "First" is mostly no day of the month.
_BEFORE_A_DAY = re.compile(rf"\b(?:the|every|{MONTH_PATTERN}) $", re.IGNORECASE)
_AFTER_A_DAY = re.compile(r"\W*$|[,.;:]| (?:of|at|to|about|that|and|on|in|for|from|i|two|\d+|\w+day)\b")
_MONTH_NEXT = re.compile(
    rf" (?:of )?(?:{MONTH_PATTERN}|every month|each month)\b|(?: \w*day)? of | \w+day in ", re.IGNORECASE
)
# Each entry is the usual spelling, and then the words that stand for it.
_VARIANTS = """tomorrow: tmrw tmr tmrrw tommorow tomoro | tonight: tonite
    | tomorrow's: tomorrows tommorows tommorrows | today's: todays | tonight's: tonights | wednesday: weds
    wensday wednsday | every day: everyday | calendar: calender calander calandar
    | recurring: reoccurring reoccuring recuring | reminder: remainder | remind: remine
    | appointment: appt | meeting: mtg
    | you: u ya | your: ur yer | are: r | please: pls plz | and: & | at: @ | before: b4 | ok: okay
    | you are: youre | you would: youd | you have: youve | i am: im | i have: ive | what is: whats
    | that is: thats | they are: theyre | there is: theres | when is: whens | where is: wheres
    | let us: lets let's | do not: dont | does not: doesnt | did not: didnt | is not: isnt | are not: arent
    | can not: cant can't cannot | will not: wont won't | would not: wouldnt | should not: shouldnt
    | give me: gimme | want to: wanna | have to: gotta | going to: gonna | through: thru | until: till til"""
_USUAL = {
    word: usual.strip()
    for usual, words in (entry.split(":") for entry in _VARIANTS.split("|"))
    for word in words.split()
}
# A letter of these may be missing, doubled, or swapped with the next.
_USUAL |= {
    slip: word
    for word in [
        *WEEKDAYS,
        *MONTHS,
        *"tomorrow tonight remind reminder calendar schedule appointment".split(),
    ]
    for at in range(1, len(word) - 1)
    for slip in (
        word[:at] + word[at + 1 :],
        word[: at + 1] + word[at:],
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
    )
    if len(word) > 5
}
_ENDINGS = {"n't": " not", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would", "'m": " am"}
_CONTRACTION = re.compile(rf"(?:{'|'.join(_ENDINGS)})$")
_A_WISH = re.compile(r" (?:like|love|prefer|rather)\b", re.IGNORECASE)
"""Before these, "id" is "I'd" and no passport."""
_IS = re.compile(r"^(what|when|where|who|how|that|there|it|he|she)'s$")


class Text:
    """What someone wrote, and the same in lower case with figures for numbers and nothing contracted."""

    def __init__(self, written: str) -> None:
        self.written = written = written.strip()
        words = [(_respelled(token), token.span()) for token in _TOKEN.finditer(written)]
        self.plain = "".join(word for word, _ in words)
        self._places = [place for word, place in words for _ in word]

    def part(self, start: int, end: int | None = None) -> "Text":
        """That stretch of `plain`, as it was written."""
        places = self._places[start:end]
        return Text(self.written[places[0][0] : places[-1][1]] if places else "")

    def without(self, stretches: Iterable[tuple[int, int]]) -> "Text":
        cut = {place for start, end in stretches for place in self._places[start:end]}
        kept = (" " if it in cut else self.written[slice(*it)] for it in dict.fromkeys(self._places))
        return Text(re.sub(r" +([,.;:!?](?!\w))", r"\1", " ".join("".join(kept).split())))


def _respelled(token: re.Match[str]) -> str:
    word = re.sub("[’‘`´ʼ]", "'", token[0].lower())
    if token["number"]:
        return _in_figures(word, token)
    if token["half"]:
        # Only after an hour: "a m" may be anything.
        return f"{word[0]}m" if "." in word or token.string[token.start() - 1] in " 0123456789" else word
    if word.isspace() or ":" in word:
        return word.strip() or " "
    if word.endswith("clock") and word[0] == "o":
        return "oclock"
    if word == "id" and _A_WISH.match(token.string, token.end()):
        return "i would"
    if word in _USUAL or word in ("to do", "to-do"):
        return _USUAL.get(word, "todo")
    return _IS.sub(r"\1 is", _CONTRACTION.sub(lambda it: _ENDINGS[it[0]], word)) if "'" in word else word


def _in_figures(word: str, token: re.Match[str]) -> str:
    text, (start, end) = token.string, token.span()
    if word in _ORDINALS[:3] and not _MONTH_NEXT.match(text, end):
        day = _BEFORE_A_DAY.search(text, max(0, start - 12), start) and _AFTER_A_DAY.match(text, end)
        if not day:
            return word
    names = re.split("[ -]", word.removeprefix("two thousand "))
    value = sum(_VALUES.get(name, 0) for name in names) + 2000 * word.startswith("two thousand ")
    ordinal = names[-1] not in _SMALL + _TENS
    return f"{'0' * (names[0] in ('o', 'oh'))}{value}{'th' * ordinal}"
