"""Which of a text's phrases of time say when, as opposed to belonging to its title."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Days, Hour, Phrase, Text, touch
from yukkai_tray.analysis.phrases.lengths import CODES
from yukkai_tray.talk.requests import Wanted

Stretch = tuple[int, int]
_NEXT_TO = re.compile(r"[ ,:]*(?:(?:for|me|up|please|again|set|starting)\b[ ,]*)*")
_GOES_ON = re.compile(
    r"[ ,.!?]*$|[,.;:]| (?:to|at|on|in|for|about|that|and|from|until|so|i|reminder|alarm)\b"
)
_MOST = 12
"""Days or hours in one request."""
_OWN_TIME = {"days", "hours", "part"}


def wanted_in(
    text: Text, phrases: Sequence[Phrase], today: date, near: Stretch = (0, 0)
) -> tuple[Wanted, list[Stretch]]:
    """With the stretches of the text that said it. `near` is where the words like "remind me" stand."""
    if at := _second_time(text, phrases):
        (one, said), (other, more) = (wanted_in(text, it, today, near) for it in (phrases[:at], phrases[at:]))
        # "Every morning and evening" says only once on which days.
        whole, half = (one, other) if one.days or one.repeats else (other, one)
        half = half if half.days or half.repeats else replace(half, days=whole.days, repeats=whole.repeats)
        return replace(half, also=whole) if whole.also else replace(whole, also=half), [
            *said,
            *more,
            (phrases[at - 1].end, phrases[at].start),
        ]
    found: dict[str, Any] = {}
    used: list[Phrase] = []
    lengths = [it for it in phrases if it.lead in ("for", "over") and it.means.length]
    if any(it.means.hour and it.form != "time_by_habit" for it in phrases):
        # "For bedtime at 10" says what it is for.
        phrases = [it for it in phrases if it.form != "time_by_habit" or it.lead not in ("", "for")]
    times = [it for it in phrases if it not in lengths]
    for rank, group in sorted((_rank(text, it, near), it) for it in _groups(text, times)):
        taken = found.keys() - {"repeats"}
        if "days" in taken and any(it.means.days for it in group):
            # "On Thursday, that the vet is on Friday at 2" has the time of something else.
            continue
        for phrase in group:
            facts = _facts(text, phrase, near)
            clashes = facts.keys() & taken or (_OWN_TIME & facts.keys() and "delay" in taken)
            # "At 5, book a table for Friday" is for today.
            aside = (rank > 2 and "days" in facts and taken & _OWN_TIME) or ("delay" in facts and taken)
            if facts and not clashes and not aside:
                _merge(found, facts)
                used.append(phrase)
    _bound(text, found, lengths, used, today)
    if re.match(r"FREQ=WEEKLY.*(?:BYMONTHDAY|BYDAY=-?\d)", found.get("repeats", "")):
        found["fault"] = "It can't repeat both by the week and by the month."
    # With what joins them, as in "at 8, 1 and 7".
    joints = [(a.end, b.start) for a, b in pairwise(sorted(used)) if touch(text, a, b)]
    return Wanted(**found), [_stretch(text, it) for it in used] + joints


def _second_time(text: Text, phrases: Sequence[Phrase]) -> int:
    """Which phrase begins a time with its own days and hour, or a second part of the day. 0 if none does."""

    def is_whole(some: Sequence[Phrase]) -> bool:
        return any(it.means.hour for it in some) and any(it.means.days or it.means.repeats for it in some)

    for at, (first, second) in enumerate(pairwise(phrases if len(phrases) <= _MOST else ()), 1):
        if touch(text, first, second) and "and" in text.plain[first.end : second.start]:
            parts = first.means.part and second.means.part and not any(it.means.hour for it in phrases)
            if parts or (is_whole(phrases[:at]) and is_whole(phrases[at:])):
                return at
    return 0


def _stretch(text: Text, phrase: Phrase) -> Stretch:
    """With its "'s", and without the "in" of "check in tomorrow" or the "due" of "it is due tonight"."""
    plain, start = text.plain, phrase.start
    particle = phrase.lead == "in" or re.search(r"\b(?:turn|switch|put|log|try|come) ", plain)
    kept = re.match(r"(?:in|on) (?:to|this|next|every)", plain[start:]) if particle else None
    due = plain.startswith("due", start) and plain.endswith(("is ", "are "), 0, start)
    return start + 3 * bool(kept or due), phrase.end + 2 * plain.startswith("'s", phrase.end)


def _groups(text: Text, phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    groups: list[list[Phrase]] = []
    for phrase in phrases:
        if groups and touch(text, groups[-1][-1], phrase):
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
    return groups


def _rank(text: Text, group: list[Phrase], near: Stretch) -> int:
    """The lower, the likelier it is the time of the request itself."""
    plain, start, end = text.plain, group[0].start, group[-1].end
    if plain.startswith("'s", end):
        return 3
    # As in "Sunday school".
    if (
        len(group) == 1
        and group[0].form == "weekday"
        and group[0].lead != "on"
        and not _GOES_ON.match(plain, end)
    ):
        return 2
    if near[0] <= start < near[1] or _NEXT_TO.fullmatch(plain, near[1], start):
        return -1
    if _NEXT_TO.fullmatch(plain, end, near[0]):
        return 0
    if group[0].lead in ("for", "of", "from") or plain.endswith((" my ", " the ", " a ", " our "), 0, start):
        return 3
    return 1 if start == 0 or end == len(plain) else 2


def _facts(text: Text, phrase: Phrase, near: Stretch) -> dict[str, Any]:
    means, words = phrase.means, text.plain[phrase.start : phrase.end]
    if means.fault:
        return {"fault": f"“{text.part(phrase.start, phrase.end).written}” {means.fault}."}
    # "The weekly report" and "a daily walk" repeat nothing.
    describes = (
        phrase.end > near[1] and not _GOES_ON.match(text.plain, phrase.end) and phrase.start != near[1] + 1
    )
    if means.repeats and words.endswith("ly") and describes and phrase.start:
        return {}
    if means.days and phrase.lead == "until":
        return {"last_day": means.days.last}
    facts = {name: value for name, value in means._asdict().items() if value and name != "length"}
    if means.days:
        facts["days"] = (means.days,)
    if hour := facts.pop("hour", None):
        facts |= {"until": hour} if phrase.lead == "until" else {"hours": (hour,)}
    return facts


def _merge(found: dict[str, Any], facts: dict[str, Any]) -> None:
    for name, value in facts.items():
        if name in ("days", "hours") and name in found:
            value = tuple(dict.fromkeys(found[name] + value))[:_MOST]
            # "Next month on the 3rd" and "Friday, tomorrow" each name one day.
            value = _narrowest(value) if name == "days" else _same_half(value)
        elif name == "repeats" and name in found:
            value = _both(found[name], value)
        found[name] = value


def _same_half(hours: tuple[Hour, ...]) -> tuple[Hour, ...]:
    """In "5 and 6 pm", both are pm."""
    last = hours[-1]
    return tuple(
        Hour(it.hour + last.hour // 12 * 12, it.minute)
        if last.sure and not it.sure and it.hour <= last.hour % 12
        else it
        for it in hours
    )


def _narrowest(days: tuple[Days, ...]) -> tuple[Days, ...]:
    single, runs = [it for it in days if it.first == it.last], [it for it in days if it.first != it.last]
    if single and runs and (runs[0].last - runs[0].first).days > 7 and single[0].first < runs[0].first:
        day = min(runs[0].first + timedelta(days=single[0].first.day - 1), runs[0].last)
        return (Days(day, day),)
    return tuple(single) or days


def _both(one: str, other: str) -> str:
    """ "Every hour on weekdays", or "every 2 weeks on Mondays"."""
    general, narrow = sorted((one, other), key=lambda rule: "BY" in rule)
    if all(re.fullmatch("FREQ=WEEKLY.*BYDAY=[A-Z,]+", it) for it in (one, other)):
        # "Weekdays except Friday" narrows, and "weekdays and Saturdays" adds.
        codes = [{it for it in CODES if it in rule.partition("BYDAY=")[2]} for rule in (one, other)]
        days = codes[0] & codes[1] or codes[0] | codes[1]
        return f"{one.partition('BYDAY=')[0]}BYDAY={','.join(it for it in CODES if it in days)}"
    if "BY" not in narrow or "BY" in general or "DAILY" in general:
        return narrow
    return f"{general};{narrow[narrow.index('BY') :]}"


def _bound(text: Text, found: dict[str, Any], lengths: list[Phrase], used: list[Phrase], today: date) -> None:
    """A repeat may say for how long it goes on, and "at 6 for 3 weeks" is a repeat."""
    for phrase in lengths:
        span = phrase.means.length or timedelta()
        if span.days and "hours" in found and any(touch(text, *sorted((it, phrase))) for it in used):
            weekly = span.days > 7 and any("weekday" in it.form for it in used)
            found.setdefault("repeats", "FREQ=WEEKLY" if weekly else "FREQ=DAILY")
        if "repeats" in found:
            first = found["days"][0].first - timedelta(days=1) if "days" in found else today
            found |= {"last_day": first + span} if span.days else {"lasts": span}
            used.append(phrase)
        elif phrase.means.days and "days" not in found:
            found["days"] = (phrase.means.days,)
            used.append(phrase)
    if "repeats" not in found:
        if "last_day" in found:
            found.setdefault("days", (Days(found["last_day"], found.pop("last_day")),))
        if "until" in found and "hours" not in found:
            found["hours"] = (found.pop("until"),)
        return
    first, last = found.get("days", (Days(today, today),))[0]
    starts = any(it.lead == "from" and it.means.days for it in used)
    if first != last and not starts:
        found.setdefault("last_day", last)
