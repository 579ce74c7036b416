"""The one way in which a typed text is understood.

Each reader knows one kind of request. Those that need the plainest evidence come first, and nothing that
sets or changes something is a mere guess: what is likely is only offered.
"""

import re
from datetime import UTC, datetime

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Text
from yukkai_tray.domain.reminders import MAX_TEXT
from yukkai_tray.domain.settings import Settings
from yukkai_tray.talk.changes import change_in
from yukkai_tray.talk.moments import Now
from yukkai_tray.talk.patterns import begins, find, fits, subject_of, without_politeness
from yukkai_tray.talk.questions import is_question, question_in
from yukkai_tray.talk.reminders import implied_reminder, reminder_in, time_in, title_in
from yukkai_tray.talk.requests import (
    Ask,
    Change,
    Configure,
    NewRule,
    Quiet,
    Remember,
    Remind,
    Request,
    Unknown,
    Wanted,
)
from yukkai_tray.talk.rules import quiet_until, rule_in
from yukkai_tray.talk.statements import memory_in, statement_in
from yukkai_tray.talk.style import directive_in

_YES = "(?:yes|yeah|yep|yup|y|sure|ok|please|do it|do|go ahead|correct|right)"
_NO = "(?:no|nope|n|nah|never ?mind|forget it|cancel(?: it| that)?|stop|none|neither|leave it|do not)"
_PLACES = "first second third fourth fifth".split()


def understand(written: str, now: Now) -> Request:
    if style := directive_in(written, now.settings):
        return Configure(style)
    text = without_politeness(Text(written))
    if not text.plain:
        return Ask("thanks" if find("thanks?|thx|cheers|ok", Text(written)) else "help")
    marked = written.rstrip().endswith("?") and not begins(
        "(?:please )?(?:can|could|would|will) you", Text(written)
    )
    if (memory := memory_in(text)) and not find("remind me", text):
        # "Remember dinner on Thursday" states nothing, and names a time.
        dated = reminder_in(Text(f"remind me: {memory.text}"), now)
        brief = begins("remember(?! that)|note to self", text) and not statement_in(
            Text(memory.text), written
        )
        return dated if brief and isinstance(dated, Remind) and dated.when else memory
    if plain := rule_in(text, now) or change_in(text, now) or reminder_in(text, now):
        return plain
    if question := question_in(text, now, marked=marked):
        return question
    if marked or is_question(text):
        return Unknown()
    implied = implied_reminder(text, now)
    if isinstance(implied, Remind) or (implied and implied.limit):
        return implied
    # What was put politely is a request, not a fact.
    stated = (
        statement_in(text, written) if written.casefold().startswith(text.written[:5].casefold()) else None
    )
    # With both a day and a time, it is more likely a thing not to be missed.
    when = implied.offer.when if implied and isinstance(implied.offer, Remind) else Wanted()
    return (
        stated
        if isinstance(stated, Remember) and not (when.days and when.hours)
        else implied or stated or Unknown()
    )


def answered(waiting: Request, written: str, now: Now) -> Request | None:
    """The request that Yukkai asked about, with this answer. None if the text is no answer to it."""
    text = without_politeness(Text(written))
    yes = fits(f"{_YES}(?:[ ,]+(?:{_YES}|thanks|thank you))*[.! ]*", Text(written))
    if isinstance(waiting, Unknown):
        timed = isinstance(waiting.offer, Remind) and time_in(text, now)
        return (
            waiting.offer
            if yes
            else answered(waiting.offer, written, now)
            if timed and waiting.offer
            else None
        )
    if isinstance(waiting, Remind):
        return _completed(waiting, text, written, now)
    if isinstance(waiting, Quiet):
        return quiet_until(text, now)
    if isinstance(waiting, NewRule):
        return replace(waiting, sure=True) if yes else None
    return _chosen(waiting, text, now, yes=bool(yes)) if isinstance(waiting, Change) else None


def declines(written: str) -> bool:
    return bool(fits(f"{_NO}(?:[ ,]+{_NO})*", without_politeness(Text(written))))


def is_command(written: str) -> bool:
    """Whether a stored memory was really a request or a question to Yukkai, and so is not to be quoted."""
    request = understand(written[:MAX_TEXT], Now(datetime.now(UTC), UTC, Settings()))
    if isinstance(request, Unknown):
        return bool(request.limit) or is_question(without_politeness(Text(written)))
    return (not isinstance(request, Remember) and getattr(request, "sure", True)) or isinstance(request, Ask)


def _completed(waiting: Remind, text: Text, written: str, now: Now) -> Remind | None:
    if not find("alarms?|timer|wake", text) and (when := time_in(text, now)):
        old = waiting.when
        # "At 3" keeps the day or the repeat that was given before.
        days = when.days or (
            old.days if not when.delay and old.days and old.days[0].first >= now.today else ()
        )
        named = waiting.title or old.event or ""
        return replace(
            waiting, title=named, when=replace(when, days=days, repeats=when.repeats or old.repeats)
        )
    if waiting.title or waiting.when or not isinstance(understand(written, now), Unknown | Remember | Remind):
        return None
    asked = reminder_in(text, now) or (
        None if is_question(text) else reminder_in(Text(f"remind me: {text.written}"), now)
    )
    return asked if isinstance(asked, Remind) and title_in(text) else None


def _chosen(waiting: Change, text: Text, now: Now, *, yes: bool) -> Change | None:
    ids = waiting.ids
    if len(ids) == 1 and waiting.to is not None and not waiting.to:
        return replace(waiting, to=to) if (to := time_in(text, now)) else None
    if (waiting.removes and fits("(?:all|both)(?: of them)?", text)) or (
        yes and (waiting.every or len(ids) == 1)
    ):
        return replace(waiting, sure=True, every=True)
    if place := fits(f"(?:the |number |#)?(\\d+|{'|'.join(_PLACES)}|last)(?:st|nd|rd|th)?(?: 1)?", text):
        name = place[1]
        index = len(ids) if name == "last" else _PLACES.index(name) + 1 if name in _PLACES else int(name[:9])
        if 0 < index <= len(ids):
            return replace(waiting, ids=(ids[index - 1],), sure=True)
    is_request = reminder_in(text, now) or not isinstance(understand(text.written, now), Unknown | Remind)
    if is_request or waiting.every or len(ids) == 1:
        return None
    named = Text(re.sub(r"(?i)^the | one\b", "", text.written))
    when = time_in(named, now)
    return replace(
        waiting,
        words="" if when else subject_of(named, strict=True),
        when=when,
        sure=True,
        every=False,
        it=False,
    )
